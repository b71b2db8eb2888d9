// Linear quantization, for a whole tensor or along one axis.
#include <algorithm>

#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr VersionedTypes kQuantized = {kByteTypes, 21, {DType::kI16, DType::kU16}};
constexpr VersionedTypes kScales = {DType::kF32, 19, {DType::kF16, DType::kBF16}};

// The axis that the scale runs along. Any will do for a single scale.
absl::StatusOr<int64_t> ScaleAxis(const NodeView& node) {
  if (node.Int("block_size", 0) != 0 || node.rank(1) > 1) return Undetermined();
  if (node.has(2) && node.shape(2) != node.shape(1)) return Undetermined();
  if (node.rank(1) == 0) return 0;
  absl::StatusOr<int64_t> axis = AxisOf(node, 1);
  // One scale in a vector is widely read as a scalar, though the specification does not say so.
  if (node.shape(1)[0] == 1 && (!axis.ok() || node.shape(0)[*axis] != 1)) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(axis.status());
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.shape(0)[*axis]}));
  return axis;
}

void DrawScaleAndZero(Draft& d, const Type& x, DType scale_type, DType quantized, bool with_zero) {
  Shape shape;
  if (x.rank() > 0 && d.Percent(25)) shape = {x.shape[DrawAxis(d, x.rank(), 1)]};
  Tensor scale({scale_type, shape});
  for (Element& step : scale) step = Element::Real(d.random().Pick({0x1p-6, 0x1p-4, 0x3p-6, 0.5}));
  d.TakeConstant(std::move(scale));
  if (!with_zero) return;
  Tensor zero({quantized, shape});
  for (Element& point : zero) point = ElementOf(quantized, d.random().Pick({0, 0, 3, -128, 100}));
  d.TakeConstant(std::move(zero));
}

// Calls `convert` with each element, its scale and its zero point.
template <typename Convert>
void EvalScaled(Evaluation& e, Convert convert) {
  const int64_t axis = *ScaleAxis(e);
  const Tensor zero = e.has(2) ? e.operand(2) : Tensor::Scalar(DType::kI32, 0);
  kernels::Zip(e.operand(0), AlongAxis(e.operand(1), axis, e.rank(0)),
               AlongAxis(zero, axis, e.rank(0)), e.result(),
               [&](const Element& x, const Element& scale, const Element& point) {
                 // A scale is a step width. The specification gives no meaning to any other.
                 const bool meaningful = scale.real() > scale.error && std::isfinite(scale.real());
                 if (!meaningful) e.MayTrap();
                 return meaningful && point.exact() ? convert(x, scale, point) : Element::Unknown();
               });
}

Inferred InferQuantize(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(ScaleAxis(node).status());
  const bool mixed = node.dtype(0) != node.dtype(1);
  if (node.dtype(0) == DType::kI32 || (mixed && node.version() >= 23)) return Undetermined();
  if (mixed) return Invalid("the scale's type differs from the input's");
  if (node.Get("precision", node.dtype(1)) != node.dtype(1)) return Undetermined();
  const DType dtype = node.Get("output_dtype", node.has(2) ? node.dtype(2) : DType::kU8);
  if (!kQuantized.At(node.version()).contains(dtype) || (node.has(2) && node.dtype(2) != dtype)) {
    return Invalid("the result cannot be ", Name(dtype));
  }
  return One(dtype, node.shape(0));
}

void DrawQuantize(Draft& d) {
  const Type x = d.Take({.types = kScales.At(d.version()), .nonempty = true});
  const DType quantized = PickType(kQuantized.At(d.version()), d.random());
  const bool with_zero = d.Percent(80);
  DrawScaleAndZero(d, x, x.dtype, quantized, with_zero);
  if (!with_zero && d.version() >= 21) d.MaybeSet("output_dtype", quantized);
}

void EvalQuantize(Evaluation& e) {
  const Arithmetic math = e.math();
  EvalScaled(e, [&](const Element& x, const Element& scale, const Element& zero) {
    const Element steps = math.Div(x, scale);
    if (steps.unknown() || std::isnan(steps.real())) return Element::Unknown();
    // The quotient has the type of the scale, which decides ties.
    const double quotient = e.bounded() ? steps.real() : RoundTo(math.type(), steps.real());
    const double level = std::nearbyint(quotient) + static_cast<double>(zero.integer());
    Element result = ElementOf(e.result().dtype(), level);
    // Quantized kernels round elsewhere, so a tie and its neighbourhood may go either way.
    if (e.bounded()) result.error = 1 + std::floor(steps.error + 0.5);
    return result;
  });
}

