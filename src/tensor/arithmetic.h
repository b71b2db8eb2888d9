// Scalar arithmetic that carries error bounds along. Every kernel is written on top of it.
//
// A bound covers rounding at each step, wider intermediates, other orders of sums and products,
// flushed subnormals, and approximations of the transcendental functions. It cannot cover a result
// near a pole, a jump or an overflow, so such a result is unknown.
#pragma once

#include "tensor/element.h"

namespace rwfuzz {

struct Precision {
  // Off: every operator rounds its result to its own type, and only undefined results are unknown.
  bool bounded = false;
  // Holds no float type to more significand bits than this.
  int max_bits = 53;
};

// A function that never changes direction, or whose slope is limited.
struct RealFunction {
  double (*value)(double);
  // Zero for a monotonic function.
  double max_slope = 0;
  // The error allowed to an implementation, in units in the last place of the result and of 1.
  double relative_ulps = 0;
  double absolute_ulps = 0;
};

class Arithmetic {
 public:
  Arithmetic(DType type, Precision precision);

  DType type() const { return type_; }
  Precision precision() const { return precision_; }
  // The relative error of one operation. Zero without bounds.
  double unit() const { return unit_; }
  bool is_float() const { return IsFloat(type_); }
  // The same precision for another type.
  Arithmetic For(DType type) const { return {type, precision_}; }

  // An attribute or a mathematical constant, which an implementation rounds to the type.
  Element Number(double number) const;
  // An element of an input or a constant, as it enters the computation.
  Element Load(const Element& stored) const;

  Element Add(const Element& a, const Element& b) const;
  Element Sub(const Element& a, const Element& b) const;
  Element Mul(const Element& a, const Element& b) const;
  // Integers truncate towards zero.
  Element Div(const Element& a, const Element& b) const;
  // The result has the sign of the dividend.
  Element Remainder(const Element& a, const Element& b) const;
  // Integers only. The result has the sign of the divisor.
  Element Modulo(const Element& a, const Element& b) const;
  Element Pow(const Element& base, DType exponent_type, const Element& exponent) const;
  Element Neg(const Element& a) const;
  Element Abs(const Element& a) const;
  Element Sign(const Element& a) const;
  Element Min(const Element& a, const Element& b) const;
  Element Max(const Element& a, const Element& b) const;

  // These give bools.
  Element Less(const Element& a, const Element& b) const;
  Element LessOrEqual(const Element& a, const Element& b) const;
  Element Equal(const Element& a, const Element& b) const;

  // Floats only.
  Element Apply(const RealFunction& function, const Element& a) const;
  // A function with jumps that never changes direction, such as floor.
  Element Step(double (*function)(double), const Element& a) const;

  // From `from` to this type. Floats truncate to integers, and integers wrap.
  Element Convert(DType from, const Element& a) const;

  // Whether an integer division of these may stop the program.
  bool DivisionMayTrap(const Element& a, const Element& b) const;

 private:
  friend class Accumulator;

  // A float result, with the error that its operands cause and `roundings` more of its own.
  Element Rounded(double value, double error, double magnitude, double roundings = 1) const;
  // An integer result of `a` and `b`.
  Element Whole(absl::int128 value, const Element& a, const Element& b) const;
  Element IntegerPow(const Element& base, double exponent) const;
  Element Extreme(const Element& a, const Element& b, bool largest) const;
  // Whether `a` and `b` are too close for their errors to say which is larger.
  bool Undecided(const Element& a, const Element& b) const;
  absl::int128 Wide(const Element& a) const { return ToInteger(type_, a); }

  DType type_;
  Precision precision_;
  FloatFormat format_;
  // The relative error of one operation: one unit in the last place, twice what rounding needs.
  double unit_;
};

// A sum whose bound holds for every order of the terms.
class Accumulator {
 public:
  explicit Accumulator(const Arithmetic& arithmetic) : arithmetic_(arithmetic) {}

  void Add(const Element& term);
  Element Total() const;
  Element Mean() const;

 private:
  const Arithmetic& arithmetic_;
  Element total_;
  int64_t count_ = 0;
};

Element LogicalNot(const Element& a);
Element Select(const Element& condition, const Element& if_true, const Element& if_false);

}  // namespace rwfuzz
