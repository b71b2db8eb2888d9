// Operators that work along axes: reductions, running sums and selections by order.
#include <algorithm>

#include "absl/algorithm/container.h"
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/groups.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

using kernels::Elements;
using Reduction = Element (*)(const Arithmetic&, Elements);

// What a reduction does besides combining elements.
enum class Steps : uint8_t { kNone, kExact, kReal };

Shape Reduced(const NodeView& node, IntSpan axes) {
  Shape shape;
  for (int64_t axis = 0; axis < node.rank(0); ++axis) {
    if (!absl::c_linear_search(axes, axis)) {
      shape.push_back(node.shape(0)[axis]);
    } else if (node.Flag("keepdims", true)) {
      shape.push_back(1);
    }
  }
  return shape;
}

absl::StatusOr<Ints> ReducedAxes(const NodeView& node) {
  const Ints* attribute = node.Find<Ints>("axes");
  if (attribute != nullptr && attribute->empty()) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const Ints axes, node.KnownList(1));
  if (axes.empty() && !node.Flag("noop_with_empty_axes")) return Iota(node.rank(0));
  return NormalizeAxes(axes, node.rank(0));
}

template <Steps kSteps>
Inferred InferReduction(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"keepdims", "noop_with_empty_axes"}));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints axes, ReducedAxes(node));
  // Releases of the specification differ on whether the other steps apply with no axes.
  if (kSteps != Steps::kNone && axes.empty()) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  if (kSteps == Steps::kReal && !IsFloat(node.dtype(0))) return Undetermined();
  return One(node.dtype(0), Reduced(node, axes));
}

template <Steps kSteps, int kOperandSince>
void DrawReduction(Draft& d) {
  const int64_t rank =
      d.Take({.types = kSteps == Steps::kReal ? d.types() & kFloatTypes : d.types(),
              .min_rank = kSteps == Steps::kNone ? 0 : 1})
          .rank();
  d.Flag("keepdims");
  const bool as_operand = d.version() >= kOperandSince;
  if (rank > 0 && d.Percent(80))
    return d.TakeConstant(Tensor::List(Spelled(d, SomeAxes(d, rank), rank)));
  if (as_operand && d.Percent(30)) d.TakeConstant(Tensor::List({}));
  if (as_operand && kSteps == Steps::kNone) d.Flag("noop_with_empty_axes");
}

template <Reduction kReduction>
void EvalReduction(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::Reduce(e.operand(0), *ReducedAxes(e), e.result(),
                  [&](Elements group) { return kReduction(math, group); });
}

Element SumOfMagnitudes(const Arithmetic& math, Elements group) {
  Accumulator sum(math);
  for (const Element& x : group) sum.Add(math.Abs(x));
  return sum.Total();
}

Element SumOfSquares(const Arithmetic& math, Elements group) {
  Accumulator sum(math);
  for (const Element& x : group) sum.Add(math.Mul(x, x));
  return sum.Total();
}

Element Length(const Arithmetic& math, Elements group) {
  return math.Apply(kSqrt, SumOfSquares(math, group));
}

Element LogSum(const Arithmetic& math, Elements group) {
  return math.Apply(kLog, kernels::Sum(math, group));
}

// A search that starts from the largest finite number never finds an infinity.
template <Reduction kExtreme>
Element FiniteExtreme(const Arithmetic& math, Elements group) {
  Element extreme = kExtreme(math, group);
  // Only recent releases of the specification say what no elements give.
  if (group.empty() && !math.precision().bounded) {
    const double start = kExtreme == kernels::Largest ? -INFINITY : INFINITY;
    extreme =
        math.type() == DType::kBool ? Element::Bool(start > 0) : ElementOf(math.type(), start);
  }
  const bool infinite = math.is_float() && std::isinf(extreme.real());
  return infinite && math.precision().bounded ? Element::Unknown() : extreme;
}

Inferred InferArgExtreme(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"keepdims", "select_last_index"}));
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, 0));
  if (node.shape(0)[axis] == 0) return Undetermined();
  return One(DType::kI64, Reduced(node, {axis}));
}

