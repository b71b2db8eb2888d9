#include "dialects/onnx/operators/rows.h"

#include <algorithm>

#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {

Rows AllRows() {
  Rows all;
  for (const auto rows :
       {ActivationRows, ArithmeticRows,    AttentionRows, CastRows,         ControlFlowRows,
        EinsumRows,     FusedRows,         IndexingRows,  LayoutRows,       LinearRows,
        LossRows,       NormalizationRows, PlacingRows,   QuantizationRows, QuantizedKernelRows,
        RandomRows,     RecurrentRows,     ReductionRows, ResizeRows,       SamplingRows,
        SearchingRows,  SequenceRows,      SignalRows,    SlicingRows,      SourceRows,
        TextRows,       UnfoldingRows,     WindowRows}) {
    for (Operator& row : rows()) all.push_back(std::move(row));
  }
  for (Operator& row : all) {
    if (row.extension) continue;
    row.types = Gated(row.types);
    for (Slot& slot : row.operands) slot.types = Gated(slot.types);
  }
  return all;
}

Inferred SameAsOperand(const NodeView& node) { return ResultTypes{node.type(0)}; }

absl::StatusOr<int64_t> AxisOf(const NodeView& node, int64_t if_absent) {
  return NormalizeAxis(node.Int("axis", if_absent), node.rank(0));
}

absl::Status CheckScalar(const NodeView& node, size_t operand) {
  if (node.has(operand) && node.rank(operand) > 0 && ElementCount(node.shape(operand)) == 1) {
    return Tolerated(node);
  }
  return CheckOperandShape(node, operand, {});
}

absl::StatusOr<int64_t> KnownInteger(const NodeView& node, size_t operand) {
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, operand));
  const Tensor* known = node.Known(operand);
  if (known == nullptr || !known->exact()) return Undetermined();
  return (*known)[0].integer();
}

absl::Status CheckResultType(const NodeView& node, DType dtype) {
  if (node.op().types.At(node.version()).contains(dtype)) return absl::OkStatus();
  return Invalid("the result cannot be ", Name(dtype));
}

absl::StatusOr<size_t> Choice(const NodeView& node, absl::string_view attribute,
                              std::initializer_list<absl::string_view> choices) {
  const auto* text = node.Find<std::string>(attribute);
  const auto* found = text == nullptr ? choices.begin() : std::ranges::find(choices, *text);
  if (found == choices.end()) return Invalid(attribute, " cannot be ", *text);
  return found - choices.begin();
}

absl::Status CheckOperandShape(const NodeView& node, size_t operand, const Shape& shape) {
  if (!node.has(operand) || node.shape(operand) == shape) return absl::OkStatus();
  return Invalid("operand ", operand, " must have shape ", ToString(shape), ", not ",
                 ToString(node.shape(operand)));
}

absl::Status CheckFlags(const NodeView& node, std::initializer_list<absl::string_view> names) {
  for (const absl::string_view name : names) {
    if (const int64_t value = node.Int(name, 0); value != 0 && value != 1) return Undetermined();
  }
  return absl::OkStatus();
}

void DrawOne(Draft& draft) { draft.Take({}); }

int64_t Spelled(Draft& draft, int64_t axis, int64_t rank) {
  return draft.Percent(50) && draft.version() >= 11 ? axis - rank : axis;
}

Ints Spelled(Draft& draft, Ints axes, int64_t rank) {
  for (int64_t& axis : axes) axis = Spelled(draft, axis, rank);
  return axes;
}

int64_t DrawAxis(Draft& draft, int64_t rank, int64_t if_absent) {
  const absl::StatusOr<int64_t> by_default = NormalizeAxis(if_absent, rank);
  if (by_default.ok() && draft.Percent(30)) return *by_default;
  const int64_t axis = draft.random().Between(0, rank - 1);
  draft.Set("axis", Spelled(draft, axis, rank));
  return axis;
}

Ints SomeAxes(Draft& draft, int64_t rank) {
  Ints axes = Iota(rank);
  draft.random().Shuffle(axes);
  axes.resize(draft.Percent(50) ? 1 : draft.random().Between(1, rank));
  if (draft.Percent(70)) std::ranges::sort(axes);
  return axes;
}

double SomeFloat(Draft& draft, std::initializer_list<float> choices) {
  return draft.random().Pick(choices);
}

void TakeIntegers(Draft& draft, Type type, int64_t low, int64_t high) {
  const DType dtype = type.dtype;
  draft.TakeConstant(Tensor::Tabulated(std::move(type), [&](int64_t /*offset*/) {
    return ElementOf(dtype, static_cast<double>(draft.random().Between(low, high)));
  }));
}

int64_t SomeDivisor(Draft& draft, int64_t size) {
  int64_t divisor = draft.random().Between(1, size);
  while (size % divisor != 0) --divisor;
  return divisor;
}

Tensor AlongAxis(const Tensor& vector, int64_t axis, int64_t rank) {
  Shape shape(rank, 1);
  if (vector.size() != 1) shape[axis] = vector.size();
  return kernels::Reshaped(vector, shape);
}

}  // namespace rwfuzz::onnx_dialect
