// dot and convolution.
#include "dialects/hlo/operators/window.h"

namespace rwfuzz::hlo {
namespace {

// The products may be summed in a wider type of the operands' kind.
bool Holds(DType wide, DType narrow) {
  return wide == narrow ||
         (IsFloat(wide) == IsFloat(narrow) && IsSigned(wide) == IsSigned(narrow) &&
          ByteWidth(wide) > ByteWidth(narrow));
}

Inferred Widened(const NodeView& view, Shape shape) {
  const DType dtype = view.Get(kResultType.name, DType::kF32);
  if (!Holds(dtype, view.dtype(0))) return Undetermined();
  return ResultTypes{{dtype, std::move(shape)}};
}

void DrawResultType(Draft& draft, DType dtype) {
  const DType other =
      draft.random().Pick({DType::kF32, DType::kI32, PickType(kNumericTypes, draft.random())});
  draft.Set(kResultType.name, Holds(other, dtype) ? other : dtype);
}

// Both operands, in the result's type.
struct Factors {
  explicit Factors(Evaluation& run)
      : math(run.result().dtype(), IsFloat(run.dtype(0)) ? run.precision() : Precision()),
        left(run.operand(0)),
        right(run.operand(1)) {}

  Element Product(int64_t in_left, int64_t in_right) const {
    return math.Mul(math.Convert(left.dtype(), left[in_left]),
                    math.Convert(right.dtype(), right[in_right]));
  }

  Arithmetic math;
  const Tensor& left;
  const Tensor& right;
};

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

Inferred InferDot(const NodeView& view) {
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
  return Widened(view, shape);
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
  DrawResultType(draft, left.dtype);
  for (const auto& [side, axes] : {std::pair{"lhs", left_axes}, {"rhs", right_axes}}) {
    draft.Set(absl::StrCat(side, "_batch_dims"), Ints(axes.begin(), axes.begin() + batched));
    draft.Set(absl::StrCat(side, "_contracting_dims"),
              Ints(axes.begin() + batched, axes.begin() + batched + contracted));
  }
}

void EvaluateDot(Evaluation& run) {
  const Factors factors(run);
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
    Accumulator sum(factors.math);
    for (Odometer term(contracted); !term.done(); term.Next()) {
      sum.Add(factors.Product(at.Offset(outer[0]) + term.Offset(inner[0]),
                              at.Offset(outer[1]) + term.Offset(inner[1])));
    }
    run.result()[at.position()] = sum.Total();
  }
}

// Each lists a tensor's axes in this order: the batch, or for the kernel its output features; the
// features that are read; the spatial axes.
constexpr absl::string_view kAxisLists[] = {"input_axes", "kernel_axes", "output_axes"};

// The sizes of a convolution, with the axes in that order.
struct Convolution {
  Shape input;
  Shape kernel;
  int64_t feature_groups;
  int64_t batch_groups;

