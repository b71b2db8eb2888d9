// Type rules, draws and kernels that the rows of several dialects share.
#pragma once

#include <functional>

#include "graph/draft.h"
#include "graph/node_view.h"
#include "graph/operator.h"
#include "tensor/kernels/elementwise.h"

namespace rwfuzz {

constexpr AttributeRule ListOf(absl::string_view name) {
  return {name, AttributeKind::kInts, true};
}
inline const Ints& List(const NodeView& view, absl::string_view attribute) {
  return *view.Find<Ints>(attribute);
}

// Refuses an axis that is negative, too large or repeated.
absl::Status CheckAxes(IntSpan axes, int64_t rank);
// Refuses a list without one entry for each axis, or with a huge one.
absl::Status CheckPerAxis(const NodeView& view,
                          std::initializer_list<absl::string_view> attributes);
absl::StatusOr<ResultTypes> TransposedType(const NodeView& view, absl::string_view permutation);

// For a dialect whose integers wrap, and so need no bounds.
inline Arithmetic WrappingMath(const Evaluation& run) {
  return IsFloat(run.dtype(0)) ? run.math() : Arithmetic(run.dtype(0), {});
}

// Kernels from a function of an Arithmetic and one element, or two.
template <auto kFunction, bool kWraps = false>
void MapRule(Evaluation& run) {
  const Arithmetic math = kWraps ? WrappingMath(run) : run.math();
  kernels::Map(run.operand(0), run.result(),
               [&](const Element& a) { return std::invoke(kFunction, math, a); });
}

template <auto kFunction, bool kWraps = false>
void ZipRule(Evaluation& run) {
  const Arithmetic math = kWraps ? WrappingMath(run) : run.math();
  kernels::Zip(
      run.operand(0), run.operand(1), run.result(),
      [&](const Element& a, const Element& b) { return std::invoke(kFunction, math, a, b); });
}

// Of all operands, along a valid axis of the first.
absl::StatusOr<ResultTypes> ConcatenatedType(const NodeView& view, int64_t axis);
void Concatenate(Evaluation& run, int64_t axis);
// Takes the operands after the first, whose type this is, and returns the axis.
int64_t DrawConcatenation(Draft& draft, Type type);

// Another shape with as many elements: axes merged, split, or of size 1 added and dropped.
Shape Regrouped(Shape shape, Random& random);
Ints OtherAxes(IntSpan axes, int64_t rank);
Shape SizesAlong(IntSpan shape, IntSpan axes);

}  // namespace rwfuzz
