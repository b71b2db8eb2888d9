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
Rows AttentionRows();
Rows CastRows();
Rows ControlFlowRows();
Rows EinsumRows();
Rows FusedRows();
Rows IndexingRows();
Rows LayoutRows();
Rows LinearRows();
Rows LossRows();
Rows NormalizationRows();
Rows PlacingRows();
Rows QuantizationRows();
Rows QuantizedKernelRows();
Rows RandomRows();
Rows RecurrentRows();
Rows ReductionRows();
Rows ResizeRows();
Rows SamplingRows();
Rows SearchingRows();
Rows SequenceRows();
Rows SignalRows();
Rows SlicingRows();
Rows SourceRows();
Rows TextRows();
Rows UnfoldingRows();
Rows WindowRows();
Rows AllRows();

// No operator takes an element type before the opset that brought it. AllRows applies this.
constexpr VersionedTypes Gated(VersionedTypes types) {
  return types.Without(DType::kBF16, 0, 12)
      .Without(kEightBitFloats, 0, 18)
      .Without({DType::kI4, DType::kU4}, 0, 20)
      .Without(DType::kF4E2M1, 0, 22)
      .Without(DType::kF8E8M0, 0, 23)
      .Without({DType::kI2, DType::kU2}, 0, 24);
}

inline constexpr TypeSet kValues = kAnyType | DType::kString;
inline constexpr VersionedTypes kEveryTypeOf21 = {kValues, 21, kEveryType};
inline constexpr TypeSet kNarrowerFloats = kFloatTypes - DType::kF64;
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

inline AttributeRule RealsAttribute(absl::string_view name) {
  return {name, AttributeKind::kReals};
}
inline AttributeRule TextsAttribute(absl::string_view name) {
  return {name, AttributeKind::kTexts};
}
inline AttributeRule TensorAttribute(absl::string_view name) {
  return {name, AttributeKind::kLiteral};
}

inline ResultTypes One(DType dtype, Shape shape) { return {Type{dtype, std::move(shape)}}; }

// Type rules.
Inferred SameAsOperand(const NodeView& node);
// The `axis` attribute, within the rank of the first operand.
absl::StatusOr<int64_t> AxisOf(const NodeView& node, int64_t if_absent);
// For a use that the specification does not cover, but that all runtimes take in one way. It is
// interpreted, and never generated.
inline absl::Status Tolerated(const NodeView& node) {
  return node.running() ? absl::OkStatus() : Undetermined();
}
// Refuses a present operand with several elements. One element of a higher rank is tolerated.
absl::Status CheckScalar(const NodeView& node, size_t operand);
// The one element of an operand that must be present, as an integer.
absl::StatusOr<int64_t> KnownInteger(const NodeView& node, size_t operand);
// Refuses a result type that the row's own types lack.
absl::Status CheckResultType(const NodeView& node, DType dtype);
// The place of a text attribute's value among `choices`, the first of which is the default.
absl::StatusOr<size_t> Choice(const NodeView& node, absl::string_view attribute,
                              std::initializer_list<absl::string_view> choices);
// Refuses a present operand of another shape.
absl::Status CheckOperandShape(const NodeView& node, size_t operand, const Shape& shape);
// Only 0 and 1 have a meaning in these attributes.
absl::Status CheckFlags(const NodeView& node, std::initializer_list<absl::string_view> names);

// Drawing.
void DrawOne(Draft& draft);
// `axis`, counted from the end half of the time where the opset allows it.
int64_t Spelled(Draft& draft, int64_t axis, int64_t rank);
Ints Spelled(Draft& draft, Ints axes, int64_t rank);
// Draws the `axis` attribute, and gives the axis that it names.
int64_t DrawAxis(Draft& draft, int64_t rank, int64_t if_absent);
// One or more different axes, for a positive rank.
Ints SomeAxes(Draft& draft, int64_t rank);
// A float attribute. ONNX stores those in single precision.
double SomeFloat(Draft& draft, std::initializer_list<float> choices);

// A constant of integers from `low` to `high`.
void TakeIntegers(Draft& draft, Type type, int64_t low, int64_t high);
// A divisor of `size`, which must be positive.
int64_t SomeDivisor(Draft& draft, int64_t size);

// The nearest value of a narrow float type, for a Cast or a QuantizeLinear.
Element ToNarrowFloat(const Evaluation& e, DType type, const Element& real);
// A vector of one value for each coordinate on `axis`, shaped to broadcast against rank `rank`.
Tensor AlongAxis(const Tensor& vector, int64_t axis, int64_t rank);

}  // namespace rwfuzz::onnx_dialect
