// Operators that take, replace or surround a part of a tensor.
#include "dialects/hlo/operators/rows.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::hlo {
namespace {

Inferred InferSlice(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(CheckPerAxis(view, {"starts", "limits", "strides"}));
  Type type = view.type(0);
  for (int64_t axis = 0; axis < type.rank(); ++axis) {
    const int64_t start = List(view, "starts")[axis];
    const int64_t limit = List(view, "limits")[axis];
    const int64_t stride = List(view, "strides")[axis];
    if (start < 0 || limit < start || limit > type.shape[axis] || stride < 1)
      return Invalid("its range on axis ", axis, " does not fit ", ToString(view.type(0)));
    type.shape[axis] = (limit - start + stride - 1) / stride;
  }
  return ResultTypes{type};
}

void DrawSlice(Draft& draft) {
  Ints starts, limits, strides;
  for (const int64_t size : draft.Take({.min_rank = 1}).shape) {
    const bool whole = size == 0 || draft.Percent(40);
    starts.push_back(whole ? 0 : draft.random().Between(0, size - 1));
    limits.push_back(
        whole ? size : draft.random().Between(starts.back() + (draft.Percent(4) ? 0 : 1), size));
    strides.push_back(draft.Percent(75) ? 1 : draft.random().Between(2, 3));
  }
  draft.Set("starts", starts);
  draft.Set("limits", limits);
  draft.Set("strides", strides);
}

// The operands from `first` on are the start indices of a part of this shape.
absl::Status CheckDynamicPart(const NodeView& view, size_t first, IntSpan part) {
  // An older form has all indices in one vector.
  if (view.operand_count() == first + 1 && view.rank(first) == 1) return Undetermined();
  if (std::ssize(part) != view.rank(0) || view.operand_count() != first + part.size())
    return Invalid("it needs an index and a size for each axis");
  for (size_t axis = 0; axis < part.size(); ++axis) {
    if (view.type(first + axis) != Type{view.dtype(first)})
      return Invalid("its indices must be scalars of one type");
    if (part[axis] < 0 || part[axis] > view.shape(0)[axis])
      return Invalid(ToString(part), " is no part of ", ToString(view.type(0)));
  }
  return absl::OkStatus();
}

Shape DrawPart(Draft& draft, const Shape& whole) {
  Shape part = whole;
  for (int64_t& size : part)
    size = size == 0 || draft.Percent(30) ? size : draft.random().Between(1, size);
  return part;
}

void DrawIndices(Draft& draft, const Shape& whole) {
  const DType dtype = draft.Percent(70) ? DType::kI32 : PickType(kIntegerTypes, draft.random());
  for (const int64_t size : whole) {
    if (draft.Percent(40)) {
      draft.TakeConstant(
          Tensor::Scalar(dtype, static_cast<double>(draft.random().Between(-1, size + 1))));
    } else {
      draft.TakeExactly({dtype});
    }
  }
}

// Each index is clamped so that the part lies inside. Fills the result if one is unknown.
std::optional<Ints> ClampedStarts(Evaluation& run, size_t first, IntSpan part) {
  Ints starts;
  for (size_t axis = 0; axis < part.size(); ++axis) {
    const Tensor& index = run.operand(first + axis);
    if (!index.exact()) {
      std::ranges::fill(run.result(), Element::Unknown());
      return std::nullopt;
    }
    starts.push_back(static_cast<int64_t>(std::clamp<absl::int128>(
        ToInteger(index.dtype(), index[0]), 0, run.shape(0)[axis] - part[axis])));
  }
  return starts;
}

Inferred InferPad(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(CheckPerAxis(view, {"low", "high", "interior"}));
  if (view.rank(1) != 0) return Invalid("its padding value must be a scalar");
  if (view.rank(0) == 0) return Undetermined();
  Type type = view.type(0);
  for (int64_t axis = 0; axis < type.rank(); ++axis) {
    const int64_t interior = List(view, "interior")[axis];
    if (interior < 0) return Invalid("its interior padding is negative");
    int64_t& size = type.shape[axis];
    size += List(view, "low")[axis] + List(view, "high")[axis] +
            std::max<int64_t>(size - 1, 0) * interior;
  }
  return ResultTypes{type};
}

void DrawPad(Draft& draft) {
  const Type type = draft.Take({.min_rank = 1, .max_rank = 4});
  draft.TakeWeights({type.dtype});
  Ints low, high, interior;
  for (const int64_t size : type.shape) {
    const bool untouched = draft.Percent(35);
    interior.push_back(untouched ? 0 : draft.random().Pick({0, 0, 0, 1, 2}));
    const int64_t spread = size + std::max<int64_t>(size - 1, 0) * interior.back();
    low.push_back(
        untouched ? 0 : std::max<int64_t>(draft.random().Pick({0, 0, 1, 1, 2, -1, -2}), -spread));
    high.push_back(untouched ? 0
                             : std::max<int64_t>(draft.random().Pick({0, 0, 1, 1, 2, -1, -2}),
                                                 -spread - low.back()));
  }
  draft.Set("low", low);
  draft.Set("high", high);
  draft.Set("interior", interior);
}

void EvaluatePad(Evaluation& run) {
  const Ints& low = List(run, "low");
  const Ints& interior = List(run, "interior");
  const Ints strides = StridesOf(run.result().shape());
  std::ranges::fill(run.result(), run.operand(1)[0]);
  for (Odometer at(run.shape(0)); !at.done(); at.Next()) {
    int64_t offset = 0;
    for (size_t axis = 0; axis < low.size() && offset >= 0; ++axis) {
      const int64_t place = low[axis] + at.index()[axis] * (interior[axis] + 1);
      offset =
          place >= 0 && place < run.result().shape()[axis] ? offset + place * strides[axis] : -1;
    }
    if (offset >= 0) run.result()[offset] = run.operand(0)[at.position()];
  }
}

}  // namespace

