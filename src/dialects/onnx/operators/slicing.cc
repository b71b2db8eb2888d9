// Operators that cut tensors apart, join them, or pad them.
#include <algorithm>
#include <limits>

#include "dialects/onnx/operators/rows.h"
#include "graph/common_rules.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr int64_t kFarEnd = std::numeric_limits<int64_t>::max();

// A start and a step for every axis.
struct Cut {
  Ints starts;
  Ints steps;
  Shape shape;
};

void CutAxis(int64_t axis, int64_t start, int64_t end, int64_t step, Cut& cut) {
  const int64_t size = cut.shape[axis];
  if (size == 0) return;
  const auto from_start = [size](int64_t index) { return index < 0 ? index + size : index; };
  const int64_t last = step > 0 ? size : size - 1;
  start = std::clamp<int64_t>(from_start(start), 0, last);
  end = std::clamp<int64_t>(from_start(end), step > 0 ? 0 : -1, last);
  step = std::clamp(step, -size, size);
  const int64_t distance = step > 0 ? end - start : start - end;
  cut.starts[axis] = start;
  cut.steps[axis] = step;
  cut.shape[axis] = distance <= 0 ? 0 : (distance - 1) / std::abs(step) + 1;
}

absl::StatusOr<Cut> CutOf(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Ints starts, node.KnownList(1));
  for (size_t i = 2; i < node.operand_count(); ++i) {
    if (node.has(i) && node.type(i) != node.type(1)) return Invalid("the lists' types differ");
  }
  if (starts.empty()) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const Ints ends, node.KnownList(2));
  RWFUZZ_ASSIGN_OR_RETURN(Ints axes, node.KnownList(3, Iota(std::ssize(starts))));
  RWFUZZ_ASSIGN_OR_RETURN(axes, NormalizeAxes(axes, node.rank(0)));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints steps, node.KnownList(4, Ints(starts.size(), 1)));
  if (ends.size() != starts.size() || axes.size() != starts.size())
    return Invalid("the lists' lengths differ");
  Cut cut = {Ints(node.rank(0), 0), Ints(node.rank(0), 1), node.shape(0)};
  for (size_t i = 0; i < axes.size(); ++i) {
    if (steps[i] == 0) return Invalid("a step is 0");
    CutAxis(axes[i], starts[i], ends[i], steps[i], cut);
  }
  return cut;
}

Inferred InferSlice(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Cut cut, CutOf(node));
  return One(node.dtype(0), std::move(cut.shape));
}

void DrawSlice(Draft& d) {
  const Type x = d.Take({.min_rank = 1});
  const bool with_axes = d.Percent(80);
  const bool with_steps = d.Percent(50) && d.version() >= 10;
  const Ints axes = with_axes ? SomeAxes(d, x.rank()) : Iota(x.rank());
  Ints starts;
  Ints ends;
  Ints steps;
  for (const int64_t axis : axes) {
    const int64_t size = std::max<int64_t>(x.shape[axis], 1);
    const int64_t low = d.Percent(50) ? 0 : d.random().Between(0, size - 1);
    const int64_t high = d.Percent(50) ? size - 1 : d.random().Between(low, size - 1);
    steps.push_back(with_steps ? d.random().Pick({1, 1, 2, -1, -2}) : 1);
    starts.push_back(Spelled(d, steps.back() > 0 ? low : high, size));
    if (steps.back() > 0) {
      ends.push_back(high + 1 < size ? Spelled(d, high + 1, size)
                                     : d.random().Pick({size, kFarEnd}));
    } else {
      ends.push_back(low > 0 ? Spelled(d, low - 1, size)
                             : d.random().Pick({-size - 1, -kFarEnd - 1}));
    }
  }
  const DType index = d.Percent(80) || d.version() < 10 ? DType::kI64 : DType::kI32;
  d.TakeConstant(Tensor::List(starts, index));
  d.TakeConstant(Tensor::List(ends, index));
  if (with_axes)
    d.TakeConstant(Tensor::List(Spelled(d, axes, x.rank()), index));
  else
    d.Skip();
  if (with_steps) d.TakeConstant(Tensor::List(steps, index));
}

void EvalSlice(Evaluation& e) {
  const Cut cut = *CutOf(e);
  kernels::Slice(e.operand(0), cut.starts, cut.steps, e.result());
}

Inferred InferConcat(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  return ConcatenatedType(node, axis);
}

void DrawConcat(Draft& d) {
  Type part = d.Take({.min_rank = 1});
  const int64_t axis = d.random().Between(0, part.rank() - 1);
  d.Set("axis", Spelled(d, axis, part.rank()));
  for (int more = d.random().Pick({0, 1, 1, 1, 2}); more > 0; --more) {
    if (d.Percent(30)) part.shape[axis] = d.random().Between(0, 2);
    d.TakeExactly(part);
  }
}

void EvalConcat(Evaluation& e) { Concatenate(e, *AxisOf(e, 0)); }

