#include "tensor/bitwise.h"

namespace rwfuzz {
namespace {

int UnusedBits(const Arithmetic& math) { return 64 - 8 * ByteWidth(math.type()); }

Element FromBits(const Arithmetic& math, uint64_t bits, const Element& a, const Element& b) {
  return a.exact() && b.exact() ? Wrap(math.type(), bits) : Element::Unknown();
}

bool IsShiftAmount(const Arithmetic& math, const Element& amount) {
  return amount.bits < static_cast<uint64_t>(64 - UnusedBits(math));
}

}  // namespace

Element BitwiseNot(const Arithmetic& math, const Element& a) {
  return math.type() == DType::kBool ? LogicalNot(a) : FromBits(math, ~a.bits, a, a);
}

Element CountOnes(const Arithmetic& math, const Element& a) {
  return FromBits(math, std::popcount(ToStorage(math.type(), a)), a, a);
}

Element CountLeadingZeros(const Arithmetic& math, const Element& a) {
  return FromBits(math, std::countl_zero(ToStorage(math.type(), a)) - UnusedBits(math), a, a);
}

Element BitwiseAnd(const Arithmetic& math, const Element& a, const Element& b) {
  return FromBits(math, a.bits & b.bits, a, b);
}

Element BitwiseOr(const Arithmetic& math, const Element& a, const Element& b) {
  return FromBits(math, a.bits | b.bits, a, b);
}

Element BitwiseXor(const Arithmetic& math, const Element& a, const Element& b) {
  return FromBits(math, a.bits ^ b.bits, a, b);
}

Element ShiftLeft(const Arithmetic& math, const Element& a, const Element& amount) {
  return IsShiftAmount(math, amount) ? FromBits(math, a.bits << amount.bits, a, amount)
                                     : Element::Unknown();
}

Element ShiftRightArithmetic(const Arithmetic& math, const Element& a, const Element& amount) {
  if (!IsShiftAmount(math, amount)) return Element::Unknown();
  const auto raised = static_cast<int64_t>(a.bits << UnusedBits(math));
  return FromBits(math, raised >> UnusedBits(math) >> amount.bits, a, amount);
}

Element ShiftRightLogical(const Arithmetic& math, const Element& a, const Element& amount) {
  return IsShiftAmount(math, amount)
             ? FromBits(math, ToStorage(math.type(), a) >> amount.bits, a, amount)
             : Element::Unknown();
}

}  // namespace rwfuzz
