// reduce, reduce-window and select-and-scatter. The first two have a row for a computation that is
// one reducer, and a row for any other.
#include "dialects/hlo/operators/applying.h"
#include "dialects/hlo/operators/reducers.h"
#include "dialects/hlo/operators/window.h"

namespace rwfuzz::hlo {
namespace {

size_t ReducedCount(const NodeView& view) { return view.operand_count() / 2; }

// Of the operands, which their initial values follow.
Inferred ReducedTo(const NodeView& view, const Shape& shape) {
  const size_t count = ReducedCount(view);
  if (view.operand_count() % 2 != 0) return Invalid("each operand needs an initial value");
  RWFUZZ_RETURN_IF_ERROR(CheckAlike(view, 0, count));
  ResultTypes types;
  for (size_t i = 0; i < count; ++i) {
    if (view.type(count + i) != Type{view.dtype(i)})
      return Invalid("its initial value must be a scalar of its operand's type");
    types.push_back({view.dtype(i), shape});
  }
  if (!view.op().applies() && FindReducer(view.Text(kReducer.name, ""), view.dtype(0)) == nullptr)
    return Undetermined();
  return AllOf(view, std::move(types));
}

void DrawComputation(Draft& draft, const Type& first) {
  if (!draft.op().applies()) {
    const Reducer& reducer = DrawReducer(first.dtype, draft.random());
    draft.TakeConstant(Tensor({first.dtype}, reducer.IdentityIn(first.dtype)));
    return draft.Set(kReducer.name, std::string(reducer.opcode));
  }
  const DTypes types = TakeAlike(draft, first, draft.random().Pick({1, 2, 2, 2, 3}));
  Combiner combiner = DrawCombiner(types, draft.random());
  for (size_t i = 0; i < types.size(); ++i)
    draft.TakeConstant(Tensor({types[i]}, combiner.identities[i]));
  draft.AddRegion(std::move(combiner.body));
  draft.SetResultCount(types.size());
}

// Reduces the elements at some offsets to one of each result.
class Reduction {
 public:
  explicit Reduction(Evaluation& run)
      : run_(run),
        math_(WrappingMath(run)),
        count_(ReducedCount(run)),
        reducer_(FindReducer(run.Text(kReducer.name, ""), run.dtype(0))) {}

  void operator()(absl::Span<const int64_t> offsets, int64_t place) {
    if (reducer_ != nullptr) return static_cast<void>(run_.result()[place] = ByReducer(offsets));
    std::vector<Tuple> items;
    for (const int64_t offset : offsets) {
      if (offset != Window::kPadding) items.push_back(TupleAt(run_, 0, count_, offset));
    }
    const Tuple results = Reduced(run_, 0, TupleAt(run_, count_, count_, 0), std::move(items));
    for (size_t i = 0; i < count_; ++i) run_.result(i)[place] = results[i];
  }

 private:
  // XLA may use the initial value any number of times, so it must change nothing.
  Element ByReducer(absl::Span<const int64_t> offsets) {
    const Element identity = reducer_->IdentityIn(math_.type());
    const Element same = math_.Equal(run_.operand(1)[0], identity);
    elements_.clear();
    if (!same.exact() || same.bits == 0) {
      if (run_.bounded()) return Element::Unknown();
      elements_.push_back(run_.operand(1)[0]);
    }
    for (const int64_t offset : offsets) {
      if (offset != Window::kPadding) elements_.push_back(run_.operand(0)[offset]);
    }
    return elements_.empty() ? run_.operand(1)[0] : reducer_->reduce(math_, elements_);
  }

  Evaluation& run_;
  const Arithmetic math_;
  const size_t count_;
  const Reducer* reducer_;
  std::vector<Element> elements_;
};

Inferred InferReduce(const NodeView& view) {
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, view.rank(0)));
  RWFUZZ_RETURN_IF_ERROR(CheckOnePrecision(view));
  return ReducedTo(view, SizesAlong(view.shape(0), OtherAxes(axes, view.rank(0))));
}

void DrawReduce(Draft& draft) {
  const Type type = draft.Take({});
  DrawComputation(draft, type);
  draft.Set(kDimensions.name, SomeAxes(draft, type.rank()));
}

void EvaluateReduce(Evaluation& run) {
  if (run.result().size() == 0) return;
  Reduction reduce(run);
  const kernels::Groups groups(run.shape(0), List(run, kDimensions.name));
  std::vector<int64_t> offsets(groups.size());
  for (int64_t group = 0; group < run.result().size() && !run.declined(); ++group) {
    for (int64_t i = 0; i < groups.size(); ++i) offsets[i] = groups.Offset(group, i);
    reduce(offsets, group);
  }
}

Inferred InferReduceWindow(const NodeView& view) {
  RWFUZZ_ASSIGN_OR_RETURN(const Window window, Window::Of(view, view.shape(0)));
  if (view.rank(0) == 0) return Undetermined();
  return ReducedTo(view, window.places());
}

void DrawReduceWindow(Draft& draft) {
  const Type type = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  DrawComputation(draft, type);
  Window::Draw(draft, type.shape);
  if (!draft.Percent(20)) return;
  // A running total along one axis, as cumsum is lowered.
  const size_t axis = draft.random().Index(type.shape.size());
  const Ints ones(type.shape.size(), 1);
  Ints sizes = ones;
  Ints padding(type.shape.size(), 0);
  const bool backwards = draft.Percent(30);
  draft.Set(backwards ? "low" : "high", padding);
  sizes[axis] = type.shape[axis];
  padding[axis] = sizes[axis] - 1;
  draft.Set(backwards ? "high" : "low", padding);
  draft.Set("size", sizes);
  for (const char* factor : {"stride", "lhs_dilate", "rhs_dilate"}) draft.Set(factor, ones);
}