Inferred InferDequantize(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(ScaleAxis(node).status());
  if (node.dtype(0) == DType::kI32 && node.has(2)) {
    const Tensor* zero = node.Known(2);
    if (zero == nullptr ||
        std::ranges::any_of(*zero, [](const Element& z) { return z.bits != 0; })) {
      return Undetermined();
    }
  }
  if (node.Get("output_dtype", node.dtype(1)) != node.dtype(1)) return Undetermined();
  return One(node.dtype(1), node.shape(0));
}

void DrawDequantize(Draft& d) {
  const Type x = d.Take({.nonempty = true});
  DrawScaleAndZero(d, x, PickType(kScales.At(d.version()), d.random()), x.dtype,
                   x.dtype != DType::kI32 && d.Percent(80));
}

void EvalDequantize(Evaluation& e) {
  const Arithmetic math = e.math(1);
  EvalScaled(e, [&](const Element& x, const Element& scale, const Element& zero) {
    return math.Mul(math.Sub(math.Convert(e.dtype(0), x), math.Convert(e.dtype(0), zero)), scale);
  });
}

Inferred InferDynamicQuantize(const NodeView& node) {
  if (ElementCount(node.shape(0)) == 0) return Undetermined();
  return ResultTypes{{DType::kU8, node.shape(0)}, {DType::kF32, {}}, {DType::kU8, {}}};
}

void EvalDynamicQuantize(Evaluation& e) {
  const Arithmetic math = e.math();
  // The operator is defined as a chain of f32 operators, and ties depend on their roundings.
  const auto stored = [&](const Element& x) {
    return e.bounded() || x.unknown() ? x : ElementOf(DType::kF32, x.real());
  };
  const kernels::Elements all(&e.operand(0)[0], e.operand(0).size());
  const Element low = math.Min(kernels::Smallest(math, all), {});
  const Element high = math.Max(kernels::Largest(math, all), {});
  const Element scale = stored(math.Div(stored(math.Sub(high, low)), math.Number(255)));
  const auto level = [&](const Element& x, const Element& zero) {
    const Element steps = math.Step(std::nearbyint, stored(math.Div(x, scale)));
    if (!steps.exact() || !zero.exact() || std::isnan(steps.real())) return Element::Unknown();
    return ElementOf(DType::kU8, steps.real() + static_cast<double>(zero.integer()));
  };
  const Element zero = level(math.Neg(low), {});
  kernels::Map(e.operand(0), e.result(0), [&](const Element& x) { return level(x, zero); });
  e.result(1)[0] = scale.real() > scale.error ? scale : Element::Unknown();
  e.result(2)[0] = zero;
}

}  // namespace

Rows QuantizationRows() {
  const AttributeRule axis = IntAttribute("axis");
  const AttributeRule block_size = IntAttribute("block_size").Since(21);
  constexpr VersionedTypes kDivisors = {DType::kF32, 19, {DType::kF16, DType::kBF16, DType::kI32}};
  return {
      {.name = "QuantizeLinear",
       .since = 10,
       .operands = {kShared, Of(kDivisors), Optional(Of(kQuantized))},
       .types = {{DType::kF32, DType::kI32}, 19, {DType::kF16, DType::kBF16}},
       .attributes = {axis, block_size, IntAttribute("saturate").Since(19),
                      TypeAttribute("output_dtype").Since(21),
                      TypeAttribute("precision").Since(23)},
       .infer = InferQuantize,
       .draw = DrawQuantize,
       .eval = EvalQuantize},
      {.name = "DequantizeLinear",
       .since = 10,
       .operands = {kShared, Of(kScales), Optional(kShared)},
       .types = {kByteTypes | DType::kI32, 21, {DType::kI16, DType::kU16}},
       .attributes = {axis, block_size, TypeAttribute("output_dtype").Since(23)},
       .infer = InferDequantize,
       .draw = DrawDequantize,
       .eval = EvalDequantize},
      {.name = "DynamicQuantizeLinear",
       .since = 11,
       .operands = {kShared},
       .types = DType::kF32,
       .required_results = 3,
       .infer = InferDynamicQuantize,
       .draw =
           [](Draft& d) {
             d.Take({.nonempty = true});
             d.SetResultCount(3);
           },
       .eval = EvalDynamicQuantize},
  };
}

}  // namespace rwfuzz::onnx_dialect