absl::StatusOr<Ints> PartSizes(const NodeView& node, int64_t size) {
  const auto parts = static_cast<int64_t>(node.result_count());
  const auto* declared = node.Find<int64_t>("num_outputs");
  if (node.version() >= 18 && node.has(1) == (declared != nullptr)) {
    return Invalid("it needs either split or num_outputs");
  }
  if (node.given(1)) {
    RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {parts}));
    RWFUZZ_ASSIGN_OR_RETURN(Ints sizes, node.KnownList(1));
    if (std::ssize(sizes) != parts) return Invalid("split is not as long as the results");
    return sizes;
  }
  if (declared != nullptr && *declared != parts)
    return Invalid("num_outputs is not the result count");
  if (declared == nullptr && size % parts != 0) return WrongSize("the parts are uneven");
  Ints sizes(parts, (size + parts - 1) / parts);
  sizes.back() = size - (parts - 1) * sizes.front();
  if (sizes.back() < 0) return Undetermined();
  if (sizes.back() == 0) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  return sizes;
}

Inferred InferSplit(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  int64_t rest = node.shape(0)[axis];
  RWFUZZ_ASSIGN_OR_RETURN(const Ints sizes, PartSizes(node, rest));
  ResultTypes types;
  for (const int64_t size : sizes) {
    if (!node.wants(types.size())) return Undetermined();
    if (size < 0 || size > rest) return WrongSize("the parts do not add up to the axis");
    rest -= size;
    types.push_back(node.type(0));
    types.back().shape[axis] = size;
  }
  if (rest != 0) return WrongSize("the parts do not add up to the axis");
  return types;
}

void DrawSplit(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  const int64_t size = x.shape[DrawAxis(d, x.rank(), 0)];
  int64_t parts = d.random().Between(1, std::min<int64_t>(size + 1, 4));
  if (d.Percent(50)) {
    Ints sizes(parts, 0);
    for (int64_t i = 0; i < size; ++i) ++sizes[i < parts ? i : d.random().Index(parts)];
    d.TakeConstant(Tensor::List(sizes));
  } else {
    const auto fits = [&] {
      return d.version() >= 18 ? (size + parts - 1) / parts * (parts - 1) < size
                               : size % parts == 0;
    };
    while (!fits()) --parts;
    if (d.version() >= 18) d.Set("num_outputs", parts);
  }
  d.SetResultCount(parts);
}

void EvalSplit(Evaluation& e) {
  const int64_t axis = *AxisOf(e, 0);
  Ints starts(e.rank(0), 0);
  for (size_t i = 0; i < e.result_count(); ++i) {
    kernels::Slice(e.operand(0), starts, Ints(e.rank(0), 1), e.result(i));
    starts[axis] += e.result(i).shape()[axis];
  }
}

struct Padding {
  kernels::PadMode mode;
  Ints before;
  Shape shape;
};

absl::StatusOr<kernels::PadMode> PadModeOf(const NodeView& node) {
  const std::string mode = node.Text("mode", "constant");
  if (mode == "constant") return kernels::PadMode::kConstant;
  if (mode == "edge") return kernels::PadMode::kEdge;
  if (mode == "reflect") return kernels::PadMode::kReflect;
  if (mode == "wrap" && node.version() >= 19) return kernels::PadMode::kWrap;
  return Invalid("mode cannot be ", mode);
}

// The specification is silent on cropping more than there is, on cropping and copying at once, and
// on copying from beyond the far side.
bool IsWellDefined(kernels::PadMode mode, int64_t size, int64_t before, int64_t after) {
  const auto [least, most] = std::minmax(before, after);
  if (least < -size || most > kMaxElements) return false;
  if (mode == kernels::PadMode::kConstant) return std::min<int64_t>(most, 0) + least >= -size;
  return least >= 0 && size > 0 && (mode == kernels::PadMode::kEdge || most < size);
}

absl::StatusOr<Padding> PaddingOf(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const kernels::PadMode mode, PadModeOf(node));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 2));
  if (node.dtype(0) == DType::kF8E8M0 && !node.has(2)) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(Ints axes, node.KnownList(3, Iota(node.rank(0))));
  RWFUZZ_ASSIGN_OR_RETURN(axes, NormalizeAxes(axes, node.rank(0)));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {2 * std::ssize(axes)}));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints pads, node.KnownList(1));
  if (pads.size() != 2 * axes.size()) return Invalid("pads has ", pads.size(), " entries");
  if (axes.empty()) return Undetermined();
  Padding padding = {mode, Ints(node.rank(0), 0), node.shape(0)};
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t after = pads[axes.size() + i];
    if (!IsWellDefined(mode, padding.shape[axes[i]], pads[i], after)) return Undetermined();
    padding.before[axes[i]] = pads[i];
    padding.shape[axes[i]] += pads[i] + after;
  }
  return padding;
}

Inferred InferPad(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Padding padding, PaddingOf(node));
  return One(node.dtype(0), std::move(padding.shape));
}

