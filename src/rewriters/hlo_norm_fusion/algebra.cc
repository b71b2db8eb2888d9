#include "rewriters/hlo_norm_fusion/algebra.h"

#include <algorithm>
#include <cmath>

namespace rwfuzz::norm_fusion {
namespace {

constexpr double kCancelled = 1e-12;
constexpr size_t kMostTerms = 24;
constexpr int kHighestPower = 6;

}  // namespace

Polynomial Polynomial::Of(Symbol symbol, int power) {
  Monomial monomial;
  monomial.powers[symbol] = power;
  Polynomial single;
  single.Add(std::move(monomial), 1);
  return single;
}

void Polynomial::Add(Monomial monomial, double coefficient) {
  if (monomial.powers[kIsFlat] > 0) {
    // In a flat row x - E is 0.
    const auto has_centered = [](const auto& powers) { return powers[kCentered] > 0; };
    if (has_centered(monomial.powers) || std::ranges::any_of(monomial.means, has_centered)) return;
    monomial.powers[kIsFlat] = 1;
  }
  std::ranges::sort(monomial.means);
  const auto term = terms_.emplace(std::move(monomial), 0).first;
  term->second += coefficient;
  if (std::abs(term->second) <= kCancelled * std::abs(coefficient)) terms_.erase(term);
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial sum = *this;
  for (const auto& [monomial, coefficient] : other.terms_) sum.Add(monomial, coefficient);
  return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const auto& [left, left_coefficient] : terms_) {
    for (const auto& [right, right_coefficient] : other.terms_) {
      Monomial both = left;
      for (size_t i = 0; i < kSymbols; ++i) both.powers[i] += right.powers[i];
      both.means.insert(both.means.end(), right.means.begin(), right.means.end());
      product.Add(std::move(both), left_coefficient * right_coefficient);
    }
  }
  return product;
}

Polynomial Polynomial::Mean() const {
  Polynomial mean;
  for (const auto& [monomial, coefficient] : terms_) {
    Monomial averaged = monomial;
    std::array<int, kMean> varying = {};
    std::swap_ranges(varying.begin(), varying.end(), averaged.powers.begin());
    // The mean of x - E is 0.
    if (varying == std::array{1, 0, 0}) continue;
    if (varying != std::array{0, 0, 0}) averaged.means.push_back(varying);
    mean.Add(std::move(averaged), coefficient);
  }
  return mean;
}

bool Polynomial::operator==(const Polynomial& other) const {
  return std::ranges::equal(terms_, other.terms_, [](const auto& a, const auto& b) {
    return a.first == b.first && std::abs(a.second - b.second) <= kCancelled * std::abs(a.second);
  });
}

std::optional<double> Polynomial::AsNumber() const {
  if (terms_.empty()) return 0;
  const auto& [monomial, coefficient] = *terms_.begin();
  return terms_.size() == 1 && monomial == Monomial() ? std::optional(coefficient) : std::nullopt;
}

std::optional<Polynomial> Polynomial::Inverse() const {
  if (terms_.empty()) return std::nullopt;
  const auto& [first, coefficient] = *terms_.begin();
  const int power = first.powers[kNormFactor];
  Polynomial inverse = Polynomial(1 / coefficient) * Of(kNormFactor, -power);
  if (*this * inverse == Polynomial(1)) return inverse;
  const double where_flat = coefficient + terms_.rbegin()->second;
  Polynomial in_two_parts = inverse + Polynomial(1 / where_flat - 1 / coefficient) * Of(kIsFlat);
  if (where_flat != 0 && *this * in_two_parts == Polynomial(1)) return in_two_parts;
  return std::nullopt;
}

bool Polynomial::IsUnwieldy() const {
  return terms_.size() > kMostTerms || std::ranges::any_of(terms_, [](const auto& term) {
           return !std::isfinite(term.second) || std::ssize(term.first.means) > kHighestPower ||
                  std::ranges::any_of(term.first.powers,
                                      [](int power) { return std::abs(power) > kHighestPower; });
         });
}

}  // namespace rwfuzz::norm_fusion
