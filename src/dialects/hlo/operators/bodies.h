// The computations that are drawn for reduce, sort and their like. Generic edits vary them.
#pragma once

#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::hlo {

using DTypes = absl::InlinedVector<DType, 3>;

struct Combiner {
  // It takes one value of each type, and then another of each.
  Graph body;
  // By type.
  std::vector<Element> identities;
};

// One for which no order of its calls matters.
Combiner DrawCombiner(const DTypes& types, Random& random);
// The same, or one that keeps the second values.
Graph DrawUpdate(const DTypes& types, Random& random);
// A strict order. It takes two values of each type.
Graph DrawComparator(const DTypes& types, Random& random);
// Whether to keep the first of two values.
Graph DrawChoice(DType type, Random& random);
// Of one value of each type.
Graph DrawFunction(const DTypes& types, Random& random);

}  // namespace rwfuzz::hlo
