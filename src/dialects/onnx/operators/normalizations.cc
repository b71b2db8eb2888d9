// Softmax, and the operators that standardise groups of elements.
#include "dialects/onnx/operators/composer.h"
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/groups.h"
#include "tensor/kernels/movement.h"
#include "tensor/random_tensor.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr double kDefaultEpsilon = 1e-5;

double EpsilonOf(const NodeView& node) {
  return node.Get<double>("epsilon", static_cast<float>(kDefaultEpsilon));
}

// An epsilon is there to avoid a division by zero, so a negative one has no meaning.
bool HasUsualSettings(const NodeView& node) {
  return EpsilonOf(node) >= 0 &&
         node.Int("stash_type", kSinglePrecisionStash) == kSinglePrecisionStash;
}

void DrawEpsilon(Draft& d) { d.MaybeSet("epsilon", SomeFloat(d, {1e-5, 1e-12, 1e-3, 0.1, 1})); }

Ints AxesFrom(int64_t first, int64_t rank) {
  const Ints all = Iota(rank);
  return {all.begin() + first, all.end()};
}

// The first stage of a norm runs in the stash type, even for f64.
Arithmetic StashMath(const Evaluation& e) {
  return e.MathIn(e.dtype(0) == DType::kF64 ? DType::kF32 : e.dtype(0));
}

void ScaleAndShift(const Arithmetic& math, const Tensor& scale, const Tensor* bias, Tensor& y) {
  kernels::Zip(y, scale, y, [&](const Element& a, const Element& b) { return math.Mul(a, b); });
  if (bias == nullptr) return;
  kernels::Zip(y, *bias, y, [&](const Element& a, const Element& b) { return math.Add(a, b); });
}

void ScaleAndShiftChannels(Evaluation& e, const Arithmetic& math) {
  const Tensor bias = AlongAxis(e.operand(2), 1, e.rank(0));
  ScaleAndShift(math, AlongAxis(e.operand(1), 1, e.rank(0)), &bias, e.result());
}

// Before opset 13, the axis starts a run of them that goes to the end.
int64_t SoftmaxAxisIfAbsent(int version) { return version < 13 ? 1 : -1; }

Inferred InferSoftmax(const NodeView& node) {
  if (node.version() < 13 && node.Int("axis", 1) == node.rank(0)) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(AxisOf(node, SoftmaxAxisIfAbsent(node.version())).status());
  return SameAsOperand(node);
}

void LogSoftmax(const Arithmetic& math, absl::Span<Element> row) {
  const Element total = kernels::LogSumExp(math, row);
  for (Element& x : row) x = math.Sub(x, total);
}

void Hardmax(const Arithmetic& math, absl::Span<Element> row) {
  if (row.empty()) return;
  const Element first = kernels::SortedPositions(math, row, true).front();
  // A search that starts from the lowest finite number does not get past it.
  const bool open =
      !first.exact() || (math.precision().bounded && std::isinf(row[first.integer()].real()));
  std::ranges::fill(row, open ? Element::Unknown() : Element());
  if (!open) row[first.integer()] = Element::Real(1);
}

template <void (*kNormalize)(const Arithmetic&, absl::Span<Element>)>
void EvalSoftmax(Evaluation& e) {
  const Arithmetic math = e.math();
  const int64_t axis = *AxisOf(e, SoftmaxAxisIfAbsent(e.version()));
  kernels::Transform(e.operand(0), e.version() < 13 ? AxesFrom(axis, e.rank(0)) : Ints{axis},
                     e.result(),
                     [&](int64_t /*group*/, absl::Span<Element> row) { kNormalize(math, row); });
}

Inferred InferLayerNorm(const NodeView& node) {
  if (!HasUsualSettings(node) || node.Int("axis", -1) == node.rank(0)) return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, -1));
  for (size_t i = 1; node.has(i); ++i) {
    if (!BroadcastsTo(node.shape(i), node.shape(0)))
      return Invalid("operand ", i, " does not broadcast");
  }
  Type statistics = {DType::kF32, node.shape(0)};
  std::fill(statistics.shape.begin() + axis, statistics.shape.end(), 1);
  return ResultTypes{node.type(0), statistics, statistics};
}

