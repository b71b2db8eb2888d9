// Functions of one element: activations and roundings.
#include <cfloat>
#include <numbers>

#include "dialects/onnx/operators/rows.h"
#include "tensor/bitwise.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

using UnaryFunction = Element (*)(const Arithmetic&, const NodeView&, const Element&);

template <UnaryFunction kFunction>
void EvalUnary(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::Map(e.operand(0), e.result(), [&](const Element& x) { return kFunction(math, e, x); });
}

template <Element (Arithmetic::*kMethod)(const Element&) const>
Element Method(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return (math.*kMethod)(x);
}

template <const RealFunction& kFunction>
Element Applied(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Apply(kFunction, x);
}

template <double (*kStep)(double)>
Element Stepped(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Step(kStep, x);
}

Element Not(const Arithmetic& /*math*/, const NodeView& /*node*/, const Element& x) {
  return LogicalNot(x);
}

Element IsNan(const Arithmetic& /*math*/, const NodeView& /*node*/, const Element& x) {
  return x.unknown() ? x : Element::Bool(std::isnan(x.real()));
}

Element Reciprocal(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Div(math.Number(1), x);
}

Element Relu(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Max(x, {});
}

Element Leaky(const Arithmetic& math, const Element& x, const Element& slope) {
  // Some kernels multiply first and select afterwards.
  if (math.precision().bounded && math.Mul(x, slope).unknown()) return Element::Unknown();
  return math.Add(math.Max(x, {}), math.Mul(math.Min(x, {}), slope));
}

Element LeakyRelu(const Arithmetic& math, const NodeView& node, const Element& x) {
  return Leaky(math, x, math.Number(node.Get<double>("alpha", 0.01F)));
}

Element Elu(const Arithmetic& math, const NodeView& node, const Element& x) {
  const Element below = math.Sub(math.Apply(kExp, math.Min(x, {})), math.Number(1));
  return math.Add(math.Max(x, {}), math.Mul(math.Number(node.Get("alpha", 1.0)), below));
}

Element Selu(const Arithmetic& math, const NodeView& node, const Element& x) {
  const Element below = math.Sub(math.Apply(kExp, math.Min(x, {})), math.Number(1));
  const Element alpha = math.Number(node.Get<double>("alpha", 1.67326319217681884765625));
  return math.Mul(math.Number(node.Get<double>("gamma", 1.05070102214813232421875)),
                  math.Add(math.Max(x, {}), math.Mul(alpha, below)));
}

// Its minimum takes the other side for a negative alpha.
Element Celu(const Arithmetic& math, const NodeView& node, const Element& x) {
  const Element alpha = math.Number(node.Get("alpha", 1.0));
  const Element curve =
      math.Mul(alpha, math.Sub(math.Apply(kExp, math.Div(x, alpha)), math.Number(1)));
  return math.Add(math.Max(x, {}), math.Min(curve, {}));
}

Element Swish(const Arithmetic& math, const NodeView& node, const Element& x) {
  return math.Mul(x, math.Apply(kSigmoid, math.Mul(x, math.Number(node.Get("alpha", 1.0)))));
}

Element Tan(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Div(math.Apply(kSin, x), math.Apply(kCos, x));
}

Element ThresholdedRelu(const Arithmetic& math, const NodeView& node, const Element& x) {
  return Select(math.Less(math.Number(node.Get("alpha", 1.0)), x), x, {});
}

Element Shrink(const Arithmetic& math, const NodeView& node, const Element& x) {
  // An integer is compared as a real number.
  const Arithmetic real = math.is_float() ? math : math.For(DType::kF64);
  const Element number = real.Convert(math.type(), x);
  const double limit = node.Get("lambd", 0.5);
  const Element bias = math.Number(node.Get("bias", 0.0));
  return Select(real.Less(number, real.Number(-limit)), math.Add(x, bias),
                Select(real.Less(real.Number(limit), number), math.Sub(x, bias), {}));
}

Element IsInf(const Arithmetic& /*math*/, const NodeView& node, const Element& x) {
  if (x.unknown()) return x;
  return Element::Bool(std::isinf(x.real()) &&
                       node.Flag(x.real() > 0 ? "detect_positive" : "detect_negative", true));
}

