// Worst-case error bounds explode in a deep graph, where they are capped by what a plain run shows.
#pragma once

#include "graph/graph.h"
#include "tensor/arithmetic.h"

namespace rwfuzz {

bool HasExplodingBounds(const Graph& graph);
// `plain` is the same value, computed without bounds.
void CapErrors(const Tensor& plain, Precision precision, Tensor& bounded);

}  // namespace rwfuzz
