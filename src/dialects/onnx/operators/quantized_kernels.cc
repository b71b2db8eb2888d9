// Operators that compute on quantized tensors: ONNX's own, and those that ONNX Runtime makes.
#include "dialects/onnx/operators/composer.h"
#include "dialects/onnx/operators/sliding.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr Slot kByteSlot = Of(kByteTypes);
constexpr Slot kOneScale = Of(DType::kF32);

// A list of several parameters runs along `axis`.
Term Parameter(Composer& c, size_t operand) {
  const bool single = c.node().has(operand) && ElementCount(c.node().shape(operand)) == 1;
  return single ? c.Reshape(c.operand(operand), {}) : c.operand(operand);
}

absl::Status CheckZeroType(const NodeView& node, size_t data, size_t zero) {
  return !node.has(zero) || node.dtype(zero) == node.dtype(data)
             ? absl::OkStatus()
             : Invalid("a zero point's type differs");
}

Term Dequantized(Composer& c, size_t data, size_t scale, size_t zero, int64_t axis = -1) {
  c.Require(CheckZeroType(c.node(), data, zero));
  // Each scale may have a zero point of its own, or all one.
  Term point = Parameter(c, zero);
  const Term step = Parameter(c, scale);
  if (point != kAbsent && c.ok()) point = c.Apply("Expand", {point, c.List(c.shape(step))});
  return c.Apply("DequantizeLinear", {c.operand(data), step, point}, {{"axis", axis}});
}

// With a scale and a zero point that follow it.
Term Dequantized(Composer& c, size_t data, int64_t axis = -1) {
  return Dequantized(c, data, data + 1, data + 2, axis);
}

Term Quantized(Composer& c, Term real, size_t scale, DType dtype) {
  const bool has_zero = c.node().has(scale + 1);
  return c.Apply("QuantizeLinear", {real, Parameter(c, scale), Parameter(c, scale + 1)},
                 {{"output_dtype", has_zero ? c.node().dtype(scale + 1) : dtype}});
}

absl::Status CheckSingleParameters(const NodeView& node, std::initializer_list<size_t> operands) {
  for (const size_t i : operands) {
    if (node.has(i) && (node.rank(i) > 1 || ElementCount(node.shape(i)) != 1))
      return Undetermined();
  }
  return absl::OkStatus();
}

// An integer bias counts in steps of the product of two scales.
Term BiasOf(Composer& c, size_t bias) {
  if (!c.node().has(bias)) return kAbsent;
  return c.Apply("Mul", {c.Cast(c.operand(bias), DType::kF32),
                         c.Apply("Mul", {Parameter(c, 1), Parameter(c, 4)})});
}

void DrawParameters(Draft& d, DType dtype) {
  d.TakeConstant(Tensor::Scalar(DType::kF32, d.random().Pick({0x1p-4, 0x3p-4, 0.5})));
  d.TakeConstant(Tensor::Scalar(dtype, d.random().Pick({0, 0, 3, 100})));
}

// Small enough for the products that some processors add in 16 bits.
void DrawWeights(Draft& d, Type type) {
  const bool is_signed = IsSigned(type.dtype);
  TakeIntegers(d, std::move(type), is_signed ? -9 : 0, 9);
}

absl::StatusOr<Terms> DefineQLinearMatMul(Composer& c) {
  RWFUZZ_RETURN_IF_ERROR(CheckSingleParameters(c.node(), {1, 2, 6, 7}));
  if (c.node().dtype(1) != c.node().dtype(4) || c.node().dtype(1) != c.node().dtype(6))
    return Invalid("the scales' types differ");
  if (c.node().shape(4) != c.node().shape(5)) return Undetermined();
  return Terms{
      Quantized(c, c.Apply("MatMul", {Dequantized(c, 0), Dequantized(c, 3)}), 6, DType::kU8)};
}

void DrawQLinearMatMul(Draft& d) {
  const Type a = d.Take({.types = kByteTypes, .min_rank = 2, .nonempty = true});
  const DType weights = d.Percent(70) ? a.dtype : DType::kI8;
  DrawParameters(d, a.dtype);
  DrawWeights(d, {weights, {a.shape.back(), d.Dimension()}});
  DrawParameters(d, weights);
  DrawParameters(d, a.dtype);
}

