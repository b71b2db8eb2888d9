// The operator rows of TOSA, by topic. They are the same for every version: what one version spells
// as a constant operand is an attribute here. A row takes every type that has an evident meaning,
// and draws those of the specification's profiles.
#pragma once

#include "dialects/tosa/types.h"
#include "graph/common_rules.h"
#include "graph/reshaping.h"

namespace rwfuzz::tosa {

using Rows = std::vector<Operator>;

Rows ElementwiseRows();
Rows LayoutRows();
Rows IndexingRows();
// All of them, each with the attributes that describe its result's declared type.
Rows AllRows();

inline constexpr char kGather[] = "tosa.gather";
inline constexpr char kScatter[] = "tosa.scatter";
inline constexpr char kIdentity[] = "tosa.identity";
inline constexpr char kClamp[] = "tosa.clamp";

// Only while a file is read: the result's declared sizes, which the inputs' open ones must give.
inline constexpr char kDeclaredAttribute[] = "declared";
inline constexpr AttributeRule kAxis = {"axis", AttributeKind::kInt, true};
inline constexpr AttributeRule kResultType = {"type", AttributeKind::kType, true};

inline constexpr TypeSet kProfileNumbers = kFloats | DType::kI32;

// mlir-opt refuses an empty tensor.
inline Type TakeTensor(Draft& draft, TypeSet types = {}, int64_t min_rank = 0,
                       int64_t max_rank = 4) {
  return draft.Take({types, min_rank, max_rank, draft.version() != kUnchecked});
}

absl::StatusOr<int64_t> AxisOf(const NodeView& view);

}  // namespace rwfuzz::tosa