void DrawLayerNorm(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  const Shape normalized(x.shape.begin() + DrawAxis(d, x.rank(), -1), x.shape.end());
  d.TakeWeights({x.dtype, normalized});
  if (d.Percent(70)) d.TakeWeights({x.dtype, normalized});
  DrawEpsilon(d);
  d.SetResultCount(d.random().Pick({1, 1, 1, 2, 3}));
}

void EvalLayerNorm(Evaluation& e) {
  const auto standardize = [&](int64_t group, absl::Span<Element> elements) {
    const kernels::Moments moments = kernels::Standardize(StashMath(e), EpsilonOf(e), elements);
    if (e.wants(1)) e.result(1)[group] = moments.mean;
    if (e.wants(2)) e.result(2)[group] = moments.inverse_deviation;
  };
  kernels::Transform(e.operand(0), AxesFrom(*AxisOf(e, -1), e.rank(0)), e.result(), standardize);
  ScaleAndShift(e.math(), e.operand(1), e.Known(2), e.result());
}

// Every operand after the first has one element for each channel.
absl::Status CheckChannelOperands(const NodeView& node, int64_t min_rank) {
  if (!HasUsualSettings(node) || node.rank(0) < min_rank) return Undetermined();
  for (size_t i = 1; node.has(i); ++i) {
    RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, i, {node.shape(0)[1]}));
  }
  return absl::OkStatus();
}

Type DrawChannelNorm(Draft& d, int64_t min_rank) {
  const Type x = d.Take({.min_rank = min_rank, .nonempty = true});
  d.TakeWeights({x.dtype, {x.shape[1]}});
  d.TakeWeights({x.dtype, {x.shape[1]}});
  DrawEpsilon(d);
  return x;
}

Inferred InferBatchNorm(const NodeView& node) {
  if (node.Int("spatial", 1) != 1) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(CheckChannelOperands(node, 2));
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"training_mode"}));
  if (node.dtype(1) != node.dtype(2) || node.dtype(3) != node.dtype(4) ||
      (node.version() < 15 && node.dtype(1) != node.dtype(0)) ||
      (node.version() < 14 && node.dtype(3) != node.dtype(0))) {
    return Invalid("the operands' types differ");
  }
  if (node.version() < 14 && node.result_count() > 1) return Undetermined();
  if (!node.Flag("training_mode")) return SameAsOperand(node);
  if (node.result_count() != 3) return Invalid("training has three results");
  if (!node.wants(1) || !node.wants(2)) return Undetermined();
  return ResultTypes{node.type(0), node.type(3), node.type(4)};
}

void DrawBatchNorm(Draft& d) {
  const Type x = DrawChannelNorm(d, 2);
  const Type statistic = {x.dtype, {x.shape[1]}};
  d.TakeWeights(statistic);
  d.TakeConstant(DrawTensor(statistic, ValueStyle::kPositive, d.random()));
}

// Replaces the given statistics with the batch's own, and gives the running ones as results.
void Train(Evaluation& e, const Arithmetic& math, Tensor& mean, Tensor& variance) {
  Ints axes = Iota(e.rank(0));
  axes.erase(axes.begin() + 1);
  const kernels::Groups channels(e.shape(0), axes);
  const Element momentum = math.Number(e.Get<double>("momentum", 0.9F));
  const auto update = [&](Element& statistic, const Element& current) {
    const Element given = std::exchange(statistic, current);
    return math.Add(math.Mul(given, momentum),
                    math.Mul(current, math.Sub(math.Number(1), momentum)));
  };
  for (int64_t c = 0; c < channels.count(); ++c) {
    std::vector<Element> elements = channels.Read(e.operand(0), c);
    e.result(1)[c] = update(mean[c], kernels::Mean(math, elements));
    for (Element& x : elements) x = math.Mul(math.Sub(x, mean[c]), math.Sub(x, mean[c]));
    e.result(2)[c] = update(variance[c], kernels::Mean(math, elements));
  }
}

