#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// XLA's HLO, as text.
const Dialect& HloDialect();

}  // namespace rwfuzz
