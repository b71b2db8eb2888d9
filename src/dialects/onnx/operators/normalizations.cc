// Softmax, and the operators that standardise groups of elements.
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/groups.h"
#include "tensor/kernels/movement.h"
#include "tensor/random_tensor.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

double EpsilonOf(const NodeView& node) { return node.Get<double>("epsilon", 1e-5F); }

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

Inferred InferSoftmax(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(AxisOf(node, -1).status());
  return SameAsOperand(node);
}

template <bool kLogarithm>
void EvalSoftmax(Evaluation& e) {
  const Arithmetic math = e.math();
  const auto normalize = [&](int64_t /*group*/, absl::Span<Element> row) {
    if (!kLogarithm) return kernels::Softmax(math, row);
    const Element total = kernels::LogSumExp(math, row);
    for (Element& x : row) x = math.Sub(x, total);
  };
  kernels::Transform(e.operand(0), {*AxisOf(e, -1)}, e.result(), normalize);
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
  const Element epsilon = math.Number(EpsilonOf(e));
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

template <bool kLogarithm>
Operator Softmax(absl::string_view name) {
  return {.name = name,
          .since = 13,
          .operands = {kShared},
          .types = kFloatTypes,
          .attributes = {IntAttribute("axis")},
          .infer = InferSoftmax,
          .draw = [](Draft& d) { DrawAxis(d, d.Take({.min_rank = 1}).rank(), -1); },
          .eval = EvalSoftmax<kLogarithm>};
}

}  // namespace

Rows NormalizationRows() {
  const AttributeRule epsilon = RealAttribute("epsilon");
  const AttributeRule stash_type = IntAttribute("stash_type");
  constexpr Slot kFloats = Of(kFloatTypes);
  return {
      Softmax<false>("Softmax"),
      Softmax<true>("LogSoftmax"),
      {.name = "LayerNormalization",
       .since = 17,
       .operands = {kShared, kShared, Optional(kShared)},
       .types = kFloatTypes,
       .attributes = {IntAttribute("axis"), epsilon, stash_type},
       .infer = InferLayerNorm,
       .draw = DrawLayerNorm,
       .eval = EvalLayerNorm},
      {.name = "BatchNormalization",
       .since = 9,
       .operands = {kShared, kFloats, kFloats, kFloats, kFloats},
       .types = {kIeeeFloats, 14, DType::kBF16},
       .attributes = {epsilon, RealAttribute("momentum"), IntAttribute("training_mode").Since(14)},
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
}

}  // namespace rwfuzz::onnx_dialect
