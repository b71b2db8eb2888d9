// What the files of ONNX operator rows share.
#pragma once

#include <vector>

#include "graph/draft.h"
#include "graph/node_view.h"

namespace rwfuzz::onnx_dialect {

using Rows = std::vector<Operator>;
using Inferred = absl::StatusOr<ResultTypes>;

Rows ActivationRows();
Rows ArithmeticRows();
Rows CastRows();
Rows IndexingRows();
Rows LayoutRows();
Rows LinearRows();
Rows NormalizationRows();
Rows QuantizationRows();
Rows ReductionRows();
Rows SlicingRows();
Rows SourceRows();
Rows WindowRows();

inline constexpr TypeSet kIeeeFloats = kFloatTypes - DType::kBF16;
// Opset 22 gave bf16 to most operators that still lacked it.
inline constexpr VersionedTypes kFloatsOf22 = {kIeeeFloats, 22, DType::kBF16};
inline constexpr TypeSet kWideIntegers = {DType::kI32, DType::kI64, DType::kU32, DType::kU64};
inline constexpr TypeSet kByteTypes = {DType::kI8, DType::kU8};
inline constexpr Slot kList = Of(DType::kI64);
inline constexpr Slot kIndices = Of(kIndexTypes);

// ONNX's code for f32, the only stash type that is in use.
inline constexpr int64_t kSinglePrecisionStash = 1;

inline AttributeRule IntAttribute(absl::string_view name) { return {name, AttributeKind::kInt}; }
inline AttributeRule IntsAttribute(absl::string_view name) { return {name, AttributeKind::kInts}; }
inline AttributeRule RealAttribute(absl::string_view name) { return {name, AttributeKind::kReal}; }
inline AttributeRule TextAttribute(absl::string_view name) { return {name, AttributeKind::kText}; }
inline AttributeRule TypeAttribute(absl::string_view name) { return {name, AttributeKind::kType}; }

inline ResultTypes One(DType dtype, Shape shape) { return {Type{dtype, std::move(shape)}}; }

// Type rules.
Inferred SameAsOperand(const NodeView& node);
// The `axis` attribute, within the rank of the first operand.
absl::StatusOr<int64_t> AxisOf(const NodeView& node, int64_t if_absent);
// Refuses a present operand with several elements. One element of a higher rank is outside the
// specification but widely accepted, so it is undetermined.
absl::Status CheckScalar(const NodeView& node, size_t operand);
// Refuses a present operand of another shape.
absl::Status CheckOperandShape(const NodeView& node, size_t operand, const Shape& shape);
// Only 0 and 1 have a meaning in these attributes.
absl::Status CheckFlags(const NodeView& node, std::initializer_list<absl::string_view> names);

// Drawing.
void DrawOne(Draft& draft);
// `axis`, counted from the end half of the time.
int64_t Spelled(Draft& draft, int64_t axis, int64_t rank);
Ints Spelled(Draft& draft, Ints axes, int64_t rank);
// Draws the `axis` attribute, and gives the axis that it names.
int64_t DrawAxis(Draft& draft, int64_t rank, int64_t if_absent);
// One or more different axes, for a positive rank.
Ints SomeAxes(Draft& draft, int64_t rank);
// A float attribute. ONNX stores those in single precision.
double SomeFloat(Draft& draft, std::initializer_list<float> choices);

// A vector of one value for each coordinate on `axis`, shaped to broadcast against rank `rank`.
Tensor AlongAxis(const Tensor& vector, int64_t axis, int64_t rank);

}  // namespace rwfuzz::onnx_dialect
