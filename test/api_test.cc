// The public API, and a fuzzer made with it.
#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "harness/exercise.h"
#include "onnx/onnx_pb.h"
#include "runners/compilers.h"
#include "rwfuzz/replay.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

void SwapSubtractions(onnx::ModelProto& model) {
  for (onnx::NodeProto& node : *model.mutable_graph()->mutable_node()) {
    if (node.op_type() == "Sub") node.mutable_input()->SwapElements(0, 1);
  }
}

Graph Subtraction() { return Onnx("g (float[2] a, float[2] b) => (float[2] y) { y = Sub(a, b) }"); }

TEST(Api, TakesEachFormOfFunction) {
  const Rewrite forms[] = {
      SwapSubtractions, [](onnx::ModelProto& model) { return SwapSubtractions(model), true; },
      [](onnx::ModelProto& model, RewriteContext&) {
        return SwapSubtractions(model), absl::OkStatus();
      },
      [](onnx::ModelProto model) { return SwapSubtractions(model), model; },
      [](std::string_view) {
        return Bytes(Onnx("g (float[2] a, float[2] b) => (float[2] y) { y = Sub(b, a) }"));
      }};
  for (const Rewrite& form : forms) {
    const Verdict verdict = VerdictOn({.name = "swap", .rewrite = form}, Subtraction());
    EXPECT_TRUE(verdict.is_finding() && verdict.kind == FaultKind::kWrongResult) << verdict.detail;
  }
}

TEST(Api, APostconditionSeesBothModels) {
  const Rewriter rewriter = {.name = "idle",
                             .rewrite = [](onnx::ModelProto&) {},
                             .postcondition =
                                 [](const onnx::ModelProto& input, const onnx::ModelProto& output) {
                                   return output.graph().node_size() < input.graph().node_size()
                                              ? absl::OkStatus()
                                              : absl::InternalError("nothing went");
                                 }};
  EXPECT_EQ(VerdictOn(rewriter, Subtraction()).detail, "nothing went");
}

TEST(Api, AProgramThatMustBeRefusedPassesOnlyIfItIs) {
  const Rewrite keeps = [](onnx::ModelProto&) {};
  const Rewrite refuses = [](onnx::ModelProto&) { return absl::InternalError("no"); };
  const auto verdict = [](const Rewrite& rewrite, const char* reason) {
    Rewriter rewriter = {.name = "picky", .rewrite = rewrite};
    rewriter.must_refuse = [reason](const std::string&) { return reason; };
    return VerdictOn(rewriter, Subtraction());
  };
  EXPECT_EQ(verdict(refuses, "it subtracts").ruling, Ruling::kPass);
  EXPECT_EQ(verdict(keeps, "it subtracts").detail, "it does not refuse, though it subtracts");
  EXPECT_EQ(verdict(keeps, "").ruling, Ruling::kPass);
  EXPECT_EQ(verdict(refuses, "").kind, FaultKind::kRejected);
}

TEST(Api, AnUnchangedProgramIsStillHeldToEveryPromise) {
  Rewriter rewriter = {.name = "idle", .rewrite = [](const std::string& text) { return text; }};
  const Graph twins = Onnx("g (float x) => (float y) { a = Neg(x) b = Neg(x) y = Sub(a, b) }");
  EXPECT_EQ(VerdictOn(rewriter, twins).ruling, Ruling::kPass);
  rewriter.contract = "no-duplicate-left";
  EXPECT_THAT(VerdictOn(rewriter, twins).detail, HasSubstr("is a duplicate"));
  rewriter.contract = "";
  rewriter.rewrite = [runs = 0](onnx::ModelProto& model) mutable {
    if (++runs % 2 == 0) SwapSubtractions(model);
  };
  EXPECT_EQ(VerdictOn(rewriter, Subtraction()).kind, FaultKind::kStateful);
}