Attributes OwnWindow(const Composer& c) {
  return c.Own({"auto_pad", "dilations", "group", "kernel_shape", "pads", "strides", "ceil_mode",
                "count_include_pad"});
}

absl::StatusOr<Terms> DefineQLinearConv(Composer& c) {
  RWFUZZ_RETURN_IF_ERROR(CheckSingleParameters(c.node(), {1, 2, 6, 7}));
  if (c.node().rank(3) > 0)
    RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(c.node(), 8, {c.node().shape(3)[0]}));
  return Terms{Quantized(
      c, c.Apply("Conv", {Dequantized(c, 0), Dequantized(c, 3, 0), BiasOf(c, 8)}, OwnWindow(c)), 6,
      DType::kU8)};
}

void DrawQLinearConv(Draft& d) {
  const Type x = TakeImage(d);
  const Type filter = {d.Percent(70) ? x.dtype : DType::kI8, DrawFilter(d, x)};
  DrawParameters(d, x.dtype);
  DrawWeights(d, filter);
  DrawParameters(d, filter.dtype);
  DrawParameters(d, x.dtype);
  if (d.Percent(50)) DrawWeights(d, {DType::kI32, {filter.shape[0]}});
}

// In 32 bits, less its zero point.
Term LessZeroPoint(Composer& c, size_t data, size_t zero, int64_t trailing_axes = 0) {
  c.Require(CheckZeroType(c.node(), data, zero));
  const Term wide = c.Cast(c.operand(data), DType::kI32);
  if (!c.node().has(zero)) return wide;
  if (c.node().rank(zero) > 1) c.Require(Undetermined());
  Shape shape(1 + trailing_axes, 1);
  shape[0] = ElementCount(c.node().shape(zero));
  return c.Apply("Sub", {wide, c.Cast(c.Reshape(c.operand(zero), shape[0] == 1 ? Shape() : shape),
                                      DType::kI32)});
}

absl::StatusOr<Terms> DefineConvInteger(Composer& c) {
  RWFUZZ_RETURN_IF_ERROR(CheckSingleParameters(c.node(), {2}));
  RWFUZZ_RETURN_IF_ERROR(SlideFilter(c.node()).status());
  if (!CheckSingleParameters(c.node(), {3}).ok())
    RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(c.node(), 3, {c.node().shape(1)[0]}));
  return Terms{c.Apply("Conv",
                       {LessZeroPoint(c, 0, 2), LessZeroPoint(c, 1, 3, c.node().rank(1) - 1)},
                       OwnWindow(c))};
}

void DrawConvInteger(Draft& d) {
  const Type x = TakeImage(d);
  DrawWeights(d, {x.dtype, DrawFilter(d, x)});
  for (int i = 0; i < 2; ++i) d.Percent(50) ? DrawWeights(d, {x.dtype, {}}) : d.Skip();
}

Term Scaled(Composer& c, Term left, Term left_scale, size_t right_scale, size_t right_zero,
            size_t bias) {
  const Term product = c.Cast(c.Apply("MatMul", {left, LessZeroPoint(c, 1, right_zero)}),
                              c.node().dtype(right_scale));
  return c.Plus(c.Apply("Mul", {product, c.Apply("Mul", {left_scale, Parameter(c, right_scale)})}),
                c.operand(bias));
}

absl::StatusOr<Terms> DefineIntegerToFloat(Composer& c) {
  return Terms{Scaled(c, LessZeroPoint(c, 0, 4), Parameter(c, 2), 3, 5, 6)};
}

absl::StatusOr<Terms> DefineDynamicQuantizeMatMul(Composer& c) {
  const Terms left = c.ApplyForSeveral("DynamicQuantizeLinear", {c.operand(0)}, {}, 3);
  return Terms{Scaled(c,
                      c.Apply("Sub", {c.Cast(left[0], DType::kI32), c.Cast(left[2], DType::kI32)}),
                      left[1], 2, 3, 4)};
}

