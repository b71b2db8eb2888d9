// Operators that rearrange whole tensors.
#include "dialects/hlo/operators/rows.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::hlo {
namespace {

Inferred InferBroadcast(const NodeView& view) {
  const Shape& shape = List(view, kResultShape.name);
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, std::ssize(shape)));
  if (SizesAlong(shape, axes) != view.shape(0)) {
    return Invalid(ToString(view.type(0)), " is not dimensions ", ToString(axes), " of ",
                   ToString(shape));
  }
  if (!std::ranges::is_sorted(axes)) return Invalid("its dimensions are not sorted");
  return ResultTypes{{view.dtype(0), shape}};
}

void DrawBroadcast(Draft& draft) {
  Shape shape = draft.Take({.max_rank = 3}).shape;
  Ints axes = Iota(std::ssize(shape));
  for (int added = draft.random().Pick({0, 1, 1, 1, 2}); added > 0; --added) {
    const int64_t place = draft.random().Between(0, std::ssize(shape));
    shape.insert(shape.begin() + place, draft.Dimension());
    for (int64_t& axis : axes) axis += axis >= place ? 1 : 0;
  }
  draft.Set(kResultShape.name, shape);
  draft.Set(kDimensions.name, axes);
}

void EvaluateBroadcast(Evaluation& run) {
  Shape aligned(run.result().rank(), 1);
  for (const int64_t axis : List(run, kDimensions.name)) aligned[axis] = run.result().shape()[axis];
  Tensor source({run.dtype(0), aligned});
  kernels::Reshape(run.operand(0), source);
  kernels::BroadcastTo(source, run.result());
}

Inferred InferReshape(const NodeView& view) {
  const Shape& shape = List(view, kResultShape.name);
  RWFUZZ_RETURN_IF_ERROR(CheckShape(shape));
  if (ElementCount(shape) != ElementCount(view.shape(0)))
    return Invalid(ToString(view.type(0)), " does not fill ", ToString(shape));
  return ResultTypes{{view.dtype(0), shape}};
}

Inferred InferConcatenate(const NodeView& view) {
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, view.rank(0)));
  if (axes.size() != 1) return Invalid("it needs one dimension");
  return ConcatenatedType(view, axes[0]);
}

Inferred InferIota(const NodeView& view) {
  const Type type = {view.Get(kResultType.name, DType::kI32), List(view, kResultShape.name)};
  RWFUZZ_RETURN_IF_ERROR(CheckAxes({view.Int("iota_dimension", 0)}, type.rank()));
  if (type.dtype == DType::kBool) return Undetermined();
  return ResultTypes{type};
}

void EvaluateIota(Evaluation& run) {
  const Arithmetic math = run.MathIn(run.result().dtype());
  const int64_t axis = run.Int("iota_dimension", 0);
  for (Odometer at(run.result().shape()); !at.done(); at.Next())
    run.result()[at.position()] = math.Number(static_cast<double>(at.index()[axis]));
}

// It gives its operands back, with a get-tuple-element for each.
Operator TupleRow(absl::string_view name, double weight) {
  return {.name = name,
          .operands = {OneOrMore(Of(kAnyType))},
          .types = kAnyType,
          .infer = [](const NodeView& view) -> Inferred {
            ResultTypes types;
            for (size_t i = 0; i < view.operand_count(); ++i) types.push_back(view.type(i));
            return AllOf(view, std::move(types));
          },
          .draw =
              [](Draft& draft) {
                const size_t count = draft.random().Between(1, 3);
                for (size_t i = 0; i < count; ++i) draft.Take({});
                draft.SetResultCount(count);
              },
          .eval =
              [](Evaluation& run) {
                for (size_t i = 0; i < run.result_count(); ++i) run.result(i) = run.operand(i);
              },
          .weight = weight};
}

Operator TransposeRow() {
  return {.name = "transpose",
          .operands = {kShared},
          .types = kAnyType,
          .attributes = {kDimensions},
          .role = Role::kTranspose,
          .infer = [](const NodeView& view) { return TransposedType(view, kDimensions.name); },
          .draw =
              [](Draft& draft) {
                Ints axes = Iota(draft.Take({}).rank());
                draft.random().Shuffle(axes);
                draft.Set(kDimensions.name, axes);
              },
          .eval =
              [](Evaluation& run) {
                kernels::Transpose(run.operand(0), List(run, kDimensions.name), run.result());
              },
          .weight = 2};
}

Operator ReverseRow() {
  return {
      .name = "reverse",
      .operands = {kShared},
      .types = kAnyType,
      .attributes = {kDimensions},
      .infer = [](const NodeView& view) -> Inferred {
        RWFUZZ_RETURN_IF_ERROR(CheckAxes(List(view, kDimensions.name), view.rank(0)));
        return ResultTypes{view.type(0)};
      },
      .draw =
          [](Draft& draft) { draft.Set(kDimensions.name, SomeAxes(draft, draft.Take({}).rank())); },
      .eval =
          [](Evaluation& run) {
            kernels::Reverse(run.operand(0), List(run, kDimensions.name), run.result());
          },
      .weight = 2};
}

}  // namespace

Rows LayoutRows() {
  return {
      TupleRow("tuple", 1),
      TupleRow("opt-barrier", 0.5),
      {.name = "copy",
       .operands = {kShared},
       .types = kAnyType,
       .role = Role::kIdentity,
       .infer = [](const NodeView& view) -> Inferred { return ResultTypes{view.type(0)}; },
       .draw = [](Draft& draft) { draft.Take({}); },
       .eval = [](Evaluation& run) { run.result() = run.operand(0); }},
      {.name = "broadcast",
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {kResultShape, kDimensions},
       .infer = InferBroadcast,
       .draw = DrawBroadcast,
       .eval = EvaluateBroadcast,
       .weight = 3},
      {.name = "reshape",
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {kResultShape},
       .infer = InferReshape,
       .draw =
           [](Draft& draft) {
             draft.Set(kResultShape.name, Regrouped(draft.Take({}).shape, draft.random()));
           },
       .eval = [](Evaluation& run) { kernels::Reshape(run.operand(0), run.result()); },
       .weight = 3},
      TransposeRow(),
      ReverseRow(),
      {.name = "concatenate",
       .operands = {OneOrMore(kShared)},
       .types = kAnyType,
       .attributes = {kDimensions},
       .infer = InferConcatenate,
       .draw =
           [](Draft& draft) {
             draft.Set(kDimensions.name,
                       Ints{DrawConcatenation(draft, draft.Take({.min_rank = 1}))});
           },
       .eval = [](Evaluation& run) { Concatenate(run, List(run, kDimensions.name)[0]); },
       .weight = 2},
      {.name = "iota",
       .types = kNumericTypes,
       .attributes = {kResultShape, kResultType, {"iota_dimension", AttributeKind::kInt, true}},
       .infer = InferIota,
       .draw =
           [](Draft& draft) {
             const Shape shape = draft.SomeShape(1, 3);
             draft.Set(kResultShape.name, shape);
             draft.Set(kResultType.name, PickType(kNumericTypes, draft.random()));
             draft.Set("iota_dimension", draft.random().Between(0, std::ssize(shape) - 1));
           },
       .eval = EvaluateIota,
       .weight = 2},
  };
}

}  // namespace rwfuzz::hlo
