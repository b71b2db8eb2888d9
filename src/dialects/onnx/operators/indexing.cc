// The gather and scatter family. Each operator maps the positions of a dense tensor (the result of
// a gather, the updates of a scatter) to offsets in the data.
#include <algorithm>

#include "dialects/onnx/operators/rows.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Checks the operands' shapes, and gives the shape of the dense tensor.
using DenseShape = absl::StatusOr<Shape> (*)(const NodeView&);
// The axis of the data that the index at an offset counts along.
using IndexedAxis = int64_t (*)(const NodeView&, int64_t);
// The coordinates in the data for coordinates in the dense tensor. Indices may still be negative.
using Locate = Ints (*)(const NodeView&, const Ints&);

struct Addressing {
  DenseShape dense_shape;
  IndexedAxis indexed_axis;
  Locate locate;
};

Ints Joined(IntSpan a, IntSpan b, IntSpan c = {}) {
  Ints all(a.begin(), a.end());
  all.insert(all.end(), b.begin(), b.end());
  all.insert(all.end(), c.begin(), c.end());
  return all;
}

int64_t OffsetOf(IntSpan coordinates, IntSpan shape) {
  int64_t offset = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    offset = offset * shape[axis] + coordinates[axis] + (coordinates[axis] < 0 ? shape[axis] : 0);
  }
  return offset;
}

int64_t IndexAt(const NodeView& node, IntSpan coordinates) {
  return (*node.Known(1))[OffsetOf(coordinates, node.shape(1))].integer();
}

int64_t TheAxis(const NodeView& node, int64_t /*offset*/ = 0) { return *AxisOf(node, 0); }

absl::StatusOr<Shape> ShapeOfSlices(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  const IntSpan data = node.shape(0);
  return Joined(data.first(axis), node.shape(1), data.subspan(axis + 1));
}

Ints LocateSlice(const NodeView& node, const Ints& dense) {
  const IntSpan at = dense;
  const int64_t axis = TheAxis(node);
  return Joined(at.first(axis), {IndexAt(node, at.subspan(axis, node.rank(1)))},
                at.subspan(axis + node.rank(1)));
}

absl::StatusOr<Shape> ShapeOfElements(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  if (node.rank(1) != node.rank(0)) return Invalid("the indices and the data differ in rank");
  for (int64_t other = 0; other < node.rank(0); ++other) {
    if (other != axis && node.shape(1)[other] > node.shape(0)[other]) {
      return WrongSize("the indices are larger than the data");
    }
  }
  return node.shape(1);
}

Ints LocateElement(const NodeView& node, const Ints& dense) {
  Ints at = dense;
  at[TheAxis(node)] = IndexAt(node, dense);
  return at;
}

absl::StatusOr<Shape> ShapeOfTuples(const NodeView& node) {
  const IntSpan data = node.shape(0);
  const IntSpan indices = node.shape(1);
  const int64_t batch = node.Int("batch_dims", 0);
  if (batch < 0 || batch >= std::min(node.rank(0), node.rank(1)) ||
      data.first(batch) != indices.first(batch) || indices.back() > node.rank(0) - batch) {
    return Invalid("indices ", ToString(indices), " do not fit data ", ToString(data));
  }
  if (indices.back() == 0) return Undetermined();
  return Joined(indices.first(indices.size() - 1), data.subspan(batch + indices.back()));
}

int64_t TupleAxis(const NodeView& node, int64_t offset) {
  return node.Int("batch_dims", 0) + offset % node.shape(1).back();
}

Ints LocateTuple(const NodeView& node, const Ints& dense) {
  const IntSpan at = dense;
  const IntSpan tuple = at.first(node.rank(1) - 1);
  Ints indices;
  for (int64_t i = 0; i < node.shape(1).back(); ++i)
    indices.push_back(IndexAt(node, Joined(tuple, {i})));
  return Joined(at.first(node.Int("batch_dims", 0)), indices, at.subspan(tuple.size()));
}

