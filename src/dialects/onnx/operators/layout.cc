// Operators that rearrange or repeat all of a tensor's elements, or report its shape.
#include <algorithm>

#include "absl/algorithm/container.h"
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

void EvalReshape(Evaluation& e) { kernels::Reshape(e.operand(0), e.result()); }

Inferred InferReshape(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"allowzero"}));
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, node.KnownList(1));
  int64_t* open = nullptr;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0 && !node.Flag("allowzero")) {
      if (axis >= node.shape(0).size()) return Invalid("0 copies an axis that the input lacks");
      shape[axis] = node.shape(0)[axis];
    } else if (shape[axis] == -1 && open == nullptr) {
      open = &shape[axis];
      *open = 1;
    }
  }
  RWFUZZ_RETURN_IF_ERROR(CheckShape(shape));
  const int64_t count = ElementCount(node.shape(0));
  if (open != nullptr) {
    if (ElementCount(shape) == 0) return Undetermined();
    *open = count / ElementCount(shape);
  }
  if (ElementCount(shape) != count) {
    return WrongSize("cannot reshape ", ToString(node.shape(0)), " to ", ToString(shape));
  }
  return One(node.dtype(0), std::move(shape));
}

// Deals the prime factors of `count` over a few axes.
Shape Factorization(Draft& d, int64_t count) {
  Shape shape(d.random().Between(count == 1 ? 0 : 1, 4), 1);
  for (int64_t factor = 2; count > 1; ++factor) {
    for (; count % factor == 0; count /= factor) shape[d.random().Index(shape.size())] *= factor;
  }
  return shape;
}

void DrawReshape(Draft& d) {
  const Shape from = d.Take({.nonempty = d.version() < 14}).shape;
  const int64_t count = ElementCount(from);
  Shape to = count == 0 || d.Percent(15) ? from : Factorization(d, count);
  if (count == 0) {
    d.random().Shuffle(to);
    d.Set("allowzero", int64_t{1});
  } else {
    const bool literal_zero = d.version() >= 14 && d.Percent(30) && d.Flag("allowzero");
    for (size_t axis = 0; axis < std::min(to.size(), from.size()); ++axis) {
      if (!literal_zero && to[axis] == from[axis] && d.Percent(30)) to[axis] = 0;
    }
    if (!to.empty() && d.Percent(40)) to[d.random().Index(to.size())] = -1;
  }
  d.TakeConstant(Tensor::List(to));
}

Inferred InferFlatten(const NodeView& node) {
  int64_t axis = node.Int("axis", 1);
  if (axis != node.rank(0)) {
    RWFUZZ_ASSIGN_OR_RETURN(axis, NormalizeAxis(axis, node.rank(0)));
  }
  const IntSpan shape = node.shape(0);
  return One(node.dtype(0), {ElementCount(shape.first(axis)), ElementCount(shape.subspan(axis))});
}

void DrawFlatten(Draft& d) {
  const int64_t rank = d.Take({.min_rank = 1}).rank();
  d.MaybeSet("axis", d.random().Between(d.version() < 11 ? 0 : -rank, rank));
}

Ints UnitAxes(const Shape& shape) {
  Ints axes;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    if (shape[axis] == 1) axes.push_back(axis);
  }
  return axes;
}

Inferred InferSqueeze(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Ints axes, node.KnownList(1, UnitAxes(node.shape(0))));
  if (node.given(1) && axes.empty()) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(axes, NormalizeAxes(axes, node.rank(0)));
  Shape shape;
  for (int64_t axis = 0; axis < node.rank(0); ++axis) {
    if (!absl::c_linear_search(axes, axis)) {
      shape.push_back(node.shape(0)[axis]);
    } else if (node.shape(0)[axis] != 1) {
      return WrongSize("axis ", axis, " is not of size 1");
    }
  }
  return One(node.dtype(0), std::move(shape));
}

