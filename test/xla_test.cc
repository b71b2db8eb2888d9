// Against the jaxlib of ci/install-compilers.sh.
#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "campaign/explanation.h"
#include "campaign/minimize.h"
#include "campaign/target.h"
#include "dialects/hlo/dialect.h"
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
    const Finished repro =
        Execute({XlaOptions().tool,
                 WriteScratch("repro.py", Explain(*judge_, failure.graph, verdict)["repro.py"])});
    EXPECT_EQ(repro.status, 1) << name;
    EXPECT_THAT(repro.out, testing::HasSubstr("with all passes:")) << repro.err;
  }
}

TEST_F(Xla, AScriptExitsZeroWithoutAFault) {
  const std::string script = Explain(*judge_, MotifNamed(HloDialect(), "layer-norm"),
                                     Fault(FaultKind::kWrongResult, "'''"))["repro.py"];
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

// The program's own meaning leaves an output open.
bool IsBlindWhateverTheCompiler(const Verdict& verdict) {
  return verdict.ruling == Ruling::kInconclusive &&
         (absl::StrContains(verdict.detail, "is undefined on the inputs tried") ||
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
  // These are in docs/findings.md: count-leading-zeros twice, the remainder of an iota, a division
  // by zero, and the `abs` of a square.
  using testing::HasSubstr;
  using testing::Pair;
  EXPECT_THAT(not_passed, testing::ElementsAre(Pair("000022", HasSubstr("-1 at [1], expected 0")),
                                               Pair("000121", HasSubstr("1 at [1], expected -3")),
                                               Pair("000197", HasSubstr("-56 at [0,1]")),
                                               Pair("000209", "killed by SIGFPE"),
                                               Pair("000309", HasSubstr("-801105679 at [0]"))));
}

}  // namespace
}  // namespace rwfuzz::test
