#pragma once

#include "graph/dialect.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// `model` must be empty.
void WriteModel(const Graph& graph, StoredInputs stored, onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
