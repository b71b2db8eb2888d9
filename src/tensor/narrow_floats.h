// The floats of eight bits and fewer.
#pragma once

#include "tensor/dtype.h"

namespace rwfuzz {

FloatFormat NarrowFormatOf(DType type);

double NarrowValue(DType type, uint8_t code);
// The nearest, ties to even. What the type cannot hold saturates, or becomes zero if it is a NaN.
uint8_t NarrowCode(DType type, double value);

}  // namespace rwfuzz
