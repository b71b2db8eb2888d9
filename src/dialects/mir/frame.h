// What surrounds a function's instructions.
#pragma once

#include "dialects/mir/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

// The opaque node that holds the terminators and all further blocks. It is written last.
inline constexpr char kTailName[] = "terminators";

struct Frame : Surroundings {
  std::string module;
  std::string name = "f";
  std::string header = "tracksRegLiveness: true\n";
  std::string label = "  bb.0:\n";
  std::vector<std::string> live_ins;
  // Each declared register, with its class.
  std::vector<std::pair<std::string, std::string>> classes;

  static Frame Around(const FunctionText& function);
  // A plain one for a graph that was not read from a file.
  static const Frame& Of(const Graph& graph);
};

}  // namespace rwfuzz::mir
