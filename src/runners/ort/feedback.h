#pragma once

#include "runners/runner.h"

namespace rwfuzz::ort {

// Stands in for coverage: which optimizers fired, on which operators, element types and ranks.
std::vector<uint32_t> FeaturesOf(const Graph& graph, const Outcome& outcome);

}  // namespace rwfuzz::ort
