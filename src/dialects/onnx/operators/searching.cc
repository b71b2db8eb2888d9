// Operators whose results have sizes that depend on the elements.
#include <map>

#include "dialects/onnx/operators/rows.h"
#include "graph/common_rules.h"
#include "tensor/kernels/groups.h"
#include "tensor/kernels/movement.h"
#include "tensor/strings.h"

namespace rwfuzz::onnx_dialect {
namespace {

Tensor Picked(const Tensor& input, int64_t axis, IntSpan places) {
  Values parts = {Share(kernels::Part(input, axis, 0, 0))};
  for (const int64_t place : places) parts.push_back(Share(kernels::Part(input, axis, place, 1)));
  return *kernels::Joined(parts, axis, false);
}

// Without an axis, the operand is taken as one list.
Tensor AsSearched(const Evaluation& e) {
  return e.Find<int64_t>("axis") != nullptr
             ? e.operand(0)
             : kernels::Reshaped(e.operand(0), {e.operand(0).size()});
}

Inferred SearchedType(const NodeView& node) {
  if (node.rank(0) == 0) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(AxisOf(node, 0).status());
  if (ElementCount(node.shape(0)) > kMaxEvaluatedElements / node.rank(0)) return Undetermined();
  return ResultTypes{
      OpenType(node.dtype(0), node.Find<int64_t>("axis") != nullptr ? node.rank(0) : 1)};
}

Inferred InferNonZero(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(SearchedType(node).status());
  return ResultTypes{OpenType(DType::kI64, 2)};
}

void EvalNonZero(Evaluation& e) {
  std::vector<Ints> found;
  for (Odometer at(e.shape(0)); !at.done(); at.Next()) {
    const Element zero = e.math().Equal(e.operand(0)[at.position()], {});
    if (!zero.exact()) return e.Leave();
    if (zero.bits == 0) found.push_back(at.index());
  }
  const int64_t count = std::ssize(found);
  e.result() = Tensor::Tabulated({DType::kI64, {e.rank(0), count}}, [&](int64_t i) {
    return Element::Integer(found[i % count][i / count]);
  });
}

Inferred InferCompress(const NodeView& node) {
  if (node.rank(1) != 1) return Invalid("the condition must be a vector");
  RWFUZZ_ASSIGN_OR_RETURN(ResultTypes types, SearchedType(node));
  const int64_t size = node.Find<int64_t>("axis") != nullptr ? node.shape(0)[*AxisOf(node, 0)]
                                                             : ElementCount(node.shape(0));
  return node.shape(1)[0] > size ? Undetermined() : Inferred(types);
}

void DrawCompress(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  const int64_t axis = d.random().Between(0, x.rank() - 1);
  d.MaybeSet("axis", Spelled(d, axis, x.rank()));
  d.TakeWeights({DType::kBool, {x.shape[axis]}});
}

void EvalCompress(Evaluation& e) {
  if (!e.operand(1).exact()) return e.Leave();
  Ints places;
  for (int64_t i = 0; i < e.operand(1).size(); ++i) {
    if (e.operand(1)[i].bits != 0) places.push_back(i);
  }
  e.result() = Picked(AsSearched(e), *AxisOf(e, 0), places);
}

Inferred InferUnique(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"sorted"}));
  RWFUZZ_ASSIGN_OR_RETURN(ResultTypes types, SearchedType(node));
  if (ElementCount(node.shape(0)) == 0) return Undetermined();
  types.insert(types.end(), 3, OpenType(DType::kI64, 1));
  return types;
}

void DrawUnique(Draft& d) {
  const int64_t rank = d.Take({.min_rank = 1, .nonempty = true}).rank();
  d.MaybeSet("axis", d.random().Between(-rank, rank - 1));
  d.Flag("sorted");
  d.SetResultCount(d.random().Between(1, 4));
}

void EvalUnique(Evaluation& e) {
  const Tensor input = AsSearched(e);
  const Arithmetic math = e.math();
  if (!input.exact() || (math.is_float() && std::ranges::any_of(input, [](const Element& x) {
                           return std::isnan(x.real());
                         })))
    return e.Leave();
  const auto less = [&](const Element& a, const Element& b) {
    return math.type() == DType::kString ? TextOf(a) < TextOf(b) : math.Less(a, b).bits != 0;
  };
  const auto before = [&](const std::vector<Element>& a, const std::vector<Element>& b) {
    return std::ranges::lexicographical_compare(a, b, less);
  };
  const int64_t axis = *AxisOf(e, 0);
  const kernels::Groups slices(input.shape(), OtherAxes({axis}, input.rank()));
  std::map<std::vector<Element>, Ints, decltype(before)> places(before);
  for (int64_t i = 0; i < slices.count(); ++i) places[slices.Read(input, i)].push_back(i);
  std::vector<Ints> classes;
  classes.reserve(places.size());
  for (const auto& entry : places) classes.push_back(entry.second);
  if (!e.Flag("sorted", true)) std::ranges::sort(classes);
  Ints lists[] = {{}, Ints(slices.count()), {}};
  for (const Ints& members : classes) {
    for (const int64_t member : members) lists[1][member] = std::ssize(lists[0]);
    lists[0].push_back(members.front());
    lists[2].push_back(std::ssize(members));
  }
  e.result() = Picked(input, axis, lists[0]);
  for (size_t i = 1; i < e.result_count(); ++i) e.result(i) = Tensor::List(lists[i - 1]);
}

