// Sequences and optionals.
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr TypeSet kItems = kValues - DType::kBF16;

absl::Status CheckSequence(const NodeView& node) {
  return node.type(0).sequence ? absl::OkStatus() : Invalid("operand 0 must be a sequence");
}

absl::Status CheckTensors(const NodeView& node, size_t first) {
  for (size_t i = first; i < node.operand_count(); ++i) {
    if (node.has(i) && node.type(i).container()) return Invalid("operand ", i, " must be a tensor");
  }
  return absl::OkStatus();
}

// Counted from the start, and by default the last. With `spare`, that is the end of the sequence.
absl::StatusOr<int64_t> PositionOf(const NodeView& node, size_t operand, int64_t spare) {
  RWFUZZ_RETURN_IF_ERROR(CheckSequence(node));
  RWFUZZ_RETURN_IF_ERROR(CheckTensors(node, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, operand));
  const int64_t length = node.type(0).length;
  const Tensor* given = node.Known(operand);
  if (!node.running() && (length == kOpenLength || (node.has(operand) && given == nullptr)))
    return 0;
  if (given != nullptr && !given->exact()) return Undetermined();
  const int64_t position = given != nullptr ? (*given)[0].integer() : length + spare - 1;
  if (position < -length || position >= length + spare)
    return WrongSize("position ", position, " is outside ", length, " tensors");
  return position < 0 ? position + length : position;
}

void DrawPosition(Draft& d, int64_t length, int64_t spare) {
  const auto position = static_cast<double>(d.random().Between(-length, length + spare - 1));
  d.TakeConstant(Tensor::Scalar(PickType(kIndexTypes, d.random()), position));
}

Type TakeSequence(Draft& d, int64_t min_rank = 0) {
  return d.Take({.min_rank = min_rank, .max_rank = 4, .nonempty = true, .sequence = true});
}

int64_t Lengthened(const Type& sequence, int64_t by) {
  return sequence.length == kOpenLength ? kOpenLength : sequence.length + by;
}

Values ItemsOf(const Evaluation& e) {
  return {e.operand(0).items().begin(), e.operand(0).items().end()};
}

Inferred InferEmptySequence(const NodeView& node) {
  const DType dtype = node.Get("dtype", DType::kF32);
  RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, dtype));
  return ResultTypes{SequenceType({dtype}, 0)};
}

Inferred InferConstruct(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckTensors(node, 0));
  Type item = node.type(0);
  for (size_t i = 1; i < node.operand_count(); ++i) item = Join(item, node.type(i));
  return ResultTypes{SequenceType(item, static_cast<int64_t>(node.operand_count()))};
}

void DrawConstruct(Draft& d) {
  const Type first = d.Take({});
  for (int more = d.random().Pick({0, 1, 1, 2}); more > 0; --more)
    d.TakeExactly(d.Percent(85) ? first
                                : Type{first.dtype, d.SomeShape(first.rank(), first.rank())});
}

void EvalConstruct(Evaluation& e) {
  Values items;
  for (size_t i = 0; i < e.operand_count(); ++i) items.push_back(Share(e.operand(i)));
  e.result() = Tensor::Sequence(e.dtype(0), std::move(items));
}

Inferred InferInsert(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(PositionOf(node, 2, 1).status());
  const Type item = ItemType(Join(node.type(0), SequenceType(node.type(1), 1)));
  return ResultTypes{SequenceType(item, Lengthened(node.type(0), 1))};
}

void DrawInsert(Draft& d) {
  const Type sequence = d.Take({.sequence = true});
  d.TakeExactly(sequence.length > 0 ? ItemType(sequence) : Type{sequence.dtype, d.SomeShape(0, 2)});
  if (d.Percent(50)) DrawPosition(d, sequence.length, 1);
}

void EvalInsert(Evaluation& e) {
  Values items = ItemsOf(e);
  items.insert(items.begin() + *PositionOf(e, 2, 1), Share(e.operand(1)));
  if (e.Afford(static_cast<double>(items.size())))
    e.result() = Tensor::Sequence(e.dtype(0), std::move(items));
}

Inferred InferErase(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(PositionOf(node, 1, 0).status());
  if (node.type(0).length == 0) return WrongSize("the sequence is empty");
  return ResultTypes{SequenceType(ItemType(node.type(0)), Lengthened(node.type(0), -1))};
}

void EvalErase(Evaluation& e) {
  Values items = ItemsOf(e);
  items.erase(items.begin() + *PositionOf(e, 1, 0));
  e.result() = Tensor::Sequence(e.dtype(0), std::move(items));
}

Inferred InferAt(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(PositionOf(node, 1, 0).status());
  if (node.type(0).length == 0) return WrongSize("the sequence is empty");
  return ResultTypes{ItemType(node.type(0))};
}

