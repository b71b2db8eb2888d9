// Operators on single elements. HLO has no implicit broadcasting.
#include "tensor/kernels/elementwise.h"

#include <bit>

#include "absl/algorithm/container.h"
#include "dialects/hlo/operators/rows.h"
#include "tensor/bitwise.h"
#include "tensor/real_functions.h"

namespace rwfuzz::hlo {
namespace {

using M = const Arithmetic&;
using E = const Element&;

constexpr TypeSet kLogicalTypes = kIntegerTypes | DType::kBool;
constexpr TypeSet kTypesWithSign = kSignedTypes | kFloatTypes;
constexpr const char* kDirections[] = {"EQ", "NE", "LT", "LE", "GT", "GE"};

constexpr RealFunction kExpm1 = {
    .value = [](double x) { return std::expm1(x); }, .relative_ulps = 8, .absolute_ulps = 4};
// XLA's rational approximation is some 100 units off in f64.
constexpr RealFunction kLog1p = {
    .value = [](double x) { return std::log1p(x); }, .relative_ulps = 256, .absolute_ulps = 4};
// Gives an angle the error of the function that found it.
constexpr RealFunction kAngle = {
    .value = [](double x) { return x; }, .max_slope = 1, .relative_ulps = 8, .absolute_ulps = 4};
// Each function with a finite limit is within rounding of it here.
constexpr double kFarOut = 64;

// It may be a power, whose exponent is rounded. That costs more the further the root is from 1.
Element CubeRoot(const Arithmetic& math, const Element& a) {
  const double size = std::abs(a.real());
  return math.Apply({.value = [](double x) { return std::cbrt(x); },
                     .relative_ulps = 8 + (std::isnormal(size) ? std::abs(std::log(size)) / 3 : 0)},
                    a);
}

Inferred SameType(const NodeView& view) {
  for (size_t i = 1; i < view.operand_count(); ++i) {
    if (view.shape(i) != view.shape(0))
      return Invalid("shapes ", ToString(view.shape(0)), " and ", ToString(view.shape(i)),
                     " differ");
  }
  return ResultTypes{view.type(view.operand_count() - 1)};
}

Inferred Predicate(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(SameType(view).status());
  return ResultTypes{{DType::kBool, view.shape(0)}};
}

void DrawOne(Draft& draft) { draft.Take({}); }
void DrawTwo(Draft& draft) { draft.TakeExactly(draft.Take({})); }

template <auto kFunction>
Operator Unary(absl::string_view name, TypeSet types, double weight = 1) {
  return {.name = name,
          .operands = {kShared},
          .types = types,
          .infer = SameType,
          .draw = weight > 0 ? DrawOne : nullptr,
          .eval = MapRule<kFunction, true>,
          .weight = weight};
}

template <auto kFunction>
Operator Binary(absl::string_view name, TypeSet types, double weight = 1) {
  return {.name = name,
          .operands = {kShared, kShared},
          .types = types,
          .infer = SameType,
          .draw = DrawTwo,
          .eval = ZipRule<kFunction, true>,
          .weight = weight};
}

Element Add(M math, E a, E b) { return math.Add(a, b); }
Element Multiply(M math, E a, E b) { return math.Mul(a, b); }
Element Power(M math, E a, E b) { return math.Pow(a, math.type(), b); }
Element Maximum(M math, E a, E b) { return math.Max(a, b); }
Element Minimum(M math, E a, E b) { return math.Min(a, b); }
Element RoundAway(M math, E a) {
  return math.Step([](double x) { return std::round(x); }, a);
}
Element Tan(M math, E a) { return math.Div(math.Apply(kSin, a), math.Apply(kCos, a)); }

// At a pole or an infinity IEEE 754 gives an exact result, if the operands are exact.
bool IsSpecial(E a) { return a.has_sure_bits() && (a.real() == 0 || std::isinf(a.real())); }

template <const RealFunction& kFunction>
Element WithLimits(M math, E a) {
  const Element result = math.Apply(kFunction, a);
  const double limit = kFunction.value(a.real());
  const bool at_pole = a.has_sure_bits() && std::isinf(limit) && (IsSpecial(a) || a.real() == -1);
  if (at_pole) return Element::Real(limit);
  // An approximation need not reach a finite limit.
  return result.unknown() && IsSpecial(a) && std::isfinite(limit)
             ? math.Apply(kFunction, Element::Real(std::copysign(kFarOut, a.real())))
             : result;
}

Element Divide(M math, E a, E b) {
  const bool at_pole =
      math.is_float() && a.exact() && a.real() != 0 && b.real() == 0 && b.has_sure_bits();
  return at_pole ? Element::Real(a.real() / b.real()) : math.Div(a, b);
}

// Left of the origin the angle jumps where y changes sign.
Element Atan2(M math, E y, E x) {
  if (x.unknown() || y.unknown()) return Element::Unknown();
  const auto may_be_zero = [](E a) {
    return std::abs(a.real()) <= 2 * a.error && !a.has_sure_bits();
  };
  const bool surely_right = !std::signbit(x.real()) && !may_be_zero(x);
  const double angle = std::atan2(y.real(), x.real());
  if (!math.precision().bounded) return Element::Real(angle);
  if (std::isnan(angle) || (may_be_zero(y) && !surely_right) || (may_be_zero(x) && y.real() == 0))
    return Element::Unknown();
  const double moved = x.error + y.error;
  const double distance = std::hypot(x.real(), y.real());
  if (moved > 0 && !(distance > 2 * moved)) return Element::Unknown();
  Element result = Element::Real(angle);
  result.error = moved > 0 ? 2 * moved / distance : 0;
  return math.Apply(kAngle, result);
}

// It tells -0 from 0, and nothing else that is not a NaN.
Element Ordered(E a, E other) {
  if (!a.exact() || !other.exact() || a.real() != 0 || other.real() != 0) return a;
  return a.has_sure_bits() ? Element::Real(std::copysign(1, a.real())) : Element::Unknown();
}

Element Compare(M math, absl::string_view direction, E a, E b) {
  if (direction == "EQ") return math.Equal(a, b);
  if (direction == "NE") return LogicalNot(math.Equal(a, b));
  if (direction == "LT") return math.Less(a, b);
  if (direction == "GT") return math.Less(b, a);
  return direction == "LE" ? math.LessOrEqual(a, b) : math.LessOrEqual(b, a);
}

void EvaluateCompare(Evaluation& run) {
  const Arithmetic math = WrappingMath(run);
  const std::string direction = run.Text("direction", "");
  const bool total = run.Flag(kTotalOrder.name);
  const bool with_itself = run.same(0, 1);
  kernels::Zip(run.operand(0), run.operand(1), run.result(), [&](E a, E b) {
    // This asks for a NaN, which no error makes of a number.
    if (with_itself && !a.unknown()) return Compare(math, direction, {a.bits}, {a.bits});
    return total ? Compare(math, direction, Ordered(a, b), Ordered(b, a))
                 : Compare(math, direction, a, b);
  });
}

Operator CompareRow() {
  return {.name = "compare",
          .operands = {kShared, kShared},
          .types = kAnyType,
          .attributes = {{"direction", AttributeKind::kText, true}, kTotalOrder},
          .infer = [](const NodeView& view) -> Inferred {
            if (!absl::c_linear_search(kDirections, view.Text("direction", "")))
              return Invalid("its direction is unknown");
            if (view.Flag(kTotalOrder.name) && !IsFloat(view.dtype(0)))
              return Invalid("only floats have a total order");
            return Predicate(view);
          },
          .draw =
              [](Draft& draft) {
                const Type type = draft.Take({});
                draft.TakeExactly(type);
                draft.Set(kTotalOrder.name, int64_t{IsFloat(type.dtype) && draft.Percent(15)});
                draft.Set("direction", draft.random().PickFrom(kDirections));
              },
          .eval = EvaluateCompare,
          .weight = 3};
}

// XLA takes a scalar for select's predicate and clamp's bounds in some of its layers only.
Inferred InferTernary(const NodeView& view) {
  const auto fits = [&](size_t i) { return view.rank(i) == 0 || view.shape(i) == view.shape(1); };
  Inferred types = SameType(view);
  if (!types.ok() && fits(0) && fits(2)) return Undetermined();
  return types;
}

Rows OtherRows() {
  return {
      CompareRow(),
      {.name = "select",
       .operands = {Of(DType::kBool), kShared, kShared},
       .types = kAnyType,
       .infer = InferTernary,
       .draw =
           [](Draft& draft) {
             const Shape shape = draft.Take({.types = DType::kBool}).shape;
             const Type type = {PickType(kAnyType, draft.random()), shape};
             draft.TakeExactly(type);
             draft.TakeExactly(type);
           },
       .eval =
           [](Evaluation& run) {
             kernels::Zip(run.operand(0), run.operand(1), run.operand(2), run.result(), Select);
           },
       .weight = 2},
      {.name = "clamp",
       .operands = {kShared, kShared, kShared},
       .types = kNumericTypes,
       .infer = InferTernary,
       .draw =
           [](Draft& draft) {
             const Type type = draft.Take({});
             draft.TakeExactly(type);
             draft.TakeWeights(type);
           },
       .eval =
           [](Evaluation& run) {
             const Arithmetic math = WrappingMath(run);
             kernels::Zip(run.operand(0), run.operand(1), run.operand(2), run.result(),
                          [&](E low, E x, E high) { return math.Min(math.Max(x, low), high); });
           }},
      {.name = "is-finite",
       .operands = {kShared},
       .types = kFloatTypes,
       .infer = Predicate,
       .draw = DrawOne,
       .eval =
           [](Evaluation& run) {
             kernels::Map(run.operand(0), run.result(), [](E a) {
               return a.unknown() ? a : Element::Bool(std::isfinite(a.real()));
             });
           }},
  };
}

}  // namespace

Rows ElementwiseRows() {
  Rows rows = {
      Unary<&Arithmetic::Abs>("abs", kTypesWithSign),
      Unary<&Arithmetic::Neg>("negate", kNumericTypes),
      Unary<&Arithmetic::Sign>("sign", kTypesWithSign),
      Unary<BitwiseNot>("not", kLogicalTypes),
      Unary<CountOnes>("popcnt", kIntegerTypes),
      Unary<CountLeadingZeros>("count-leading-zeros", kIntegerTypes),
      Unary<Floor>("floor", kFloatTypes),
      Unary<Ceil>("ceil", kFloatTypes),
      Unary<RoundAway>("round-nearest-afz", kFloatTypes),
      Unary<RoundHalfToEven>("round-nearest-even", kFloatTypes),
      Unary<WithLimits<kSqrt>>("sqrt", kFloatTypes),
      Unary<WithLimits<kRsqrt>>("rsqrt", kFloatTypes),
      Unary<CubeRoot>("cbrt", kFloatTypes),
      Unary<WithLimits<kExp>>("exponential", kFloatTypes),
      Unary<WithLimits<kExpm1>>("exponential-minus-one", kFloatTypes),
      Unary<WithLimits<kLog>>("log", kFloatTypes),
      Unary<WithLimits<kLog1p>>("log-plus-one", kFloatTypes),
      Unary<WithLimits<kSigmoid>>("logistic", kFloatTypes),
      Unary<Applied<kSin>>("sine", kFloatTypes),
      Unary<Applied<kCos>>("cosine", kFloatTypes),
      Unary<Tan>("tan", kFloatTypes),
      Unary<WithLimits<kTanh>>("tanh", kFloatTypes),
      Unary<WithLimits<kErf>>("erf", kFloatTypes),
      // Older versions of XLA lack these, so they are only read.
      Unary<Applied<kAcos>>("acos", kFloatTypes, 0),
      Unary<Applied<kAcosh>>("acosh", kFloatTypes, 0),
      Unary<Applied<kAsin>>("asin", kFloatTypes, 0),
      Unary<Applied<kAsinh>>("asinh", kFloatTypes, 0),
      Unary<Applied<kAtanh>>("atanh", kFloatTypes, 0),
      Unary<Applied<kCosh>>("cosh", kFloatTypes, 0),
      Unary<Applied<kSinh>>("sinh", kFloatTypes, 0),
      Binary<Add>("add", kNumericTypes, 3),
      Binary<&Arithmetic::Sub>("subtract", kNumericTypes, 2),
      Binary<Multiply>("multiply", kNumericTypes, 3),
      Binary<Divide>("divide", kNumericTypes, 2),
      Binary<&Arithmetic::Remainder>("remainder", kNumericTypes),
      Binary<Power>("power", kNumericTypes),
      Binary<Maximum>("maximum", kAnyType),
      Binary<Minimum>("minimum", kAnyType),
      Binary<Atan2>("atan2", kFloatTypes),
      Binary<BitwiseAnd>("and", kLogicalTypes),
      Binary<BitwiseOr>("or", kLogicalTypes),
      Binary<BitwiseXor>("xor", kLogicalTypes),
      Binary<ShiftLeft>("shift-left", kIntegerTypes),
      Binary<ShiftRightArithmetic>("shift-right-arithmetic", kIntegerTypes),
      Binary<ShiftRightLogical>("shift-right-logical", kIntegerTypes),
  };
  for (Operator& row : OtherRows()) rows.push_back(std::move(row));
  return rows;
}

}  // namespace rwfuzz::hlo
