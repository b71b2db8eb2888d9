// ONNX's text syntax, as ONNX 1.22 prints and parses it.
#pragma once

#include "base/status.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// A tensor whose values the text leaves out gets the location kValuesLeftOut.
absl::Status ParseTextSyntax(absl::string_view text, onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
