// Operators that make values: constants, ranges and random numbers.
#include <algorithm>

#include "dialects/onnx/operators/rows.h"
#include "dialects/onnx/tensor_encoding.h"
#include "tensor/random_tensor.h"

namespace rwfuzz::onnx_dialect {
namespace {

Literal SomeLiteral(Draft& d, Shape shape) {
  return {Share(DrawConstant({PickType(d.types(), d.random()), std::move(shape)}, d.random())),
          static_cast<uint8_t>(d.random().Index(kEncodingCount))};
}

Tensor ConstantValue(const NodeView& node) {
  if (const auto* literal = node.Find<Literal>("value")) return *literal->tensor;
  if (const auto* list = node.Find<Ints>("value_ints")) return Tensor::List(*list);
  if (const auto* real = node.Find<double>("value_float"))
    return Tensor::Scalar(DType::kF32, *real);
  if (const auto* reals = node.Find<std::vector<double>>("value_floats")) {
    Tensor tensor({DType::kF32, {std::ssize(*reals)}});
    std::ranges::transform(*reals, tensor.begin(), Element::Real);
    return tensor;
  }
  return Tensor({DType::kI64, {}}, Element::Integer(node.Int("value_int", 0)));
}

Inferred InferConstant(const NodeView& node) {
  if (node.attribute_count() != 1) return Invalid("it needs exactly one attribute");
  if (node.Find<std::string>("value_string") != nullptr) return Undetermined();
  const auto* literal = node.Find<Literal>("value");
  return ResultTypes{literal != nullptr ? literal->tensor->type() : ConstantValue(node).type()};
}

void DrawConstantNode(Draft& d) {
  if (d.Percent(80))
    return d.Set("value", SomeLiteral(d, d.SomeShape(0, d.random().Pick({0, 1, 2}))));
  const int64_t number = d.random().Between(-1, 2);
  const double real = SomeFloat(d, {0, -0.0, 1, 0.5});
  switch (d.random().Index(4)) {
    case 0:
      return d.Set("value_int", number);
    case 1:
      return d.Set("value_ints", Ints(d.Dimension(), number));
    case 2:
      return d.Set("value_float", real);
    default:
      return d.Set("value_floats", std::vector<double>(d.Dimension(), real));
  }
}

void EvalConstant(Evaluation& e) {
  e.result() = ConstantValue(e);
  const Arithmetic math = e.MathIn(e.result().dtype());
  for (Element& element : e.result()) element = math.Load(element);
}

constexpr VersionedTypes kFillTypes = {kAnyType - DType::kBF16, 20, DType::kBF16};

Inferred InferConstantOfShape(const NodeView& node) {
  const auto* fill = node.Find<Literal>("value");
  const DType dtype = fill != nullptr ? fill->tensor->dtype() : DType::kF32;
  if (fill != nullptr && fill->tensor->size() != 1) return Invalid("value must have one element");
  if (fill != nullptr && fill->tensor->rank() != 1) return Undetermined();
  if (!kFillTypes.At(node.version()).contains(dtype))
    return Invalid("value cannot be ", Name(dtype));
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, node.KnownList(0));
  return One(dtype, std::move(shape));
}

void DrawConstantOfShape(Draft& d) {
  d.TakeConstant(Tensor::List(d.SomeShape(0, 3)));
  if (d.Percent(85)) d.Set("value", SomeLiteral(d, {1}));
}

void EvalConstantOfShape(Evaluation& e) {
  const auto* fill = e.Find<Literal>("value");
  if (fill == nullptr) return;
  std::ranges::fill(e.result(), e.MathIn(e.result().dtype()).Load((*fill->tensor)[0]));
}

Inferred InferRange(const NodeView& node) {
  if (node.Int("stash_type", kSinglePrecisionStash) != kSinglePrecisionStash) return Undetermined();
  double numbers[3];
  for (size_t i = 0; i < 3; ++i) {
    RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, i));
    const Tensor* known = node.Known(i);
    if (known == nullptr || !known->exact()) return Undetermined();
    numbers[i] = known->Number(0);
    if (!(std::abs(numbers[i]) < 0x1p24)) return Undetermined();
  }
  const auto [start, limit, delta] = numbers;
  const double steps = (limit - start) / delta;
  // The count must not depend on the precision that it is computed in.
  const double slack = std::abs(steps - std::nearbyint(steps));
  if (!(std::abs(steps) < 0x1p24) || (slack > 0 && slack < 1e-6 * (1 + std::abs(steps)))) {
    return Undetermined();
  }
  if (!IsFloat(node.dtype(0)) &&
      std::abs(limit - start) > static_cast<double>(HighestInteger(node.dtype(0)))) {
    return Undetermined();
  }
  return One(node.dtype(0), {static_cast<int64_t>(std::max(std::ceil(steps), 0.0))});
}

