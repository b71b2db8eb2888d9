// What scalar and vector instructions both compute.
#pragma once

#include <algorithm>
#include <bit>

#include "dialects/mir/opcodes/table.h"

namespace rwfuzz::mir {

inline constexpr uint64_t kWordMask = 0xffffffff;

inline int64_t Signed(uint64_t word) { return static_cast<int32_t>(word); }
inline int64_t Signed16(uint64_t word) { return static_cast<int16_t>(word); }
inline uint64_t LowBits(uint64_t count) { return (uint64_t{1} << (count & 31)) - 1; }

// Most scalar instructions set $scc if their result is not zero.
inline Answer Word(uint64_t value) { return {value & kWordMask, (value & kWordMask) != 0}; }
inline Answer Pair(uint64_t value) { return {value, value != 0}; }
inline Answer Flag(bool flag) { return {0, flag}; }
inline Answer Chosen(bool first, X x) { return {first ? x.a : x.b, first}; }

// A clamp saturates where the flag reports a carry or a borrow.
inline Answer Difference(uint64_t from, uint64_t amount, bool clamp) {
  return {clamp && amount > from ? 0 : from - amount, amount > from};
}
inline Answer Sum(X x) {
  const uint64_t exact = x.a + x.b + (x.c & 1);
  return {x.clamp ? std::min(exact, kWordMask) : exact, exact > kWordMask};
}
inline Answer Subtract(X x) { return Difference(x.a, x.b + (x.c & 1), x.clamp); }
inline Answer SubtractReversed(X x) { return Difference(x.b, x.a + (x.c & 1), x.clamp); }

template <typename Number>
Answer Saturated(int64_t exact, bool clamp) {
  const int64_t nearest = std::clamp<int64_t>(exact, std::numeric_limits<Number>::min(),
                                              std::numeric_limits<Number>::max());
  return {static_cast<uint64_t>(clamp ? nearest : exact), nearest != exact};
}

inline Answer SumSigned(X x) { return Saturated<int32_t>(Signed(x.a) + Signed(x.b), x.clamp); }
inline Answer SubtractSigned(X x) { return Saturated<int32_t>(Signed(x.a) - Signed(x.b), x.clamp); }
inline Answer Move(X x) { return {x.a}; }
inline Answer And(X x) { return Pair(x.a & x.b); }
inline Answer Or(X x) { return Pair(x.a | x.b); }
inline Answer Xor(X x) { return Pair(x.a ^ x.b); }
inline Answer Xnor(X x) { return Word(~(x.a ^ x.b)); }
inline Answer Not(X x) { return Word(~x.a); }
inline Answer Multiply(X x) { return Word(x.a * x.b); }
inline Answer MultiplyHigh(X x) { return Word(x.a * x.b >> 32); }
inline Answer MultiplyHighSigned(X x) { return Word(Signed(x.a) * Signed(x.b) >> 32); }
inline Answer MinSigned(X x) { return Chosen(Signed(x.a) < Signed(x.b), x); }
inline Answer MinUnsigned(X x) { return Chosen(x.a < x.b, x); }
inline Answer MaxSigned(X x) { return Chosen(Signed(x.a) > Signed(x.b), x); }
inline Answer MaxUnsigned(X x) { return Chosen(x.a > x.b, x); }
inline Answer BitMask(X x) { return Word(LowBits(x.a) << (x.b & 31)); }

inline Answer LeadingZeros(X x) {
  return Word(x.a == 0 ? kWordMask : std::countl_zero(static_cast<uint32_t>(x.a)));
}
inline Answer TrailingZeros(X x) { return Word(x.a == 0 ? kWordMask : std::countr_zero(x.a)); }

inline Answer ReverseBits(X x) {
  uint64_t reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (x.a >> bit & 1) << (31 - bit);
  return {reversed};
}

// `width` bits from `offset` on. A field that runs past the word's end has only what is there.
inline Answer UnsignedField(uint64_t word, uint64_t offset, uint64_t width) {
  return Word(word >> (offset & 31) & (width >= 32 ? kWordMask : LowBits(width)));
}
inline Answer SignedField(uint64_t word, uint64_t offset, uint64_t width) {
  if (width == 0) return Word(0);
  const uint64_t spare = 64 - std::min<uint64_t>(width, 32);
  return Word(Signed(word) >> (offset & 31) << spare >> spare);
}

}  // namespace rwfuzz::mir
