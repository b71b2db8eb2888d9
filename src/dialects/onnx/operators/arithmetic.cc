// Elementwise operators of several operands, which broadcast.
#include <functional>

#include "dialects/onnx/operators/rows.h"
#include "tensor/bitwise.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

using BinaryMethod = Element (Arithmetic::*)(const Element&, const Element&) const;

absl::StatusOr<Shape> BroadcastAll(const NodeView& node) {
  Shape shape = node.shape(0);
  for (size_t i = 1; i < node.operand_count(); ++i) {
    const bool variadic = node.op().operands.size() == 1;
    if (node.version() < (variadic ? 8 : 7) && node.shape(i) != shape)
      RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
    RWFUZZ_ASSIGN_OR_RETURN(shape, Broadcast(shape, node.shape(i)));
  }
  return shape;
}

template <size_t kTypedOperand = 0>
Inferred InferBroadcast(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, BroadcastAll(node));
  return One(node.dtype(kTypedOperand), std::move(shape));
}

Inferred InferComparison(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, BroadcastAll(node));
  return One(DType::kBool, std::move(shape));
}

void DrawTwo(Draft& d) { d.TakeBroadcastable(d.Take({})); }

void DrawSeveral(Draft& d) {
  Type all = d.Take({});
  for (int more = d.random().Pick({0, 1, 1, 1, 2}); more > 0; --more) {
    if (d.version() < 8) {
      d.TakeExactly(all);
    } else {
      all.shape = *Broadcast(all.shape, d.TakeBroadcastable(all).shape);
    }
  }
}

// Folds the operands from left to right.
template <typename Combine>
void Fold(Evaluation& e, Combine combine) {
  kernels::BroadcastTo(e.operand(0), e.result());
  for (size_t i = 1; i < e.operand_count(); ++i) {
    kernels::Zip(e.result(), e.operand(i), e.result(), combine);
  }
}

template <BinaryMethod kMethod, bool kSwapped = false>
void EvalMethod(Evaluation& e) {
  const Arithmetic math = e.math();
  Fold(e, [&](const Element& a, const Element& b) {
    return kSwapped ? (math.*kMethod)(b, a) : (math.*kMethod)(a, b);
  });
}

template <typename Bitwise>
void EvalBitwise(Evaluation& e) {
  Fold(e, [](const Element& a, const Element& b) {
    return a.exact() && b.exact() ? Element{.bits = Bitwise()(a.bits, b.bits)} : Element::Unknown();
  });
}

void EvalMean(Evaluation& e) {
  EvalMethod<&Arithmetic::Add>(e);
  const Arithmetic math = e.math();
  const Element count = math.Number(static_cast<double>(e.operand_count()));
  for (Element& sum : e.result()) sum = math.Div(sum, count);
}

template <BinaryMethod kDivide>
void EvalDivision(Evaluation& e) {
  const Arithmetic math = e.math();
  Fold(e, [&](const Element& a, const Element& b) {
    if (math.DivisionMayTrap(a, b)) e.MayTrap();
    return (math.*kDivide)(a, b);
  });
}

// Most integer divisors are constants, since a computed one is too often zero.
DType DrawDivision(Draft& d) {
  const Type dividend = d.Take({});
  if (IsFloat(dividend.dtype) || d.Percent(20)) return d.TakeBroadcastable(dividend).dtype;
  Tensor divisor({dividend.dtype, d.Narrowed(dividend.shape)});
  for (Element& element : divisor)
    element = Wrap(dividend.dtype, d.random().Pick({1, 1, 2, 3, -2}));
  d.TakeConstant(std::move(divisor));
  return dividend.dtype;
}

Inferred InferMod(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"fmod"}));
  if (IsFloat(node.dtype(0)) && !node.Flag("fmod")) return Undetermined();
  return InferBroadcast(node);
}

void DrawMod(Draft& d) {
  if (IsFloat(DrawDivision(d))) {
    d.Set("fmod", int64_t{1});
  } else {
    d.Flag("fmod");
  }
}

void EvalMod(Evaluation& e) {
  (e.Flag("fmod") ? EvalDivision<&Arithmetic::Remainder> : EvalDivision<&Arithmetic::Modulo>)(e);
}

void DrawPow(Draft& d) {
  const Type base = d.Take({});
  const bool same =
      (base.dtype != DType::kBF16 || d.version() >= 15) && (d.Percent(80) || d.version() < 12);
  const DType dtype = same ? base.dtype : PickType(kNumericTypes - DType::kBF16, d.random());
  if (d.Percent(70)) {
    d.TakeConstant(Tensor::Scalar(dtype, d.random().Pick<double>({2, 2, 3, 1, 0, 0.5, -1})));
  } else {
    d.TakeBroadcastable({dtype, base.shape});
  }
}

void EvalPow(Evaluation& e) {
  const Arithmetic math = e.math();
  Fold(e, [&](const Element& base, const Element& exponent) {
    return math.Pow(base, e.dtype(1), exponent);
  });
}

Inferred InferBitShift(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(Choice(node, "direction", {"LEFT", "RIGHT"}).status());
  return InferBroadcast(node);
}

void DrawBitShift(Draft& d) {
  const Type x = d.Take({});
  TakeIntegers(d, {x.dtype, d.Narrowed(x.shape)}, 0, 7);
  d.Set("direction", d.random().Pick<std::string>({"LEFT", "RIGHT"}));
}

