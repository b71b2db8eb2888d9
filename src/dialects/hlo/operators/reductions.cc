// reduce, reduce-window and dot.
#include "dialects/hlo/operators/rows.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::hlo {
namespace {

constexpr const char* kReducers[] = {"add",     "add",     "add", "multiply", "maximum",
                                     "maximum", "minimum", "and", "or",       "xor"};

Element IdentityOf(absl::string_view reducer, DType dtype) {
  if (reducer == "maximum") return dtype == DType::kBool ? Element() : ElementOf(dtype, -INFINITY);
  if (reducer == "minimum") return ElementOf(dtype, INFINITY);
  if (reducer == "and") return Wrap(dtype, -1);
  return ElementOf(dtype, reducer == "multiply" ? 1 : 0);
}

absl::Status CheckReducer(const NodeView& view) {
  if (view.rank(1) != 0) return Invalid("its initial value must be a scalar");
  return FindReducer(view.Text(kReducer.name, ""), view.dtype(0)) != nullptr ? absl::OkStatus()
                                                                             : Undetermined();
}

void DrawReducer(Draft& draft, DType dtype) {
  const char* reducer = nullptr;
  do {
    reducer = draft.random().PickFrom(kReducers);
  } while (FindReducer(reducer, dtype) == nullptr);
  draft.TakeConstant(Tensor({dtype}, IdentityOf(reducer, dtype)));
  draft.Set(kReducer.name, reducer);
}

// XLA may use the initial value any number of times, so it must be the reducer's identity.
class Reducer {
 public:
  explicit Reducer(const Evaluation& run)
      : math_(WrappingMath(run)),
        name_(run.Text(kReducer.name, "")),
        identity_(IdentityOf(name_, math_.type())) {
    const Element same = math_.Equal(run.operand(1)[0], identity_);
    defined_ = same.exact() && same.bits != 0;
  }

  Element operator()(kernels::Elements elements) const {
    if (!defined_) return Element::Unknown();
    if (elements.empty()) return identity_;
    if (name_ == "add") return kernels::Sum(math_, elements);
    if (name_ == "multiply") return kernels::Product(math_, elements);
    const Combine combine = FindReducer(name_, math_.type());
    Element result = elements.front();
    for (const Element& element : elements.subspan(1)) result = combine(math_, result, element);
    return result;
  }

 private:
  Arithmetic math_;
  std::string name_;
  Element identity_;
  bool defined_ = false;
};

absl::StatusOr<ResultTypes> InferReduce(const NodeView& view) {
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, view.rank(0)));
  RWFUZZ_RETURN_IF_ERROR(CheckReducer(view));
  return ResultTypes{{view.dtype(0), SizesAlong(view.shape(0), OtherAxes(axes, view.rank(0)))}};
}

// One axis of a window.
struct Span {
  int64_t size, stride, low, high, lhs_dilate, rhs_dilate;

  static Span Of(const NodeView& view, int64_t axis) {
    const auto at = [&](absl::string_view attribute) { return List(view, attribute)[axis]; };
    return {at("size"), at("stride"), at("low"), at("high"), at("lhs_dilate"), at("rhs_dilate")};
  }
  int64_t Padded(int64_t input) const {
    return (input == 0 ? 0 : (input - 1) * lhs_dilate + 1) + low + high;
  }
  int64_t extent() const { return (size - 1) * rhs_dilate + 1; }
};

absl::StatusOr<ResultTypes> InferReduceWindow(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(
      CheckPerAxis(view, {"size", "stride", "low", "high", "lhs_dilate", "rhs_dilate"}));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(List(view, "size")));
  Type type = view.type(0);
  for (int64_t axis = 0; axis < type.rank(); ++axis) {
    const Span span = Span::Of(view, axis);
    if (std::min({span.size, span.stride, span.lhs_dilate, span.rhs_dilate}) < 1)
      return Invalid("its window has a size, stride or dilation below 1");
    const int64_t padded = span.Padded(type.shape[axis]);
    if (padded < 0) return Invalid("its padding crops more than there is");
    type.shape[axis] = padded < span.extent() ? 0 : (padded - span.extent()) / span.stride + 1;
  }
  RWFUZZ_RETURN_IF_ERROR(CheckReducer(view));
  if (type.rank() == 0) return Undetermined();
  return ResultTypes{type};
}

