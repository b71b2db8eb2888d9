// Operators that put elements into blocks, frames, caches and classes.
#include "dialects/onnx/operators/composer.h"

namespace rwfuzz::onnx_dialect {
namespace {

absl::StatusOr<int64_t> BlockSize(const NodeView& node) {
  const int64_t block = node.Int("blocksize", 0);
  if (node.rank(0) != 4 || block < 1) return Invalid("it takes images and a positive block size");
  if (block > kMaxEvaluatedElements || ElementCount(node.shape(0)) == 0) return Undetermined();
  return block;
}

absl::StatusOr<Terms> DefineDepthToSpace(Composer& c) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t block, BlockSize(c.node()));
  RWFUZZ_ASSIGN_OR_RETURN(const size_t mode, Choice(c.node(), "mode", {"DCR", "CRD"}));
  const Shape& x = c.node().shape(0);
  const int64_t depth = x[1] / (block * block);
  const Term apart =
      c.Reshape(c.operand(0), mode == 0 ? Shape{x[0], block, block, depth, x[2], x[3]}
                                        : Shape{x[0], depth, block, block, x[2], x[3]});
  return Terms{
      c.Reshape(c.Transpose(apart, mode == 0 ? Ints{0, 3, 4, 1, 5, 2} : Ints{0, 1, 4, 2, 5, 3}),
                {x[0], depth, x[2] * block, x[3] * block})};
}

absl::StatusOr<Terms> DefineSpaceToDepth(Composer& c) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t block, BlockSize(c.node()));
  const Shape& x = c.node().shape(0);
  const Term apart =
      c.Reshape(c.operand(0), {x[0], x[1], x[2] / block, block, x[3] / block, block});
  if (!c.ok()) return Terms();
  return Terms{c.Reshape(c.Transpose(apart, {0, 3, 5, 1, 2, 4}),
                         {x[0], x[1] * block * block, x[2] / block, x[3] / block})};
}

template <bool kToSpace>
void DrawBlocks(Draft& d) {
  Type x = {PickType(d.types(), d.random()),
            {1, kToSpace ? 4 * d.random().Between(1, 2) : d.Dimension(), 2,
             2 * d.random().Between(1, 2)}};
  d.Percent(50) ? d.TakeExactly(x)
                : static_cast<void>(x = d.Take({.min_rank = 4, .max_rank = 4, .nonempty = true}));
  d.Set("blocksize", (kToSpace ? x.shape[1] % 4 : x.shape[2] % 2 + x.shape[3] % 2) == 0 ? 2 : 1);
  d.MaybeSet("mode", d.random().Pick<std::string>({"DCR", "CRD"}));
}

absl::StatusOr<Terms> DefineCenterCropPad(Composer& c) {
  const NodeView& node = c.node();
  RWFUZZ_ASSIGN_OR_RETURN(const Ints axes,
                          NormalizeAxes(node.Get("axes", Iota(node.rank(0))), node.rank(0)));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints sizes, node.KnownList(1));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(sizes));
  if (sizes.size() != axes.size()) return Invalid("shape must have one entry for each axis");
  Ints pads(2 * node.rank(0), 0);
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t growth = sizes[i] - node.shape(0)[axes[i]];
    pads[axes[i]] = growth / 2;
    pads[node.rank(0) + axes[i]] = growth - growth / 2;
  }
  return Terms{c.Apply("Pad", {c.operand(0), c.List(pads)})};
}

void DrawCenterCropPad(Draft& d) {
  const int64_t rank =
      d.Take({.types = d.types() & kNumericTypes, .min_rank = 1, .max_rank = 4}).rank();
  const Ints axes = d.Percent(50) ? SomeAxes(d, rank) : Iota(rank);
  if (axes != Iota(rank)) d.Set("axes", Spelled(d, axes, rank));
  TakeIntegers(d, {PickType(kIndexTypes, d.random()), {std::ssize(axes)}}, 1, 4);
}

