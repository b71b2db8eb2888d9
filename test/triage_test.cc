// What becomes of a failure, with a fake runner.
#include "campaign/triage.h"

#include <gmock/gmock.h>

#include "campaign/causes.h"
#include "campaign/replay.h"
#include "support/fake_runner.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::ElementsAre;

Graph AroundA(const std::string& op) {
  return Onnx(
      absl::StrCat("g (float[2] x) => (float[2] y) { a = Abs(x) b = ", op, "(a) y = Neg(b) }"));
}

Misbehaviour OnASine(const Verdict& failure) {
  return [failure](const Job& job, const Settings&, Outcome& outcome) {
    if (Has(job, "Sin")) outcome.failure = failure;
  };
}

class Triaging : public ScratchTest {
 protected:
  void Handle(Judge& judge, const Graph& graph, const Verdict& seen) {
    ASSERT_EQ(triage_.Handle(judge, {graph, {seen}, judge.configuration()}, 0).status(),
              absl::OkStatus());
  }

  // Each finding's signature, size and caveat.
  std::vector<std::string> Stored() const {
    std::vector<std::string> lines;
    for (const FindingRecord& record : Must(ReadCampaign(Scratch("out"))).findings) {
      const Finding& finding = record.finding;
      lines.push_back(absl::StrCat(finding.signature, ", ", finding.nodes, finding.Caveat()));
    }
    std::ranges::sort(lines);
    return lines;
  }

  // As a resumed campaign does.
  void RecheckAll(Judge& judge) {
    std::vector<Sighting> others;
    for (const FindingRecord& record : store_->Snapshot().findings)
      ASSERT_TRUE(Must(Recheck(judge, record, *store_, nullptr, others)));
    for (const Sighting& other : others) Handle(judge, other.graph, other.trial.verdict);
  }

  bool out_of_time_ = false;
  std::unique_ptr<Store> store_ = Must(Store::Open(Scratch("out")));
  Triage triage_{*store_,
                 {.target = "fake",
                  .is_out_of_time = [this] { return out_of_time_; },
                  .on_finding = [](auto&, bool, auto&) {}}};
};

TEST_F(Triaging, ManyHitsOfOneFaultAreOneSmallFinding) {
  const auto judge = FakeJudge(FakeRewriter(), OnASine(Crash()));
  for (int hit = 0; hit < 20; ++hit) Handle(*judge, AroundA("Sin"), Crash());
  EXPECT_THAT(Stored(), ElementsAre("crash | killed by SIGSEGV, 1"));
  EXPECT_EQ(store_->Snapshot().findings[0].hits, 20);
}

TEST_F(Triaging, WrongResultsAreToldByTheirPassAndOperators) {
  const auto judge = FakeJudge(
      FakeRuntime({"a", "b"}), [](const Job& job, const Settings& settings, Outcome& outcome) {
        for (const auto& [op, pass] : {std::pair{"Sin", "a"}, {"Cos", "b"}}) {
          if (!Has(job, op) || !IsOn(settings, pass)) continue;
          outcome.acted = {pass};
          Lie(outcome);
        }
      });
  for (const char* op : {"Sin", "Cos", "Sin"})
    Handle(*judge, AroundA(op), Must(judge->Test(AroundA(op), Effort::kSearch)).verdict);
  EXPECT_THAT(Stored(), ElementsAre("wrong-result | a | value | Sin, 1",
                                    "wrong-result | b | value | Cos, 1"));
}

TEST_F(Triaging, ACrashOneTimeInTenIsAnUnsteadyFinding) {
  const auto judge =
      FakeJudge(FakeRewriter(), [runs = 0](const Job& job, auto&, Outcome& outcome) mutable {
        if (Has(job, "Sin") && ++runs % 10 == 0) outcome.failure = Crash();
      });
  Handle(*judge, AroundA("Sin"), Crash());
  EXPECT_THAT(
      Stored(),
      ElementsAre("crash | killed by SIGSEGV, 1 (unsteady: it failed in 2 of 20 further runs)"));
  EXPECT_THAT(store_->Snapshot().findings[0].finding.replay, testing::Contains("--attempts"));
  RecheckAll(*judge);
  EXPECT_TRUE(store_->Snapshot().findings[0].reproduces);
}

TEST_F(Triaging, ACrashThatNeverComesBackIsKeptOnce) {
  const auto judge = FakeJudge(FakeRewriter(), [](auto&, auto&, auto&) {});
  for (const char* op : {"Sin", "Cos"}) Handle(*judge, AroundA(op), Crash());
  EXPECT_THAT(
      Stored(),
      ElementsAre("crash | killed by SIGSEGV, 3 (unsteady: it failed in 0 of 60 further runs)"));
}