TEST(Api, AWrongDescriptionIsNamed) {
  const std::pair<Rewriter, const char*> cases[] = {
      {{.name = "a/b", .rewrite = SwapSubtractions}, "must be letters"},
      {{.name = "a"}, "no rewrite function"},
      {{.name = "a", .dialect = "mir", .rewrite = SwapSubtractions}, "must take text"},
      {{.name = "a", .rewrite = SwapSubtractions, .limits = {.operators = {"sub"}}},
       "is spelled Sub"},
      {{.name = "a", .rewrite = SwapSubtractions, .limits = {.types = {"float"}}},
       "unknown type 'float'"},
      {{.name = "a",
        .rewrite = SwapSubtractions,
        .limits = {.operators = {"Not"}, .types = {"f32"}}},
       "can generate none"},
      {{.name = "a", .rewrite = SwapSubtractions, .limits = {.max_opset = 6}}, "from 7 to 27"}};
  for (const auto& [rewriter, message] : cases)
    EXPECT_THAT(CheckRewriter(rewriter).status().ToString(), HasSubstr(message));
}

TEST(Api, LimitsLeaveAShapeItsType) {
  const Rewriter rewriter = {
      .name = "a",
      .rewrite = SwapSubtractions,
      .limits = {.operators = {"Reshape"}, .types = {"f32"}, .min_opset = 15}};
  constexpr char kReshape[] =
      "g (float[2] x) => (float[1,2] y) <int64[2] s = {1, 2}> { y = Reshape(x, s) }";
  EXPECT_EQ(Name(VerdictOn(rewriter, Onnx(kReshape)).ruling), "pass");
  EXPECT_EQ(Name(VerdictOn(rewriter, Onnx(kReshape, 14)).ruling), "unsupported");
  EXPECT_EQ(Name(VerdictOn(rewriter, Subtraction()).ruling), "unsupported");
}

using OwnFuzzer = ScratchTest;

TEST_F(OwnFuzzer, TheReplayHelperFailsOnAFindingAndOnAnEmptyFolder) {
  const Rewriter faulty = {.name = "a", .rewrite = SwapSubtractions};
  const Rewriter mended = {.name = "a", .rewrite = [](onnx::ModelProto&) {}};
  WriteScratch("kept/notes.txt", "");
  EXPECT_EXIT(
      internal::ReplayAndExit(mended, internal::ListRegressions(Scratch("kept"), mended).at(0)),
      testing::ExitedWithCode(1), "holds no onnx program");
  WriteScratch("kept/a-b/model.onnx", Bytes(Subtraction()));
  WriteScratch("kept/a_b/model.onnx", Bytes(Subtraction()));
  const std::vector<internal::Regression> regressions =
      internal::ListRegressions(Scratch("kept"), faulty);
  ASSERT_EQ(regressions.size(), 2);
  EXPECT_NE(regressions[0].name, regressions[1].name);
  EXPECT_EXIT(internal::ReplayAndExit(faulty, regressions[0]), testing::ExitedWithCode(1),
              "wrong-result");
  EXPECT_EXIT(internal::ReplayAndExit(mended, regressions[0]), testing::ExitedWithCode(0), "");
}

TEST_F(OwnFuzzer, AProgramThatDoesNotGreetIsNoFuzzer) {
  const Finished run = Rwfuzz({"run", Must(FindCommand("true"))});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("no fuzzer made with RWFUZZ_FUZZER"));
}

TEST_F(OwnFuzzer, AFindingComesWithACommandThatShowsItInOneProcess) {
  const Finished check = Rwfuzz(
      {"check", ThisProgram().parent_path() / "faulty_fuzzer", "--defect", "use-after-free",
       WriteScratch("m.onnx", Bytes(Onnx("g (float[2] x) => (float[2] y) { y = Softmax(x) }")))});
  const std::vector<std::string> parts = absl::StrSplit(check.err, "gdb -ex run --args ");
  ASSERT_EQ(parts.size(), 2) << check.err;
  EXPECT_THAT(Execute({"sh", "-c", parts[1]}).err, HasSubstr("heap-use-after-free"));
}