void EvalBitShift(Evaluation& e) {
  const auto shift = e.Text("direction", "") == "LEFT" ? ShiftLeft : ShiftRightLogical;
  Fold(e, [&](const Element& a, const Element& amount) { return shift(e.math(), a, amount); });
}

void DrawWhere(Draft& d) {
  const Shape condition = d.Take({.types = DType::kBool}).shape;
  const Type first = d.TakeBroadcastable({DType::kUnknown, condition});
  d.TakeBroadcastable({first.dtype, *Broadcast(condition, first.shape)});
}

void EvalWhere(Evaluation& e) {
  kernels::Zip(e.operand(0), e.operand(1), e.operand(2), e.result(), Select);
}

Operator Binary(absl::string_view name, int since, VersionedTypes types, void (*eval)(Evaluation&),
                void (*draw)(Draft&) = DrawTwo) {
  return {.name = name,
          .since = since,
          .operands = {kShared, kShared},
          .types = types,
          .infer = InferBroadcast,
          .draw = draw,
          .eval = eval};
}

Operator Comparison(absl::string_view name, int since, VersionedTypes types,
                    void (*eval)(Evaluation&)) {
  Operator row = Binary(name, since, types, eval);
  row.infer = InferComparison;
  return row;
}

Operator Variadic(absl::string_view name, VersionedTypes types, void (*eval)(Evaluation&)) {
  Operator row = Binary(name, 6, types, eval, DrawSeveral);
  row.operands = {OneOrMore(kShared)};
  return row;
}

}  // namespace

Rows ArithmeticRows() {
  constexpr VersionedTypes kArithmetic = {kFloatTypes | kWideIntegers, 14, kNumericTypes};
  constexpr VersionedTypes kOrEqual = {kNumericTypes - DType::kBF16, 16, DType::kBF16};
  return {
      Binary("Add", 6, kArithmetic, EvalMethod<&Arithmetic::Add>),
      Binary("Sub", 6, kArithmetic, EvalMethod<&Arithmetic::Sub>),
      Binary("Mul", 6, kArithmetic, EvalMethod<&Arithmetic::Mul>),
      Binary("Div", 6, kArithmetic, EvalDivision<&Arithmetic::Div>,
             [](Draft& d) { DrawDivision(d); }),
      Binary("And", 7, DType::kBool, EvalBitwise<std::bit_and<>>),
      Binary("Or", 7, DType::kBool, EvalBitwise<std::bit_or<>>),
      Binary("Xor", 7, DType::kBool, EvalBitwise<std::bit_xor<>>),
      Binary("BitwiseAnd", 18, kIntegerTypes, EvalBitwise<std::bit_and<>>),
      Binary("BitwiseOr", 18, kIntegerTypes, EvalBitwise<std::bit_or<>>),
      Binary("BitwiseXor", 18, kIntegerTypes, EvalBitwise<std::bit_xor<>>),
      Comparison("Equal", 7,
                 VersionedTypes(kIndexTypes | DType::kBool, 11, kAnyType).Since(19, DType::kString),
                 EvalMethod<&Arithmetic::Equal>),
      Comparison("Less", 7, {kFloatTypes, 9, kIntegerTypes}, EvalMethod<&Arithmetic::Less>),
      Comparison("Greater", 7, {kFloatTypes, 9, kIntegerTypes},
                 EvalMethod<&Arithmetic::Less, true>),
      Comparison("LessOrEqual", 12, kOrEqual, EvalMethod<&Arithmetic::LessOrEqual>),
      Comparison("GreaterOrEqual", 12, kOrEqual, EvalMethod<&Arithmetic::LessOrEqual, true>),
      Variadic("Min", {kFloatTypes, 12, kIntegerTypes}, EvalMethod<&Arithmetic::Min>),
      Variadic("Max", {kFloatTypes, 12, kIntegerTypes}, EvalMethod<&Arithmetic::Max>),
      Variadic("Sum", kFloatTypes, EvalMethod<&Arithmetic::Add>),
      Variadic("Mean", kFloatTypes, EvalMean),
      {.name = "BitShift",
       .since = 11,
       .operands = {kShared, kShared},
       .types = kUnsignedTypes,
       .attributes = {TextAttribute("direction").Required()},
       .infer = InferBitShift,
       .draw = DrawBitShift,
       .eval = EvalBitShift},
      {.name = "Mod",
       .since = 10,
       .operands = {kShared, kShared},
       .types = kNumericTypes,
       .attributes = {IntAttribute("fmod")},
       .infer = InferMod,
       .draw = DrawMod,
       .eval = EvalMod},
      {.name = "Pow",
       .since = 1,
       .operands =
           {kShared,
            Of(VersionedTypes().Since(12, kNumericTypes - DType::kBF16).Since(15, DType::kBF16))},
       .types = {kFloatTypes, 12, kIndexTypes},
       .infer = InferBroadcast,
       .draw = DrawPow,
       .eval = EvalPow},
      {.name = "Where",
       .since = 9,
       .operands = {Of(DType::kBool), kShared, kShared},
       .types = {kValues - DType::kBF16, 16, DType::kBF16},
       .infer = InferBroadcast<1>,
       .draw = DrawWhere,
       .eval = EvalWhere},
  };
}

}  // namespace rwfuzz::onnx_dialect
