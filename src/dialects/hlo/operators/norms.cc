// The custom calls for layer norms, by their mathematical definition. They are never generated.
//
//   norm-forward(x, scale, bias)                 gives y, E, N and N^3
//   norm-backward(x, scale, dy, E, N)            gives dx, dscale and dbias
//
// E is the mean over `dimensions`, and N is (variance + epsilon)^-1/2. y and dx have the call's
// type, and the other results are f32. A forward call with a `share` multiplies each sum by that,
// such as 0.166667, in place of dividing it, and a backward call does so for the mean of
// dy scale. With `moments` the variance is E[x^2] - E^2.
#include "dialects/hlo/operators/rows.h"
#include "tensor/kernels/groups.h"
#include "tensor/real_functions.h"

namespace rwfuzz::hlo {
namespace {

struct NormShapes {
  Shape along;   // Of the scale.
  Shape across;  // Of the statistics.
};

absl::StatusOr<NormShapes> ShapesOf(const NodeView& view) {
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, view.rank(0)));
  if (!std::ranges::is_sorted(axes) || ElementCount(view.shape(0)) == 0)
    return Invalid("its dimensions must be sorted, and its input not empty");
  if (!kNormTypes.contains(view.Get(kResultType.name, DType::kF32)))
    return Invalid("its type is not supported");

  return NormShapes{SizesAlong(view.shape(0), axes),
                    SizesAlong(view.shape(0), OtherAxes(axes, view.rank(0)))};
}

absl::Status CheckOperandShapes(const NodeView& view, absl::Span<const Shape> shapes) {
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (view.shape(i) != shapes[i])
      return Invalid("operand ", i, " must have the shape ", ToString(shapes[i]));
  }
  return absl::OkStatus();
}

Inferred InferForward(const NodeView& view) {
  RWFUZZ_ASSIGN_OR_RETURN(const NormShapes shapes, ShapesOf(view));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShapes(view, {view.shape(0), shapes.along, shapes.along}));
  const Type statistic = {DType::kF32, shapes.across};
  return ResultTypes{
      {view.Get(kResultType.name, DType::kF32), view.shape(0)}, statistic, statistic, statistic};
}

Inferred InferBackward(const NodeView& view) {
  RWFUZZ_ASSIGN_OR_RETURN(const NormShapes shapes, ShapesOf(view));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShapes(
      view, {view.shape(0), shapes.along, view.shape(0), shapes.across, shapes.across}));
  return ResultTypes{{view.Get(kResultType.name, DType::kF32), view.shape(0)},
                     {DType::kF32, shapes.along},
                     {DType::kF32, shapes.along}};
}

kernels::Moments Standardize(const Evaluation& run, const Arithmetic& math,
                             absl::Span<Element> elements) {
  const double epsilon = run.Get("epsilon", 0.0);
  const double* share = run.Find<double>("share");
  if (share == nullptr) return kernels::Standardize(math, epsilon, elements);
  const Element mean = math.Mul(kernels::Sum(math, elements), math.Number(*share));
  const bool by_moments = run.Get("moments", 0.0) != 0;
  Accumulator squares(math);
  for (Element& element : elements) {
    const Element plain = std::exchange(element, math.Sub(element, mean));
    squares.Add(by_moments ? math.Mul(plain, plain) : math.Mul(element, element));
  }
  Element variance = math.Mul(squares.Total(), math.Number(*share));
  if (by_moments) variance = math.Max(math.Sub(variance, math.Mul(mean, mean)), {});
  const Element factor = math.Apply(kRsqrt, math.Add(variance, math.Number(epsilon)));
  for (Element& element : elements) element = math.Mul(element, factor);
  return {mean, factor};
}

void EvaluateForward(Evaluation& run) {
  const Arithmetic math = run.MathIn(DType::kF32);
  const Arithmetic rounding = run.MathIn(run.result().dtype());
  kernels::Transform(
      run.operand(0), List(run, kDimensions.name), run.result(),
      [&](int64_t group, absl::Span<Element> elements) {
        const auto [mean, factor] = Standardize(run, math, elements);
        for (int64_t i = 0; i < std::ssize(elements); ++i) {
          elements[i] = rounding.Convert(
              DType::kF32, math.Add(math.Mul(elements[i], run.operand(1)[i]), run.operand(2)[i]));
        }
        const Element statistics[] = {mean, factor, math.Mul(factor, math.Mul(factor, factor))};
        for (size_t i = 1; i <= std::size(statistics); ++i) {
          if (run.wants(i)) run.result(i)[group] = statistics[i - 1];
        }
      });
}

// With z = (x - E) N and g = dy scale: dx = N (g - mean(g) - z mean(g z)).
void EvaluateBackward(Evaluation& run) {
  const Arithmetic math = run.MathIn(DType::kF32);
  const Arithmetic rounding = run.MathIn(run.result().dtype());
  const kernels::Groups groups(run.shape(0), List(run, kDimensions.name));
  const double* share = run.Find<double>("share");
  std::vector<Accumulator> scale_sums(groups.size(), Accumulator(math));
  std::vector<Accumulator> bias_sums(groups.size(), Accumulator(math));
  for (int64_t group = 0; group < groups.count(); ++group) {
    const Element& factor = run.operand(4)[group];
    std::vector<Element> z = groups.Read(run.operand(0), group);
    std::vector<Element> g = groups.Read(run.operand(2), group);
    Accumulator products(math);
    for (int64_t i = 0; i < groups.size(); ++i) {
      z[i] = math.Mul(math.Sub(z[i], run.operand(3)[group]), factor);
      scale_sums[i].Add(math.Mul(g[i], z[i]));
      bias_sums[i].Add(g[i]);
      g[i] = math.Mul(g[i], run.operand(1)[i]);
      products.Add(math.Mul(g[i], z[i]));
    }
    const Element mean = share == nullptr ? kernels::Mean(math, g)
                                          : math.Mul(kernels::Sum(math, g), math.Number(*share));
    for (int64_t i = 0; i < groups.size(); ++i) {
      g[i] = rounding.Convert(
          DType::kF32,
          math.Mul(factor, math.Sub(math.Sub(g[i], mean), math.Mul(z[i], products.Mean()))));
    }
    groups.Write(g, group, run.result());
  }
  for (int64_t i = 0; i < groups.size(); ++i) {
    if (run.wants(1)) run.result(1)[i] = scale_sums[i].Total();
    if (run.wants(2)) run.result(2)[i] = bias_sums[i].Total();
  }
}

}  // namespace

Rows NormRows() {
  return {
      {.name = kNormForward,
       .operands = std::vector(3, Of(kNormTypes)),
       .attributes = {kResultType,
                      kDimensions,
                      {"epsilon", AttributeKind::kReal, true},
                      {"share", AttributeKind::kReal},
                      {"moments", AttributeKind::kReal}},
       .infer = InferForward,
       .eval = EvaluateForward,
       .weight = 0},
      {.name = kNormBackward,
       .operands = std::vector(5, Of(kNormTypes)),
       .attributes = {kResultType, kDimensions, {"share", AttributeKind::kReal}},
       .infer = InferBackward,
       .eval = EvaluateBackward,
       .weight = 0},
  };
}

}  // namespace rwfuzz::hlo
