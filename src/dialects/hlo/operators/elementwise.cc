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
constexpr RealFunction kAtan = {
    .value = [](double x) { return std::atan(x); }, .relative_ulps = 8, .absolute_ulps = 4};

// It may be a power, whose exponent is rounded. That costs more the further the root is from 1.
Element CubeRoot(const Arithmetic& math, const Element& a) {
  const double size = std::abs(a.real());
  return math.Apply({.value = [](double x) { return std::cbrt(x); },
                     .relative_ulps = 8 + (std::isnormal(size) ? std::abs(std::log(size)) / 3 : 0)},
                    a);
}

absl::StatusOr<ResultTypes> SameType(const NodeView& view) {
  for (size_t i = 1; i < view.operand_count(); ++i) {
    if (view.shape(i) != view.shape(0))
      return Invalid("shapes ", ToString(view.shape(0)), " and ", ToString(view.shape(i)),
                     " differ");
  }
  return ResultTypes{view.type(view.operand_count() - 1)};
}

absl::StatusOr<ResultTypes> Predicate(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(SameType(view).status());
  return ResultTypes{{DType::kBool, view.shape(0)}};
}

void DrawOne(Draft& draft) { draft.Take({}); }
void DrawTwo(Draft& draft) { draft.TakeExactly(draft.Take({})); }

template <auto kFunction>
Operator Unary(absl::string_view name, TypeSet types) {
  return {.name = name,
          .operands = {kShared},
          .types = types,
          .infer = SameType,
          .draw = DrawOne,
          .eval = MapRule<kFunction, true>};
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

// Left of the origin the angle jumps where y changes sign.
Element Atan2(M math, E y, E x) {
  const Element angle = math.Apply(kAtan, math.Div(y, x));
  if (angle.unknown() || !std::signbit(x.real())) return angle;
  if (math.precision().bounded && std::abs(y.real()) <= y.error) return Element::Unknown();
  return math.Add(angle, math.Number(std::copysign(M_PI, y.real())));
}

Element Compare(M math, absl::string_view direction, E a, E b) {
  if (direction == "EQ") return math.Equal(a, b);
  if (direction == "NE") return LogicalNot(math.Equal(a, b));
  if (direction == "LT") return math.Less(a, b);
  if (direction == "GT") return math.Less(b, a);
  return direction == "LE" ? math.LessOrEqual(a, b) : math.LessOrEqual(b, a);
}

Operator CompareRow() {
  return {.name = "compare",
          .operands = {kShared, kShared},
          .types = kAnyType,
          .attributes = {{"direction", AttributeKind::kText, true}},
          .infer = [](const NodeView& view) -> absl::StatusOr<ResultTypes> {
            if (!absl::c_linear_search(kDirections, view.Text("direction", "")))
              return Invalid("its direction is unknown");
            return Predicate(view);
          },
          .draw =
              [](Draft& draft) {
                DrawTwo(draft);
                draft.Set("direction", draft.random().PickFrom(kDirections));
              },
          .eval =
              [](Evaluation& run) {
                const Arithmetic math = WrappingMath(run);
                const std::string direction = run.Text("direction", "");
                kernels::Zip(run.operand(0), run.operand(1), run.result(),
                             [&](E a, E b) { return Compare(math, direction, a, b); });
              },
          .weight = 3};
}

// XLA takes a scalar for select's predicate and clamp's bounds in some of its layers only.
absl::StatusOr<ResultTypes> InferTernary(const NodeView& view) {
  const auto fits = [&](size_t i) { return view.rank(i) == 0 || view.shape(i) == view.shape(1); };
  absl::StatusOr<ResultTypes> types = SameType(view);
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
      {.name = "convert",
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {kResultType},
       .infer = [](const NodeView& view) -> absl::StatusOr<ResultTypes> {
         return ResultTypes{{view.Get(kResultType.name, DType::kF32), view.shape(0)}};
       },
       .draw =
           [](Draft& draft) {
             const bool stays_float = IsFloat(draft.Take({}).dtype) && draft.Percent(50);
             draft.Set(kResultType.name,
                       PickType(stays_float ? kFloatTypes : kAnyType, draft.random()));
           },
       .eval =
           [](Evaluation& run) {
             const Arithmetic math = run.MathIn(run.result().dtype());
             kernels::Map(run.operand(0), run.result(),
                          [&](E a) { return math.Convert(run.dtype(0), a); });
           },
       .weight = 3},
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

Combine FindReducer(absl::string_view opcode, DType dtype) {
  if (opcode == "maximum") return Maximum;
  if (opcode == "minimum") return Minimum;
  if (kNumericTypes.contains(dtype) && (opcode == "add" || opcode == "multiply"))
    return opcode == "add" ? Add : Multiply;
  if (!kLogicalTypes.contains(dtype)) return nullptr;
  if (opcode == "and") return BitwiseAnd;
  if (opcode == "or") return BitwiseOr;
  return opcode == "xor" ? BitwiseXor : nullptr;
}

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
      Unary<Applied<kSqrt>>("sqrt", kFloatTypes),
      Unary<Applied<kRsqrt>>("rsqrt", kFloatTypes),
      Unary<CubeRoot>("cbrt", kFloatTypes),
      Unary<Applied<kExp>>("exponential", kFloatTypes),
      Unary<Applied<kExpm1>>("exponential-minus-one", kFloatTypes),
      Unary<Applied<kLog>>("log", kFloatTypes),
      Unary<Applied<kLog1p>>("log-plus-one", kFloatTypes),
      Unary<Applied<kSigmoid>>("logistic", kFloatTypes),
      Unary<Applied<kSin>>("sine", kFloatTypes),
      Unary<Applied<kCos>>("cosine", kFloatTypes),
      Unary<Tan>("tan", kFloatTypes),
      Unary<Applied<kTanh>>("tanh", kFloatTypes),
      Unary<Applied<kErf>>("erf", kFloatTypes),
      Binary<Add>("add", kNumericTypes, 3),
      Binary<&Arithmetic::Sub>("subtract", kNumericTypes, 2),
      Binary<Multiply>("multiply", kNumericTypes, 3),
      Binary<&Arithmetic::Div>("divide", kNumericTypes, 2),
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
