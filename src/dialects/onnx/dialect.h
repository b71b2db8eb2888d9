#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// ONNX, opsets 13 to 21.
const Dialect& OnnxDialect();

}  // namespace rwfuzz
