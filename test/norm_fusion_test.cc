// The reference norm fusion.
#include <gmock/gmock.h>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dialects/hlo/dialect.h"
#include "graph/common_rules.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/reshaping.h"
#include "graph/verifier.h"
#include "rewriters/hlo_norm_fusion.h"
#include "rewriters/hlo_norm_fusion/pass.h"
#include "support/paths.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

// The outputs are y and the gradients of the first three inputs. The fourth input is y's gradient.
TEST(NormFusion, TheBackwardMotifsAgreeWithFiniteDifferences) {
  for (const char* name : {"layer-norm-backward", "layer-norm-backward-moments"}) {
    Graph graph = MotifNamed(HloDialect(), name);
    ReplaceElementType(graph, DType::kF32, DType::kF64);
    ASSERT_EQ(Verify(graph), absl::OkStatus());
    NamedTensors inputs;
    Random random(1);
    for (const ValueId id : graph.inputs) {
      Tensor tensor(graph[id].type);
      for (Element& element : tensor) element = Element::Real(4 * random.Fraction() - 2);
      inputs[graph[id].name] = Share(std::move(tensor));
    }
    const auto loss = [&](const std::string& input, int64_t at, double step) {
      NamedTensors moved = inputs;
      Tensor tensor = *inputs[input];
      tensor[at] = Element::Real(tensor.Number(at) + step);
      moved[input] = Share(std::move(tensor));
      const SharedTensor y = Interpret(graph, moved).values[graph.outputs[0]].tensor;
      double sum = 0;
      for (int64_t i = 0; i < y->size(); ++i) sum += y->Number(i) * inputs["dy"]->Number(i);
      return sum;
    };
    constexpr double kStep = 1e-6;
    for (size_t i = 0; i < 3; ++i) {
      const SharedTensor gradient = Interpret(graph, inputs).values[graph.outputs[i + 1]].tensor;
      const std::string& input = graph[graph.inputs[i]].name;
      for (int64_t at = 0; at < gradient->size(); ++at) {
        EXPECT_NEAR(gradient->Number(at),
                    (loss(input, at, kStep) - loss(input, at, -kStep)) / (2 * kStep), 1e-6)
            << name << " " << input;
      }
    }
  }
}

TEST(NormFusion, FusesEachForm) {
  const std::pair<const char*, const char*> forms[] = {
      {"layer-norm", norm_fusion::kFusedForward},
      {"layer-norm-division", norm_fusion::kFusedForward},
      {"layer-norm-clipped", norm_fusion::kFusedForward},
      {"layer-norm-mixed", norm_fusion::kFusedForward},
      {"layer-norm-moments", norm_fusion::kFusedForward},
      {"layer-norm-training", norm_fusion::kFusedCube},
      {"layer-norm-backward", norm_fusion::kFusedBackward},
      {"layer-norm-backward-moments", norm_fusion::kFusedBackward}};
  for (const auto& [motif, rule] : forms) {
    const Rewritten fused = RewriteWith(HloNormFusion(), MotifNamed(HloDialect(), motif));
    EXPECT_THAT(fused.rules, Contains(rule)) << motif;
    EXPECT_THAT(fused.text, testing::AllOf(HasSubstr("norm-forward"), Not(HasSubstr(" reduce("))))
        << motif;
  }
}

TEST(NormFusion, LeavesANormInDoublePrecision) {
  const std::string norm = HloDialect().Print(MotifNamed(HloDialect(), "layer-norm"));
  const Rewritten kept = RewriteWith(
      HloNormFusion(), Must(HloDialect().Read(absl::StrReplaceAll(norm, {{"f32", "f64"}}), {})));
  EXPECT_THAT(kept.rules, Contains(norm_fusion::kRefusedType));
  EXPECT_THAT(kept.text, Not(HasSubstr("custom-call")));
}