void EvalBatchNorm(Evaluation& e) {
  DType coarsest = e.dtype(0);
  for (const DType other : {e.dtype(1), e.dtype(3)}) {
    if (FormatOf(other).precision < FormatOf(coarsest).precision) coarsest = other;
  }
  const Arithmetic math = e.MathIn(coarsest);
  Tensor mean = AlongAxis(e.operand(3), 1, e.rank(0));
  Tensor variance = AlongAxis(e.operand(4), 1, e.rank(0));
  if (e.Flag("training_mode")) Train(e, math, mean, variance);
  Element epsilon = math.Number(EpsilonOf(e));
  // The default is written as a decimal, and stored in single precision. Either will do.
  if (e.bounded() && e.Find<double>("epsilon") == nullptr)
    epsilon.error += kDefaultEpsilon - EpsilonOf(e);
  kernels::Zip(e.operand(0), mean, variance, e.result(),
               [&](const Element& x, const Element& centre, const Element& spread) {
                 return math.Div(math.Sub(x, centre), math.Apply(kSqrt, math.Add(spread, epsilon)));
               });
  ScaleAndShiftChannels(e, math);
}

Inferred InferGroupNorm(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckChannelOperands(node, 3));
  if (ElementCount(node.shape(0)) == 0) return Undetermined();
  const int64_t groups = node.Int("num_groups", 1);
  if (groups < 1 || node.shape(0)[1] % groups != 0) return WrongSize("the groups are uneven");
  return SameAsOperand(node);
}

void DrawGroupNorm(Draft& d) {
  const int64_t channels = DrawChannelNorm(d, 3).shape[1];
  d.Set("num_groups", d.random().Pick<int64_t>({1, channels, 2 - channels % 2}));
}

// An instance norm has one group for each channel.
void EvalGroupNorm(Evaluation& e) {
  kernels::Reshape(e.operand(0), e.result());
  const int64_t groups = e.shape(0)[0] * e.Int("num_groups", e.shape(0)[1]);
  const int64_t size = e.result().size() / groups;
  for (int64_t group = 0; group < groups; ++group) {
    kernels::Standardize(StashMath(e), EpsilonOf(e),
                         absl::MakeSpan(&e.result()[group * size], size));
  }
  ScaleAndShiftChannels(e, e.math());
}

template <void (*kNormalize)(const Arithmetic&, absl::Span<Element>)>
Operator Softmax(absl::string_view name) {
  return {.name = name,
          .since = 1,
          .operands = {kShared},
          .types = kFloatTypes,
          .attributes = {IntAttribute("axis")},
          .infer = InferSoftmax,
          .draw =
              [](Draft& d) {
                DrawAxis(d, d.Take({.min_rank = 1}).rank(), SoftmaxAxisIfAbsent(d.version()));
              },
          .eval = EvalSoftmax<kNormalize>};
}

// ONNX Runtime's own form also gives the inverse of the root.
absl::StatusOr<Terms> DefineRmsNorm(Composer& c) {
  const NodeView& node = c.node();
  if (!HasUsualSettings(node) || node.dtype(0) != node.dtype(1) || ElementCount(node.shape(0)) == 0)
    return Undetermined();
  if (!BroadcastsTo(node.shape(1), node.shape(0))) return Invalid("the scale does not broadcast");
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, AxisOf(node, -1));
  const Term x = c.Cast(c.operand(0), node.dtype(0) == DType::kF64 ? DType::kF32 : node.dtype(0));
  const Term mean =
      c.Apply("ReduceMean", {c.Apply("Mul", {x, x}), c.List(AxesFrom(axis, node.rank(0)))});
  const Term root = c.Apply("Sqrt", {c.Plus(mean, c.Number(c.dtype(x), EpsilonOf(node)))});
  Terms results = {
      c.Apply("Mul", {c.Cast(c.Apply("Div", {x, root}), node.dtype(0)), c.operand(1)})};
  if (node.op().extension) results.push_back(c.Cast(c.Apply("Reciprocal", {root}), DType::kF32));
  return results;
}

