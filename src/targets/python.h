// Python scripts, and tensors as they take them.
#pragma once

#include "absl/types/span.h"
#include "base/embedded_file.h"
#include "base/json.h"
#include "tensor/tensor.h"

namespace rwfuzz {

// "float32", or "bfloat16" for the one type that numpy lacks.
std::string NumpyName(DType dtype);
// Its dtype, shape and values, and for an expected one the tolerance of each value.
Json DescribeForScript(const Tensor& tensor, bool with_tolerance);
// One of `scripts`, with the others, checking.py and worker/server.py in place of their imports.
std::string Script(absl::Span<const EmbeddedFile> scripts, absl::string_view name);

// Gives the script's CASE this value. With no true, false or null in it, JSON is a Python literal,
// and names stay text.
std::string WithCase(absl::string_view script, const Json& data);

}  // namespace rwfuzz
