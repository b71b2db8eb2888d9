#pragma once

#include "base/status.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Takes a serialized ModelProto, ONNX's text syntax, protobuf's text format or JSON.
absl::Status ParseModel(absl::string_view program, onnx::ModelProto& model);

// False for each of the three text forms.
bool IsSerialized(absl::string_view program);

}  // namespace rwfuzz::onnx_dialect