void DrawArgExtreme(Draft& d) {
  DrawAxis(d, d.Take({.min_rank = 1, .nonempty = true}).rank(), 0);
  d.Flag("keepdims");
  d.Flag("select_last_index");
}

template <bool kLargest>
void EvalArgExtreme(Evaluation& e) {
  const bool last = e.Flag("select_last_index");
  kernels::Reduce(e.operand(0), {*AxisOf(e, 0)}, e.result(), [&](Elements group) {
    // The sort is stable, so the last of equals is at the far end of the opposite order.
    const std::vector<Element> order = kernels::SortedPositions(e.math(), group, kLargest != last);
    return last ? order.back() : order.front();
  });
}

Inferred InferTopK(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"largest", "sorted"}));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {1}));
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, -1));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints count, node.KnownList(1));
  Shape shape = node.shape(0);
  if (count[0] == 0) return Undetermined();
  if (count[0] < 0 || count[0] > shape[axis])
    return WrongSize("k is ", count[0], " of ", shape[axis]);
  shape[axis] = count[0];
  return ResultTypes{{node.dtype(0), shape}, {DType::kI64, shape}};
}

void DrawTopK(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  const int64_t size = x.shape[DrawAxis(d, x.rank(), -1)];
  d.TakeConstant(Tensor::List({d.random().Between(1, size)}));
  d.Flag("largest");
  if (d.Percent(30)) d.Flag("sorted");
  d.SetResultCount(2);
}

void EvalTopK(Evaluation& e) {
  const int64_t axis = *AxisOf(e, -1);
  const kernels::Groups rows(e.shape(0), {axis});
  const kernels::Groups results(e.result().shape(), {axis});
  const bool any_order = !e.Flag("sorted", true) && results.size() > 1;
  for (int64_t row = 0; row < results.count(); ++row) {
    std::vector<Element> values = rows.Read(e.operand(0), row);
    std::vector<Element> order =
        kernels::SortedPositions(e.math(), values, e.Flag("largest", true));
    if (any_order && e.bounded()) std::ranges::fill(order, Element::Unknown());
    results.Write(order, row, e.result(1));
    for (Element& entry : order) entry = entry.exact() ? values[entry.integer()] : entry;
    results.Write(order, row, e.result(0));
  }
}

absl::StatusOr<int64_t> CumSumAxis(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, KnownInteger(node, 1));
  return NormalizeAxis(axis, node.rank(0));
}

Inferred InferCumSum(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"exclusive", "reverse"}));
  RWFUZZ_RETURN_IF_ERROR(CumSumAxis(node).status());
  return SameAsOperand(node);
}

void DrawCumSum(Draft& d) {
  const int64_t rank = d.Take({.min_rank = 1}).rank();
  const auto axis = static_cast<double>(d.random().Between(-rank, rank - 1));
  d.TakeConstant(Tensor::Scalar(PickType(kIndexTypes, d.random()), axis));
  d.Flag("exclusive");
  d.Flag("reverse");
}

void EvalCumSum(Evaluation& e) {
  const Arithmetic math = e.math();
  const auto accumulate = [&](int64_t /*group*/, absl::Span<Element> row) {
    if (e.Flag("reverse")) std::ranges::reverse(row);
    Accumulator sum(math);
    for (Element& x : row) {
      const Element before = sum.Total();
      sum.Add(x);
      x = e.Flag("exclusive") ? before : sum.Total();
    }
    if (e.Flag("reverse")) std::ranges::reverse(row);
  };
  kernels::Transform(e.operand(0), {*CumSumAxis(e)}, e.result(), accumulate);
}

void EvalCumProd(Evaluation& e) {
  const auto accumulate = [&](int64_t /*group*/, absl::Span<Element> row) {
    if (e.Flag("reverse")) std::ranges::reverse(row);
    for (size_t i = row.size(); i-- > 0;)
      row[i] = kernels::Product(e.math(), row.first(e.Flag("exclusive") ? i : i + 1));
    if (e.Flag("reverse")) std::ranges::reverse(row);
  };
  const int64_t axis = *CumSumAxis(e);
  if (e.Afford(static_cast<double>(e.result().size() * e.shape(0)[axis])))
    kernels::Transform(e.operand(0), {axis}, e.result(), accumulate);
}