TEST_F(OwnFuzzer, AnyValidProgramIsAMotifAndASeed) {
  WriteScratch("odd/no-results.mlir",
               "func.func @f(%x: tensor<2xf32>) {\n %y = tosa.abs %x : (tensor<2xf32>) -> "
               "tensor<2xf32>\n return\n}");
  WriteScratch("odd/empty.mlir", "func.func @f() {\n return\n}");
  WriteScratch(
      "odd/no-end.mir",
      "name: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n    S_NOP 0, implicit %0\n");
  WriteScratch("odd/branch.mir",
               "name: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n    S_BRANCH %bb.1\n  "
               "bb.1:\n    S_NOP 0, implicit %0\n");
  WriteScratch("odd/huge.hlo",
               "ENTRY e { x = f32[40000,40000] parameter(0) ROOT y = f32[40000,40000] add(x, x) }");
  WriteScratch("odd/huge.onnxtxt",
               OnnxText("g (float[40000,40000] x) => (float[40000,40000] y) { y = Add(x, x) }"));
  WriteScratch("odd/declared.onnxtxt",
               OnnxText("g (float[N,K,M] x) => (float[1,K,1] y) { y = Neg(x) }"));
  for (const char* flag : {"--motifs", "--corpus"}) {
    const Finished run = Rwfuzz({"run", flag, Scratch("odd"), "--runs", "5000", "--time", "10m",
                                 "--jobs", "1", "--seed", "1", "--out", Scratch(flag)});
    EXPECT_EQ(run.status, 0) << flag << run.out << run.err;
    EXPECT_THAT(run.err, testing::Not(HasSubstr("skipping")));
  }
}

TEST_F(OwnFuzzer, StaysWithinItsLimitsAndFindsWhatOnlyItsOwnMotifShows) {
  const Path fuzzer = ThisProgram().parent_path() / "narrow_fuzzer";
  std::vector<std::string> run = {"run",    fuzzer, "--runs", "1500", "--time", "10m",
                                  "--jobs", "1",    "--seed", "1",    "--out",  Scratch("out")};
  ASSERT_EQ(Rwfuzz(run).status, 0);
  const Json stats = ReadJson(Scratch("out/summary.json"))["targets"][0];
  EXPECT_EQ(stats["name"], "narrow");
  EXPECT_GT(stats["unsupported"], 0);
  EXPECT_GT(stats["coverage"], 0);
  EXPECT_EQ(Execute({fuzzer, "-runs=500", "-seed=1"}).status, 0);

  // It refuses the motif itself, so only an edited one shows the fault.
  WriteScratch("motifs/m.hlo",
               "ENTRY e { x = f32[] parameter(0) c = f32[] constant(0.123046875) s = f32[] add(x, "
               "c) t = f32[] sine(s) ROOT y = f32[] abs(t) }");
  EXPECT_THAT(
      Execute({fuzzer, "-runs=20000", "-seed=1", "--motifs=" + Scratch("motifs").string()}).err,
      HasSubstr("ASSERTION FAILED: wrong-result"));
  run.insert(run.end(), {"--motifs", Scratch("motifs")});
  ASSERT_EQ(Rwfuzz(run).status, 1);
  const Path reproducer =
      Scratch("out") /
      ReadJson(Scratch("out/summary.json"))["findings"][0]["reproducer"].get<std::string>();
  EXPECT_EQ(Execute({reproducer.parent_path() / "replay.sh"}).status, 1);
  EXPECT_EQ(Rwfuzz({"reduce", fuzzer, reproducer.parent_path() / "original/model.hlo", "--out",
                    Scratch("small.hlo")})
                .status,
            0);
}

TEST_F(OwnFuzzer, ExportedModelsAreMotifsAsTheyAre) {
  ASSERT_EQ(CopyFolder(SourceFolder() / "test/data/models", Scratch("motifs")), absl::OkStatus());
  WriteScratch("motifs/old.onnxtxt", OnnxText("g (float[N,2] x) => (float[N,2] y) { a = "
                                              "own.Unknown(x) b = own.Unknown(x) y = Add(a, b) }",
                                              11));
  const Finished run =
      Rwfuzz({"run", "onnx-cse", "--motifs", Scratch("motifs"), "--runs", "400", "--jobs", "1",
              "--seed", "1", "--empty-corpus", "--out", Scratch("out")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(ReadJson(Scratch("out/summary.json"))["targets"][0]["valid"], 400);
}

}  // namespace
}  // namespace rwfuzz::test
