#pragma once

#include "graph/graph.h"
#include "targets/ort/protocol.h"

namespace rwfuzz::ort {

// Stands in for coverage: which optimizers fired, on which operators, element types and ranks.
std::vector<uint32_t> FeaturesOf(const Graph& graph, const Reply& reply);

}  // namespace rwfuzz::ort
