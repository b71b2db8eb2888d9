#pragma once

#include <string>

#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// ONNX's text syntax, which ONNX's parser and ours read back. It leaves out the values of long
// tensors and of sparse ones. The library's own printer rounds floats and drops most other values.
std::string PrintModel(const onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