absl::StatusOr<Terms> DefineQGemm(Composer& c) {
  const NodeView& node = c.node();
  Attributes attributes = c.Own({"alpha", "transA", "transB"});
  attributes.push_back({"beta", node.Get("alpha", 1.0)});
  const Term product = c.Apply(
      "Gemm", {Dequantized(c, 0), Dequantized(c, 3, node.Flag("transB") ? 0 : 1), BiasOf(c, 6)},
      attributes);
  return Terms{node.has(7) ? Quantized(c, product, 7, node.dtype(0)) : product};
}

// The operator that the name ends in, between dequantizing its operands and quantizing its result.
absl::StatusOr<Terms> DefineQLinear(Composer& c) {
  const NodeView& node = c.node();
  const absl::string_view op = node.op().name.substr(node.op().name.find("QLinear") + 7);
  if (node.Flag("channels_last") || node.Int("opset", 13) < 13) return Undetermined();
  Terms operands;
  if (op == "Where") operands.push_back(c.operand(0));
  size_t next = op == "Concat" ? 2 : operands.size();
  const size_t first = next;
  for (; next + (op == "Concat" ? 2 : 3) < node.operand_count(); next += 3)
    operands.push_back(Dequantized(c, next));
  if (next == first || (op != "Concat" && !node.has(next))) return Invalid("an operand is missing");
  Attributes attributes = OwnWindow(c);
  std::ranges::move(c.Own({"alpha", "axis"}), std::back_inserter(attributes));
  return Terms{Quantized(c, c.Apply(op, operands, attributes), op == "Concat" ? 0 : next,
                         node.dtype(first))};
}

Operator QLinear(absl::string_view name, int quantized, std::vector<AttributeRule> attributes = {},
                 std::vector<Slot> slots = {}) {
  for (int i = 0; i <= quantized; ++i) {
    if (i < quantized) slots.push_back(kShared);
    slots.insert(slots.end(), {kOneScale, Optional(kShared)});
  }
  return Composed<DefineQLinear>({.name = name,
                                  .operands = slots,
                                  .types = kByteTypes,
                                  .attributes = std::move(attributes),
                                  .extension = true});
}

// Two weights of four bits in each byte, in blocks along each column.
absl::StatusOr<Terms> DefineMatMulNBits(Composer& c) {
  const NodeView& node = c.node();
  const int64_t rows = node.Int("K", 0);
  const int64_t columns = node.Int("N", 0);
  const int64_t block = node.Int("block_size", 0);
  if (node.Int("bits", 4) != 4 || node.has(4) || (node.has(3) && node.dtype(3) != DType::kU8) ||
      !CheckShape({rows, columns, block}).ok() || block < 2)
    return Undetermined();
  const int64_t blocks = (rows + block - 1) / block;
  const auto unpacked = [&](size_t operand, int64_t count) {
    const Term bytes = c.Reshape(c.operand(operand), {columns, -1, 1});
    const Term halves = c.Apply("Concat",
                                {c.Apply("BitwiseAnd", {bytes, c.Number(DType::kU8, 15)}),
                                 c.Apply("Div", {bytes, c.Number(DType::kU8, 16)})},
                                {{"axis", 2}});
    return c.Cast(c.Reshape(c.Apply("Slice", {c.Reshape(halves, {columns, -1}), c.List({0}),
                                              c.List({count}), c.List({1})}),
                            {columns, blocks, -1}),
                  node.dtype(0));
  };
  const Term centred =
      c.Apply("Sub", {unpacked(1, blocks * block),
                      node.has(3) ? unpacked(3, blocks) : c.Number(node.dtype(0), 8)});
  const Term all = c.Reshape(
      c.Apply("Mul", {centred, c.Reshape(c.operand(2), {columns, blocks, 1})}), {columns, -1});
  const Term weights =
      c.Transpose(c.Apply("Slice", {all, c.List({0}), c.List({rows}), c.List({1})}), {1, 0});
  return Terms{c.Plus(c.Apply("MatMul", {c.operand(0), weights}), c.operand(5))};
}

