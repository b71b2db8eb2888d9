// Operators that make values: constants and ranges.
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

Tensor ConstantValue(const NodeView& node) { return TensorOf(node.attributes().front().value); }

Inferred InferConstant(const NodeView& node) {
  if (node.attributes().size() != 1) return Invalid("it needs exactly one attribute");

  const auto* literal = node.Find<Literal>("value");
  const Type type = literal != nullptr ? literal->tensor->type() : ConstantValue(node).type();
  if (!CheckResultType(node, type.dtype).ok()) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  return ResultTypes{type};
}

void DrawConstantNode(Draft& d) {
  if (d.Percent(80) || !d.Has("value_int"))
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

Inferred InferConstantOfShape(const NodeView& node) {
  const auto* fill = node.Find<Literal>("value");
  const DType dtype = fill != nullptr ? fill->tensor->dtype() : DType::kF32;
  if (fill != nullptr && fill->tensor->size() != 1) return Invalid("value must have one element");
  if (fill != nullptr && fill->tensor->rank() != 1) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, dtype));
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

Inferred InferEyeLike(const NodeView& node) {
  if (node.rank(0) != 2) return Invalid("the input must be a matrix");
  const DType dtype = node.Get("dtype", node.dtype(0));
  RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, dtype));
  return One(dtype, node.shape(0));
}

void DrawEyeLike(Draft& d) {
  d.Take({.min_rank = 2, .max_rank = 2});
  d.MaybeSet("dtype", PickType(d.types(), d.random()));
  d.MaybeSet("k", d.random().Between(-2, 2));
}

void EvalEyeLike(Evaluation& e) {
  for (Odometer at(e.shape(0)); !at.done(); at.Next())
    e.result()[at.position()] =
        ElementOf(e.result().dtype(), at.index()[1] - at.index()[0] == e.Int("k", 0) ? 1 : 0);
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

}  // namespace

Rows SourceRows() {
  const AttributeRule value = TensorAttribute("value");
  return {
      {.name = "Constant",
       .since = 1,
       .types = {kFloatTypes, 9, kEveryType},
       .attributes = {value, IntAttribute("value_int").Since(12),
                      IntsAttribute("value_ints").Since(12), RealAttribute("value_float").Since(12),
                      RealsAttribute("value_floats").Since(12),
                      TextAttribute("value_string").Since(12),
                      TextsAttribute("value_strings").Since(12)},
       .role = Role::kConstant,
       .infer = InferConstant,
       .draw = DrawConstantNode,
       .eval = EvalConstant},
      {.name = "ConstantOfShape",
       .since = 9,
       .operands = {kList},
       .types = {kAnyType - DType::kBF16, 20, kEveryType - DType::kString},
       .attributes = {value},
       .infer = InferConstantOfShape,
       .draw = DrawConstantOfShape,
       .eval = EvalConstantOfShape},
      {.name = "EyeLike",
       .since = 9,
       .operands = {kShared},
       .types = {kAnyType - DType::kBF16, 22, DType::kBF16},
       .attributes = {TypeAttribute("dtype"), IntAttribute("k")},
       .role = Role::kShapeOnly,
       .infer = InferEyeLike,
       .draw = DrawEyeLike,
       .eval = EvalEyeLike},
      {.name = "Range",
       .since = 11,
       .operands = {kShared, kShared, kShared},
       .types = {kIndexTypes | TypeSet{DType::kI16, DType::kF32, DType::kF64}, 27, kFloatTypes},
       .attributes = {IntAttribute("stash_type").Since(27)},
       .infer = InferRange,
       .draw = DrawRange,
       .eval = EvalRange},
  };
}

}  // namespace rwfuzz::onnx_dialect