constexpr TypeSet kReducible = kFloatTypes | kWideIntegers;

// The axes were an attribute before `kOperandSince`.
template <Reduction kReduction, Steps kSteps, int kOperandSince = 18>
Operator Reduce(absl::string_view name, VersionedTypes types = kReducible) {
  return {.name = name,
          .since = 1,
          .operands = {kShared, Optional(kList, kOperandSince)},
          .types = types,
          .attributes = {IntAttribute("keepdims"),
                         IntsAttribute("axes").BecomesOperand(1, kOperandSince),
                         IntAttribute("noop_with_empty_axes").Since(kOperandSince)},
          .infer = InferReduction<kSteps>,
          .draw = DrawReduction<kSteps, kOperandSince>,
          .eval = EvalReduction<kReduction>};
}

template <bool kLargest>
Operator ArgExtreme(absl::string_view name) {
  return {.name = name,
          .since = 1,
          .operands = {kShared},
          .types = kNumericTypes,
          .attributes = {IntAttribute("axis"), IntAttribute("keepdims"),
                         IntAttribute("select_last_index").Since(12)},
          .infer = InferArgExtreme,
          .draw = DrawArgExtreme,
          .eval = EvalArgExtreme<kLargest>};
}

}  // namespace

Rows ReductionRows() {
  constexpr VersionedTypes kOrdered =
      VersionedTypes(kReducible, 12, kByteTypes).Since(20, DType::kBool);
  return {
      Reduce<kernels::Sum, Steps::kNone, 13>("ReduceSum"),
      Reduce<kernels::Mean, Steps::kNone>("ReduceMean"),
      Reduce<kernels::Product, Steps::kNone>("ReduceProd"),
      Reduce<FiniteExtreme<kernels::Largest>, Steps::kNone>("ReduceMax", kOrdered),
      Reduce<FiniteExtreme<kernels::Smallest>, Steps::kNone>("ReduceMin", kOrdered),
      Reduce<SumOfMagnitudes, Steps::kExact>("ReduceL1"),
      Reduce<SumOfSquares, Steps::kExact>("ReduceSumSquare"),
      Reduce<Length, Steps::kReal>("ReduceL2"),
      Reduce<LogSum, Steps::kReal>("ReduceLogSum"),
      Reduce<kernels::LogSumExp, Steps::kReal>("ReduceLogSumExp"),
      ArgExtreme<true>("ArgMax"),
      ArgExtreme<false>("ArgMin"),
      {.name = "TopK",
       .since = 1,
       .operands = {kShared, kList.Since(10)},
       .types = VersionedTypes(kIeeeFloats, 11, kIntegerTypes).Since(24, DType::kBF16),
       .attributes = {IntAttribute("axis"), IntAttribute("largest").Since(11),
                      IntAttribute("sorted").Since(11),
                      IntAttribute("k").Required().BecomesOperand(1, 10)},
       .required_results = 2,
       .infer = InferTopK,
       .draw = DrawTopK,
       .eval = EvalTopK},
      {.name = "CumProd",
       .since = 26,
       .operands = {kShared, kIndices},
       .types = kReducible,
       .attributes = {IntAttribute("exclusive"), IntAttribute("reverse")},
       .infer = InferCumSum,
       .draw = DrawCumSum,
       .eval = EvalCumProd},
      {.name = "CumSum",
       .since = 11,
       .operands = {kShared, kIndices},
       .types = {kWideIntegers | DType::kF32 | DType::kF64, 14, kFloatTypes},
       .attributes = {IntAttribute("exclusive"), IntAttribute("reverse")},
       .infer = InferCumSum,
       .draw = DrawCumSum,
       .eval = EvalCumSum},
  };
}

}  // namespace rwfuzz::onnx_dialect