constexpr Addressing kSlices = {ShapeOfSlices, TheAxis, LocateSlice};
constexpr Addressing kElements = {ShapeOfElements, TheAxis, LocateElement};
constexpr Addressing kTuples = {ShapeOfTuples, TupleAxis, LocateTuple};

bool InRange(const NodeView& node, const Addressing& addressing, const Tensor& indices) {
  for (int64_t i = 0; i < indices.size(); ++i) {
    const int64_t size = node.shape(0)[addressing.indexed_axis(node, i)];
    if (indices[i].integer() < -size || indices[i].integer() >= size) return false;
  }
  return true;
}

absl::StatusOr<Shape> CheckedShape(const NodeView& node, const Addressing& addressing) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, addressing.dense_shape(node));
  const Tensor* indices = node.Known(1);
  if (indices != nullptr && indices->exact() && !InRange(node, addressing, *indices)) {
    return WrongSize("an index is out of range");
  }
  return shape;
}

// If the indices may be out of range, makes the whole result unknown and returns true.
bool Traps(Evaluation& e, const Addressing& addressing) {
  if (e.operand(1).exact() && InRange(e, addressing, e.operand(1))) return false;
  e.MayTrap();
  std::ranges::fill(e.result(), Element::Unknown());
  return true;
}

template <const Addressing& kAddressing>
Inferred InferGather(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, CheckedShape(node, kAddressing));
  return One(node.dtype(0), std::move(shape));
}

template <const Addressing& kAddressing>
void EvalGather(Evaluation& e) {
  if (Traps(e, kAddressing)) return;
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    e.result()[at.position()] =
        e.operand(0)[OffsetOf(kAddressing.locate(e, at.index()), e.shape(0))];
  }
}

template <const Addressing& kAddressing>
Inferred InferScatter(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Shape updates, CheckedShape(node, kAddressing));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, updates));
  const std::string reduction = node.Text("reduction", "none");
  if (reduction == "none") return SameAsOperand(node);
  const bool extreme = reduction == "max" || reduction == "min";
  if (reduction != "add" && reduction != "mul" && !(extreme && node.version() >= 18)) {
    return Invalid("reduction cannot be ", reduction);
  }
  return kNumericTypes.contains(node.dtype(0)) ? SameAsOperand(node) : Undetermined();
}

Element Combined(const Arithmetic& math, absl::string_view reduction, const Element& old,
                 const Element& update) {
  if (reduction == "add") return math.Add(old, update);
  if (reduction == "mul") return math.Mul(old, update);
  return reduction == "max" ? math.Max(old, update) : math.Min(old, update);
}

template <const Addressing& kAddressing>
void EvalScatter(Evaluation& e) {
  if (Traps(e, kAddressing)) return;
  const std::string reduction = e.Text("reduction", "none");
  e.result() = e.operand(0);
  std::vector<bool> written(e.result().size());
  for (Odometer at(e.shape(2)); !at.done(); at.Next()) {
    const int64_t offset = OffsetOf(kAddressing.locate(e, at.index()), e.shape(0));
    const Element& update = e.operand(2)[at.position()];
    Element& target = e.result()[offset];
    if (reduction != "none") {
      target = Combined(e.math(), reduction, target, update);
    } else {
      target = written[offset] ? Element::Unknown() : update;
    }
    written[offset] = true;
  }
}

// Indices of `shape`, where the one at an offset counts along `sizes[offset % sizes.size()]`.
void TakeIndices(Draft& d, TypeSet types, const Shape& shape, IntSpan sizes) {
  Tensor indices({PickType(types, d.random()), shape});
  const bool consecutive = d.Percent(40);
  const bool may_be_negative = d.Percent(30);
  for (int64_t i = 0; i < indices.size(); ++i) {
    const int64_t size = sizes[i % sizes.size()];
    const int64_t index = consecutive ? i % size : d.random().Between(0, size - 1);
    indices[i] = Element::Integer(may_be_negative ? Spelled(d, index, size) : index);
  }
  d.TakeConstant(std::move(indices));
}

