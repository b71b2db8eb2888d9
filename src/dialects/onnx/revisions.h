// In which opsets each operator of the default domain changed.
#pragma once

#include "absl/strings/string_view.h"

namespace rwfuzz::onnx_dialect {

// Whether two opsets have the same revision of an operator. Only then may a function that uses it
// import the one, and its model the other.
bool IsUnchanged(absl::string_view op, int opset, int other_opset);

}  // namespace rwfuzz::onnx_dialect