Element Inverted(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return BitwiseNot(math, x);
}

Element Ramp(const Arithmetic& math, const Element& x, double slope, double offset) {
  const Element line = math.Add(math.Mul(x, math.Number(slope)), math.Number(offset));
  return math.Max(math.Min(line, math.Number(1)), {});
}

Element HardSigmoid(const Arithmetic& math, const NodeView& node, const Element& x) {
  return Ramp(math, x, node.Get<double>("alpha", 0.2F), node.Get("beta", 0.5));
}

Element HardSwish(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Mul(x, Ramp(math, x, 1.0 / 6, 0.5));
}

// It is defined as log(exp(x) + 1), so an implementation may overflow on the way.
Element Softplus(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Apply(kExp, x).unknown() ? Element::Unknown() : math.Apply(kSoftplus, x);
}

Element Mish(const Arithmetic& math, const NodeView& node, const Element& x) {
  return math.Mul(x, math.Apply(kTanh, Softplus(math, node, x)));
}

Element Softsign(const Arithmetic& math, const NodeView& /*node*/, const Element& x) {
  return math.Div(x, math.Add(math.Number(1), math.Abs(x)));
}

Element Gelu(const Arithmetic& math, const NodeView& node, const Element& x) {
  Element gate;
  if (node.Text("approximate", "none") == "tanh") {
    const Element cubic = math.Mul(math.Number(0.044715), math.Mul(x, math.Mul(x, x)));
    const Element scale = math.Number(std::sqrt(2 / std::numbers::pi));
    gate = math.Apply(kTanh, math.Mul(scale, math.Add(x, cubic)));
  } else {
    gate = math.Apply(kErf, math.Div(x, math.Number(std::numbers::sqrt2)));
  }
  return math.Mul(math.Mul(x, math.Number(0.5)), math.Add(math.Number(1), gate));
}

Inferred InferGelu(const NodeView& node) {
  const std::string form = node.Text("approximate", "none");
  if (form != "none" && form != "tanh") return Invalid("no approximation is called ", form);
  return SameAsOperand(node);
}

void DrawGelu(Draft& d) {
  d.Take({});
  d.MaybeSet("approximate", d.random().Pick<std::string>({"none", "tanh", "tanh"}));
}

void DrawAlpha(Draft& d) {
  d.Take({});
  d.MaybeSet("alpha", SomeFloat(d, {0, 0.1, 0.5, 1, 2, -1, 1.0 / 6}));
}

void DrawAlphaAndBeta(Draft& d) {
  DrawAlpha(d);
  d.MaybeSet(d.Has("beta") ? "beta" : "gamma", SomeFloat(d, {0, 0.25, 0.5, 1, -0.5}));
}

void DrawShrink(Draft& d) {
  const bool whole = !IsFloat(d.Take({}).dtype);
  d.MaybeSet("lambd", SomeFloat(d, {0, 0.5, 1, 2}));
  d.MaybeSet("bias", SomeFloat(d, {0, 1, whole ? 2.0F : 0.25F}));
}

Inferred InferTest(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"detect_negative", "detect_positive"}));
  return One(DType::kBool, node.shape(0));
}

void DrawIsInf(Draft& d) {
  d.Take({});
  d.Flag("detect_negative");
  d.Flag("detect_positive");
}

Inferred InferIdentity(const NodeView& node) {
  const Type& type = node.type(0);
  if ((type.sequence && node.version() < 14) || (type.optional && node.version() < 16))
    return Invalid("version ", node.version(), " takes no ", ToString(type));
  return SameAsOperand(node);
}

// The specification never said how the result is rounded.
Operator WithoutIntegers(Operator row) {
  row.infer = [](const NodeView& node) {
    return IsFloat(node.dtype(0)) ? SameAsOperand(node) : Undetermined();
  };
  row.draw = [](Draft& d) { d.Take({.types = d.types() & kFloatTypes}); };
  return row;
}

Inferred InferPRelu(const NodeView& node) {
  if (!BroadcastsTo(node.shape(1), node.shape(0))) return Invalid("the slope does not broadcast");
  return SameAsOperand(node);
}

