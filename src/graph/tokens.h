// Hashes that stand for the values which the interpreter cannot compute.
#pragma once

#include "graph/interpreter.h"

namespace rwfuzz {

class Tokens {
 public:
  Tokens(const Graph& graph, Execution& execution) : graph_(graph), execution_(execution) {}

  // Makes the node's results uninterpreted functions of its operands.
  void Store(const Node& node, bool random, uint64_t place);

 private:
  uint64_t DerivationOf(ValueId id);

  const Graph& graph_;
  Execution& execution_;
  std::vector<uint64_t> derivations_;
  int effects_ = 0;
};

}  // namespace rwfuzz
