// Other ways to say the same thing in ONNX.
#pragma once

#include "graph/dialect.h"

namespace rwfuzz::onnx_dialect {

void ConvertOpset(Graph& graph, int opset);
// Negative axes came with opset 11. The graph must be verified.
void CountAxesFromFront(Graph& graph);
const Operator& DraftOnnxNoOp(Draft& draft);

}  // namespace rwfuzz::onnx_dialect
