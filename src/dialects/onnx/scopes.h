#pragma once

#include "graph/graph.h"

namespace rwfuzz::onnx_dialect {

// Whether each name means the value that it stands for in the graph, wherever it is read, and no
// node gives its result a name that is already in scope. A body's inputs and initializers may.
absl::Status CheckScopes(const Graph& graph);

}  // namespace rwfuzz::onnx_dialect