Rows SlicingRows() {
  return {
      {.name = "slice",
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {ListOf("starts"), ListOf("limits"), ListOf("strides")},
       .infer = InferSlice,
       .draw = DrawSlice,
       .eval =
           [](Evaluation& run) {
             kernels::Slice(run.operand(0), List(run, "starts"), List(run, "strides"),
                            run.result());
           },
       .weight = 3},
      {.name = "dynamic-slice",
       .operands = {kShared, OneOrMore(Of(kIntegerTypes))},
       .types = kAnyType,
       .attributes = {ListOf("dynamic_slice_sizes")},
       .infer = [](const NodeView& view) -> Inferred {
         RWFUZZ_RETURN_IF_ERROR(CheckDynamicPart(view, 1, List(view, "dynamic_slice_sizes")));
         return ResultTypes{{view.dtype(0), List(view, "dynamic_slice_sizes")}};
       },
       .draw =
           [](Draft& draft) {
             const Shape whole = draft.Take({.min_rank = 1}).shape;
             DrawIndices(draft, whole);
             draft.Set("dynamic_slice_sizes", DrawPart(draft, whole));
           },
       .eval =
           [](Evaluation& run) {
             if (const auto starts = ClampedStarts(run, 1, run.result().shape()))
               kernels::Slice(run.operand(0), *starts, Ints(run.rank(0), 1), run.result());
           },
       .weight = 2},
      {.name = "dynamic-update-slice",
       .operands = {kShared, kShared, OneOrMore(Of(kIntegerTypes))},
       .types = kAnyType,
       .infer = [](const NodeView& view) -> Inferred {
         RWFUZZ_RETURN_IF_ERROR(CheckDynamicPart(view, 2, view.shape(1)));
         return ResultTypes{view.type(0)};
       },
       .draw =
           [](Draft& draft) {
             const Type whole = draft.Take({.min_rank = 1});
             draft.TakeExactly({whole.dtype, DrawPart(draft, whole.shape)});
             DrawIndices(draft, whole.shape);
           },
       .eval =
           [](Evaluation& run) {
             run.result() = run.operand(0);
             if (const auto starts = ClampedStarts(run, 2, run.shape(1)))
               kernels::Insert(run.operand(1), *starts, run.result());
           },
       .weight = 2},
      {.name = "pad",
       .operands = {kShared, kShared},
       .types = kAnyType,
       .attributes = {ListOf("low"), ListOf("high"), ListOf("interior")},
       .infer = InferPad,
       .draw = DrawPad,
       .eval = EvaluatePad,
       .weight = 3},
  };
}

}  // namespace rwfuzz::hlo