Inferred InferLength(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckSequence(node));
  return One(DType::kI64, {});
}

absl::StatusOr<int64_t> JoiningAxis(const NodeView& node) {
  return NormalizeAxis(node.Int("axis", 0), node.rank(0) + node.Int("new_axis", 0));
}

Inferred InferConcatFromSequence(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckSequence(node));
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"new_axis"}));
  const Type& sequence = node.type(0);
  if (sequence.length == 0 || sequence.sizes == Sizes::kUnranked)
    return node.running() ? Invalid("its tensors do not join") : Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, JoiningAxis(node));
  Shape shape = sequence.shape;
  if (node.Flag("new_axis")) shape.insert(shape.begin() + axis, 1);
  if (sequence.length == kOpenLength || sequence.sizes == Sizes::kOpen)
    return ResultTypes{OpenType(sequence.dtype, std::ssize(shape))};
  if (__builtin_mul_overflow(shape[axis], sequence.length, &shape[axis])) return Undetermined();
  return One(sequence.dtype, shape);
}

void DrawConcatFromSequence(Draft& d) {
  const bool stacked = d.Flag("new_axis");
  const int64_t rank = TakeSequence(d, stacked ? 0 : 1).rank() + (stacked ? 1 : 0);
  d.Set("axis", d.random().Between(-rank, rank - 1));
}

void EvalConcatFromSequence(Evaluation& e) {
  int64_t elements = 0;
  for (const SharedTensor& item : e.operand(0).items()) elements += item->size();
  if (elements > kMaxEvaluatedElements) return e.Decline();
  std::optional<Tensor> joined =
      kernels::Joined(e.operand(0).items(), *JoiningAxis(e), e.Flag("new_axis"));
  if (!joined) return e.Fail("its tensors do not join");
  e.result() = *std::move(joined);
}

absl::StatusOr<Ints> ChunkSizes(const NodeView& node, int64_t size) {
  if (node.has(1) && node.rank(1) > 0) {
    RWFUZZ_ASSIGN_OR_RETURN(Ints sizes, node.KnownList(1));
    for (const int64_t part : sizes) size = part < 0 || part > size ? -1 : size - part;
    if (size != 0) return WrongSize("the parts do not add up to the axis");
    return sizes;
  }
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t chunk, node.has(1) ? KnownInteger(node, 1) : 1);
  if (chunk < 1) return Invalid("split must be positive");
  if (size / chunk > kMaxEvaluatedElements) return Undetermined();
  Ints sizes(size / chunk, chunk);
  if (size % chunk != 0) sizes.push_back(size % chunk);
  return sizes;
}

Shape ChunkShape(const NodeView& node, int64_t axis, int64_t size) {
  Shape shape = node.shape(0);
  shape[axis] = size;
  if (!node.has(1) && !node.Flag("keepdims", true)) shape.erase(shape.begin() + axis);
  return shape;
}

Inferred InferSplitToSequence(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckTensors(node, 0));
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"keepdims"}));
  if (!node.type(0).known() || (node.has(1) && !node.type(1).known()) ||
      ElementCount(node.shape(0)) == 0)
    return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints sizes, ChunkSizes(node, node.shape(0)[axis]));
  Type item = {node.dtype(0), ChunkShape(node, axis, sizes[0])};
  for (const int64_t size : sizes) item = Join(item, {node.dtype(0), ChunkShape(node, axis, size)});
  return ResultTypes{SequenceType(item, std::ssize(sizes))};
}

void DrawSplitToSequence(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  const int64_t size = x.shape[DrawAxis(d, x.rank(), 0)];
  const int64_t part = d.random().Between(1, size);
  if (d.Percent(35))
    return d.TakeConstant(
        Tensor::Scalar(PickType(kIndexTypes, d.random()), static_cast<double>(part)));
  if (d.Percent(50))
    return d.TakeConstant(Tensor::List(part < size ? Ints{part, size - part} : Ints{size}));
  d.Flag("keepdims");
}

void EvalSplitToSequence(Evaluation& e) {
  if (e.operand(0).size() > kMaxEvaluatedElements) return e.Decline();
  const int64_t axis = *AxisOf(e, 0);
  const Ints sizes = *ChunkSizes(e, e.shape(0)[axis]);
  Values items;
  for (int64_t start = 0; const int64_t size : sizes) {
    items.push_back(Share(kernels::Reshaped(kernels::Part(e.operand(0), axis, start, size),
                                            ChunkShape(e, axis, size))));
    start += size;
  }
  e.result() = Tensor::Sequence(e.dtype(0), std::move(items));
}

Inferred InferOptional(const NodeView& node) {
  Type type = node.has(0) ? node.type(0) : node.Get("type", Type());
  if (type.optional || !type.described()) return Invalid("it needs an operand or a type");
  RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, type.dtype));
  type.optional = true;
  return ResultTypes{type};
}

