// What float instructions compute, before rounding.
#pragma once

#include <cmath>

#include "dialects/mir/opcodes/table.h"

namespace rwfuzz::mir {

inline Answer Real(double number) { return {.real = number}; }

// These take the number over a quiet NaN, and put -0 below +0.
inline double Lesser(double a, double b) {
  return a == b && std::signbit(b) ? b : (a == b ? a : std::fmin(a, b));
}
inline double Greater(double a, double b) { return -Lesser(-a, -b); }

inline Answer RealSum(X x) { return Real(x.x + x.y); }
inline Answer RealProduct(X x) { return Real(x.x * x.y); }
inline Answer RealMin(X x) { return Real(x.signals ? NAN : Lesser(x.x, x.y)); }
inline Answer RealMax(X x) { return Real(x.signals ? NAN : Greater(x.x, x.y)); }
inline Answer Fused(X x) { return Real(std::fma(x.x, x.y, x.z)); }
// Rounding to a double first would round twice.
inline Answer FusedSingle(X x) {
  return Real(std::fmaf(static_cast<float>(x.x), static_cast<float>(x.y), static_cast<float>(x.z)));
}

}  // namespace rwfuzz::mir