// A norm by moments with six digits of 1/N, and its gradients as the chain rule leaves them. @
// stands for the whole shape, # for that of the statistics, and $ for that of the scale.
constexpr char kWithGradients[] = R"(
plus { a = f32[] parameter(0) b = f32[] parameter(1) ROOT c = f32[] add(a, b) }
ENTRY e {
  x = @ parameter(0)
  gain = $ parameter(1)
  offset = $ parameter(2)
  given = GIVEN parameter(3)
  nothing = f32[] constant(0)
  k = f32[] constant(SHARE)
  ks = # broadcast(k), dimensions={}
  s1 = reduce(x, nothing), ALONG, to_apply=plus
  e = multiply(ks, s1)
  xx = multiply(x, x)
  s2 = reduce(xx, nothing), ALONG, to_apply=plus
  exx = multiply(ks, s2)
  ee = multiply(e, e)
  v = subtract(exx, ee)
  tiny = f32[] constant(0.01)
  tinies = # broadcast(tiny), dimensions={}
  w = add(tinies, v)
  n = rsqrt(w)
  ns = @ broadcast(n), ACROSS
  es = @ broadcast(e), ACROSS
  c = subtract(x, es)
  z = multiply(c, ns)
  gains = @ broadcast(gain), ALONG
  offsets = @ broadcast(offset), ALONG
  zg = multiply(z, gains)
  y = add(zg, offsets)
  dy = @ reshape(given)
  doffset = reduce(given, nothing), SUMMED, to_apply=plus
  zdy = multiply(dy, z)
  dgain = reduce(zdy, nothing), ACROSS, to_apply=plus
  dz = multiply(dy, gains)
  cdz = multiply(dz, c)
  dn = reduce(cdz, nothing), ALONG, to_apply=plus
  n3 = divide(n, w)
  half = f32[] constant(-0.5)
  halves = # broadcast(half), dimensions={}
  slope = multiply(halves, n3)
  dv = multiply(slope, dn)
  k2 = f32[] constant(TWICE)
  k2s = # broadcast(k2), dimensions={}
  dsq = multiply(k2s, dv)
  dsqs = @ broadcast(dsq), ACROSS
  via_v = multiply(dsqs, c)
  via_z = multiply(dz, ns)
  nv = negate(via_v)
  nz = negate(via_z)
  sv = reduce(nv, nothing), ALONG, to_apply=plus
  sz = reduce(nz, nothing), ALONG, to_apply=plus
  de = add(sz, sv)
  ds = multiply(ks, de)
  via_e = @ broadcast(ds), ACROSS
  dc = add(via_z, via_v)
  dx = add(via_e, dc)
  ROOT all = tuple(OUTPUTS)
})";

struct Form {
  Shape shape;
  Ints axes;
  // The shape in which the incoming gradient is given, and its axes that are summed.
  Shape given = shape;
  Ints summed = OtherAxes(axes, std::ssize(shape));

  Graph With(absl::string_view outputs) const {
    const Ints across = OtherAxes(axes, std::ssize(shape));
    const auto type = [](const Shape& sizes) { return ToString(Type{DType::kF32, sizes}); };
    const auto listed = [](const Ints& list) {
      return absl::StrCat("dimensions={", absl::StrJoin(list, ","), "}");
    };
    const auto count = static_cast<double>(ElementCount(SizesAlong(shape, axes)));
    return Must(HloDialect().Read(
        absl::StrReplaceAll(kWithGradients, {{"@", type(shape)},
                                             {"#", type(SizesAlong(shape, across))},
                                             {"$", type(SizesAlong(shape, axes))},
                                             {"GIVEN", type(given)},
                                             {"ALONG", listed(axes)},
                                             {"ACROSS", listed(across)},
                                             {"SUMMED", listed(summed)},
                                             {"SHARE", absl::StrFormat("%.6f", 1 / count)},
                                             {"TWICE", absl::StrFormat("%.6f", 2 / count)},
                                             {"OUTPUTS", outputs}}),
        {}));
  }
};

