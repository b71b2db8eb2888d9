// Functions of one element: activations and roundings.
#include <numbers>

#include "dialects/onnx/operators/rows.h"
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

Element Same(const Arithmetic& /*math*/, const NodeView& /*node*/, const Element& x) { return x; }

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
  d.MaybeSet("beta", SomeFloat(d, {0, 0.25, 0.5, 1, -0.5}));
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
    } else if (d.Percent(60)) {
      d.TakeConstant(Tensor::Scalar(dtype, usual));
    } else {
      d.TakeWeights({dtype, {}});
    }
  }
}

void EvalClip(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::Map(e.operand(0), e.result(), [&](Element x) {
    if (e.has(1)) x = math.Max(x, e.operand(1)[0]);
    if (e.has(2)) x = math.Min(x, e.operand(2)[0]);
    // An absent limit is the largest finite number by one reading, and no limit by another.
    const bool ambiguous = e.bounded() && math.is_float() && std::isinf(x.real());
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

}  // namespace

Rows ActivationRows() {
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
      Unary<Applied<kErf>>("Erf", 13, kFloatTypes),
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
      {.name = "Identity",
       .since = 1,
       .operands = {kShared},
       .types = kAnyType,
       .role = Role::kIdentity,
       .infer = SameAsOperand,
       .draw = DrawOne,
       .eval = EvalUnary<Same>},
      {.name = "IsNaN",
       .since = 9,
       .operands = {kShared},
       .types = kFloatTypes,
       .infer = [](const NodeView& node) -> Inferred { return One(DType::kBool, node.shape(0)); },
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
       .since = 9,
       .operands = {kShared, kShared},
       .types = {kIeeeFloats | kWideIntegers, 16, DType::kBF16},
       .infer = InferPRelu,
       .draw = DrawPRelu,
       .eval = EvalPRelu},
      {.name = "Clip",
       .since = 11,
       .operands = {kShared, Optional(kShared), Optional(kShared)},
       .types = kNumericTypes,
       .infer = InferClip,
       .draw = DrawClip,
       .eval = EvalClip},
  };
}

}  // namespace rwfuzz::onnx_dialect