void DrawRmsNorm(Draft& d) {
  const Type x = d.Take({.min_rank = 1, .nonempty = true});
  d.TakeWeights({x.dtype, {x.shape.begin() + DrawAxis(d, x.rank(), -1), x.shape.end()}});
  DrawEpsilon(d);
}

absl::StatusOr<Terms> DefineLpNorm(Composer& c) {
  const int64_t power = c.node().Int("p", 2);
  if (power != 1 && power != 2) return Invalid("p must be 1 or 2");
  const Term x = c.operand(0);
  const Term norm =
      c.Apply(power == 1 ? "ReduceL1" : "ReduceL2", {x, c.List({c.node().Int("axis", -1)})});
  const Term zero = c.Number(c.dtype(x), 0);
  return Terms{c.Apply("Where", {c.Apply("Equal", {norm, zero}), zero, c.Apply("Div", {x, norm})})};
}

void DrawLpNorm(Draft& d) {
  DrawAxis(d, d.Take({.min_rank = 1, .nonempty = true}).rank(), -1);
  d.MaybeSet("p", d.random().Between(1, 2));
}

absl::StatusOr<Terms> DefineMeanVarianceNorm(Composer& c) {
  const Ints list = c.node().Get<Ints>("axes", {0, 2, 3});
  if (list.empty() || ElementCount(c.node().shape(0)) == 0) return Undetermined();
  const Term x = c.operand(0);
  const Term axes = c.List(list);
  const Term mean = c.Apply("ReduceMean", {x, axes});
  const Term variance = c.Apply(
      "Sub", {c.Apply("ReduceMean", {c.Apply("Mul", {x, x}), axes}), c.Apply("Mul", {mean, mean})});
  const Term deviation = c.Plus(c.Apply("Sqrt", {variance}), c.Number(c.dtype(x), 1e-9));
  return Terms{c.Apply("Div", {c.Apply("Sub", {x, mean}), deviation})};
}

void DrawMeanVarianceNorm(Draft& d) {
  // Its defining function adds a number in single precision.
  const int64_t rank = d.Take({.types = DType::kF32, .min_rank = 1, .nonempty = true}).rank();
  d.Set("axes", rank == 4 && d.Percent(50) ? Ints{0, 2, 3} : SomeAxes(d, rank));
}

Inferred InferLrn(const NodeView& node) {
  if (node.Int("size", 0) < 1) return Invalid("size must be positive");
  return node.rank(0) < 3 || node.Int("size", 0) > kMaxEvaluatedElements ? Undetermined()
                                                                         : SameAsOperand(node);
}

void DrawLrn(Draft& d) {
  d.Take({.min_rank = 4, .max_rank = 4, .nonempty = true});
  d.Set("size", d.random().Pick<int64_t>({1, 3, 3, 5}));
  d.MaybeSet("alpha", SomeFloat(d, {0.5, 1, 2}));
  d.MaybeSet("beta", SomeFloat(d, {0.5, 1}));
  d.MaybeSet("bias", SomeFloat(d, {1, 2}));
}

void EvalLrn(Evaluation& e) {
  const Arithmetic math = e.math();
  const int64_t size = e.Int("size", 1);
  const Element scale = math.Number(e.Get<double>("alpha", 1e-4F) / static_cast<double>(size));
  kernels::Transform(
      e.operand(0), {1}, e.result(), [&](int64_t /*group*/, absl::Span<Element> channels) {
        std::vector<Element> squares;
        for (const Element& x : channels) squares.push_back(math.Mul(x, x));
        // A sum that slides keeps the errors of the channels that it has left behind.
        const Element all = kernels::Sum(math, squares);
        for (int64_t c = 0; c < std::ssize(channels); ++c) {
          const int64_t first = std::max<int64_t>(c - (size - 1) / 2, 0);
          Element sum = kernels::Sum(
              math, kernels::Elements(squares).subspan(first, c + size / 2 + 1 - first));
          sum.error += all.error;
          const Element base = math.Add(math.Number(e.Get("bias", 1.0)), math.Mul(scale, sum));
          channels[c] =
              math.Div(channels[c], math.Pow(base, math.type(), math.Number(e.Get("beta", 0.75))));
        }
      });
}