void DrawRange(Draft& d) {
  const DType dtype = PickType(d.types(), d.random());
  const double start = d.random().Pick({0, 0, 1, -2});
  const double delta = d.random().Pick<double>({1, 1, 2, -1, IsFloat(dtype) ? 0.5 : 3});
  const auto count = static_cast<double>(d.Percent(95) ? d.Dimension() : 0);
  for (const double number : {start, start + count * delta, delta}) {
    d.TakeConstant(Tensor::Scalar(dtype, number));
  }
}

void EvalRange(Evaluation& e) {
  // Half-precision numbers add up in the stash type.
  const bool stashed = IsFloat(e.dtype(0)) && ByteWidth(e.dtype(0)) == 2;
  const Arithmetic math = stashed ? e.MathIn(DType::kF32) : e.math();
  Element next = e.operand(0)[0];
  for (Element& element : e.result()) {
    element = std::exchange(next, math.Add(next, e.operand(2)[0]));
    if (stashed) element = e.math().Convert(DType::kF32, element);
  }
}

Inferred InferDropout(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 2));
  const Tensor* ratio = node.Known(1);
  if (ratio != nullptr && !(ratio->Number(0) >= 0 && ratio->Number(0) < 1)) return Undetermined();
  return ResultTypes{node.type(0), {DType::kBool, node.shape(0)}};
}

void DrawDropout(Draft& d) {
  d.Take({});
  const int operands = d.random().Pick({1, 1, 2, 3, 3});
  if (operands > 1) d.TakeConstant(Tensor::Scalar(DType::kF32, d.random().Pick({0.0, 0.25, 0.5})));
  if (operands > 2) d.TakeConstant(Tensor::Scalar(DType::kBool, d.random().Pick({0, 0, 1})));
  d.SetResultCount(d.random().Pick({1, 1, 2}));
}

bool IsKnownZero(const Tensor* scalar) {
  return scalar != nullptr && scalar->size() == 1 && scalar->exact() && scalar->Number(0) == 0;
}

bool DropsAtRandom(const NodeView& node) {
  return node.has(2) && !IsKnownZero(node.Known(2)) && !IsKnownZero(node.Known(1));
}

void EvalDropout(Evaluation& e) {
  const bool training = DropsAtRandom(e);
  const double ratio = e.has(1) ? e.operand(1).Number(0) : 0.5;
  if (!(ratio >= 0 && ratio < 1) || (e.has(1) && e.operand(1)[0].unknown())) e.MayTrap();
  const Arithmetic math = e.math();
  Random random = e.RandomSource();
  for (int64_t i = 0; i < e.result().size(); ++i) {
    const bool kept = !training || random.Fraction() >= ratio;
    const Element& x = e.operand(0)[i];
    if (kept) e.result()[i] = training ? math.Div(x, math.Number(1 - ratio)) : x;
    if (e.wants(1)) e.result(1)[i] = Element::Bool(kept);
  }
}

