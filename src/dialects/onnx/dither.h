#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace rwfuzz::onnx_dialect {

// Copies of the model in which the operand of each QuantizeLinear has moved by up to its scale, in
// a way that differs from element to element. Empty if it has no such node.
std::vector<std::string> WithDitheredQuantization(absl::string_view program);

}  // namespace rwfuzz::onnx_dialect
