#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// Stands in for coverage of an uninstrumented compiler: each kind of node that a rewrite took away
// or brought in. A kind is an operator with a type, or with a rank and the origins of its operands.
std::vector<uint32_t> ChangeFeatures(const Graph& before, const Graph& after);

}  // namespace rwfuzz