Inferred InferRandom(const NodeView& node) {
  Type type = node.has(0) ? node.type(0) : Type{DType::kF32, *node.Find<Ints>("shape")};
  type.dtype = node.Get("dtype", type.dtype);
  if (!kFloatsOf22.At(node.version()).contains(type.dtype))
    return Invalid("the result cannot be ", Name(type.dtype));
  if (!node.has(0) && type.rank() == 0) return Undetermined();
  return ResultTypes{type};
}

template <bool kLike, bool kNormal>
void DrawRandom(Draft& d) {
  bool needs_type = false;
  if (kLike) {
    needs_type = !kIeeeFloats.contains(d.Take({}).dtype);
  } else {
    d.Set("shape", d.SomeShape(1, 3));
  }
  if (needs_type || d.Percent(30)) d.Set("dtype", PickType(kIeeeFloats, d.random()));
  d.MaybeSet(kNormal ? "scale" : "high", SomeFloat(d, {1, 2}));
}

template <bool kNormal>
void EvalRandom(Evaluation& e) {
  Random random = e.RandomSource();
  const double low = e.Get("low", 0.0);
  for (Element& element : e.result()) {
    const double uniform = random.Fraction();
    const double radius = std::sqrt(-2 * std::log(1 - random.Fraction()));
    element = Element::Real(kNormal ? e.Get("mean", 0.0) + e.Get("scale", 1.0) * radius *
                                                               std::cos(2 * M_PI * uniform)
                                    : low + uniform * (e.Get("high", 1.0) - low));
  }
}

template <bool kLike, bool kNormal>
Operator RandomRow(absl::string_view name) {
  Operator row = {.name = name,
                  .since = 1,
                  .types = {kAnyType - DType::kBF16, 22, DType::kBF16},
                  .attributes = {TypeAttribute("dtype"), RealAttribute("seed"),
                                 RealAttribute(kNormal ? "mean" : "low"),
                                 RealAttribute(kNormal ? "scale" : "high")},
                  .infer = InferRandom,
                  .draw = DrawRandom<kLike, kNormal>,
                  .eval = EvalRandom<kNormal>,
                  .is_random = [](const NodeView& /*node*/) { return true; }};
  if (kLike) {
    row.operands = {kShared};
  } else {
    row.attributes.push_back(IntsAttribute("shape").Required());
  }
  return row;
}

}  // namespace

Rows SourceRows() {
  const AttributeRule value = {"value", AttributeKind::kLiteral};
  return {
      {.name = "Constant",
       .since = 1,
       .types = kAnyType,
       .attributes = {value,
                      IntAttribute("value_int"),
                      IntsAttribute("value_ints"),
                      RealAttribute("value_float"),
                      {"value_floats", AttributeKind::kReals},
                      TextAttribute("value_string")},
       .role = Role::kConstant,
       .infer = InferConstant,
       .draw = DrawConstantNode,
       .eval = EvalConstant},
      {.name = "ConstantOfShape",
       .since = 9,
       .operands = {kList},
       .types = kFillTypes,
       .attributes = {value},
       .infer = InferConstantOfShape,
       .draw = DrawConstantOfShape,
       .eval = EvalConstantOfShape},
      {.name = "Range",
       .since = 11,
       .operands = {kShared, kShared, kShared},
       .types = {kIndexTypes | TypeSet{DType::kI16, DType::kF32, DType::kF64}, 27, kFloatTypes},
       .attributes = {IntAttribute("stash_type").Since(27)},
       .infer = InferRange,
       .draw = DrawRange,
       .eval = EvalRange},
      {.name = "Dropout",
       .since = 12,
       .operands = {kShared, Optional(Of(kFloatsOf22)), Optional(Of(DType::kBool))},
       .types = kFloatTypes,
       .attributes = {IntAttribute("seed")},
       .infer = InferDropout,
       .draw = DrawDropout,
       .eval = EvalDropout,
       .is_random = DropsAtRandom},
      RandomRow<false, false>("RandomUniform"),
      RandomRow<false, true>("RandomNormal"),
      RandomRow<true, false>("RandomUniformLike"),
      RandomRow<true, true>("RandomNormalLike"),
  };
}

}  // namespace rwfuzz::onnx_dialect
