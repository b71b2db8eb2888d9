#include "tensor/arithmetic.h"

#include <algorithm>
#include <cfloat>

namespace rwfuzz {
namespace {

// Integers above this do not survive the double that many kernels compute them in.
constexpr double kLargestExactInteger = 0x1p53;

// A result that is only certain if its operands are.
Element IfExact(Element result, const Element& a, const Element& b) {
  if (!a.exact() || !b.exact()) result.error = INFINITY;
  return result;
}

// Rewrites fold scales into each other. A factor outside this range may then overflow or vanish
// where the original order did not.
bool IsExtremeFactor(const Element& a, DType type) {
  const double size = std::abs(a.real());
  const double limit = type == DType::kF16 ? 0x1p12 : 0x1p40;
  return size > limit || (size != 0 && size < 1 / (type == DType::kF16 ? 0x1p40 : limit));
}

}  // namespace

Arithmetic::Arithmetic(DType type, Precision precision)
    : type_(type), precision_(precision), format_(FormatOf(type)) {
  if (precision.max_bits <= FLT_MANT_DIG && type == DType::kF64) format_ = FormatOf(DType::kF32);
  // The reference itself is computed in double, so an f64 result is allowed twice the error.
  const int bits = std::min({format_.precision, precision.max_bits, DBL_MANT_DIG - 1});
  unit_ = precision.bounded ? 2.0 / static_cast<double>(uint64_t{1} << bits) : 0;
}

Element Arithmetic::Rounded(double value, double error, double magnitude, double roundings) const {
  if (!precision_.bounded) return std::isinf(error) ? Element::Unknown() : Element::Real(value);
  magnitude = std::max(magnitude, std::abs(value));
  error += roundings * unit_ * magnitude;
  if (magnitude > 0 && std::abs(value) - error < format_.smallest_normal) {
    error += format_.smallest_normal;
  }
  // Written so that a NaN fails it too.
  if (!(std::abs(value) + error + magnitude < format_.largest)) return Element::Unknown();
  if (error == 0) return Element::Computed(value);
  return {std::bit_cast<uint64_t>(value), error, magnitude};
}

Element Arithmetic::Whole(absl::int128 value, const Element& a, const Element& b) const {
  Element result = IfExact(Wrap(type_, value), a, b);
  // Overflow wraps on most machines, but a compiler may also saturate or widen.
  if (precision_.bounded && Wide(result) != value) result.error = INFINITY;
  return result;
}

Element Arithmetic::Number(double number) const {
  if (!is_float()) {
    const Element whole = ElementOf(type_, number);
    return ToDouble(type_, whole) == number ? whole : Element::Unknown();
  }
  return RoundTo(type_, number) == number ? Load(Element::Real(number)) : Rounded(number, 0, 0);
}

Element Arithmetic::Load(const Element& stored) const {
  if (!precision_.bounded || !is_float()) return stored;
  const double size = std::abs(stored.real());
  if (std::isnan(size)) return Element::Unknown();
  Element loaded = stored;
  if (size != 0 && size < format_.smallest_normal && kFloatTypes.contains(type_))
    loaded.error += size;
  return loaded;
}

Element Arithmetic::Add(const Element& a, const Element& b) const {
  if (!is_float()) return Whole(Wide(a) + Wide(b), a, b);
  const double sum = a.real() + b.real();
  // An infinity swallows any finite error, which is how attention masks work.
  if (std::isinf(sum) && (std::isinf(a.real()) || std::isinf(b.real()))) {
    return a.unknown() || b.unknown() ? Element::Unknown() : Element::Real(sum);
  }
  return Rounded(sum, a.error + b.error, a.magnitude + b.magnitude);
}

Element Arithmetic::Sub(const Element& a, const Element& b) const {
  return is_float() ? Add(a, Neg(b)) : Whole(Wide(a) - Wide(b), a, b);
}

Element Arithmetic::Mul(const Element& a, const Element& b) const {
  if (!is_float()) {
    // Two large u64 overflow even a signed 128-bit product.
    return Whole(static_cast<absl::int128>(static_cast<absl::uint128>(Wide(a)) *
                                           static_cast<absl::uint128>(Wide(b))),
                 a, b);
  }
  if (a.unknown() || b.unknown()) return Element::Unknown();
  if (!precision_.bounded) return Element::Real(a.real() * b.real());
  if (IsExtremeFactor(a, type_) || IsExtremeFactor(b, type_)) return Element::Unknown();
  const double error = std::abs(a.real()) * b.error + (std::abs(b.real()) + b.error) * a.error;
  return Rounded(a.real() * b.real(), error, a.magnitude * b.magnitude);
}

bool Arithmetic::DivisionMayTrap(const Element& a, const Element& b) const {
  if (is_float()) return false;
  if (!b.exact() || b.bits == 0) return true;
  return IsSigned(type_) && b.integer() == -1 && (!a.exact() || Wide(a) == LowestInteger(type_));
}

Element Arithmetic::Div(const Element& a, const Element& b) const {
  if (a.unknown() || b.unknown() || DivisionMayTrap(a, b)) return Element::Unknown();
  if (!is_float()) return Whole(Wide(a) / Wide(b), a, b);
  const double quotient = a.real() / b.real();
  if (!precision_.bounded) return Element::Real(quotient);
  const double least_divisor = std::abs(b.real()) - b.error;
  if (least_divisor <= b.error || IsExtremeFactor(a, type_) || IsExtremeFactor(b, type_)) {
    return Element::Unknown();
  }
  // Two roundings: a division may become a multiplication by the reciprocal.
  return Rounded(quotient, (a.error + std::abs(quotient) * b.error) / least_divisor,
                 a.magnitude / least_divisor, 2);
}

Element Arithmetic::Remainder(const Element& a, const Element& b) const {
  if (!a.exact() || !b.exact() || DivisionMayTrap(a, b)) return Element::Unknown();
  if (is_float()) return Rounded(std::fmod(a.real(), b.real()), 0, 0);
  const double size = std::max(std::abs(ToDouble(type_, a)), std::abs(ToDouble(type_, b)));
  if (precision_.bounded && size >= kLargestExactInteger) return Element::Unknown();
  return Whole(Wide(a) % Wide(b), a, b);
}

Element Arithmetic::Modulo(const Element& a, const Element& b) const {
  if (DivisionMayTrap(a, b)) return Element::Unknown();
  const absl::int128 rest = Wide(a) % Wide(b);
  return Whole(rest != 0 && (rest < 0) != (Wide(b) < 0) ? rest + Wide(b) : rest, a, b);
}

Element Arithmetic::IntegerPow(const Element& base, double exponent) const {
  if (!base.exact() || exponent < 0 || exponent != std::floor(exponent)) return Element::Unknown();
  // A double has lost the parity of a larger one, on which a power of -1 depends.
  if (exponent >= kLargestExactInteger) return Element::Unknown();
  const double power = std::pow(ToDouble(type_, base), exponent);
  if (!(std::abs(power) < kLargestExactInteger)) return Element::Unknown();
  const Element result = Whole(absl::int128(power), base, base);
  return ToDouble(type_, result) == power ? result : Element::Unknown();
}

Element Arithmetic::Pow(const Element& base, DType exponent_type, const Element& exponent) const {
  if (base.unknown() || exponent.unknown()) return Element::Unknown();
  const double x = base.real();
  const double y = ToDouble(exponent_type, exponent);
  if (!is_float()) return exponent.exact() ? IntegerPow(base, y) : Element::Unknown();
  const double power = std::pow(x, y);
  if (!precision_.bounded) return Element::Real(power);
  // Rewrites turn a power into products, in which an infinity may meet a zero.
  if (std::isinf(x) || std::isinf(y)) return Element::Unknown();
  const bool polynomial = exponent.exact() && y >= 0 && y == std::floor(y);
  if (polynomial && y <= 4) {
    Element product = Element::Real(1);
    for (int i = 0; i < static_cast<int>(y); ++i) product = Mul(product, base);
    return Rounded(product.real(), product.error, product.magnitude, 2);
  }
  const bool near_zero = std::abs(x) <= base.error;
  if ((near_zero && !(base.exact() && y > exponent.error)) || (x < 0 && !exponent.exact())) {
    return Element::Unknown();
  }
  double error = 0;
  for (const double corner_x : {x - base.error, x + base.error}) {
    for (const double corner_y : {y - exponent.error, y + exponent.error}) {
      error = std::max(error, std::abs(std::pow(corner_x, corner_y) - power));
    }
  }
  // exp(y * log(x)) loses accuracy in proportion to its argument.
  return Rounded(power, error, 0, 4 + (power == 0 ? 0 : std::abs(std::log(std::abs(power)))));
}

Element Arithmetic::Neg(const Element& a) const {
  if (!is_float()) return Whole(-Wide(a), a, a);
  return {std::bit_cast<uint64_t>(-a.real()), a.error, a.magnitude};
}

Element Arithmetic::Abs(const Element& a) const {
  return (is_float() ? std::signbit(a.real()) : Wide(a) < 0) ? Neg(a) : a;
}

Element Arithmetic::Sign(const Element& a) const {
  if (Undecided(a, {})) return Element::Unknown();
  const double number = ToDouble(type_, a);
  if (std::isnan(number)) return a;
  if (number == 0 && is_float()) return Element::Computed(0);
  return ElementOf(type_, number == 0 ? 0 : std::copysign(1.0, number));
}

bool Arithmetic::Undecided(const Element& a, const Element& b) const {
  if (a.exact() && b.exact()) return false;
  if (!is_float()) return true;
  return !(std::abs(a.real() - b.real()) > a.error + b.error);
}

Element Arithmetic::Extreme(const Element& a, const Element& b, bool largest) const {
  if (a.unknown() || b.unknown()) return Element::Unknown();
  if (is_float() && std::isnan(b.real())) return b;
  Element chosen = (largest ? Less(a, b) : Less(b, a)).bits != 0 ? b : a;
  if (is_float() && a.exact() && b.exact() && a.real() == 0 && b.real() == 0)
    return Element::Computed(chosen.real());
  if (Undecided(a, b)) {
    chosen.error = std::max(a.error, b.error);
    chosen.magnitude = std::max(a.magnitude, b.magnitude);
  }
  return chosen;
}

Element Arithmetic::Min(const Element& a, const Element& b) const { return Extreme(a, b, false); }
Element Arithmetic::Max(const Element& a, const Element& b) const { return Extreme(a, b, true); }

Element Arithmetic::Less(const Element& a, const Element& b) const {
  Element result = Element::Bool(is_float() ? a.real() < b.real() : Wide(a) < Wide(b));
  if (Undecided(a, b)) result.error = INFINITY;
  return result;
}

Element Arithmetic::Equal(const Element& a, const Element& b) const {
  if (Undecided(a, b)) return Element::Unknown();
  return Element::Bool(is_float() ? a.real() == b.real() : a.bits == b.bits);
}

Element Arithmetic::LessOrEqual(const Element& a, const Element& b) const {
  const Element less = Less(a, b);
  return less.bits != 0 ? less : Equal(a, b);
}

Element Arithmetic::Apply(const RealFunction& function, const Element& a) const {
  if (a.unknown()) return a;
  const double value = function.value(a.real());
  if (!precision_.bounded) return Element::Real(value);
  if (std::isinf(a.real())) return value == 0 ? Element::Computed(0) : Element::Unknown();
  // Range reduction and rescaling move the argument a little.
  const double spread = a.error + (function.relative_ulps > 1 ? unit_ * std::abs(a.real()) : 0);
  double error = function.max_slope * spread;
  if (function.max_slope == 0 && spread > 0) {
    const double below = std::abs(function.value(a.real() - spread) - value);
    const double above = std::abs(function.value(a.real() + spread) - value);
    if (std::isnan(below) || std::isnan(above)) return Element::Unknown();
    error = std::max(below, above);
  }
  return Rounded(value, error + function.absolute_ulps * unit_, 0, function.relative_ulps);
}

Element Arithmetic::Step(double (*function)(double), const Element& a) const {
  if (a.unknown()) return a;
  if (!a.exact() && function(a.real() - a.error) != function(a.real() + a.error)) {
    return Element::Unknown();
  }
  return Element::Computed(function(a.real()));
}

Element Arithmetic::Convert(DType from, const Element& a) const {
  if (a.unknown() || from == type_) return a;
  const Arithmetic source = For(from);
  if (type_ == DType::kBool) return LogicalNot(source.Equal(a, {}));
  if (is_float()) {
    const double number = ToDouble(from, a);
    const bool survives = a.exact() && RoundTo(type_, number) == number &&
                          (IsFloat(from) || std::abs(number) < kLargestExactInteger);
    return survives ? Load(a.has_sure_bits() ? Element::Real(number) : Element::Computed(number))
                    : Rounded(number, a.error, a.magnitude);
  }
  if (!IsFloat(from)) return IfExact(Wrap(type_, ToInteger(from, a)), a, a);
  const Element whole = source.Step([](double x) { return std::trunc(x); }, a);
  const bool in_range = whole.real() >= static_cast<double>(LowestInteger(type_)) &&
                        whole.real() < static_cast<double>(HighestInteger(type_) + 1);
  return whole.unknown() || !in_range ? Element::Unknown() : ElementOf(type_, whole.real());
}

void Accumulator::Add(const Element& term) {
  ++count_;
  if (!arithmetic_.is_float()) {
    const double magnitude = total_.magnitude + std::abs(ToDouble(arithmetic_.type(), term));
    total_ = arithmetic_.Add(total_, term);
    total_.magnitude = magnitude;
    return;
  }
  total_ = {std::bit_cast<uint64_t>(total_.real() + term.real()), total_.error + term.error,
            total_.magnitude + term.magnitude};
}

Element Accumulator::Total() const {
  if (arithmetic_.is_float()) {
    return arithmetic_.Rounded(total_.real(), total_.error, total_.magnitude,
                               static_cast<double>(count_));
  }
  // Another order may overflow where this one did not.
  const double limit =
      std::min(static_cast<double>(HighestInteger(arithmetic_.type())), kLargestExactInteger);
  if (arithmetic_.precision().bounded && total_.magnitude > limit) return Element::Unknown();
  return {total_.bits, total_.error, 0};
}

Element Accumulator::Mean() const {
  if (count_ == 0) return Element::Unknown();
  const Element count = arithmetic_.Number(static_cast<double>(count_));
  // Nothing says how the mean of integers rounds.
  if (!arithmetic_.is_float() && arithmetic_.precision().bounded &&
      arithmetic_.Modulo(Total(), count).bits != 0) {
    return Element::Unknown();
  }
  return arithmetic_.Div(Total(), count);
}

Element LogicalNot(const Element& a) { return IfExact(Element::Bool(a.bits == 0), a, a); }

Element Select(const Element& condition, const Element& if_true, const Element& if_false) {
  if (!condition.exact()) return Element::Unknown();
  return condition.bits != 0 ? if_true : if_false;
}

}  // namespace rwfuzz
