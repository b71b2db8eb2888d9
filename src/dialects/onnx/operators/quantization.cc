// Linear quantization, for a whole tensor, along one axis or in blocks.
#include <algorithm>

#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr TypeSet kShortTypes = {DType::kI16, DType::kU16};
constexpr TypeSet kNarrowTypes = kNarrowIntegers | (kNarrowFloats - DType::kF8E8M0);
constexpr VersionedTypes kQuantized = Gated({kByteTypes | kNarrowTypes, 21, kShortTypes});
constexpr VersionedTypes kReals = {DType::kF32, 19, kNarrowerFloats};
// ONNX Runtime's own forms have these in every opset.
constexpr TypeSet kVendorsQuantized = kByteTypes | kShortTypes | TypeSet{DType::kI4, DType::kU4};

// Which scale an element has. Any axis will do for a single scale.
struct Scaling {
  int64_t axis = 0;
  int64_t block = 0;
};

absl::StatusOr<Scaling> BlockedScaling(const NodeView& node, int64_t block) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 1));
  if (block < 0 || block > kMaxElements) return Invalid("block_size cannot be ", block);
  Shape shape = node.shape(0);
  shape[axis] = (shape[axis] + block - 1) / block;
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, shape));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, shape));
  return Scaling{axis, block};
}

absl::StatusOr<Scaling> ScalingOf(const NodeView& node) {
  if (const int64_t block = node.Int("block_size", 0); block != 0)
    return BlockedScaling(node, block);
  const int64_t count = ElementCount(node.shape(1));
  if (node.rank(1) > 1 ||
      (node.has(2) && (node.rank(2) > 1 || ElementCount(node.shape(2)) != count)))
    return Undetermined();
  if (node.has(2) && node.shape(2) != node.shape(1)) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  if (node.rank(1) == 0) return Scaling();
  const absl::StatusOr<int64_t> axis = AxisOf(node, 1);
  if (node.op().FindAttribute("axis", node.version()) == nullptr)
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  if (count == 1 && (!axis.ok() || node.shape(0)[*axis] != 1)) {
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
    return Scaling();
  }
  RWFUZZ_RETURN_IF_ERROR(axis.status());
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.shape(0)[*axis]}));
  return Scaling{*axis};
}

void DrawScaleAndZero(Draft& d, const Type& x, DType scale_type, DType quantized, bool with_zero) {
  Shape shape;
  if (x.rank() > 0 && d.Has("axis") && d.Percent(30)) {
    const int64_t axis = DrawAxis(d, x.rank(), 1);
    shape = {x.shape[axis]};
    if (d.Has("block_size") && d.Percent(40)) {
      const int64_t block = d.random().Pick({2, 2, 4, 16});
      d.Set("block_size", block);
      shape = x.shape;
      shape[axis] = (shape[axis] + block - 1) / block;
    }
  }
  Tensor scale({scale_type, shape});
  for (Element& step : scale) step = Element::Real(d.random().Pick({0x1p-6, 0x1p-4, 0x3p-6, 0.5}));
  d.TakeConstant(std::move(scale));
  if (!with_zero) return;
  Tensor zero({quantized, shape});
  if (!IsFloat(quantized)) {
    for (Element& point : zero) point = ElementOf(quantized, d.random().Pick({0, 0, 3, -128, 100}));
  }
  d.TakeConstant(std::move(zero));
}

// Calls `convert` with each element, its scale and its zero point.
template <typename Convert>
void EvalScaled(Evaluation& e, Convert convert) {
  const Scaling scaling = *ScalingOf(e);
  const Tensor& scales = e.operand(1);
  const Tensor* points = e.Known(2);
  const Tensor& input = e.operand(0);
  Ints strides(e.rank(0), 0);
  if (scaling.block != 0) strides = StridesOf(scales.shape());
  const int64_t stride = scales.size() == 1   ? 0
                         : scaling.block == 0 ? 1
                                              : std::exchange(strides[scaling.axis], 0);
  for (Odometer at(e.shape(0)); !at.done(); at.Next()) {
    const int64_t offset =
        scales.size() == 1 ? 0
                           : at.Offset(strides) + at.index()[scaling.axis] /
                                                      std::max<int64_t>(scaling.block, 1) * stride;
    const Element scale = scales[offset];
    const Element point = points != nullptr ? (*points)[offset] : Element();
    // A scale is a step width. The specification gives no meaning to any other.
    const bool meaningful = scale.real() > scale.error && std::isfinite(scale.real());
    if (!meaningful) e.MayTrap();
    // A rewriter may bring one in where the formula is all that it relies on.
    const bool by_formula = !e.bounded() && scale.real() < 0 && std::isfinite(scale.real());
    e.result()[at.position()] = (meaningful || by_formula) && point.exact()
                                    ? convert(input[at.position()], scale, point)
                                    : Element::Unknown();
  }
}

// A float's zero point "is usually not used", and runtimes take no other than zero.
absl::Status CheckZeroIsZero(const NodeView& node) {
  if (!node.has(2)) return absl::OkStatus();
  const Tensor* zero = node.Known(2);
  const auto is_zero = [&](const Element& z) { return ToDouble(node.dtype(2), z) == 0; };
  return zero != nullptr && std::ranges::all_of(*zero, is_zero) ? absl::OkStatus()
                                                                : Tolerated(node);
}

DType DivisionType(const NodeView& node) {
  return node.Get("precision", node.dtype(1) == DType::kF8E8M0 ? DType::kF32 : node.dtype(1));
}