void DrawReduceWindow(Draft& draft) {
  const Type type = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  DrawReducer(draft, type.dtype);
  Random& random = draft.random();
  Ints sizes, strides, lows, highs, lhs, rhs;
  for (const int64_t input : type.shape) {
    Span span = {1, 1, 0, 0, 1, 1};
    if (draft.Percent(70)) {
      span = {random.Pick<int64_t>({1, 2, 2, 3, std::min<int64_t>(input, 6)}),
              random.Pick({1, 1, 1, 2, 3}),
              random.Pick({0, 0, 0, 1, 2, -1}),
              random.Pick({0, 0, 0, 1, 2, -1}),
              random.Pick({1, 1, 1, 1, 1, 2}),
              random.Pick({1, 1, 1, 1, 1, 2})};
      span.high += std::max<int64_t>(span.extent() - span.Padded(input), 0);
    }
    sizes.push_back(span.size);
    strides.push_back(span.stride);
    lows.push_back(span.low);
    highs.push_back(span.high);
    lhs.push_back(span.lhs_dilate);
    rhs.push_back(span.rhs_dilate);
  }
  for (const auto& [name, list] : {std::pair{"size", sizes},
                                   {"stride", strides},
                                   {"low", lows},
                                   {"high", highs},
                                   {"lhs_dilate", lhs},
                                   {"rhs_dilate", rhs}}) {
    draft.Set(name, list);
  }
}

void EvaluateReduceWindow(Evaluation& run) {
  const Reducer reducer(run);
  std::vector<Span> spans;
  spans.reserve(run.rank(0));
  for (int64_t axis = 0; axis < run.rank(0); ++axis) spans.push_back(Span::Of(run, axis));
  std::vector<Element> covered;
  for (Odometer at(run.result().shape()); !at.done(); at.Next()) {
    covered.clear();
    for (Odometer tap(List(run, "size")); !tap.done(); tap.Next()) {
      int64_t offset = 0;
      for (size_t axis = 0; axis < spans.size() && offset >= 0; ++axis) {
        const Span& span = spans[axis];
        const int64_t place =
            at.index()[axis] * span.stride + tap.index()[axis] * span.rhs_dilate - span.low;
        const bool inside = place >= 0 && place % span.lhs_dilate == 0 &&
                            place / span.lhs_dilate < run.shape(0)[axis];
        offset = inside ? offset * run.shape(0)[axis] + place / span.lhs_dilate : -1;
      }
      if (offset >= 0) covered.push_back(run.operand(0)[offset]);
    }
    run.result()[at.position()] = reducer(covered);
  }
}

// The axes of one side of a dot.
struct Side {
  Ints batch, contracting, free;

  static Side Of(const NodeView& view, size_t operand) {
    Side side = {List(view, operand == 0 ? "lhs_batch_dims" : "rhs_batch_dims"),
                 List(view, operand == 0 ? "lhs_contracting_dims" : "rhs_contracting_dims")};
    side.free = OtherAxes(side.Named(), view.rank(operand));
    return side;
  }
  Ints Named() const {
    Ints named = batch;
    named.insert(named.end(), contracting.begin(), contracting.end());
    return named;
  }
};

absl::StatusOr<ResultTypes> InferDot(const NodeView& view) {
  const Side left = Side::Of(view, 0);
  const Side right = Side::Of(view, 1);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(left.Named(), view.rank(0)));
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(right.Named(), view.rank(1)));
  if (left.batch.size() != right.batch.size() ||
      SizesAlong(view.shape(0), left.Named()) != SizesAlong(view.shape(1), right.Named())) {
    return Invalid("the paired dimensions of ", ToString(view.type(0)), " and ",
                   ToString(view.type(1)), " differ");
  }
  Shape shape = SizesAlong(view.shape(0), left.batch);
  for (const int64_t axis : left.free) shape.push_back(view.shape(0)[axis]);
  for (const int64_t axis : right.free) shape.push_back(view.shape(1)[axis]);
  return ResultTypes{{view.dtype(0), shape}};
}