void DrawOptional(Draft& d) {
  if (d.Percent(20)) return d.Set("type", Type{PickType(d.types(), d.random()), d.SomeShape(0, 2)});
  d.Take({.sequence = d.Percent(25)});
}

absl::Status CheckOptional(const NodeView& node) {
  const bool fits = node.version() >= 18 || node.running() || node.type(0).optional;
  return fits ? absl::OkStatus() : Invalid("operand 0 must be an optional");
}

Inferred InferHasElement(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckOptional(node));
  return One(DType::kBool, {});
}

Inferred InferGetElement(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckOptional(node));
  Type type = node.type(0);
  if (!type.described()) return Invalid("the optional is empty");
  type.optional = false;
  return ResultTypes{type};
}

void TakeOptional(Draft& d) {
  d.Take({.sequence = d.Percent(15), .optional = d.version() < 18 || d.Percent(80)});
}

Rows OptionalRows() {
  return {
      {.name = "Optional",
       .since = 15,
       .operands = {Optional(kShared)},
       .types = kItems,
       .attributes = {{"type", AttributeKind::kValueType}},
       .infer = InferOptional,
       .draw = DrawOptional,
       .eval = [](Evaluation& e) { e.result() = e.has(0) ? e.operand(0) : Tensor::Nothing(); }},
      {.name = "OptionalHasElement",
       .since = 15,
       .operands = {Optional(kShared).RequiredBefore(18)},
       .types = kItems,
       .infer = InferHasElement,
       .draw = TakeOptional,
       .eval =
           [](Evaluation& e) { e.result()[0] = Element::Bool(e.has(0) && e.type(0).described()); }},
      {.name = "OptionalGetElement",
       .since = 15,
       .operands = {kShared},
       .types = kItems,
       .infer = InferGetElement,
       .draw = TakeOptional,
       .eval = [](Evaluation& e) { e.result() = e.operand(0); }},
  };
}

}  // namespace

Rows SequenceRows() {
  const AttributeRule axis = IntAttribute("axis");
  Rows rows = {
      {.name = "SequenceEmpty",
       .types = kItems,
       .attributes = {TypeAttribute("dtype")},
       .infer = InferEmptySequence,
       .draw = [](Draft& d) { d.MaybeSet("dtype", PickType(d.types(), d.random())); },
       .eval =
           [](Evaluation& e) { e.result() = Tensor::Sequence(e.Get("dtype", DType::kF32), {}); }},
      {.name = "SequenceConstruct",
       .operands = {OneOrMore(kShared)},
       .types = kItems,
       .infer = InferConstruct,
       .draw = DrawConstruct,
       .eval = EvalConstruct},
      {.name = "SequenceInsert",
       .operands = {kShared, kShared, Optional(kIndices)},
       .types = kItems,
       .infer = InferInsert,
       .draw = DrawInsert,
       .eval = EvalInsert},
      {.name = "SequenceErase",
       .operands = {kShared, Optional(kIndices)},
       .types = kItems,
       .infer = InferErase,
       .draw =
           [](Draft& d) {
             const int64_t length = TakeSequence(d).length;
             if (d.Percent(60)) DrawPosition(d, length, 0);
           },
       .eval = EvalErase},
      {.name = "SequenceAt",
       .operands = {kShared, kIndices},
       .types = kItems,
       .infer = InferAt,
       .draw = [](Draft& d) { DrawPosition(d, TakeSequence(d).length, 0); },
       .eval = [](Evaluation& e) { e.result() = *e.operand(0).items()[*PositionOf(e, 1, 0)]; }},
      {.name = "SequenceLength",
       .operands = {kShared},
       .types = kItems,
       .infer = InferLength,
       .draw = [](Draft& d) { d.Take({.sequence = true}); },
       .eval = [](Evaluation& e) { e.result()[0] = Element::Integer(e.type(0).length); }},
      {.name = "ConcatFromSequence",
       .operands = {kShared},
       .types = kItems,
       .attributes = {axis.Required(), IntAttribute("new_axis")},
       .infer = InferConcatFromSequence,
       .draw = DrawConcatFromSequence,
       .eval = EvalConcatFromSequence},
      {.name = "SplitToSequence",
       .operands = {kShared, Optional(kIndices)},
       .types = {kItems, 24, DType::kBF16},
       .attributes = {axis, IntAttribute("keepdims")},
       .infer = InferSplitToSequence,
       .draw = DrawSplitToSequence,
       .eval = EvalSplitToSequence},
  };
  for (Operator& row : rows) row.since = 11;
  for (Operator& row : OptionalRows()) rows.push_back(std::move(row));
  for (Operator& row : rows) row.takes_any_form = true;
  return rows;
}

}  // namespace rwfuzz::onnx_dialect
