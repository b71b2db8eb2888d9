// Puts control flow into a function, in the shapes that selection gives it.
#pragma once

#include "base/random.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

// Makes a branch or a loop of some instructions of one block. The graph then needs legalizing.
// False if it has none to take.
bool AddBranch(Graph& graph, Random& random);

}  // namespace rwfuzz::mir
