// Against the jaxlib of ci/install-compilers.sh.
#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "campaign/minimize.h"
#include "campaign/repro_script.h"
#include "campaign/target.h"
#include "dialects/hlo/dialect.h"
#include "graph/regions.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

class Xla : public ScratchTest {
 protected:
  void SetUp() override {
    SKIP_UNLESS(HasXla(), "jaxlib");
    judge_ = Must(OpenJudge("xla", XlaOptions()));
  }

  std::unique_ptr<Judge> judge_;
};

TEST_F(Xla, FlagsTheKnownFaultsWithAScriptThatShowsThem) {
  for (const auto& [name, kind] : {std::pair{"abs-of-square", "wrong-result"},
                                   {"nested-dynamic-slice", "wrong-result"},
                                   {"unit-window-crop", "crash"}}) {
    const Graph graph = LoadOne(HloDialect(), KnownFault(absl::StrCat("hlo/", name, ".hlo")));
    const Verdict verdict = Must(judge_->Examine(graph));
    ASSERT_TRUE(verdict.is_finding()) << name;
    EXPECT_EQ(Name(verdict.kind), kind) << name;
    EXPECT_EQ(verdict.culprit, Culprit{"algsimp"}) << name;

    const Failure failure = Must(Reproduce(*judge_, graph, verdict));
    const Finished repro = Execute(
        {XlaOptions().tool,
         WriteScratch("repro.py", ReproScript(judge_->description(),
                                              Must(judge_->CaseOf(failure.graph)), verdict))});
    EXPECT_EQ(repro.status, 1) << name;
    EXPECT_THAT(repro.out, testing::HasSubstr("with all passes:")) << repro.err;
  }
}

TEST_F(Xla, AScriptExitsZeroWithoutAFault) {
  const Graph graph = MotifNamed(HloDialect(), "layer-norm");
  const std::string script = ReproScript(judge_->description(), Must(judge_->CaseOf(graph)),
                                         Fault(FaultKind::kWrongResult, "'''"));
  const Finished repro = Execute({XlaOptions().tool, WriteScratch("repro.py", script)});
  EXPECT_EQ(repro.status, 0) << repro.out << repro.err;
}

TEST_F(Xla, ABatchPinsAnAbortOnOneGraphAndKeepsTheOthers) {
  std::vector<Graph> batch(9, MotifNamed(HloDialect(), "add-zero"));
  batch[5] = LoadOne(HloDialect(), KnownFault("hlo/unit-window-crop.hlo"));
  const auto trials = Must(judge_->TestBatch(batch));
  for (size_t i = 0; i < batch.size(); ++i)
    EXPECT_EQ(Name(trials[i]->verdict.ruling), i == 5 ? "finding" : "pass") << i;
}

Finished CheckXla(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"check", "xla", "--tool", XlaOptions().tool});
  return Rwfuzz(std::move(arguments));
}

const Path& Programs() {
  static const auto* const kFolder = new Path(SourceFolder() / "test/data/programs/hlo");
  return *kFolder;
}

TEST_F(Xla, TakesStableHloAndReducesAFaultInIt) {
  const Finished right = CheckXla({Programs() / "scan.stablehlo.mlir"});
  EXPECT_THAT(right.out, testing::HasSubstr(": pass: ")) << right.err;
  const Finished reduce =
      Rwfuzz({"reduce", "xla", "--tool", XlaOptions().tool, Programs() / "one-trip.stablehlo.mlir",
              "--out", Scratch("small.hlo")});
  EXPECT_THAT(reduce.out, testing::HasSubstr("wrong-result in simplify-while-loops")) << reduce.err;
  EXPECT_LE(NodeCount(LoadOne(HloDialect(), Scratch("small.hlo"))), 4);
  const Finished broken =
      CheckXla({WriteScratch("broken.mlir", "func.func @main() { stablehlo.nothing")});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, testing::ContainsRegex("broken.mlir: .* cannot read it as StableHLO"));
}

TEST_F(Xla, ACompiledModuleGetsTheNameOfItsSource) {
  const std::string entry = "ENTRY e { x = f32[2] parameter(0) ROOT y = f32[2] abs(x) }";
  const Path source =
      WriteScratch("module_0003.jit_f.before_optimizations.txt", "HloModule f " + entry);
  const Finished compiled = CheckXla({WriteScratch("module_0003.jit_f.cpu_after_optimizations.txt",
                                                   "HloModule f, is_scheduled=true " + entry)});
  EXPECT_EQ(compiled.status, 2);
  EXPECT_THAT(compiled.err,
              testing::HasSubstr("compiled this module already; use " + source.string()));
  EXPECT_THAT(CheckXla({source}).out, testing::HasSubstr(": pass: "));
}