Type TakeData(Draft& d) { return d.Take({.min_rank = 1, .max_rank = 4, .nonempty = true}); }

void DrawGather(Draft& d) {
  const Type data = TakeData(d);
  const int64_t size = data.shape[DrawAxis(d, data.rank(), 0)];
  TakeIndices(d, kIndexTypes, d.SomeShape(0, d.random().Pick({1, 1, 2})), {size});
}

void DrawUpdates(Draft& d, const Type& updates) {
  d.TakeExactly(updates);
  if (d.version() < 16 || !kNumericTypes.contains(updates.dtype)) return;
  const std::string choices[] = {"none", "add", "mul", "max", "min"};
  d.MaybeSet("reduction", choices[d.random().Index(d.version() >= 18 ? 5 : 3)]);
}

template <bool kScatter>
void DrawElements(Draft& d) {
  Type dense = TakeData(d);
  const int64_t axis = DrawAxis(d, dense.rank(), 0);
  const int64_t size = std::exchange(dense.shape[axis], kScatter ? 1 : d.Dimension());
  TakeIndices(d, kIndexTypes, dense.shape, {size});
  if (kScatter) DrawUpdates(d, dense);
}

template <bool kScatter>
void DrawTuples(Draft& d) {
  const Type data = TakeData(d);
  const IntSpan shape = data.shape;
  const int64_t batch =
      !kScatter && data.rank() > 1 && d.Percent(30) && d.Has("batch_dims") ? 1 : 0;
  const int64_t length = d.random().Between(1, data.rank() - batch);
  const Shape tuples = Joined(shape.first(batch), {d.random().Between(1, 2)});
  TakeIndices(d, DType::kI64, Joined(tuples, {length}), shape.subspan(batch, length));
  if (batch > 0) d.Set("batch_dims", batch);
  if (kScatter) DrawUpdates(d, {data.dtype, Joined(tuples, shape.subspan(length))});
}

}  // namespace

Rows IndexingRows() {
  const AttributeRule axis = IntAttribute("axis");
  const AttributeRule reduction = TextAttribute("reduction").Since(16);
  return {
      {.name = "Gather",
       .since = 1,
       .operands = {kShared, kIndices},
       .types = kValues,
       .attributes = {axis},
       .role = Role::kLookup,
       .infer = InferGather<kSlices>,
       .draw = DrawGather,
       .eval = EvalGather<kSlices>},
      {.name = "GatherElements",
       .since = 11,
       .operands = {kShared, kIndices},
       .types = kValues,
       .attributes = {axis},
       .infer = InferGather<kElements>,
       .draw = DrawElements<false>,
       .eval = EvalGather<kElements>},
      {.name = "GatherND",
       .since = 11,
       .operands = {kShared, kList},
       .types = kValues,
       .attributes = {IntAttribute("batch_dims").Since(12)},
       .infer = InferGather<kTuples>,
       .draw = DrawTuples<false>,
       .eval = EvalGather<kTuples>},
      {.name = "Scatter",
       .since = 9,
       .until = 10,
       .operands = {kShared, kIndices, kShared},
       .types = kValues,
       .attributes = {axis},
       .infer = InferScatter<kElements>,
       .draw = DrawElements<true>,
       .eval = EvalScatter<kElements>},
      {.name = "ScatterElements",
       .since = 11,
       .operands = {kShared, kIndices, kShared},
       .types = kValues,
       .attributes = {axis, reduction},
       .infer = InferScatter<kElements>,
       .draw = DrawElements<true>,
       .eval = EvalScatter<kElements>},
      {.name = "ScatterND",
       .since = 11,
       .operands = {kShared, kList, kShared},
       .types = kValues,
       .attributes = {reduction},
       .infer = InferScatter<kTuples>,
       .draw = DrawTuples<true>,
       .eval = EvalScatter<kTuples>},
  };
}

}  // namespace rwfuzz::onnx_dialect
