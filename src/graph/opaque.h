// What may be done with a graph that rows do not wholly describe.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// Whether rows describe everything in the graph, so that it means the same in any other file.
bool IsPortable(const Graph& graph);

// Whether a verified edit of `before` is a valid program too. The verifier cannot vouch for an
// opaque node, so each must get the same types and parameters as before.
bool IsSafeEdit(const Graph& before, const Graph& after);

}  // namespace rwfuzz
