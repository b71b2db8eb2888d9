// The operator rows of HLO, by topic, and what they share. Every attribute is required, so that a
// program has one spelling. The reader fills in the defaults.
#pragma once

#include "graph/common_rules.h"
#include "graph/draft.h"
#include "graph/node_view.h"
#include "graph/operator.h"
#include "graph/reshaping.h"

namespace rwfuzz::hlo {

using Rows = std::vector<Operator>;

Rows ElementwiseRows();
Rows LayoutRows();
Rows SlicingRows();
Rows ReductionRows();
Rows NormRows();

// The text gives these two as the instruction's shape.
inline constexpr AttributeRule kResultShape = {kShapeAttribute, AttributeKind::kInts, true};
inline constexpr AttributeRule kResultType = {"type", AttributeKind::kType, true};
inline constexpr AttributeRule kDimensions = {"dimensions", AttributeKind::kInts, true};
// The opcode in the computation that to_apply names.
inline constexpr AttributeRule kReducer = {"to_apply", AttributeKind::kText, true};

// Rows for the custom calls of these targets.
inline constexpr char kNormForward[] = "norm-forward";
inline constexpr char kNormBackward[] = "norm-backward";
inline constexpr TypeSet kNormTypes = {DType::kF16, DType::kBF16, DType::kF32};

inline bool IsCustomCall(const Operator& row) {
  return row.name == kNormForward || row.name == kNormBackward;
}
inline bool GivesTuple(const Operator& row) { return IsCustomCall(row) || row.name == "tuple"; }

// In increasing order.
Ints SomeAxes(Draft& draft, int64_t rank);

using Combine = Element (*)(const Arithmetic&, const Element&, const Element&);
// Null for an opcode that is no reducer of this type.
Combine FindReducer(absl::string_view opcode, DType dtype);

}  // namespace rwfuzz::hlo
