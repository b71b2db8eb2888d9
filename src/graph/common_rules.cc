#include "graph/common_rules.h"

#include "absl/algorithm/container.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz {

absl::Status CheckAxes(IntSpan axes, int64_t rank) {
  if (std::ranges::any_of(axes, [](int64_t axis) { return axis < 0; }))
    return Invalid("dimensions ", ToString(axes), " has a negative one");
  return NormalizeAxes(axes, rank).status();
}

absl::Status CheckPerAxis(const NodeView& view,
                          std::initializer_list<absl::string_view> attributes) {
  // Keeps the product of an entry and a size from overflowing.
  constexpr int64_t kLargest = int64_t{1} << 22;
  bool huge = false;
  for (const absl::string_view attribute : attributes) {
    const Ints& list = List(view, attribute);
    if (std::ssize(list) != view.rank(0))
      return Invalid(attribute, " ", ToString(list), " does not fit ", ToString(view.type(0)));
    huge |= std::ranges::any_of(
        list, [](int64_t entry) { return entry > kLargest || entry < -kLargest; });
  }
  return huge ? Undetermined() : absl::OkStatus();
}

absl::StatusOr<ResultTypes> TransposedType(const NodeView& view, absl::string_view permutation) {
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(List(view, permutation), view.rank(0)));
  RWFUZZ_RETURN_IF_ERROR(CheckPerAxis(view, {permutation}));
  return ResultTypes{{view.dtype(0), SizesAlong(view.shape(0), List(view, permutation))}};
}

absl::StatusOr<ResultTypes> ConcatenatedType(const NodeView& view, int64_t axis) {
  Type type = view.type(0);
  for (size_t i = 1; i < view.operand_count(); ++i) {
    Shape others = view.shape(i);
    if (view.rank(i) == type.rank()) others[axis] = type.shape[axis];
    if (others != type.shape)
      return WrongSize("shapes ", ToString(view.shape(0)), " and ", ToString(view.shape(i)),
                       " do not join on axis ", axis);
    type.shape[axis] = std::min(type.shape[axis] + view.shape(i)[axis], kMaxElements + 1);
  }
  return ResultTypes{type};
}

void Concatenate(Evaluation& run, int64_t axis) {
  Ints starts(run.result().rank(), 0);
  for (size_t i = 0; i < run.operand_count(); ++i) {
    kernels::Insert(run.operand(i), starts, run.result());
    starts[axis] += run.shape(i)[axis];
  }
}

int64_t DrawConcatenation(Draft& draft, Type type) {
  const int64_t axis = draft.random().Between(0, type.rank() - 1);
  for (int more = draft.random().Pick({0, 1, 1, 1, 2, 3}); more > 0; --more) {
    if (draft.Percent(40)) type.shape[axis] = draft.Dimension();
    draft.TakeExactly(type);
  }
  return axis;
}

Shape Regrouped(Shape shape, Random& random) {
  for (int steps = random.Pick({0, 1, 1, 1, 2, 2, 3}); steps > 0; --steps) {
    const int64_t axis = random.Between(0, std::ssize(shape));
    const int64_t size = axis < std::ssize(shape) ? shape[axis] : 1;
    if (axis + 1 < std::ssize(shape) && random.Percent(55)) {
      shape[axis] *= shape[axis + 1];
      shape.erase(shape.begin() + axis + 1);
    } else if (axis < std::ssize(shape) && size == 1) {
      shape.erase(shape.begin() + axis);
    } else if (shape.size() < 5) {
      const int64_t wanted = random.Pick({1, 2, 2, 3});
      const int64_t factor = size % wanted == 0 ? wanted : 1;
      if (axis < std::ssize(shape)) shape[axis] /= factor;
      shape.insert(shape.begin() + axis, factor);
    }
  }
  return shape;
}

Ints OtherAxes(IntSpan axes, int64_t rank) {
  Ints others;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (!absl::c_linear_search(axes, axis)) others.push_back(axis);
  }
  return others;
}

Shape SizesAlong(IntSpan shape, IntSpan axes) {
  Shape sizes;
  for (const int64_t axis : axes) sizes.push_back(shape[axis]);
  return sizes;
}

}  // namespace rwfuzz