void DrawDot(Draft& draft) {
  Random& random = draft.random();
  const Type left = draft.Take({.max_rank = 4});
  const int64_t contracted = std::min<int64_t>(random.Pick({0, 1, 1, 1, 1, 2}), left.rank());
  const int64_t batched = std::min<int64_t>(random.Pick({0, 0, 1, 2}), left.rank() - contracted);
  const int64_t free = random.Pick({0, 1, 1, 1, 2});
  // Both sides list batch, contracting and free axes in this order.
  Ints left_axes = Iota(left.rank());
  Ints right_axes = Iota(batched + contracted + free);
  std::rotate(left_axes.begin() + batched, left_axes.end() - contracted, left_axes.end());
  for (Ints* axes : {&left_axes, &right_axes}) {
    if (draft.Percent(40)) random.Shuffle(*axes);
  }
  Shape right(right_axes.size());
  for (int64_t i = 0; i < std::ssize(right); ++i)
    right[right_axes[i]] = i < batched + contracted ? left.shape[left_axes[i]] : draft.Dimension();
  draft.TakeExactly({left.dtype, right});
  for (const auto& [side, axes] : {std::pair{"lhs", left_axes}, {"rhs", right_axes}}) {
    draft.Set(absl::StrCat(side, "_batch_dims"), Ints(axes.begin(), axes.begin() + batched));
    draft.Set(absl::StrCat(side, "_contracting_dims"),
              Ints(axes.begin() + batched, axes.begin() + batched + contracted));
  }
}

void EvaluateDot(Evaluation& run) {
  const Arithmetic math = WrappingMath(run);
  // For each side: its stride along each axis of the result, and along each contracted one.
  Ints outer[2];
  Ints inner[2];
  const Side sides[] = {Side::Of(run, 0), Side::Of(run, 1)};
  for (size_t i = 0; i < 2; ++i) {
    const Ints strides = StridesOf(run.shape(i));
    outer[i] = SizesAlong(strides, sides[i].batch);
    for (size_t owner = 0; owner < 2; ++owner) {
      for (const int64_t axis : sides[owner].free)
        outer[i].push_back(owner == i ? strides[axis] : 0);
    }
    inner[i] = SizesAlong(strides, sides[i].contracting);
  }
  const Shape contracted = SizesAlong(run.shape(0), sides[0].contracting);
  for (Odometer at(run.result().shape()); !at.done(); at.Next()) {
    Accumulator sum(math);
    for (Odometer term(contracted); !term.done(); term.Next()) {
      sum.Add(math.Mul(run.operand(0)[at.Offset(outer[0]) + term.Offset(inner[0])],
                       run.operand(1)[at.Offset(outer[1]) + term.Offset(inner[1])]));
    }
    run.result()[at.position()] = sum.Total();
  }
}

}  // namespace

Rows ReductionRows() {
  return {
      {.name = "reduce",
       .operands = {kShared, kShared},
       .types = kAnyType,
       .attributes = {kDimensions, kReducer},
       .infer = InferReduce,
       .draw =
           [](Draft& draft) {
             const Type type = draft.Take({});
             DrawReducer(draft, type.dtype);
             draft.Set(kDimensions.name, SomeAxes(draft, type.rank()));
           },
       .eval =
           [](Evaluation& run) {
             kernels::Reduce(run.operand(0), List(run, kDimensions.name), run.result(),
                             Reducer(run));
           },
       .weight = 3},
      {.name = "reduce-window",
       .operands = {kShared, kShared},
       .types = kAnyType,
       .attributes = {ListOf("size"), ListOf("stride"), ListOf("low"), ListOf("high"),
                      ListOf("lhs_dilate"), ListOf("rhs_dilate"), kReducer},
       .infer = InferReduceWindow,
       .draw = DrawReduceWindow,
       .eval = EvaluateReduceWindow,
       .work_per_element = [](const NodeView& view) { return ElementCount(List(view, "size")); },
       .weight = 2},
      {.name = "dot",
       .operands = {kShared, kShared},
       .types = kNumericTypes,
       .attributes = {ListOf("lhs_batch_dims"), ListOf("lhs_contracting_dims"),
                      ListOf("rhs_batch_dims"), ListOf("rhs_contracting_dims")},
       .infer = InferDot,
       .draw = DrawDot,
       .eval = EvaluateDot,
       .work_per_element =
           [](const NodeView& view) {
             return ElementCount(SizesAlong(view.shape(0), List(view, "lhs_contracting_dims")));
           },
       .weight = 3},
  };
}

}  // namespace rwfuzz::hlo