Inferred InferOneHot(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {2}));
  if (node.rank(1) > 1 || ElementCount(node.shape(1)) != 1)
    return Invalid("depth must be one number");
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis,
                          NormalizeAxis(node.Int("axis", -1), node.rank(0) + 1));
  const Tensor* depth = node.Known(1);
  if (depth == nullptr || !depth->exact() || !(depth->Number(0) >= 1 && depth->Number(0) < 0x1p30))
    return Undetermined();
  if (node.rank(0) == 0) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  Shape shape = node.shape(0);
  shape.insert(shape.begin() + axis, static_cast<int64_t>(depth->Number(0)));
  return One(node.dtype(2), std::move(shape));
}

void DrawOneHot(Draft& d) {
  const int64_t rank = d.Take({.types = d.Percent(80) ? kIndexTypes : d.types() & kNumericTypes,
                               .min_rank = 1,
                               .max_rank = 3})
                           .rank();
  TakeIntegers(d, {DType::kI64, {}}, 1, 4);
  d.TakeWeights({PickType(d.types(), d.random()), {2}});
  DrawAxis(d, rank + 1, -1);
}

void EvalOneHot(Evaluation& e) {
  const int64_t axis = *NormalizeAxis(e.Int("axis", -1), e.rank(0) + 1);
  const int64_t depth = e.result().shape()[axis];
  Ints strides = StridesOf(e.shape(0));
  strides.insert(strides.begin() + axis, 0);
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    const Element given = e.operand(0)[at.Offset(strides)];
    const Element index = e.MathIn(DType::kI64).Convert(e.dtype(0), given);
    // A negative index counts from the end only since opset 11.
    const bool open =
        !index.exact() || (index.integer() < 0 &&
                           (e.version() < 11 || !(IsSigned(e.dtype(0)) || IsFloat(e.dtype(0)))));
    const bool hot =
        index.integer() == at.index()[axis] || index.integer() == at.index()[axis] - depth;
    e.result()[at.position()] = open ? Element::Unknown() : e.operand(2)[hot ? 1 : 0];
  }
}

Inferred InferReverseSequence(const NodeView& node) {
  const int64_t batch = node.Int("batch_axis", 1);
  if (node.rank(0) < 2 || (batch != 0 && batch != 1) || node.Int("time_axis", 0) != 1 - batch)
    return Invalid("the axes must be 0 and 1");
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.shape(0)[batch]}));
  return SameAsOperand(node);
}

void DrawReverseSequence(Draft& d) {
  const Shape x = d.Take({.min_rank = 2, .nonempty = true}).shape;
  const int64_t batch = d.random().Between(0, 1);
  TakeIntegers(d, {DType::kI64, {x[batch]}}, 1, x[1 - batch]);
  if (batch == 1) return;
  d.Set("batch_axis", 0);
  d.Set("time_axis", 1);
}

void EvalReverseSequence(Evaluation& e) {
  const int64_t time = e.Int("time_axis", 0);
  const int64_t stride = StridesOf(e.shape(0))[time];
  const auto is_invalid = [&](const Element& length) {
    return !length.exact() || length.integer() < 1 || length.integer() > e.shape(0)[time];
  };
  if (std::ranges::any_of(e.operand(1), is_invalid)) return e.Stop();
  for (Odometer at(e.shape(0)); !at.done(); at.Next()) {
    const int64_t length = e.operand(1)[at.index()[1 - time]].integer();
    const int64_t step = at.index()[time];
    e.result()[at.position()] =
        e.operand(0)[at.position() + (step < length ? (length - 1 - 2 * step) * stride : 0)];
  }
}

Inferred InferTensorScatter(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(Choice(node, "mode", {"linear", "circular"}).status());
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, -2));
  if (axis == 0 || node.rank(1) != node.rank(0))
    return Invalid("the update does not fit the cache");
  Shape update = node.shape(0);
  update[axis] = std::min(update[axis], node.shape(1)[axis]);
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, update));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {update[0]}));
  return SameAsOperand(node);
}