// The ranks and axes for which XLA tests its own rewriter.
TEST(NormFusion, FusesForInferenceForTrainingAndBackwardAlongAnyAxes) {
  const Form forms[] = {{{3, 4}, {1}},
                        {{2, 4, 6, 8}, {3}},
                        {{1, 4, 6, 8}, {3}},
                        {{2, 4, 6, 8}, {2}},
                        {{2, 1, 6, 8}, {2}},
                        {{2, 4, 6, 8}, {1, 2}},
                        {{2, 4, 1, 8}, {1, 2}},
                        {{2, 4, 6, 8}, {1}, {2, 4, 48}, {0, 2}},
                        {{2, 4, 6, 8}, {1}, {2, 4, 6, 2, 2, 2}, {0, 2, 3, 4, 5}}};
  const std::pair<const char*, const char*> uses[] = {
      {"y", norm_fusion::kFusedForward},
      {"y, e, n, n3", norm_fusion::kFusedCube},
      {"y, dx, dgain, doffset", norm_fusion::kFusedBackward}};
  for (const Form& form : forms) {
    for (const auto& [outputs, rule] : uses) {
      const Rewritten fused = RewriteWith(HloNormFusion(), form.With(outputs));
      EXPECT_THAT(fused.rules, Contains(rule)) << ToString(form.shape) << ToString(form.axes);
      EXPECT_THAT(fused.text, Not(HasSubstr(" reduce(")));
    }
  }
}

TEST(NormFusion, LeavesAMeanOverAnotherCountAndAGradientWithAnotherFactor) {
  const std::string text = HloDialect().Print(Form{{2, 6}, {1}}.With("y, dx, dgain, doffset"));
  const auto rules_with = [&](const char* from, const char* to) {
    return RewriteWith(HloNormFusion(),
                       Must(HloDialect().Read(absl::StrReplaceAll(text, {{from, to}}), {})))
        .rules;
  };
  EXPECT_THAT(rules_with("0.166667", "0.1667"), Contains(norm_fusion::kRefusedDivisor));
  EXPECT_THAT(rules_with("-0.5", "0.5"),
              testing::AllOf(Contains(norm_fusion::kFusedForward),
                             Not(Contains(norm_fusion::kFusedBackward))));
}

TEST(NormFusion, FusesWhatFlaxAndJaxWrite) {
  const std::pair<const char*, const char*> programs[] = {{"flax-norm", "norm-forward"},
                                                          {"flax-norm-in-scan", "norm-forward"},
                                                          {"mlp", "norm-forward"},
                                                          {"norm-grad", "norm-backward"}};
  for (const auto& [name, call] : programs) {
    const Graph graph = LoadOne(
        HloDialect(), SourceFolder() / "test/data/programs/hlo" / absl::StrCat(name, ".hlo"));
    EXPECT_THAT(RewriteWith(HloNormFusion(), graph).text, HasSubstr(call)) << name;
  }
}

// It asks whether two rounded values are equal, which no bound decides, so plain runs are compared.
TEST(NormFusion, FusesTheGradientOfFlaxsClippedVariance) {
  const Graph graph =
      LoadOne(HloDialect(), SourceFolder() / "test/data/programs/hlo/flax-norm-grad.hlo");
  RewriteContext context("");
  const std::string text = Must(norm_fusion::Rewrite(HloDialect().Print(graph), context));
  EXPECT_THAT(text, HasSubstr("norm-backward"));
  const Graph fused = Must(HloDialect().Read(text, {.original = &graph}));
  const Execution before = Interpret(graph, DrawInputs(graph, 0));
  const Execution after = Interpret(fused, DrawInputs(graph, 0));
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const Tensor& expected = *before.values[graph.outputs[i]].tensor;
    for (int64_t at = 0; at < expected.size(); ++at)
      EXPECT_NEAR(after.values[fused.outputs[i]].tensor->Number(at), expected.Number(at), 1e-4);
  }
}

}  // namespace
}  // namespace rwfuzz::test
