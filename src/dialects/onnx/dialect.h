#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// The row of a node that calls one of the model's own functions.
inline constexpr char kCallName[] = "call";

// ONNX, opsets 7 to 27.
const Dialect& OnnxDialect();

}  // namespace rwfuzz