Inferred InferQuantize(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(ScalingOf(node).status());
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"saturate"}));
  if (node.dtype(0) == DType::kI32 || !kFloatTypes.contains(DivisionType(node)) ||
      !IsFloat(node.dtype(1)))
    return Undetermined();
  if (node.dtype(0) != node.dtype(1) && node.version() < 23)
    return Invalid("the scale's type differs from the input's");
  const DType dtype = node.Get("output_dtype", node.has(2) ? node.dtype(2) : DType::kU8);
  if (!node.op().operands[2].types.At(node.version()).contains(dtype) ||
      (node.has(2) && node.dtype(2) != dtype))
    return Invalid("the result cannot be ", Name(dtype));
  if (IsFloat(dtype)) RWFUZZ_RETURN_IF_ERROR(CheckZeroIsZero(node));
  return One(dtype, node.shape(0));
}

void DrawQuantize(Draft& d) {
  const Type x = d.Take({.types = d.types() & kFloatTypes, .nonempty = true});
  const DType quantized = PickType(d.op().operands[2].types.At(d.version()), d.random());
  const bool with_zero = d.Percent(80);
  DrawScaleAndZero(d, x, x.dtype, quantized, with_zero);
  if (!with_zero) d.MaybeSet("output_dtype", quantized);
  if (kEightBitFloats.contains(quantized)) d.Flag("saturate");
}

void EvalQuantize(Evaluation& e) {
  const Arithmetic math = e.MathIn(DivisionType(e));
  const DType dtype = e.result().dtype();
  EvalScaled(e, [&](const Element& x, const Element& scale, const Element& zero) {
    Element steps = math.Div(math.Convert(e.dtype(0), x), math.Convert(e.dtype(1), scale));
    // The quotient has the type of the scale, which decides ties.
    if (!e.bounded() && !steps.unknown()) steps = ElementOf(math.type(), steps.real());
    if (IsFloat(dtype))
      return ToNarrowFloat(e, dtype, zero.real() == 0 ? steps : math.Add(steps, zero));
    if (steps.unknown() || std::isnan(steps.real())) return Element::Unknown();
    Element result =
        ElementOf(dtype, std::nearbyint(steps.real()) + static_cast<double>(zero.integer()));
    // Quantized kernels round elsewhere, so a tie and its neighbourhood may go either way.
    if (e.bounded()) result.error = 1 + std::floor(steps.error + 0.5);
    return result;
  });
}

Inferred InferDequantize(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(ScalingOf(node).status());
  if (node.dtype(0) == DType::kI32 || IsFloat(node.dtype(0)))
    RWFUZZ_RETURN_IF_ERROR(CheckZeroIsZero(node));
  const DType dtype = node.Get("output_dtype", node.dtype(1));
  if (!kNarrowerFloats.contains(dtype)) return Undetermined();
  return One(dtype, node.shape(0));
}

void DrawDequantize(Draft& d) {
  const Type x = d.Take({.nonempty = true});
  DrawScaleAndZero(d, x,
                   PickType(d.op().operands[1].types.At(d.version()) & kFloatTypes, d.random()),
                   x.dtype, x.dtype != DType::kI32 && d.Percent(80));
}

void EvalDequantize(Evaluation& e) {
  const Arithmetic math = e.MathIn(e.result().dtype());
  EvalScaled(e, [&](const Element& x, const Element& scale, const Element& zero) {
    return math.Mul(math.Sub(math.Convert(e.dtype(0), x), math.Convert(e.dtype(0), zero)),
                    math.Convert(e.dtype(1), scale));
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
  std::vector<Element> all;
  std::ranges::copy(e.operand(0), std::back_inserter(all));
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
  constexpr VersionedTypes kScales = kReals.Since(24, DType::kF8E8M0);
  constexpr TypeSet kVendorsReals = {DType::kF16, DType::kF32};
  return {
      {.name = "QuantizeLinear",
       .since = 10,
       .operands = {kShared, Of(kScales.Since(19, DType::kI32)), Optional(Of(kQuantized))},
       .types = kReals.Since(0, DType::kI32),
       .attributes = {axis.Since(13), block_size, IntAttribute("saturate").Since(19),
                      TypeAttribute("output_dtype").Since(21),
                      TypeAttribute("precision").Since(23)},
       .infer = InferQuantize,
       .draw = DrawQuantize,
       .eval = EvalQuantize,
       .weight = 2},
      {.name = "DequantizeLinear",
       .since = 10,
       .operands = {kShared, Of(kScales), Optional(kShared)},
       .types = kQuantized.Since(0, DType::kI32),
       .attributes = {axis.Since(13), block_size, TypeAttribute("output_dtype").Since(23)},
       .infer = InferDequantize,
       .draw = DrawDequantize,
       .eval = EvalDequantize,
       .weight = 2},
      {.name = "com.microsoft.QuantizeLinear",
       .operands = {kShared, kShared, Optional(Of(kVendorsQuantized))},
       .types = kVendorsReals,
       .attributes = {axis},
       .infer = InferQuantize,
       .draw = DrawQuantize,
       .eval = EvalQuantize,
       .extension = true},
      {.name = "com.microsoft.DequantizeLinear",
       .operands = {kShared, Of(kVendorsReals), Optional(kShared)},
       .types = kVendorsQuantized | DType::kI32,
       .attributes = {axis},
       .infer = InferDequantize,
       .draw = DrawDequantize,
       .eval = EvalDequantize,
       .extension = true},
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