void DrawTensorScatter(Draft& d) {
  Type update = d.Take({.min_rank = 3, .max_rank = 4, .nonempty = true});
  const int64_t axis = d.Percent(60) ? update.rank() - 2 : d.random().Between(1, update.rank() - 1);
  if (axis != update.rank() - 2) d.Set("axis", Spelled(d, axis, update.rank()));
  const int64_t room = update.shape[axis];
  update.shape[axis] = d.random().Between(1, room);
  d.TakeExactly(update);
  const bool circular = d.Percent(30);
  if (circular) d.Set("mode", "circular");
  if (d.Percent(70))
    TakeIntegers(d, {DType::kI64, {update.shape[0]}}, 0,
                 circular ? room : room - update.shape[axis]);
}

void EvalTensorScatter(Evaluation& e) {
  const int64_t axis = *AxisOf(e, -2);
  const int64_t room = e.shape(0)[axis];
  const int64_t latest = e.Text("mode", "") == "circular" ? kMaxElements : room - e.shape(1)[axis];
  const Ints strides = StridesOf(e.shape(0));
  e.result() = e.operand(0);
  for (Odometer at(e.shape(1)); !at.done(); at.Next()) {
    const Element start = e.has(2) ? e.operand(2)[at.index()[0]] : Element();
    if (!start.exact() || start.integer() < 0 || start.integer() > latest) return e.Stop();
    const int64_t step = at.index()[axis];
    e.result()[at.Offset(strides) + ((step + start.integer()) % room - step) * strides[axis]] =
        e.operand(1)[at.position()];
  }
}

}  // namespace

Rows PlacingRows() {
  const AttributeRule block = IntAttribute("blocksize").Required();
  const AttributeRule axis = IntAttribute("axis");
  const AttributeRule mode = TextAttribute("mode");
  constexpr TypeSet kOlderValues = kValues - DType::kBF16;
  constexpr Slot kNumbers = Of(kNumericTypes - DType::kBF16);
  return {
      Composed<DefineDepthToSpace>({.name = "DepthToSpace",
                                    .since = 1,
                                    .operands = {kShared},
                                    .types = kValues,
                                    .attributes = {block, mode.Since(11)},
                                    .draw = DrawBlocks<true>}),
      Composed<DefineSpaceToDepth>({.name = "SpaceToDepth",
                                    .since = 1,
                                    .operands = {kShared},
                                    .types = kValues,
                                    .attributes = {block},
                                    .draw = DrawBlocks<false>}),
      Composed<DefineCenterCropPad>({.name = "CenterCropPad",
                                     .since = 18,
                                     .operands = {kShared, kIndices},
                                     .types = kValues,
                                     .attributes = {IntsAttribute("axes")},
                                     .draw = DrawCenterCropPad}),
      {.name = "OneHot",
       .since = 9,
       .operands = {kNumbers, kNumbers, kShared},
       .types = kOlderValues,
       .attributes = {axis},
       .infer = InferOneHot,
       .draw = DrawOneHot,
       .eval = EvalOneHot},
      {.name = "ReverseSequence",
       .since = 10,
       .operands = {kShared, kList},
       .types = kOlderValues,
       .attributes = {IntAttribute("batch_axis"), IntAttribute("time_axis")},
       .infer = InferReverseSequence,
       .draw = DrawReverseSequence,
       .eval = EvalReverseSequence},
      {.name = "TensorScatter",
       .since = 24,
       .operands = {kShared, kShared, Optional(kList)},
       .types = kEveryType - TypeSet{DType::kI2, DType::kU2},
       .attributes = {axis, mode},
       .infer = InferTensorScatter,
       .draw = DrawTensorScatter,
       .eval = EvalTensorScatter},
  };
}

}  // namespace rwfuzz::onnx_dialect
