// Operations on the bits of an integer or a bool, in the arithmetic's type.
#pragma once

#include "tensor/arithmetic.h"

namespace rwfuzz {

Element BitwiseNot(const Arithmetic& math, const Element& a);
Element CountOnes(const Arithmetic& math, const Element& a);
Element CountLeadingZeros(const Arithmetic& math, const Element& a);
Element BitwiseAnd(const Arithmetic& math, const Element& a, const Element& b);
Element BitwiseOr(const Arithmetic& math, const Element& a, const Element& b);
Element BitwiseXor(const Arithmetic& math, const Element& a, const Element& b);
// The result is unknown unless the amount is from 0 to the width less one.
Element ShiftLeft(const Arithmetic& math, const Element& a, const Element& amount);
Element ShiftRightArithmetic(const Arithmetic& math, const Element& a, const Element& amount);
Element ShiftRightLogical(const Arithmetic& math, const Element& a, const Element& amount);

}  // namespace rwfuzz
