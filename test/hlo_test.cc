// The HLO dialect, and its reference norm fusion.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "dialects/hlo/dialect.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/reshaping.h"
#include "graph/verifier.h"
#include "oracle/rewrite_oracle.h"
#include "rewriters/hlo_norm_fusion.h"
#include "rewriters/hlo_norm_fusion/pass.h"
#include "support/paths.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

absl::StatusOr<Graph> ReadHlo(absl::string_view root) {
  return HloDialect().Read(absl::StrCat(R"(HloModule m
add { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = s32[] add(a, b) }
ENTRY e {
  x = s32[4] constant({1, 2, 3, 4})
  zero = s32[] constant(0)
  zeros = s32[4] broadcast(zero), dimensions={}
  nine = s32[] constant(9)
  ROOT y = )",
                                        root, "\n}\n"),
                           {});
}

TEST(Hlo, ComputesWhatXlasSemanticsSay) {
  const std::pair<const char*, const char*> cases[] = {
      {"s32[7] pad(x, nine), padding=-1_1_1", "9, 2, 9, 3, 9, 4, 9"},
      {"s32[2] dynamic-slice(x, nine), dynamic_slice_sizes={2}", "3, 4"},
      {"s32[2] slice(x), slice={[0:4:2]}", "1, 3"},
      {"s32[2] reduce-window(x, zero), window={size=2 stride=2 pad=1_0}, to_apply=add", "1, 5"},
      {"s32[] dot(x, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}", "30"},
      {"s32[4] reverse(x), dimensions={0}", "4, 3, 2, 1"},
      {"s32[2,2] iota(), iota_dimension=1", "0, 1, 0, 1"},
      {"s32[4] clamp(zeros, x, zeros)", "0, 0, 0, 0"},
      {"s32[4] cholesky(x)", "opaque"},
  };
  for (const auto& [root, expected] : cases)
    EXPECT_EQ(Results(Must(ReadHlo(root))), expected) << root;
}

TEST(Hlo, InfersAShapeThatIsLeftOut) {
  const std::pair<const char*, const char*> cases[] = {
      {"negate(x)", "-1, -2, -3, -4"},
      {"compare(x, zeros), direction=GT", "1, 1, 1, 1"},
      {"slice(x), slice={[0:4:2]}", "1, 3"},
      {"reduce(x, zero), dimensions={0}, to_apply=add", "10"},
      {"dot(x, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}", "30"},
      {"tuple(nine, zeros)", "9; 0, 0, 0, 0"},
      {"cholesky(x)", "opaque"},
  };
  for (const auto& [root, expected] : cases)
    EXPECT_EQ(Results(Must(ReadHlo(root))), expected) << root;
  EXPECT_THAT(ReadHlo("reshape(x)").status().message(), HasSubstr("'y': reshape needs a shape"));
  EXPECT_EQ(Results(Must(HloDialect().Read(R"(
      sum { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = add(a, b) }
      ENTRY e {
        x = s32[2] constant({1, 2})
        zero = s32[] constant(0)
        pair = tuple(x, zero)
        first = get-tuple-element(pair), index=0
        ROOT y = reduce(first, zero), dimensions={0}, to_apply=sum
      })",
                                           {}))),
            "3");
  const Graph file = LoadOne(HloDialect(), SourceFolder() / "test/data/text/shape-left-out.hlo");
  EXPECT_THAT(HloDialect().Print(file), HasSubstr("%n = s32[5,2] negate(%x)"));
}

TEST(Hlo, LeavesTheShapeOfAnOpaqueResultToXla) {
  const std::string text = HloDialect().Print(Must(HloDialect().Read(
      "e { x = f32[2,2] parameter(0) a = cholesky(x) b = abs(x) ROOT y = tuple(a, b) }", {})));
  EXPECT_THAT(text, HasSubstr("%a = cholesky(%x)"));
  EXPECT_THAT(text, HasSubstr(" = tuple(%a, %b)"));
  EXPECT_EQ(HloDialect().Print(Must(HloDialect().Read(text, {}))), text);
}

TEST(Hlo, RefusesWhatXlasParserLetsThrough) {
  EXPECT_FALSE(ReadHlo("s32[4] add(x, zero)").ok());
  EXPECT_FALSE(ReadHlo("s32[3] negate(x)").ok());
}

TEST(Hlo, ReadsADump) {
  const Graph graph = Must(
      HloDialect().Read(R"(HloModule jit_f, entry_computation_layout={(f32[2,2]{1,0})->f32[2]{0}}

%region_0.3 (Arg_0.4: f32[], Arg_1.5: f32[]) -> f32[] {
  %Arg_0.4 = f32[] parameter(0)
  %Arg_1.5 = f32[] parameter(1)
  ROOT %add.6 = f32[] add(f32[] %Arg_0.4, f32[] %Arg_1.5), metadata={op_name="jit(f)/reduce_sum" source_line=3}
}

// rwfuzz.input Arg_0.1 [2,2] = 1, 2, 3, 4
ENTRY %main.8 (Arg_0.1: f32[2,2]) -> f32[2] {
  %Arg_0.1 = f32[2,2]{1,0} parameter(0), sharding={replicated}
  %constant.2 = f32[] constant(0)
  ROOT %reduce.7 = f32[2]{0} reduce(f32[2,2]{1,0} %Arg_0.1, f32[] %constant.2), dimensions={1}, to_apply=%region_0.3
}
)",
                        {}));
  EXPECT_EQ(Results(graph), "3, 7");
}

TEST(Hlo, TheWritersOwnNamesAvoidTheModules) {
  const Graph graph = Must(HloDialect().Read(R"(ENTRY e {
  rwfuzz.outputs = f32[] parameter(0)
  t = (f32[], f32[]) tuple(rwfuzz.outputs, rwfuzz.outputs)
  rwfuzz.tuple.0 = f32[] get-tuple-element(t), index=0
  n = f32[] negate(rwfuzz.tuple.0)
  ROOT all = (f32[], f32[]) tuple(rwfuzz.tuple.0, n)
})",
                                             {}));
  EXPECT_EQ(HloDialect().Read(HloDialect().Print(graph), {}).status(), absl::OkStatus());
}

TEST(Hlo, AChangeInACalledComputationIsNoPass) {
  const std::string module =
      "c { a = f32[] parameter(0) ROOT t = f32[] tanh(a) }\nENTRY e { x = f32[] parameter(0) ROOT "
      "f = f32[] call(x), to_apply=c }";
  const auto ruling = [&](const std::string& output) {
    return Name(
        JudgeRewrite(HloDialect(), Must(HloDialect().Read(module, {})), {.output = output}, {}, 1)
            .verdict.ruling);
  };
  EXPECT_EQ(ruling(module), "pass");
  EXPECT_EQ(ruling(absl::StrReplaceAll(module, {{"tanh", "sine"}})), "inconclusive");
}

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

}  // namespace
}  // namespace rwfuzz::test
