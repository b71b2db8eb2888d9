#pragma once

#include <string>

#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// ONNX's text syntax, with long tensors cut short. The printer of Debian's libonnx leaves out
// initializers and cannot decode raw data.
std::string PrintModel(const onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
