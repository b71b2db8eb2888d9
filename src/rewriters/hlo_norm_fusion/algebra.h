// Polynomials in the quantities of one layer norm. Differentiation writes a gradient in many ways,
// and all of them come to one polynomial.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace rwfuzz::norm_fusion {

enum Symbol : uint8_t {
  // These vary within a row: x - E, the incoming gradient, and the scale.
  kCentered,
  kIncoming,
  kScale,
  // These do not: E, N, and what is 1 where the variance is 0 and 0 elsewhere.
  kMean,
  kNormFactor,
  kIsFlat,
  kSymbols,
};

class Polynomial {
 public:
  Polynomial() = default;
  explicit Polynomial(double number) { Add({}, number); }
  static Polynomial Of(Symbol symbol, int power = 1);
  static Polynomial Variance() { return Of(kCentered, 2).Mean(); }

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * Polynomial(-1); }
  Polynomial operator*(const Polynomial& other) const;
  // Up to the rounding of its coefficients.
  bool operator==(const Polynomial& other) const;

  // Over a row.
  Polynomial Mean() const;
  // Empty unless it is a multiple of a power of N, or a number that may differ in flat rows.
  std::optional<Polynomial> Inverse() const;
  std::optional<double> AsNumber() const;
  // Far larger than any gradient's.
  bool IsUnwieldy() const;

 private:
  struct Monomial {
    std::array<int, kSymbols> powers = {};
    // The powers in each mean that is a factor, sorted.
    std::vector<std::array<int, kMean>> means;

    auto operator<=>(const Monomial&) const = default;
  };

  void Add(Monomial monomial, double coefficient);

  std::map<Monomial, double> terms_;
};

}  // namespace rwfuzz::norm_fusion