void EvaluateReduceWindow(Evaluation& run) {
  Reduction reduce(run);
  const Window window = *Window::Of(run, run.shape(0));
  for (Odometer at(run.result().shape()); !at.done() && !run.declined(); at.Next())
    reduce(window.Covered(at.index()), at.position());
}

int64_t WindowElements(const NodeView& view) { return ElementCount(List(view, "size")); }

Inferred InferSelectAndScatter(const NodeView& view) {
  RWFUZZ_ASSIGN_OR_RETURN(const Window window, Window::Of(view, view.shape(0)));
  if (window.dilates()) return Invalid("its window cannot dilate");
  if (view.shape(1) != window.places() || view.rank(2) != 0)
    return Invalid("it needs a source of shape ", ToString(window.places()), " and a scalar");
  if (view.rank(0) == 0) return Undetermined();
  return ResultTypes{view.type(0)};
}

void DrawSelectAndScatter(Draft& draft) {
  const Type type = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  draft.TakeExactly({type.dtype, Window::Draw(draft, type.shape, true).places()});
  draft.AddRegion(DrawChoice(type.dtype, draft.random()));
  Combiner combiner = DrawCombiner({type.dtype}, draft.random());
  draft.TakeConstant(Tensor({type.dtype}, combiner.identities[0]));
  draft.AddRegion(std::move(combiner.body));
}

// Empty if the choice is not certain, or depends on which pairs are compared first.
std::optional<int64_t> Selected(Evaluation& run, absl::Span<const int64_t> offsets) {
  bool certain = true;
  const auto choose = [&](int64_t first, int64_t second) {
    const Element keeps = Call(run, 0, {run.operand(0)[first], run.operand(0)[second]})[0];
    certain = certain && keeps.exact();
    return keeps.bits != 0 ? first : second;
  };
  int64_t from_left = offsets.front();
  int64_t from_right = offsets.back();
  for (size_t i = 1; i < offsets.size(); ++i) {
    from_left = choose(from_left, offsets[i]);
    from_right = choose(offsets[offsets.size() - 1 - i], from_right);
  }
  return certain && from_left == from_right ? std::optional(from_left) : std::nullopt;
}

void EvaluateSelectAndScatter(Evaluation& run) {
  const Window window = *Window::Of(run, run.shape(0));
  std::vector<std::vector<Tuple>> arriving(run.result().size());
  for (Odometer at(run.shape(1)); !at.done() && !run.declined(); at.Next()) {
    std::vector<int64_t> offsets = window.Covered(at.index());
    std::erase(offsets, Window::kPadding);
    // Nothing says where the source goes if a window holds only padding.
    if (offsets.empty())
      return static_cast<void>(std::ranges::fill(run.result(), Element::Unknown()));
    if (const std::optional<int64_t> selected = Selected(run, offsets)) {
      arriving[*selected].push_back({run.operand(1)[at.position()]});
    } else {
      for (const int64_t offset : offsets) arriving[offset].push_back({Element::Unknown()});
    }
  }
  for (int64_t i = 0; i < run.result().size(); ++i) {
    const bool doubtful =
        std::ranges::any_of(arriving[i], [](const Tuple& item) { return item[0].unknown(); });
    run.result()[i] = doubtful ? Element::Unknown()
                               : Reduced(run, 1, {run.operand(2)[0]}, std::move(arriving[i]))[0];
  }
}

constexpr Control kReducing = {
    .flow = Flow::kApply,
    .regions = kToApply,
    .arguments = [](const NodeView& view) -> Inferred {
      return ScalarTypes(view, ReducedCount(view), 2);
    },
    .yields = [](const NodeView& view,
                 size_t /*region*/) { return ScalarTypes(view, ReducedCount(view)); }};

constexpr absl::string_view kSelectAndScatter[] = {"select", "scatter"};
constexpr Control kSelecting = {
    .flow = Flow::kApply,
    .regions = kSelectAndScatter,
    .arguments = [](const NodeView& view) -> Inferred { return ScalarTypes(view, 1, 2); },
    .yields =
        [](const NodeView& view, size_t region) {
          return ResultTypes{{region == 0 ? DType::kBool : view.dtype(0)}};
        }};

Operator WithRegion(absl::string_view name, Operator row) {
  row.family = std::exchange(row.name, name);
  row.operands.clear();
  row.attributes.pop_back();
  row.weight /= 2;
  return Applying(kReducing, std::move(row));
}

}  // namespace

Rows ReductionRows() {
  const Operator reduce = {.name = "reduce",
                           .operands = {kShared, kShared},
                           .types = kAnyType,
                           .attributes = {kDimensions, kReducer},
                           .infer = InferReduce,
                           .draw = DrawReduce,
                           .eval = EvaluateReduce,
                           .weight = 3};
  const Operator reduce_window = {.name = "reduce-window",
                                  .operands = {kShared, kShared},
                                  .types = kAnyType,
                                  .attributes = WindowAttributes({kReducer}),
                                  .infer = InferReduceWindow,
                                  .draw = DrawReduceWindow,
                                  .eval = EvaluateReduceWindow,
                                  .work_per_element = WindowElements,
                                  .weight = 2};
  return {reduce, WithRegion("reduce.region", reduce), reduce_window,
          WithRegion("reduce-window.region", reduce_window),
          Applying(kSelecting, {.name = "select-and-scatter",
                                .operands = {kShared, kShared, kShared},
                                .attributes = WindowAttributes(),
                                .infer = InferSelectAndScatter,
                                .draw = DrawSelectAndScatter,
                                .eval = EvaluateSelectAndScatter,
                                .work_per_element = WindowElements,
                                .weight = 1.5})};
}

}  // namespace rwfuzz::hlo