void DrawPRelu(Draft& d) {
  const Type x = d.Take({});
  d.TakeWeights({x.dtype, d.Narrowed(x.shape)});
}

void EvalPRelu(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::Zip(e.operand(0), e.operand(1), e.result(),
               [&](const Element& x, const Element& slope) { return Leaky(math, x, slope); });
}

Inferred InferClip(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 2));
  return SameAsOperand(node);
}

void DrawClip(Draft& d) {
  const DType dtype = d.Take({}).dtype;
  for (const double usual : {d.random().Pick({0.0, -1.0, 0.5}), d.random().Pick({6.0, 1.0})}) {
    if (d.Percent(20)) {
      d.Skip();
    } else if (d.Percent(60) || d.version() < 11) {
      d.TakeConstant(Tensor::Scalar(dtype, usual));
    } else {
      d.TakeWeights({dtype, {}});
    }
  }
}

void EvalClip(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::Map(e.operand(0), e.result(), [&](Element x) {
    if (e.given(1)) x = math.Max(x, e.has(1) ? e.operand(1)[0] : math.Number(e.Get("min", 0.0)));
    if (e.given(2)) x = math.Min(x, e.has(2) ? e.operand(2)[0] : math.Number(e.Get("max", 0.0)));
    // An absent limit is the largest finite number by one reading, and no limit by another.
    const bool ambiguous = e.bounded() && math.is_float() &&
                           std::abs(x.real()) > (e.version() < 11 ? FLT_MAX : DBL_MAX);
    return ambiguous ? Element::Unknown() : x;
  });
}

template <UnaryFunction kFunction>
Operator Unary(absl::string_view name, int since, VersionedTypes types,
               const std::vector<AttributeRule>& attributes = {}, void (*draw)(Draft&) = DrawOne) {
  return {.name = name,
          .since = since,
          .operands = {kShared},
          .types = types,
          .attributes = attributes,
          .infer = SameAsOperand,
          .draw = draw,
          .eval = EvalUnary<kFunction>};
}

Rows UnaryRows() {
  const AttributeRule alpha = RealAttribute("alpha");
  return {
      Unary<Method<&Arithmetic::Abs>>("Abs", 6, kNumericTypes),
      Unary<Method<&Arithmetic::Neg>>("Neg", 6, kFloatTypes | kSignedTypes),
      Unary<Method<&Arithmetic::Sign>>("Sign", 9, kNumericTypes),
      Unary<Stepped<std::ceil>>("Ceil", 6, kFloatTypes),
      Unary<Stepped<std::floor>>("Floor", 6, kFloatTypes),
      Unary<Stepped<std::nearbyint>>("Round", 11, kFloatsOf22),
      Unary<Reciprocal>("Reciprocal", 6, kFloatTypes),
      Unary<Applied<kSqrt>>("Sqrt", 6, kFloatTypes),
      Unary<Applied<kExp>>("Exp", 6, kFloatTypes),
      Unary<Applied<kLog>>("Log", 6, kFloatTypes),
      Unary<Applied<kSin>>("Sin", 7, kFloatsOf22),
      Unary<Applied<kCos>>("Cos", 7, kFloatsOf22),
      Unary<Applied<kTanh>>("Tanh", 6, kFloatTypes),
      WithoutIntegers(Unary<Applied<kErf>>(
          "Erf", 9, VersionedTypes(kNumericTypes).Without(kIntegerTypes, 13, kLastVersion))),
      Unary<Applied<kSigmoid>>("Sigmoid", 6, kFloatTypes),
      Unary<Softplus>("Softplus", 1, kFloatsOf22),
      Unary<Softsign>("Softsign", 1, kFloatsOf22),
      Unary<Relu>("Relu", 6, {kFloatTypes, 14, kSignedTypes}),
      Unary<LeakyRelu>("LeakyRelu", 6, {kIeeeFloats, 16, DType::kBF16}, {alpha}, DrawAlpha),
      Unary<Elu>("Elu", 6, kFloatsOf22, {alpha}, DrawAlpha),
      Unary<HardSigmoid>("HardSigmoid", 6, kFloatsOf22, {alpha, RealAttribute("beta")},
                         DrawAlphaAndBeta),
      Unary<HardSwish>("HardSwish", 14, kFloatsOf22),
      Unary<Not>("Not", 1, DType::kBool),
      Unary<Inverted>("BitwiseNot", 18, kIntegerTypes),
      Unary<Tan>("Tan", 7, kFloatsOf22),
      Unary<Applied<kAcos>>("Acos", 7, kFloatsOf22),
      Unary<Applied<kAsin>>("Asin", 7, kFloatsOf22),
      Unary<Applied<kAtan>>("Atan", 7, kFloatsOf22),
      Unary<Applied<kAcosh>>("Acosh", 9, kFloatsOf22),
      Unary<Applied<kAsinh>>("Asinh", 9, kFloatsOf22),
      Unary<Applied<kAtanh>>("Atanh", 9, kFloatsOf22),
      Unary<Applied<kCosh>>("Cosh", 9, kFloatsOf22),
      Unary<Applied<kSinh>>("Sinh", 9, kFloatsOf22),
      Unary<Mish>("Mish", 18, kFloatsOf22),
      Unary<Celu>("Celu", 12, DType::kF32, {alpha}, DrawAlpha),
      Unary<Selu>("Selu", 6, kFloatsOf22, {alpha, RealAttribute("gamma")}, DrawAlphaAndBeta),
      Unary<Swish>("Swish", 24, kFloatTypes, {alpha}, DrawAlpha),
      Unary<ThresholdedRelu>("ThresholdedRelu", 10, kFloatsOf22, {alpha}, DrawAlpha),
      Unary<Shrink>("Shrink", 9, kNumericTypes - DType::kBF16,
                    {RealAttribute("bias"), RealAttribute("lambd")}, DrawShrink),
  };
}