void DrawPad(Draft& d) {
  const bool constant = d.Percent(65);
  // That type has no zero to pad with.
  const Type x =
      d.Take({.types = d.types() - DType::kF8E8M0, .min_rank = 1, .nonempty = !constant});
  const bool with_axes = d.version() >= 18 && d.Percent(30);
  const Ints axes = with_axes ? SomeAxes(d, x.rank()) : Iota(x.rank());
  Ints pads(2 * axes.size(), 0);
  for (size_t i = 0; i < pads.size(); ++i) {
    const int64_t size = x.shape[axes[i % axes.size()]];
    if (d.Percent(60)) continue;
    pads[i] = constant ? d.random().Pick({1, 1, 2, size > 1 ? -1 : 1})
                       : std::min(size - 1, d.random().Between(1, 2));
  }
  d.TakeConstant(Tensor::List(pads));
  if (!constant || d.Percent(50)) {
    d.Skip();
  } else if (d.version() < 11) {
    d.TakeConstant(Tensor::Scalar(x.dtype, d.random().Pick({0.0, -1.0, 1.5})));
  } else {
    d.TakeWeights({x.dtype, {}});
  }
  if (with_axes) d.TakeConstant(Tensor::List(Spelled(d, axes, x.rank())));
  if (constant) return d.MaybeSet("mode", "constant");
  d.Set("mode",
        d.random().Pick<std::string>({"edge", "reflect", d.version() >= 19 ? "wrap" : "edge"}));
}

void EvalPad(Evaluation& e) {
  const Padding padding = *PaddingOf(e);
  Element fill = e.has(2) ? e.operand(2)[0] : Element();
  if (const auto* value = e.Find<double>("value")) fill = e.math().Number(*value);
  kernels::Pad(e.operand(0), padding.before, padding.mode, fill, e.result());
}

Inferred InferTrilu(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"upper"}));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 1));
  if (node.rank(0) < 2) return Invalid("the input must have rank 2 or more");
  return SameAsOperand(node);
}

void DrawTrilu(Draft& d) {
  d.Take({.min_rank = 2});
  if (d.Percent(60)) d.TakeConstant(Tensor::Scalar(DType::kI64, d.random().Pick({0, 1, -1, 5})));
  d.Flag("upper");
}

void EvalTrilu(Evaluation& e) {
  const Element diagonal = e.has(1) ? e.operand(1)[0] : Element();
  const bool upper = e.Flag("upper", true);
  // Implementations add the diagonal to a row number.
  const bool open = !diagonal.exact() || std::abs(ToDouble(DType::kI64, diagonal)) > kMaxElements;
  for (Odometer at(e.shape(0)); !at.done(); at.Next()) {
    const int64_t above = at.index().back() - at.index()[e.rank(0) - 2];
    const bool kept = upper ? above >= diagonal.integer() : above <= diagonal.integer();
    e.result()[at.position()] = open ? Element::Unknown() : Element();
    if (kept && !open) e.result()[at.position()] = e.operand(0)[at.position()];
  }
}

}  // namespace

Rows SlicingRows() {
  return {
      {.name = "Slice",
       .since = 1,
       .operands = {kShared, kIndices.Since(10), kIndices.Since(10), Optional(kIndices, 10),
                    Optional(kIndices, 10)},
       .types = kValues,
       .attributes = {IntsAttribute("starts").Required().BecomesOperand(1, 10),
                      IntsAttribute("ends").Required().BecomesOperand(2, 10),
                      IntsAttribute("axes").BecomesOperand(3, 10)},
       .infer = InferSlice,
       .draw = DrawSlice,
       .eval = EvalSlice},
      {.name = "Concat",
       .since = 4,
       .operands = {OneOrMore(kShared)},
       .types = kValues,
       .attributes = {IntAttribute("axis").Required()},
       .infer = InferConcat,
       .draw = DrawConcat,
       .eval = EvalConcat},
      {.name = "Split",
       .since = 2,
       .operands = {kShared, Optional(kList, 13)},
       .types = kValues,
       .attributes = {IntAttribute("axis"), IntsAttribute("split").BecomesOperand(1, 13),
                      IntAttribute("num_outputs").Since(18)},
       .infer = InferSplit,
       .draw = DrawSplit,
       .eval = EvalSplit},
      {.name = "Pad",
       .since = 2,
       .operands = {kShared, kList.Since(11), Optional(kShared, 11), Optional(kIndices, 18)},
       .types =
           VersionedTypes(kFloatTypes, 11, kIntegerTypes).Since(13, kValues).Since(21, kEveryType),
       .attributes = {TextAttribute("mode"), IntsAttribute("pads").Required().BecomesOperand(1, 11),
                      RealAttribute("value").BecomesOperand(2, 11)},
       .infer = InferPad,
       .draw = DrawPad,
       .eval = EvalPad},
      {.name = "Trilu",
       .since = 14,
       .operands = {kShared, Optional(kList)},
       .types = kValues,
       .attributes = {IntAttribute("upper")},
       .infer = InferTrilu,
       .draw = DrawTrilu,
       .eval = EvalTrilu},
  };
}

}  // namespace rwfuzz::onnx_dialect