// ONNX Runtime has it in every opset.
Operator BeforeItsOpset(Operator row) {
  row.until = std::exchange(row.since, 1) - 1;
  row.draw = nullptr;
  row.extension = true;
  return row;
}

}  // namespace

Rows NormalizationRows() {
  const AttributeRule axis = IntAttribute("axis");
  const AttributeRule epsilon = RealAttribute("epsilon");
  const AttributeRule stash_type = IntAttribute("stash_type");
  constexpr Slot kFloats = Of(kFloatTypes);
  Rows rows = {
      Softmax<kernels::Softmax>("Softmax"),
      Softmax<LogSoftmax>("LogSoftmax"),
      Softmax<Hardmax>("Hardmax"),
      Composed<DefineRmsNorm>({.name = "RMSNormalization",
                               .since = 23,
                               .operands = {kShared, kFloats},
                               .types = kFloatTypes,
                               .attributes = {axis, epsilon, stash_type},
                               .draw = DrawRmsNorm}),
      Composed<DefineRmsNorm>({.name = "SimplifiedLayerNormalization",
                               .since = 1,
                               .operands = {kShared, kFloats},
                               .types = kFloatTypes,
                               .attributes = {axis, epsilon, stash_type},
                               .extension = true}),
      Composed<DefineLpNorm>({.name = "LpNormalization",
                              .since = 1,
                              .operands = {kShared},
                              .types = kFloatsOf22,
                              .attributes = {axis, IntAttribute("p")},
                              .draw = DrawLpNorm}),
      Composed<DefineMeanVarianceNorm>({.name = "MeanVarianceNormalization",
                                        .since = 9,
                                        .operands = {kShared},
                                        .types = kFloatTypes,
                                        .attributes = {IntsAttribute("axes")},
                                        .draw = DrawMeanVarianceNorm}),
      {.name = "LRN",
       .since = 1,
       .operands = {kShared},
       .types = kFloatTypes,
       .attributes = {IntAttribute("size").Required(), RealAttribute("alpha"),
                      RealAttribute("beta"), RealAttribute("bias")},
       .infer = InferLrn,
       .draw = DrawLrn,
       .eval = EvalLrn,
       .work_per_element = [](const NodeView& node) { return node.Int("size", 1); }},
      {.name = "LayerNormalization",
       .since = 17,
       .operands = {kShared, kShared, Optional(kShared)},
       .types = kFloatTypes,
       .attributes = {axis, epsilon, stash_type},
       .infer = InferLayerNorm,
       .draw = DrawLayerNorm,
       .eval = EvalLayerNorm},
      {.name = "BatchNormalization",
       .since = 7,
       .operands = {kShared, kFloats, kFloats, kFloats, kFloats},
       .types = {kIeeeFloats, 14, DType::kBF16},
       .attributes = {epsilon, RealAttribute("momentum"), IntAttribute("training_mode").Since(14),
                      IntAttribute("spatial").Until(8)},
       .infer = InferBatchNorm,
       .draw = DrawBatchNorm,
       .eval = EvalBatchNorm},
      {.name = "InstanceNormalization",
       .since = 6,
       .operands = {kShared, kShared, kShared},
       .types = kFloatsOf22,
       .attributes = {epsilon},
       .infer = InferGroupNorm,
       .draw = [](Draft& d) { DrawChannelNorm(d, 3); },
       .eval = EvalGroupNorm},
      {.name = "GroupNormalization",
       .since = 21,
       .operands = {kShared, kShared, kShared},
       .types = kFloatTypes,
       .attributes = {IntAttribute("num_groups").Required(), epsilon, stash_type},
       .infer = InferGroupNorm,
       .draw = DrawGroupNorm,
       .eval = EvalGroupNorm},
  };
  rows.push_back(BeforeItsOpset(*std::ranges::find(rows, "LayerNormalization", &Operator::name)));
  return rows;
}

}  // namespace rwfuzz::onnx_dialect
