// Against the jaxlib of ci/install-compilers.sh.
#include <gmock/gmock.h>

#include "campaign/minimize.h"
#include "dialects/hlo/dialect.h"
#include "support/process.h"
#include "support/programs.h"
#include "runners/registry.h"

namespace rwfuzz::test {
namespace {

class Xla : public ScratchTest {
 protected:
  void SetUp() override {
    SKIP_UNLESS(HasXla(), "jaxlib");
    target_ = Must(OpenTarget("xla", XlaOptions()));
  }

  std::unique_ptr<Target> target_;
};

TEST_F(Xla, FlagsTheKnownFaultsWithAScriptThatShowsThem) {
  for (const auto& [name, kind] : {std::pair{"abs-of-square", "wrong-result"},
                                   {"nested-dynamic-slice", "wrong-result"},
                                   {"unit-window-crop", "crash"}}) {
    const Graph graph = LoadOne(HloDialect(), KnownFault(absl::StrCat("hlo/", name, ".hlo")));
    const Verdict verdict = Must(Examine(*target_, graph));
    ASSERT_TRUE(verdict.is_finding()) << name;
    EXPECT_EQ(Name(verdict.kind), kind) << name;
    EXPECT_EQ(verdict.culprit, Culprit{"algsimp"}) << name;

    const Failure failure = Must(Reproduce(*target_, graph, verdict)).value();
    const Finished repro =
        Execute({XlaOptions().tool,
                 WriteScratch("repro.py", target_->Explain(failure.graph, verdict)["repro.py"])});
    EXPECT_EQ(repro.status, 1) << name;
    EXPECT_THAT(repro.out, testing::HasSubstr("with all passes:")) << repro.err;
  }
}

TEST_F(Xla, AScriptExitsZeroWithoutAFault) {
  const std::string script = target_->Explain(MotifNamed(HloDialect(), "layer-norm"),
                                              Fault(FaultKind::kWrongResult, "'''"))["repro.py"];
  const Finished repro = Execute({XlaOptions().tool, WriteScratch("repro.py", script)});
  EXPECT_EQ(repro.status, 0) << repro.out << repro.err;
}

TEST_F(Xla, ABatchPinsAnAbortOnOneGraphAndKeepsTheOthers) {
  std::vector<Graph> batch(9, MotifNamed(HloDialect(), "add-zero"));
  batch[5] = LoadOne(HloDialect(), KnownFault("hlo/unit-window-crop.hlo"));
  const std::vector<Trial> trials = Must(target_->TestBatch(batch));
  for (size_t i = 0; i < batch.size(); ++i)
    EXPECT_EQ(Name(trials[i].verdict.ruling), i == 5 ? "finding" : "pass") << i;
}

TEST_F(Xla, TakesEveryGeneratedModuleAndMostlyAgreesWithTheInterpreter) {
  ASSERT_EQ(Rwfuzz({"gen", "hlo", "--count", "400", "--out", Scratch("gen")}).status, 0);
  std::map<Ruling, int> rulings;
  std::vector<Graph> batch;
  for (const Path& file : Must(ListFiles(Scratch("gen")))) {
    batch.push_back(LoadOne(HloDialect(), file));
    if (batch.size() < 10) continue;
    for (const Trial& trial : Must(target_->TestBatch(std::exchange(batch, {}))))
      ++rulings[trial.verdict.ruling];
  }
  EXPECT_EQ(rulings[Ruling::kUnsupported], 0);
  EXPECT_GE(rulings[Ruling::kPass], 380);
}

}  // namespace
}  // namespace rwfuzz::test