Inferred InferSuppression(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"center_point_box"}));
  if (node.rank(1) != 3) return Invalid("the scores must have rank 3");
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 0, {node.shape(1)[0], node.shape(1)[2], 4}));
  for (size_t i = 2; i < node.operand_count(); ++i) {
    if (node.has(i) && (node.rank(i) > 1 || ElementCount(node.shape(i)) != 1))
      return Invalid("operand ", i, " must be one number");
  }
  return ResultTypes{OpenType(DType::kI64, 2)};
}

void DrawSuppression(Draft& d) {
  const Shape scores = {1, d.random().Between(1, 2), d.Dimension()};
  d.TakeExactly({DType::kF32, {1, scores[2], 4}});
  d.TakeExactly({DType::kF32, scores});
  TakeIntegers(d, {DType::kI64, {1}}, 1, 3);
  for (int i = 0; i < 2; ++i)
    d.Percent(70) ? d.TakeConstant(Tensor({DType::kF32, {1}}, Element::Real(0.3125))) : d.Skip();
}

// As a share of the two boxes' union. NaN for a box that has no area.
double Overlap(const Evaluation& e, int64_t first, int64_t second) {
  double common = 1;
  double areas[] = {1, 1};
  for (int64_t axis = 0; axis < 2; ++axis) {
    double low = -INFINITY;
    double high = INFINITY;
    for (int i = 0; i < 2; ++i) {
      const double a = e.operand(0).Number(4 * (i == 0 ? first : second) + axis);
      const double b = e.operand(0).Number(4 * (i == 0 ? first : second) + axis + 2);
      const double start = e.Flag("center_point_box") ? a - b / 2 : std::min(a, b);
      const double end = e.Flag("center_point_box") ? a + b / 2 : std::max(a, b);
      areas[i] *= end - start > 1e-3 && end - start < 1e6 ? end - start : NAN;
      low = std::max(low, start);
      high = std::min(high, end);
    }
    common *= std::max(high - low, 0.0);
  }
  return common / (areas[0] + areas[1] - common);
}

// False if rounding, a tie or a box without area leaves the choice open.
bool Suppress(const Evaluation& e, int64_t row, Ints& chosen) {
  const int64_t boxes = e.shape(1)[2];
  const int64_t first_box = row / e.shape(1)[1] * boxes;
  const double threshold = e.has(3) ? e.operand(3).Number(0) : 0;
  const double least = e.has(4) ? e.operand(4).Number(0) : -INFINITY;
  const auto score = [&](int64_t box) { return e.operand(1).Number(row * boxes + box); };
  Ints order = Iota(boxes);
  if (std::ranges::any_of(
          order, [&](int64_t box) { return !std::isfinite(score(box)) || score(box) == least; }))
    return false;
  std::ranges::sort(order, {}, [&](int64_t box) { return std::pair(-score(box), box); });
  if (e.bounded() && std::ranges::adjacent_find(order, {}, score) != order.end()) return false;
  for (const int64_t box : order) {
    if (score(box) < least || std::ssize(chosen) >= (e.has(2) ? e.operand(2)[0].integer() : 0))
      break;
    bool hidden = false;
    for (const int64_t other : chosen) {
      const double overlap = Overlap(e, first_box + box, first_box + other);
      if (std::isnan(overlap) ||
          (e.bounded() && overlap != 0 && std::abs(overlap - threshold) < 1e-3))
        return false;
      hidden = hidden || RoundTo(DType::kF32, overlap) > threshold;
    }
    if (!hidden) chosen.push_back(box);
  }
  return true;
}

void EvalSuppression(Evaluation& e) {
  if (e.has(3) &&
      !(e.operand(3).exact() && e.operand(3).Number(0) >= 0 && e.operand(3).Number(0) <= 1))
    return e.Stop();
  for (size_t i = 0; i < e.operand_count(); ++i) {
    if (e.has(i) && !e.operand(i).exact()) return e.Leave();
  }
  if (!e.Afford(static_cast<double>(e.operand(1).size()) * static_cast<double>(e.shape(1)[2])))
    return;
  Ints triples;
  for (int64_t row = 0; e.operand(1).size() > 0 && row < e.shape(1)[0] * e.shape(1)[1]; ++row) {
    Ints chosen;
    if (!Suppress(e, row, chosen)) return e.Leave();
    for (const int64_t box : chosen)
      triples.insert(triples.end(), {row / e.shape(1)[1], row % e.shape(1)[1], box});
  }
  e.result() = kernels::Reshaped(Tensor::List(triples), {std::ssize(triples) / 3, 3});
}

}  // namespace

Rows SearchingRows() {
  const AttributeRule axis = IntAttribute("axis");
  constexpr TypeSet kOlderValues = kValues - DType::kBF16;
  return {
      {.name = "NonZero",
       .since = 9,
       .operands = {kShared},
       .types = kValues,
       .infer = InferNonZero,
       .draw = [](Draft& d) { d.Take({.min_rank = 1}); },
       .eval = EvalNonZero},
      {.name = "Compress",
       .since = 9,
       .operands = {kShared, Of(DType::kBool)},
       .types = kOlderValues,
       .attributes = {axis},
       .infer = InferCompress,
       .draw = DrawCompress,
       .eval = EvalCompress},
      {.name = "Unique",
       .since = 11,
       .operands = {kShared},
       .types = kOlderValues,
       .attributes = {axis, IntAttribute("sorted")},
       .infer = InferUnique,
       .draw = DrawUnique,
       .eval = EvalUnique},
      {.name = "NonMaxSuppression",
       .since = 10,
       .operands = {kShared, kShared, Optional(kList), Optional(kShared), Optional(kShared)},
       .types = DType::kF32,
       .attributes = {IntAttribute("center_point_box")},
       .infer = InferSuppression,
       .draw = DrawSuppression,
       .eval = EvalSuppression},
  };
}

}  // namespace rwfuzz::onnx_dialect
