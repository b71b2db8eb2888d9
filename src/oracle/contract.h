// What a kind of pass promises beyond its results. It is judged on programs that are read already,
// outside the sanitized process.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

struct Contract {
  const char* name;
  const char* dialect;
  absl::Status (*postcondition)(const Graph& input, const Graph& output);
  // Optional. Empty for a program that need not be refused.
  std::string (*why_it_must_refuse)(absl::string_view program) = nullptr;
};

}  // namespace rwfuzz
