// Takes control flow out of a function.
#pragma once

#include "graph/graph.h"

namespace rwfuzz::mir {

// Leaves one block, in which each PHI copies the first or the last value that comes before it. The
// control flow need not be whole.
void Straighten(Graph& graph, bool takes_last = false);

// Copies with one branch less, or with all gone.
std::vector<Graph> WithFewerBranches(const Graph& graph);

}  // namespace rwfuzz::mir