void DrawSqueeze(Draft& d) {
  const Type x = d.Take({});
  Ints axes = UnitAxes(x.shape);
  if (axes.empty() || d.Percent(20)) return;
  d.random().Shuffle(axes);
  axes.resize(d.random().Between(1, std::ssize(axes)));
  d.TakeConstant(Tensor::List(Spelled(d, axes, x.rank())));
}

Inferred InferUnsqueeze(const NodeView& node) {
  // Exporters write one axis as a scalar, which the specification does not cover.
  Ints axes;
  if (node.has(1) && node.rank(1) == 0) {
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
    RWFUZZ_ASSIGN_OR_RETURN(axes.emplace_back(), KnownInteger(node, 1));
  } else {
    RWFUZZ_ASSIGN_OR_RETURN(axes, node.KnownList(1));
  }
  if (axes.empty() || std::ssize(axes) > kMaxRank) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(axes, NormalizeAxes(axes, node.rank(0) + std::ssize(axes)));
  std::ranges::sort(axes);
  Shape shape = node.shape(0);
  for (const int64_t axis : axes) shape.insert(shape.begin() + axis, 1);
  return One(node.dtype(0), std::move(shape));
}

void DrawUnsqueeze(Draft& d) {
  const int64_t added = d.random().Pick({1, 1, 2});
  const int64_t rank = d.Take({.max_rank = 5 - added}).rank() + added;
  Ints axes = Iota(rank);
  d.random().Shuffle(axes);
  axes.resize(added);
  d.TakeConstant(Tensor::List(Spelled(d, axes, rank)));
}

Ints PermutationOf(const NodeView& node) {
  Ints reversed = Iota(node.rank(0));
  std::ranges::reverse(reversed);
  return node.Get("perm", reversed);
}

Inferred InferTranspose(const NodeView& node) {
  const Ints permutation = PermutationOf(node);
  if (!std::ranges::is_permutation(permutation, Iota(node.rank(0)))) {
    return Invalid(ToString(permutation), " is no permutation of ", node.rank(0), " axes");
  }
  Shape shape;
  for (const int64_t axis : permutation) shape.push_back(node.shape(0)[axis]);
  return One(node.dtype(0), std::move(shape));
}

void DrawTranspose(Draft& d) {
  Ints permutation = Iota(d.Take({.min_rank = 1}).rank());
  if (d.Percent(15)) return;
  if (permutation.size() > 1 && d.Percent(35)) {
    std::swap(permutation.back(), permutation[permutation.size() - 2]);
  } else {
    d.random().Shuffle(permutation);
  }
  d.Set("perm", permutation);
}

Inferred InferExpand(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Shape wanted, node.KnownList(1));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(wanted));
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, Broadcast(node.shape(0), wanted));
  return One(node.dtype(0), std::move(shape));
}

void DrawExpand(Draft& d) {
  Shape shape = d.Take({}).shape;
  for (int64_t& size : shape) size = size == 1 && d.Percent(60) ? d.Dimension() : size;
  if (d.Percent(30))
    shape = d.Narrowed(shape);
  else if (shape.size() < 4 && d.Percent(40))
    shape.insert(shape.begin(), d.Dimension());
  d.TakeConstant(Tensor::List(shape));
}

Inferred InferTile(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.rank(0)}));
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, node.KnownList(1));
  Shape all_factors = shape;
  all_factors.push_back(std::max<int64_t>(ElementCount(node.shape(0)), 1));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(all_factors));
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (__builtin_mul_overflow(shape[axis], node.shape(0)[axis], &shape[axis]))
      return Undetermined();
  }
  return One(node.dtype(0), std::move(shape));
}

void DrawTile(Draft& d) {
  Ints repeats(d.Take({.min_rank = 1}).rank(), 1);
  if (d.Percent(85)) repeats[d.random().Index(repeats.size())] = d.random().Pick({2, 2, 2, 3, 0});
  d.TakeConstant(Tensor::List(repeats));
}

