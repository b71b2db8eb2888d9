// The names of types in ONNX's text syntax. The installed library may know fewer element types.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

std::string ElementTypeName(int code);
std::optional<int> ElementTypeNamed(absl::string_view word);
// An element type, or a word such as seq.
bool StartsType(absl::string_view word);

std::string AttributeTypeName(onnx::AttributeProto::AttributeType type);
// UNDEFINED for any other word.
onnx::AttributeProto::AttributeType AttributeTypeNamed(absl::string_view word);

}  // namespace rwfuzz::onnx_dialect
