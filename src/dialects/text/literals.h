// Tensors as nested lists of numbers.
#pragma once

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "tensor/tensor.h"

namespace rwfuzz {

// The elements in row-major order, whatever the brackets between them.
std::vector<absl::string_view> LiteralWords(absl::string_view text);

// `brackets` is "{}" or "[]".
std::string NestedLiteral(const Tensor& tensor, absl::string_view brackets,
                          absl::FunctionRef<std::string(const Element&)> spell);

}  // namespace rwfuzz