  static Convolution Of(const NodeView& view) {
    return {SizesAlong(view.shape(0), List(view, kAxisLists[0])),
            SizesAlong(view.shape(1), List(view, kAxisLists[1])),
            view.Int("feature_group_count", 1), view.Int("batch_group_count", 1)};
  }
  Shape space() const { return {input.begin() + 2, input.end()}; }
};

// `sizes` in the order of `axes`, as the tensor has them.
Shape Arranged(IntSpan sizes, IntSpan axes) {
  Shape shape(sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) shape[axes[i]] = sizes[i];
  return shape;
}

Inferred InferConvolution(const NodeView& view) {
  const int64_t rank = view.rank(0);
  for (const absl::string_view list : kAxisLists) {
    if (rank < 2 || view.rank(1) != rank || std::ssize(List(view, list)) != rank)
      return Invalid("its dim_labels do not fit its operands");
    RWFUZZ_RETURN_IF_ERROR(CheckAxes(List(view, list), rank));
  }
  const Convolution conv = Convolution::Of(view);
  const auto [fewer, groups] = std::minmax(conv.feature_groups, conv.batch_groups);
  if (fewer != 1 || conv.kernel[0] % groups != 0 || conv.input[0] % conv.batch_groups != 0 ||
      conv.input[1] % conv.feature_groups != 0 ||
      conv.input[1] / conv.feature_groups != conv.kernel[1])
    return Invalid("its groups do not fit ", ToString(view.type(0)), " and ",
                   ToString(view.type(1)));
  RWFUZZ_ASSIGN_OR_RETURN(const Window window, Window::Of(view, conv.space()));
  const Ints& reversed = List(view, "rhs_reversal");
  if (window.sizes() != Shape(conv.kernel.begin() + 2, conv.kernel.end()) ||
      std::ssize(reversed) != rank - 2 ||
      std::ranges::any_of(reversed, [](int64_t flag) { return flag != 0 && flag != 1; }))
    return Invalid("its window does not fit its kernel");
  Shape sizes = window.places();
  sizes.insert(sizes.begin(), {conv.input[0] / conv.batch_groups, conv.kernel[0]});
  return Widened(view, Arranged(sizes, List(view, kAxisLists[2])));
}

void DrawConvolution(Draft& draft) {
  Random& random = draft.random();
  const Type input = draft.Take({.min_rank = draft.Percent(85) ? 3 : 2, .nonempty = true});
  Ints axes[3];
  // Channels first, channels last, or anywhere.
  const size_t style = random.Index(3);
  for (size_t i = 0; i < 3; ++i) {
    axes[i] = Iota(input.rank());
    if (style == 1 && i == 1) std::rotate(axes[i].begin(), axes[i].end() - 2, axes[i].end());
    if (style == 1 && i == 1) std::swap(axes[i][0], axes[i][1]);
    if (style == 1 && i != 1) std::rotate(axes[i].begin() + 1, axes[i].end() - 1, axes[i].end());
    if (style == 2) random.Shuffle(axes[i]);
    draft.Set(kAxisLists[i], axes[i]);
  }
  const Shape sizes = SizesAlong(input.shape, axes[0]);
  const bool by_batch = draft.Percent(25);
  const int64_t split = sizes[by_batch ? 0 : 1];
  int64_t groups = std::min<int64_t>(random.Pick<int64_t>({1, 1, 2, 3, split, split}), 8);
  if (split % groups != 0) groups = 1;
  draft.Set("feature_group_count", by_batch ? 1 : groups);
  draft.Set("batch_group_count", by_batch ? groups : 1);
  Shape kernel = Window::Draw(draft, {sizes.begin() + 2, sizes.end()}).sizes();
  Ints reversed(kernel.size());
  for (int64_t& flag : reversed) flag = draft.Percent(12) ? 1 : 0;
  draft.Set("rhs_reversal", reversed);
  kernel.insert(kernel.begin(),
                {groups * random.Pick({1, 1, 2, 3}), sizes[1] / (by_batch ? 1 : groups)});
  draft.TakeExactly({input.dtype, Arranged(kernel, axes[1])});
  DrawResultType(draft, input.dtype);
}

// By row-major offset among the spatial axes of an operand: the offset in that operand.
std::vector<int64_t> SpatialOffsets(const Evaluation& run, size_t operand, IntSpan reversed = {}) {
  const IntSpan axes = IntSpan(List(run, kAxisLists[operand])).subspan(2);
  const Shape sizes = SizesAlong(run.shape(operand), axes);
  Ints strides = SizesAlong(StridesOf(run.shape(operand)), axes);
  int64_t first = 0;
  for (size_t i = 0; i < reversed.size(); ++i) {
    if (reversed[i] == 0) continue;
    first += (sizes[i] - 1) * strides[i];
    strides[i] = -strides[i];
  }
  std::vector<int64_t> offsets;
  for (Odometer at(sizes); !at.done(); at.Next()) offsets.push_back(first + at.Offset(strides));
  return offsets;
}

void EvaluateConvolution(Evaluation& run) {
  Tensor& result = run.result();
  if (result.size() == 0 || run.operand(1).size() == 0) return;
  const Factors factors(run);
  const Convolution conv = Convolution::Of(run);
  const Window window = *Window::Of(run, conv.space());
  const Ints input = SizesAlong(StridesOf(run.shape(0)), List(run, kAxisLists[0]));
  const Ints kernel = SizesAlong(StridesOf(run.shape(1)), List(run, kAxisLists[1]));
  const Ints output = SizesAlong(StridesOf(result.shape()), List(run, kAxisLists[2]));
  const std::vector<int64_t> in_input = SpatialOffsets(run, 0);
  const std::vector<int64_t> in_kernel = SpatialOffsets(run, 1, List(run, "rhs_reversal"));
  const int64_t batches = conv.input[0] / conv.batch_groups;
  const int64_t features = conv.kernel[0];
  for (Odometer at(window.places()); !at.done(); at.Next()) {
    const std::vector<int64_t> covered = window.Covered(at.index());
    for (int64_t plane = 0; plane < batches * features; ++plane) {
      const int64_t batch = plane / features;
      const int64_t feature = plane % features;
      const int64_t first =
          (feature / (features / conv.batch_groups) * batches + batch) * input[0] +
          feature / (features / conv.feature_groups) * conv.kernel[1] * input[1];
      Accumulator sum(factors.math);
      for (int64_t channel = 0; channel < conv.kernel[1]; ++channel) {
        for (size_t tap = 0; tap < covered.size(); ++tap) {
          const int64_t weight = feature * kernel[0] + channel * kernel[1] + in_kernel[tap];
          if (covered[tap] != Window::kPadding) {
            sum.Add(factors.Product(first + channel * input[1] + in_input[covered[tap]], weight));
          } else if (const Element zero = factors.math.Mul({}, factors.right[weight]);
                     zero.unknown()) {
            // Padding may be skipped, or multiplied as zeros.
            sum.Add(zero);
          }
        }
      }
      result[batch * output[0] + feature * output[1] + at.Offset(IntSpan(output).subspan(2))] =
          sum.Total();
    }
  }
}

}  // namespace

Rows ContractionRows() {
  return {
      {.name = "dot",
       .operands = {kShared, kShared},
       .types = kNumericTypes,
       .attributes = {kResultType, ListOf("lhs_batch_dims"), ListOf("lhs_contracting_dims"),
                      ListOf("rhs_batch_dims"), ListOf("rhs_contracting_dims")},
       .infer = InferDot,
       .draw = DrawDot,
       .eval = EvaluateDot,
       .work_per_element =
           [](const NodeView& view) {
             return ElementCount(SizesAlong(view.shape(0), List(view, "lhs_contracting_dims")));
           },
       .weight = 3},
      {.name = "convolution",
       .operands = {kShared, kShared},
       .types = kNumericTypes,
       .attributes = WindowAttributes(
           {ListOf("rhs_reversal"), kResultType, ListOf(kAxisLists[0]), ListOf(kAxisLists[1]),
            ListOf(kAxisLists[2]), NumberOf("feature_group_count"), NumberOf("batch_group_count")}),
       .infer = InferConvolution,
       .draw = DrawConvolution,
       .eval = EvaluateConvolution,
       .work_per_element =
           [](const NodeView& view) {
             return ElementCount(IntSpan(Convolution::Of(view).kernel).subspan(1));
           },
       .weight = 4},
  };
}

}  // namespace rwfuzz::hlo