Rows VendorsQuantizedRows() {
  const AttributeRule axis = IntAttribute("axis");
  const AttributeRule alpha = RealAttribute("alpha");
  const AttributeRule channels_last = IntAttribute("channels_last");
  constexpr TypeSet kScaleTypes = {DType::kF16, DType::kF32};
  return {
      QLinear("com.microsoft.QLinearAdd", 2),
      QLinear("com.microsoft.QLinearMul", 2),
      QLinear("com.microsoft.QLinearSigmoid", 1),
      QLinear("com.microsoft.QLinearLeakyRelu", 1, {alpha}),
      QLinear("com.microsoft.QLinearSoftmax", 1, {axis, IntAttribute("opset").Required()}),
      QLinear("com.microsoft.QLinearWhere", 2, {}, {Of(DType::kBool)}),
      QLinear("com.microsoft.QLinearGlobalAveragePool", 1, {channels_last}),
      QLinear("com.microsoft.QLinearAveragePool", 1,
              WindowAttributes({IntsAttribute("kernel_shape").Required(), IntAttribute("ceil_mode"),
                                IntAttribute("count_include_pad"), channels_last})),
      Composed<DefineQLinear>(
          {.name = "com.microsoft.QLinearConcat",
           .operands = {kOneScale, kByteSlot, OneOrMore(Of(kByteTypes | DType::kF32))},
           .types = kByteTypes,
           .attributes = {axis.Required()},
           .extension = true}),
      Composed<DefineQGemm>(
          {.name = "com.microsoft.QGemm",
           .operands = {kShared, kOneScale, kShared, kByteSlot, kOneScale, kByteSlot,
                        Optional(Of(DType::kI32)), Optional(kOneScale), Optional(kByteSlot)},
           .types = kByteTypes,
           .attributes = {alpha, IntAttribute("transA"), IntAttribute("transB")},
           .extension = true}),
      Composed<DefineIntegerToFloat>(
          {.name = "com.microsoft.MatMulIntegerToFloat",
           .operands = {kByteSlot, kByteSlot, kShared, kShared, Optional(kByteSlot),
                        Optional(kByteSlot), Optional(kShared)},
           .types = kScaleTypes,
           .extension = true}),
      Composed<DefineDynamicQuantizeMatMul>(
          {.name = "com.microsoft.DynamicQuantizeMatMul",
           .operands = {kShared, kByteSlot, kShared, Optional(kByteSlot), Optional(kShared)},
           .types = DType::kF32,
           .extension = true}),
      Composed<DefineMatMulNBits>(
          {.name = "com.microsoft.MatMulNBits",
           .operands = {kShared, Of(DType::kU8), kShared, Optional(Of(kAnyType)),
                        Optional(kIndices), Optional(kShared)},
           .types = kNarrowerFloats,
           .attributes = {IntAttribute("K").Required(), IntAttribute("N").Required(),
                          IntAttribute("block_size").Required(), IntAttribute("bits"),
                          IntAttribute("accuracy_level")},
           .extension = true}),
  };
}

}  // namespace

Rows QuantizedKernelRows() {
  constexpr VersionedTypes kFactors = {kByteTypes, 21, kEightBitFloats};
  constexpr Slot kFactor = Of(kFactors);
  constexpr Slot kStep = Of({DType::kF32, 21, kNarrowerFloats});
  Rows rows = VendorsQuantizedRows();
  rows.insert(rows.end(),
              {Composed<DefineQLinearMatMul>(
                   {.name = "QLinearMatMul",
                    .since = 10,
                    .operands = {kShared, kStep, kShared, kFactor, kStep, kFactor, kStep, kFactor},
                    .types = kFactors,
                    .draw = DrawQLinearMatMul}),
               Composed<DefineQLinearConv>(
                   {.name = "QLinearConv",
                    .since = 10,
                    .operands = {kShared, kOneScale, kShared, kByteSlot, kOneScale, kByteSlot,
                                 kOneScale, kByteSlot, Optional(Of(DType::kI32))},
                    .types = kByteTypes,
                    .attributes = ConvolutionAttributes(),
                    .draw = DrawQLinearConv}),
               Composed<DefineConvInteger>(
                   {.name = "ConvInteger",
                    .since = 10,
                    .operands = {kShared, kByteSlot, Optional(kShared), Optional(kByteSlot)},
                    .types = kByteTypes,
                    .attributes = ConvolutionAttributes(),
                    .draw = DrawConvInteger})});
  return rows;
}

}  // namespace rwfuzz::onnx_dialect