TEST_F(Triaging, WhatComesAtTheDeadlineIsStoredAsItIs) {
  out_of_time_ = true;
  const auto judge =
      FakeJudge(FakeRewriter(), [](auto&, auto&, auto&) { ADD_FAILURE() << "it ran again"; });
  for (const char* op : {"Sin", "Cos"}) Handle(*judge, AroundA(op), Hang());
  EXPECT_THAT(
      Stored(),
      ElementsAre("hang | it did not finish within --timeout, 3 (unconfirmed: the time ran out)"));
}

TEST_F(Triaging, AHangIsReducedUnderACloseWatchdogAndConfirmedUnderTheWhole) {
  std::vector<double> waits;
  const auto judge =
      FakeJudge(FakeRewriter(), [&](const Job& job, const Settings& settings, Outcome& outcome) {
        outcome.seconds = 0.025;
        if (!Has(job, "Sin")) return;
        outcome.failure = Hang();
        waits.push_back(settings.cpu_seconds);
      });
  Handle(*judge, AroundA("Sin"), Hang());
  EXPECT_THAT(Stored(), ElementsAre(testing::EndsWith("Sin, 1")));
  EXPECT_THAT(waits, testing::Contains(0.25));
  EXPECT_THAT(waits, testing::Contains(testing::Ge(10)));
  EXPECT_TRUE(Must(judge->Test(AroundA("Sin"), Effort::kSearch)).verdict.is_hang());
  EXPECT_EQ(waits.back(), 0.5);
}

TEST_F(Triaging, ASlowProgramIsNoFindingAndHidesNoHang) {
  const auto judge =
      FakeJudge(FakeRewriter(), [](const Job& job, const Settings& settings, Outcome& outcome) {
        if (Has(job, "Sin") || (Has(job, "Cos") && settings.cpu_seconds < 5))
          outcome.failure = Hang();
      });
  for (int hit = 0; hit < 30; ++hit) Handle(*judge, AroundA("Cos"), Hang());
  EXPECT_THAT(Stored(), testing::IsEmpty());
  Handle(*judge, AroundA("Sin"), Hang());
  EXPECT_THAT(Stored(), ElementsAre(testing::StartsWith("hang")));
}

TEST_F(Triaging, ANewFaultWithAMendedOnesSignatureGetsAFolderOfItsOwn) {
  Handle(*FakeJudge(FakeRewriter(), OnASine(Crash())), AroundA("Sin"), Crash());
  const Path mended = Scratch("out") / store_->Snapshot().findings[0].reproducer();
  const std::string before = Must(ReadFile(mended));
  const auto later = FakeJudge(FakeRewriter(), [](const Job& job, auto&, Outcome& outcome) {
    if (Has(job, "Cos")) outcome.failure = Crash();
  });
  RecheckAll(*later);
  Handle(*later, AroundA("Cos"), Crash());
  ASSERT_EQ(store_->Save(), absl::OkStatus());
  EXPECT_EQ(Must(ReadFile(mended)), before);
  const Summary summary = Must(ReadCampaign(Scratch("out")));
  EXPECT_EQ(Tally(summary), "1 cause in 1 finding, 1 fixed");
  EXPECT_NE(summary.findings[0].finding.Id(), summary.findings[1].finding.Id());
}

TEST_F(Triaging, AFindingThatNowFailsInAnotherWayIsCheckedAgain) {
  Handle(*FakeJudge(FakeRewriter(), OnASine(Crash())), AroundA("Sin"), Crash());
  RecheckAll(*FakeJudge(FakeRewriter(), OnASine(Fault(FaultKind::kRejected, "no sine"))));
  for (const FindingRecord& record : store_->Snapshot().findings)
    EXPECT_EQ(record.reproduces, record.finding.kind == FaultKind::kRejected);
  EXPECT_THAT(Stored(), ElementsAre("crash | killed by SIGSEGV, 1", "rejected | no sine, 1"));
}

TEST(Signatures, IgnoreNamesNumbersAndFoldersButNotTheKindOrTheCulprit) {
  const auto of = [](FaultKind kind, const char* message, Culprit culprit = {},
                     const char* op = "Sin") {
    Verdict verdict = Fault(kind, message);
    verdict.culprit = std::move(culprit);
    return Signature(verdict, AroundA(op));
  };
  const std::string first = of(FaultKind::kRejected, "/tmp/a/in.onnx: node 'v1' has rank 3");
  EXPECT_EQ(first, of(FaultKind::kRejected, "/b/in.onnx: node 'y' has rank 12", {}, "Cos"));
  EXPECT_NE(first, of(FaultKind::kRejected, "/tmp/a/in.onnx: node 'v1' has no rank"));
  EXPECT_NE(first, of(FaultKind::kCrash, "/tmp/a/in.onnx: node 'v1' has rank 3"));
  EXPECT_NE(first, of(FaultKind::kRejected, "/tmp/a/in.onnx: node 'v1' has rank 3", {"a"}));
  EXPECT_NE(of(FaultKind::kHang, "slow"), of(FaultKind::kHang, "slow", {}, "Cos"));
}

}  // namespace
}  // namespace rwfuzz::test
