// The transcendental functions, each with the error that an implementation may have. Vectorised
// libraries approximate the bounded ones with polynomials, whose error is absolute.
#pragma once

#include <cmath>

#include "tensor/arithmetic.h"

namespace rwfuzz {

inline constexpr RealFunction kSqrt = {.value = [](double x) { return std::sqrt(x); },
                                       .relative_ulps = 4};
inline constexpr RealFunction kRsqrt = {.value = [](double x) { return 1 / std::sqrt(x); },
                                        .relative_ulps = 4};
inline constexpr RealFunction kExp = {.value = [](double x) { return std::exp(x); },
                                      .relative_ulps = 8};
inline constexpr RealFunction kLog = {
    .value = [](double x) { return std::log(x); }, .relative_ulps = 8, .absolute_ulps = 4};
inline constexpr RealFunction kSin = {.value = [](double x) { return std::sin(x); },
                                      .max_slope = 1,
                                      .relative_ulps = 4,
                                      .absolute_ulps = 4};
inline constexpr RealFunction kCos = {.value = [](double x) { return std::cos(x); },
                                      .max_slope = 1,
                                      .relative_ulps = 4,
                                      .absolute_ulps = 4};
inline constexpr RealFunction kTanh = {
    .value = [](double x) { return std::tanh(x); }, .relative_ulps = 4, .absolute_ulps = 8};
inline constexpr RealFunction kErf = {
    .value = [](double x) { return std::erf(x); }, .relative_ulps = 4, .absolute_ulps = 8};
inline constexpr RealFunction kSigmoid = {.value = [](double x) { return 1 / (1 + std::exp(-x)); },
                                          .relative_ulps = 4,
                                          .absolute_ulps = 8};
inline constexpr RealFunction kSoftplus = {
    .value = [](double x) { return std::fmax(x, 0) + std::log1p(std::exp(-std::abs(x))); },
    .relative_ulps = 8,
    .absolute_ulps = 8};

// For those that libraries build from a logarithm or an exponential. Each is monotonic or convex.
constexpr RealFunction Derived(double (*value)(double)) {
  return {.value = value, .relative_ulps = 8, .absolute_ulps = 8};
}
inline constexpr RealFunction kAcos = Derived([](double x) { return std::acos(x); });
inline constexpr RealFunction kAcosh = Derived([](double x) { return std::acosh(x); });
inline constexpr RealFunction kAsin = Derived([](double x) { return std::asin(x); });
inline constexpr RealFunction kAsinh = Derived([](double x) { return std::asinh(x); });
inline constexpr RealFunction kAtan = Derived([](double x) { return std::atan(x); });
inline constexpr RealFunction kAtanh = Derived([](double x) { return std::atanh(x); });
inline constexpr RealFunction kCosh = Derived([](double x) { return std::cosh(x); });
inline constexpr RealFunction kSinh = Derived([](double x) { return std::sinh(x); });

template <const RealFunction& kFunction>
Element Applied(const Arithmetic& math, const Element& a) {
  return math.Apply(kFunction, a);
}

inline Element Floor(const Arithmetic& math, const Element& a) {
  return math.Step([](double x) { return std::floor(x); }, a);
}
inline Element Ceil(const Arithmetic& math, const Element& a) {
  return math.Step([](double x) { return std::ceil(x); }, a);
}
inline Element RoundHalfToEven(const Arithmetic& math, const Element& a) {
  return math.Step([](double x) { return std::nearbyint(x); }, a);
}

}  // namespace rwfuzz