void EvalTile(Evaluation& e) {
  kernels::Pad(e.operand(0), Ints(e.rank(0), 0), kernels::PadMode::kWrap, {}, e.result());
}

IntSpan ReportedSizes(const NodeView& node) {
  const int64_t rank = node.rank(0);
  const auto clamped = [rank](int64_t axis) {
    return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  const int64_t start = clamped(node.Int("start", 0));
  return IntSpan(node.shape(0))
      .subspan(start, std::max(start, clamped(node.Int("end", rank))) - start);
}

void DrawShape(Draft& d) {
  const int64_t rank = d.Take({}).rank();
  if (d.version() < 15 || d.Percent(40)) return;
  d.MaybeSet("start", d.random().Between(-rank - 1, rank));
  d.MaybeSet("end", d.random().Between(-rank, rank + 1));
}

}  // namespace

Rows LayoutRows() {
  const AttributeRule axes = IntsAttribute("axes").BecomesOperand(1, 13);
  return {
      {.name = "Reshape",
       .since = 5,
       .operands = {kShared, kList},
       .types = kEveryType,
       .attributes = {IntAttribute("allowzero").Since(14)},
       .infer = InferReshape,
       .draw = DrawReshape,
       .eval = EvalReshape},
      {.name = "Flatten",
       .since = 1,
       .operands = {kShared},
       .types = VersionedTypes(kFloatTypes, 9, kValues).Since(21, kEveryType),
       .attributes = {IntAttribute("axis")},
       .infer = InferFlatten,
       .draw = DrawFlatten,
       .eval = EvalReshape},
      {.name = "Squeeze",
       .since = 1,
       .operands = {kShared, Optional(kList, 13)},
       .types = kEveryTypeOf21,
       .attributes = {axes},
       .infer = InferSqueeze,
       .draw = DrawSqueeze,
       .eval = EvalReshape},
      {.name = "Unsqueeze",
       .since = 1,
       .operands = {kShared, kList.Since(13)},
       .types = kEveryTypeOf21,
       .attributes = {axes.Required()},
       .infer = InferUnsqueeze,
       .draw = DrawUnsqueeze,
       .eval = EvalReshape},
      {.name = "Transpose",
       .since = 1,
       .operands = {kShared},
       .types = kEveryTypeOf21,
       .attributes = {IntsAttribute("perm")},
       .role = Role::kTranspose,
       .infer = InferTranspose,
       .draw = DrawTranspose,
       .eval =
           [](Evaluation& e) { kernels::Transpose(e.operand(0), PermutationOf(e), e.result()); }},
      {.name = "Expand",
       .since = 8,
       .operands = {kShared, kList},
       .types = kValues,
       .infer = InferExpand,
       .draw = DrawExpand,
       .eval = [](Evaluation& e) { kernels::BroadcastTo(e.operand(0), e.result()); }},
      {.name = "Tile",
       .since = 6,
       .operands = {kShared, kList},
       .types = kValues,
       .infer = InferTile,
       .draw = DrawTile,
       .eval = EvalTile},
      {.name = "Shape",
       .since = 1,
       .operands = {kShared},
       .types = kEveryType,
       .attributes = {IntAttribute("start").Since(15), IntAttribute("end").Since(15)},
       .role = Role::kShapeOnly,
       .infer = [](const NodeView& node) -> Inferred {
         return One(DType::kI64, {std::ssize(ReportedSizes(node))});
       },
       .draw = DrawShape,
       .eval = [](Evaluation& e) { e.result() = Tensor::List(ReportedSizes(e)); }},
      {.name = "Size",
       .since = 1,
       .operands = {kShared},
       .types = kEveryType,
       .role = Role::kShapeOnly,
       .infer = [](const NodeView& /*node*/) -> Inferred { return One(DType::kI64, {}); },
       .draw = DrawOne,
       .eval = [](Evaluation& e) { e.result()[0] = Element::Integer(ElementCount(e.shape(0))); }},
  };
}

}  // namespace rwfuzz::onnx_dialect
