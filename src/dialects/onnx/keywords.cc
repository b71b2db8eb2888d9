#include "dialects/onnx/keywords.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace rwfuzz::onnx_dialect {
namespace {

// In the order of their codes.
constexpr absl::string_view kElementTypes[] = {
    "undefined",      "float",    "uint8",        "int8",           "uint16",
    "int16",          "int32",    "int64",        "string",         "bool",
    "float16",        "double",   "uint32",       "uint64",         "complex64",
    "complex128",     "bfloat16", "float8e4m3fn", "float8e4m3fnuz", "float8e5m2",
    "float8e5m2fnuz", "uint4",    "int4",         "float4e2m1",     "float8e8m0",
    "uint2",          "int2"};

}  // namespace

std::string ElementTypeName(int code) {
  if (code < 0 || code >= std::ssize(kElementTypes)) return absl::StrCat("type", code);
  return std::string(kElementTypes[code]);
}

std::optional<int> ElementTypeNamed(absl::string_view word) {
  const auto* found = std::ranges::find(kElementTypes, word);
  if (found == std::end(kElementTypes)) return std::nullopt;
  return static_cast<int>(found - kElementTypes);
}

bool StartsType(absl::string_view word) {
  return ElementTypeNamed(word) || word == "seq" || word == "map" || word == "optional" ||
         word == "sparse_tensor";
}

std::string AttributeTypeName(onnx::AttributeProto::AttributeType type) {
  return absl::AsciiStrToLower(onnx::AttributeProto::AttributeType_Name(type));
}

onnx::AttributeProto::AttributeType AttributeTypeNamed(absl::string_view word) {
  auto type = onnx::AttributeProto::UNDEFINED;
  const bool known = onnx::AttributeProto::AttributeType_Parse(absl::AsciiStrToUpper(word), &type);
  return known ? type : onnx::AttributeProto::UNDEFINED;
}

}  // namespace rwfuzz::onnx_dialect