Rows OtherElementRows() {
  return {
      {.name = "IsInf",
       .since = 10,
       .operands = {kShared},
       .types = {{DType::kF32, DType::kF64}, 20, kFloatTypes | kEightBitFloats},
       .attributes = {IntAttribute("detect_negative"), IntAttribute("detect_positive")},
       .infer = InferTest,
       .draw = DrawIsInf,
       .eval = EvalUnary<IsInf>},
      {.name = "Identity",
       .since = 1,
       .operands = {kShared},
       .types = kEveryType,
       .role = Role::kIdentity,
       .takes_any_form = true,
       .infer = InferIdentity,
       .draw = DrawOne,
       .eval = [](Evaluation& e) { e.result() = e.operand(0); }},
      {.name = "IsNaN",
       .since = 9,
       .operands = {kShared},
       .types = {kFloatTypes, 20, kEightBitFloats},
       .infer = InferTest,
       .draw = DrawOne,
       .eval = EvalUnary<IsNan>},
      {.name = "Gelu",
       .since = 20,
       .operands = {kShared},
       .types = kFloatTypes,
       .attributes = {TextAttribute("approximate")},
       .infer = InferGelu,
       .draw = DrawGelu,
       .eval = EvalUnary<Gelu>},
      {.name = "PRelu",
       .since = 7,
       .operands = {kShared, kShared},
       .types = VersionedTypes(kIeeeFloats, 9, kWideIntegers).Since(16, DType::kBF16),
       .infer = InferPRelu,
       .draw = DrawPRelu,
       .eval = EvalPRelu},
      {.name = "Clip",
       .since = 6,
       .operands = {kShared, Optional(kShared, 11), Optional(kShared, 11)},
       .types = {kFloatTypes, 12, kIntegerTypes},
       .attributes = {RealAttribute("min").BecomesOperand(1, 11),
                      RealAttribute("max").BecomesOperand(2, 11)},
       .infer = InferClip,
       .draw = DrawClip,
       .eval = EvalClip},
  };
}

}  // namespace

Rows ActivationRows() {
  Rows rows = UnaryRows();
  for (Operator& row : OtherElementRows()) rows.push_back(std::move(row));
  return rows;
}

}  // namespace rwfuzz::onnx_dialect
