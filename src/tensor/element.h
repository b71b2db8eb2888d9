// One element of a tensor: its value, and how far a correct compiler's answer may lie from it.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "tensor/dtype.h"

namespace rwfuzz {

struct Element {
  // A double for every float type, and a sign- or zero-extended integer for the others.
  uint64_t bits = 0;
  // Infinite where nothing can be said: near a pole or a jump, or after undefined behaviour.
  double error = 0;
  // What the value would be if no terms had cancelled. Rounding errors scale with this, so the
  // error also covers other ways to arrange the same sums and products.
  double magnitude = 0;

  static Element Real(double value) { return {std::bit_cast<uint64_t>(value), 0, std::abs(value)}; }
  static Element Integer(int64_t value) { return {static_cast<uint64_t>(value), 0, 0}; }
  static Element Bool(bool value) { return Integer(value ? 1 : 0); }
  static Element Unknown() { return {0, INFINITY, 0}; }
  // What arithmetic gives. Compilers rewrite x + 0 and its like, so a zero may have either sign.
  static Element Computed(double value) {
    return {std::bit_cast<uint64_t>(value), 0, value == 0 ? -0.0 : std::abs(value)};
  }

  double real() const { return std::bit_cast<double>(bits); }
  int64_t integer() const { return static_cast<int64_t>(bits); }
  bool exact() const { return error == 0; }
  bool unknown() const { return std::isinf(error); }
  // Exact, down to the sign of a zero.
  bool has_sure_bits() const { return exact() && !std::signbit(magnitude); }
};

// The value of `type` nearest to `number`. Integers saturate, and a string spells it.
Element ElementOf(DType type, double number);
// Keeps the low bits of `number` that fit an integer type.
Element Wrap(DType type, absl::int128 number);

// Of a string, its length.
double ToDouble(DType type, const Element& element);
absl::int128 ToInteger(DType type, const Element& element);

// To and from the bits that the type has in memory. NaN payloads are kept.
uint64_t ToStorage(DType type, const Element& element);
Element FromStorage(DType type, uint64_t storage);

// Bit for bit, with all NaNs alike.
bool SameValue(DType type, const Element& a, const Element& b);

// The reverse of ToString. Also takes true and false, and the other spellings of strtod. An integer
// must fit the type's width, as a signed or an unsigned number.
std::optional<Element> ParseElement(DType type, absl::string_view text);
// The shortest text that reads back as the same value.
std::string ToString(DType type, const Element& element);

}  // namespace rwfuzz
