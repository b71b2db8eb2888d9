#pragma once

#include <cstdint>

namespace rwfuzz::onnx_dialect {

// The values of Literal::encoding.
inline constexpr uint8_t kRawData = 0;
inline constexpr uint8_t kTypedField = 1;
inline constexpr uint8_t kEncodingCount = 2;
// A sparse initializer, which stays in Graph::native.
inline constexpr uint8_t kSparse = kEncodingCount;

}  // namespace rwfuzz::onnx_dialect
