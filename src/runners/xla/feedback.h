#pragma once

#include "absl/container/flat_hash_set.h"
#include "graph/graph.h"

namespace rwfuzz::xla {

// Stands in for coverage. An instruction of the optimized module keeps the name that it came from,
// so one can tell which nodes the passes left alone.
class Survivors {
 public:
  explicit Survivors(absl::string_view optimized);

  // For each node that is gone: its opcode and kind of type, with the opcode of an operand.
  std::vector<uint32_t> FeaturesOf(const Graph& graph, absl::string_view name_prefix) const;

 private:
  absl::flat_hash_set<uint64_t> survivors_;
};

}  // namespace rwfuzz::xla
