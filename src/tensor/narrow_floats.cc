#include "tensor/narrow_floats.h"

#include <cmath>

namespace rwfuzz {
namespace {

constexpr int kNoCode = -1;

struct Layout {
  int fraction_bits;
  int bias;
  // The codes of positive numbers grow with them, up to this one.
  int largest;
  int sign;
  int nan;
  int infinity = kNoCode;
};

Layout LayoutOf(DType type) {
  switch (type) {
    case DType::kF4E2M1:
      return {1, 1, 0x7, 0x8, kNoCode};
    case DType::kF8E4M3FN:
      return {3, 7, 0x7e, 0x80, 0x7f};
    case DType::kF8E4M3FNUZ:
      return {3, 8, 0x7f, 0x80, 0x80};
    case DType::kF8E5M2:
      return {2, 15, 0x7b, 0x80, 0x7e, 0x7c};
    case DType::kF8E5M2FNUZ:
      return {2, 16, 0x7f, 0x80, 0x80};
    default:
      return {0, 127, 0xfe, 0, 0xff};
  }
}

// A type without a fraction has no subnormal numbers, and so no zero.
double SizeOf(const Layout& layout, int code) {
  const int exponent = code >> layout.fraction_bits;
  const int one = 1 << layout.fraction_bits;
  const bool subnormal = exponent == 0 && layout.fraction_bits > 0;
  return std::ldexp(code % one + (subnormal ? 0 : one),
                    (subnormal ? 1 : exponent) - layout.bias - layout.fraction_bits);
}

}  // namespace

FloatFormat NarrowFormatOf(DType type) {
  const Layout layout = LayoutOf(type);
  return {layout.fraction_bits + 1, std::ldexp(1.0, 1 - layout.bias),
          SizeOf(layout, layout.largest)};
}

double NarrowValue(DType type, uint8_t code) {
  const Layout layout = LayoutOf(type);
  const int rest = code & (layout.sign - 1);
  double size = rest == layout.infinity ? INFINITY : NAN;
  if (code != layout.nan && rest <= layout.largest) size = SizeOf(layout, rest);
  return (code & layout.sign) != 0 ? -size : size;
}

uint8_t NarrowCode(DType type, double value) {
  const Layout layout = LayoutOf(type);
  if (std::isnan(value)) return layout.nan == kNoCode ? 0 : layout.nan;
  const int sign = std::signbit(value) ? layout.sign : 0;
  if (std::isinf(value) && layout.infinity != kNoCode) return sign | layout.infinity;
  int low = 0;
  for (int high = layout.largest; low < high;) {
    const int middle = (low + high) / 2;
    const double border = (SizeOf(layout, middle) + SizeOf(layout, middle + 1)) / 2;
    if (std::abs(value) > border || (std::abs(value) == border && middle % 2 == 1)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (sign | low) == layout.nan ? 0 : sign | low;
}

}  // namespace rwfuzz
