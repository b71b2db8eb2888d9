#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// Whether the loops that only a test ends still make few trips after an edit, or at least end if
// they made many. An edit to a counter easily makes a loop endless, and finding that out by running
// its body takes seconds.
bool KeepsLoopsShort(const Graph& before, const Graph& after);

}  // namespace rwfuzz
