// What the rows share that call a computation on single elements.
#pragma once

#include "dialects/hlo/operators/bodies.h"

namespace rwfuzz::hlo {

// One element of each operand.
using Tuple = absl::InlinedVector<Element, 3>;

inline constexpr absl::string_view kToApply[] = {"to_apply"};

// Makes `row` an owner of such computations.
Operator Applying(const Control& control, Operator row);

// Scalars of the types of the first `count` operands, `times` over.
ResultTypes ScalarTypes(const NodeView& view, size_t count, int times = 1);
// That operands `first` to `end` are tensors of one shape.
absl::Status CheckAlike(const NodeView& view, size_t first, size_t end);
// Undetermined() for floats of several types, which XLA's verifier lets only some opcodes have.
absl::Status CheckOnePrecision(const NodeView& view);
// Takes operands of one shape, with one such type, and gives their types.
DTypes TakeAlike(Draft& draft, const Type& first, size_t count);

Tuple TupleAt(const Evaluation& run, size_t first, size_t count, int64_t offset);
// If the run cannot follow the region, everything is unknown from then on, and counts for nothing.
Tuple Call(Evaluation& run, size_t region, const Tuple& arguments);

// A compiler may combine the items in any order and grouping, with the initial value any number of
// times. Several such ways are tried, and a result on which they differ is unknown. Without bounds,
// nothing tells another rounding from another result, so the items are only taken in turn.
Tuple Reduced(Evaluation& run, size_t region, const Tuple& initial, std::vector<Tuple> items);
// The same where only the order is free, and each item in turn updates `current`.
Tuple Updated(Evaluation& run, const Tuple& current, std::vector<Tuple> items);

}  // namespace rwfuzz::hlo
