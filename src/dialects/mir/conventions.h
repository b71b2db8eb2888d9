#pragma once

#include "base/status.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

// Whether a legal function steers its lanes as selection does. A pass may count on that, so a
// function of rwfuzz's own must.
absl::Status CheckConventions(const Graph& graph);

}  // namespace rwfuzz::mir
