// Turns a model in one of protobuf's own text forms into a serialized ModelProto.
#pragma once

#include <string>

#include "base/status.h"

namespace rwfuzz::onnx_dialect {

absl::StatusOr<std::string> SerializeTextProto(absl::string_view text);
absl::StatusOr<std::string> SerializeJson(absl::string_view text);

}  // namespace rwfuzz::onnx_dialect
