#pragma once

#include "base/status.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Takes a serialized ModelProto, or as much of ONNX's text syntax as the installed library knows.
absl::Status ParseModel(absl::string_view program, onnx::ModelProto& model);

// Whether it is no text.
bool IsSerialized(absl::string_view program);

}  // namespace rwfuzz::onnx_dialect
