#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// MLIR's TOSA, as versions 19 and 22 spell it.
const Dialect& TosaDialect();

}  // namespace rwfuzz