TEST_F(Xla, RunsOnlyThePassesNamed) {
  const std::string file =
      SourceFolder() / "test/data/known-faults/reports/hlo/while-one-trip-lost.hlo";
  EXPECT_THAT(CheckXla({"--passes", "cse,simplify-while-loops,algsimp", file}).out,
              testing::HasSubstr("wrong-result in simplify-while-loops"));
  EXPECT_THAT(CheckXla({"--passes", "cse,algsimp", file}).out, testing::HasSubstr(": pass: "));
  const Finished unknown = CheckXla({"--passes", "algsimpl", file});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, testing::ContainsRegex("no pass 'algsimpl'; its passes are .*algsimp,"));
}

TEST_F(Xla, ABatchOfPassesGivesEachGraphItsOwnModuleBack) {
  TargetOptions options = XlaOptions();
  options.passes = {"algsimp", "cse"};
  std::vector<Graph> batch(5, MotifNamed(HloDialect(), "while-scan"));
  batch[3] = LoadOne(HloDialect(), KnownFault("hlo/abs-of-square.hlo"));
  const auto trials =
      Must(Must(OpenJudge("xla", options))->TestBatch(batch, {.every_input_set = true}));
  for (size_t i = 0; i < batch.size(); ++i)
    EXPECT_EQ(Name(trials[i]->verdict.ruling), i == 3 ? "finding" : "pass") << i;
}

TEST_F(Xla, GivesAndTakesBuffersInTheirLayouts) {
  const Graph graph = Must(HloDialect().Read(
      "e { x = s32[2,3,4]{0,2,1} parameter(0) ROOT y = s32[2,3,4]{1,0,2} negate(x) }", {}));
  EXPECT_EQ(Name(Must(judge_->Examine(graph)).ruling), "pass");
}

// The program's own meaning leaves an output open.
bool IsBlindWhateverTheCompiler(const Verdict& verdict) {
  return verdict.ruling == Ruling::kInconclusive &&
         (absl::StrContains(verdict.detail, "is undefined on the inputs tried") ||
          absl::StrContains(verdict.detail, "on every input tried it may") ||
          absl::StrContains(verdict.detail, "a loop or a call that rwfuzz cannot follow") ||
          absl::StrContains(verdict.detail, "holds NaNs") ||
          absl::StrContains(verdict.detail, "rounding may move its values"));
}

TEST_F(Xla, TakesEveryGeneratedModuleAndAgreesWithTheInterpreter) {
  ASSERT_EQ(Rwfuzz({"gen", "hlo", "--count", "400", "--out", Scratch("gen")}).status, 0);
  const std::vector<Path> files = Must(ListFiles(Scratch("gen")));
  std::map<std::string, std::string> not_passed;
  int passed = 0;
  for (size_t first = 0; first < files.size(); first += 10) {
    std::vector<Graph> batch;
    for (size_t i = first; i < first + 10; ++i) batch.push_back(LoadOne(HloDialect(), files[i]));
    const auto trials = Must(judge_->TestBatch(batch, {.every_input_set = true}));
    for (size_t i = 0; i < batch.size(); ++i) {
      const Verdict& verdict = trials[i]->verdict;
      passed += verdict.ruling == Ruling::kPass ? 1 : 0;
      if (verdict.ruling != Ruling::kPass && !IsBlindWhateverTheCompiler(verdict))
        not_passed[files[first + i].stem()] = verdict.detail;
    }
  }
  EXPECT_GE(passed, 300);
  // Each is in docs/findings.md.
  const std::map<std::string, std::string> known = {
      {"000010", "killed by SIGFPE"},      // StableHLO's folder divides by zero
      {"000082", "killed by SIGFPE"},      // The same
      {"000275", "is 2147483648 at [0]"},  // Nested dynamic-slices
      {"000306", "is 1 at [1,0,2]"},       // Ties in select-and-scatter
      {"000309", "is -32 at [0,0]"},       // count-leading-zeros
      {"000360", "at [0,0,1,0]"}};         // Ties in select-and-scatter
  for (const auto& [name, detail] : known)
    EXPECT_THAT(not_passed[name], testing::HasSubstr(detail));
  EXPECT_THAT(not_passed, testing::SizeIs(known.size()));
}

}  // namespace
}  // namespace rwfuzz::test
