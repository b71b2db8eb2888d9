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
using Inferred = absl::StatusOr<ResultTypes>;

Rows BatchNormRows();
Rows ContractionRows();
Rows ControlFlowRows();
Rows ConversionRows();
Rows ElementwiseRows();
Rows IndexingRows();
Rows LayoutRows();
Rows NormRows();
Rows ReductionRows();
Rows SlicingRows();
Rows SortingRows();

// The text gives these two as the instruction's shape.
inline constexpr AttributeRule kResultShape = {kShapeAttribute, AttributeKind::kInts, true};
inline constexpr AttributeRule kResultType = {"type", AttributeKind::kType, true};
inline constexpr AttributeRule kDimensions = {"dimensions", AttributeKind::kInts, true};
// The opcode in the computation that to_apply names, where that has no more to it.
inline constexpr AttributeRule kReducer = {"to_apply", AttributeKind::kText, true};
constexpr AttributeRule NumberOf(absl::string_view name) {
  return {name, AttributeKind::kInt, true};
}
inline constexpr AttributeRule kTotalOrder = NumberOf("total_order");
// What a pass has claimed of a while. The runtime then skips its condition.
inline constexpr AttributeRule kKnownTrips = {"known_trip_count"};
// A call that has it is a fusion.
inline constexpr char kFusionKind[] = "kind";
// Ends the name of the row that has a region in place of kReducer.
inline constexpr char kWithRegion[] = ".region";

// Rows for the custom calls of these targets.
inline constexpr char kNormForward[] = "norm-forward";
inline constexpr char kNormBackward[] = "norm-backward";
inline constexpr TypeSet kNormTypes = {DType::kF16, DType::kBF16, DType::kF32};

inline bool IsCustomCall(const Operator& row) {
  return row.name == kNormForward || row.name == kNormBackward;
}
// Whether a node of this row with so many results has a tuple as its shape.
inline bool GivesTuple(const Operator& row, size_t results) {
  return results > 1 || IsCustomCall(row) || row.name == "tuple" || row.name == "while";
}
inline absl::string_view OpcodeOf(const Operator& row) {
  return row.family.empty() ? row.name : row.family;
}
const Operator& Row(absl::string_view name);

// Gives `types`, unless the node lacks one of those results: a tuple's shape lists them all.
Inferred AllOf(const NodeView& view, ResultTypes types);
// In increasing order.
Ints SomeAxes(Draft& draft, int64_t rank);

}  // namespace rwfuzz::hlo
