// From findings to causes, with a fake runner.
#include "campaign/causes.h"

#include <gmock/gmock.h>

#include "campaign/comparison.h"
#include "campaign/fates.h"
#include "campaign/kinship.h"
#include "campaign/triage.h"
#include "graph/structure.h"
#include "support/fake_runner.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

// Its pass "fuse" has three faults.
void ThreeFaults(const Job& job, const Settings& settings, Outcome& outcome) {
  if (!IsOn(settings, "fuse")) return;
  const Graph& graph = *job.graph;
  outcome.acted = {"fuse"};
  const std::vector<int> uses = UseCounts(graph);
  for (const Node& node : graph.nodes) {
    const ValueId result = node.results[0];
    if (node.op_name() == "Cos" && ElementCount(graph[result].type.shape) == 0)
      outcome.failure = Crash();
    if (node.op_name() == "Tan") outcome.failure = Fault(FaultKind::kRejected, "no tangent");
    if (node.op_name() != "Sin" || !Has(job, "Erf")) continue;
    if (IsOutput(graph, result) && uses[result] > 0) Lie(outcome);
    if (uses[result] > 1) outcome.failure = Fault(FaultKind::kRejected, "dangling input");
  }
}

class Causes : public ScratchTest {
 protected:
  void Hit(const char* model) {
    const Graph graph = Onnx(model);
    ASSERT_EQ(
        triage_.Handle(*judge_, {graph, Must(judge_->Test(graph, Effort::kSearch))}, ++seconds_)
            .status(),
        absl::OkStatus());
  }

  // Each with its condition, its status and how many findings it has.
  std::vector<std::string> Listed() const {
    const Summary summary = store_->Snapshot();
    std::vector<std::string> lines;
    for (const Cause& cause : CausesOf(summary)) {
      const Finding& lead = cause.lead().finding;
      lines.push_back(absl::StrCat(lead.Title(), "; ", lead.Condition(), "; ", Name(cause.status),
                                   " ", cause.findings.size()));
    }
    return lines;
  }

  const std::unique_ptr<Judge> judge_ = FakeJudge(FakeRuntime({"fuse"}), ThreeFaults);
  const std::unique_ptr<Store> store_ = Must(Store::Open(Scratch("out")));
  Triage triage_{*store_, {.target = "fake", .on_finding = [](auto&, bool, auto&) {}}};
  double seconds_ = 0;
};

constexpr char kAlsoAnOutput[] =
    "g (float[2] x) => (float[2] s, float[2] y) { s = Sin(x) y = Erf(s) }";
constexpr char kSecondUser[] =
    "g (float[2] x) => (float[2] y, float[2] z) { s = Sin(x) y = Erf(s) z = Neg(s) }";

TEST_F(Causes, AreJoinedRankedAndSayWhatTheyNeed) {
  Hit("g (float[0] x) => (float[0] y) { y = Cos(x) }");
  Hit("g (float[2] x) => (float[2] y) { y = Tan(x) }");
  Hit(kSecondUser);
  Hit(kAlsoAnOutput);
  EXPECT_THAT(
      Listed(),
      ElementsAre(testing::AllOf(testing::StartsWith("fuse changes a program's result: "),
                                 testing::EndsWith("; only when the Sin is also an output; new 2")),
                  "fuse makes a valid program fail: Tan; ; new 1",
                  "fuse crashes: Cos; only when a tensor is empty; new 1"));
  const Json summary = Json::parse(ToJsonText(store_->Snapshot()));
  EXPECT_EQ(summary["findings"].size(), 4);
  EXPECT_EQ(summary["causes"][0]["signatures"].size(), 2);
  EXPECT_EQ(Tally(Must(ReadCampaign(Scratch("out")))), "3 causes in 4 findings");
}

TEST_F(Causes, ANewSignatureOfAKnownCauseIsNotNew) {
  Hit(kAlsoAnOutput);
  store_->UpdateRecord(store_->Snapshot().findings.at(0).finding.Id(),
                       [](FindingRecord& record) { record.known = true; });
  Hit(kSecondUser);
  EXPECT_THAT(Listed(), ElementsAre(testing::EndsWith("known 2")));
  EXPECT_FALSE(HasNewCause(store_->Snapshot()));
  Hit("g (float[2] x) => (float[2] y) { y = Tan(x) }");
  EXPECT_TRUE(HasNewCause(store_->Snapshot()));
}

TEST_F(Causes, AFaultMetWhileReducingIsAFindingOfItsOwn) {
  Hit("g (float[0] x) => (float[0] y) { t = Tan(x) y = Cos(t) }");
  EXPECT_THAT(Listed(), UnorderedElementsAre(testing::HasSubstr("fail: Tan"),
                                             testing::HasSubstr("crashes: Cos")));
}

TEST(Kinship, CrashesWithoutPassesAreJoinedByTheirFunction) {
  const auto crash = [](const std::string& message, const char* site) {
    FindingRecord record;
    record.finding.kind = FaultKind::kBaseline;
    record.finding.signature = "baseline | killed by SIGABRT: " + message + " | Loop";
    record.finding.needs.emplace();
    record.finding.site = site;
    return record;
  };
  const std::vector<FindingRecord> records = {
      crash("double free", "Release"), crash("invalid size", "Release"), crash("bad", "Compute")};
  EXPECT_THAT(GroupByKinship(records),
              UnorderedElementsAre(testing::SizeIs(2), testing::SizeIs(1)));
}

FindingRecord Reduced(const std::string& culprit, const std::string& symptom,
                      std::vector<std::string> pattern, std::vector<Need> needs = {}) {
  const FaultKind kind = symptom == kWrongValue || symptom == kWrongShape ? FaultKind::kWrongResult
                         : symptom.starts_with("killed")                  ? FaultKind::kCrash
                                                                          : FaultKind::kRejected;
  return {{.kind = kind,
           .signature = absl::StrCat(Name(kind), " | ", culprit, " | ", symptom),
           .culprit = {culprit},
           .pattern = std::move(pattern),
           .needs = std::move(needs)}};
}

size_t CauseCount(const std::vector<FindingRecord>& records) {
  return GroupByKinship(records).size();
}

TEST(Kinship, DamageToTheHeapIsJoinedWhicheverPassIsBlamed) {
  const FindingRecord first = Reduced("a", "killed by SIGABRT: double free", {"Cast"});
  EXPECT_EQ(CauseCount({first, Reduced("b", "killed by SIGABRT: malloc_: bad", {"Cast", "Neg"})}),
            1);
  EXPECT_EQ(CauseCount({first, Reduced("b", "killed by SIGABRT: malloc_: bad", {"Neg"})}), 2);
  EXPECT_EQ(CauseCount({first, Reduced("b", "killed by SIGSEGV", {"Cast"})}), 2);
}

TEST(Kinship, AWrongShapeExplainsWhatItsReadersDo) {
  const FindingRecord reader = Reduced("a", "sizes differ", {"Add", "Split"});
  EXPECT_EQ(CauseCount({Reduced("a", kWrongShape, {"Split"}), reader}), 1);
  EXPECT_EQ(CauseCount({Reduced("a", kWrongValue, {"Split"}), reader}), 2);
  EXPECT_EQ(CauseCount({Reduced("b", kWrongShape, {"Split"}), reader}), 2);
  EXPECT_EQ(CauseCount({Reduced("a", kWrongShape, {"Split"}),
                        Reduced("a", kWrongValue, {"Add", "Split"})}),
            2);
}

TEST(Kinship, ThreeOperatorsInOnePlaceAreOneCauseAndTwoAreTwo) {
  std::vector<FindingRecord> records = {Reduced("a", kWrongValue, {"Pad", "Reshape"}),
                                        Reduced("a", kWrongValue, {"Pad", "Slice"})};
  EXPECT_EQ(CauseCount(records), 2);
  records.push_back(Reduced("a", kWrongValue, {"Pad", "Transpose"}));
  EXPECT_EQ(CauseCount(records), 1);
}

TEST(Kinship, AnAttributeJoinsWrongValuesOnlyIfTheyShareAnOperator) {
  const std::vector<Need> flagged = {{kNeedsAttribute, "overflow"}};
  const FindingRecord first = Reduced("a", kWrongValue, {"add", "sub"}, flagged);
  EXPECT_EQ(CauseCount({first, Reduced("a", kWrongValue, {"mul", "sub"}, flagged)}), 1);
  EXPECT_EQ(CauseCount({first, Reduced("a", kWrongValue, {"trunc"}, flagged)}), 2);
}

TEST(Kinship, OneMessageJoinsFaultsOnlyIfTheyNeedARegion) {
  const std::string message = "the body of this loop has no declared shape";
  const std::vector<Need> in_loop = {{kNeedsRegion, "Loop"}};
  EXPECT_EQ(CauseCount({Reduced("a", message, {"Conv"}, in_loop),
                        Reduced("a", message, {"Pad"}, in_loop)}),
            1);
  EXPECT_EQ(CauseCount({Reduced("a", message, {"Conv"}), Reduced("a", message, {"Pad"})}), 2);
}

TEST(Fates, TellWhenAnotherRewriteIsAtWork) {
  const auto fates = [](const char* before, const char* after) {
    const auto graph = [](const char* nodes) {
      return Onnx(absl::StrCat("g (float x) => (float y) { ", nodes, " }"));
    };
    return Fates(OnnxDialect(), graph(before), Bytes(graph(after)));
  };
  const Fates fused = fates("a = Neg(x) b = Sin(a) y = Cos(b)", "a = Neg(x) y = Sin(a)");
  EXPECT_TRUE(fates("b = Sin(x) y = Cos(b)", "y = Sin(x)").Follow(fused));
  EXPECT_FALSE(fates("y = Cos(x)", "y = Cos(x)").Follow(fused));
  EXPECT_FALSE(fates("b = Sin(x) y = Cos(b)", "y = Cos(x)").Follow(fused));
  EXPECT_FALSE(fates("b = Sin(x) y = Identity(b)", "y = Sin(x)").Follow(fused));
}

TEST(Comparing, NamesTheFirstBadBuildAndTheMendedOne) {
  using enum Showing;
  const auto compared = [](std::vector<Showing> row) {
    const Summary summary = {.findings = {{.folder = "a"}}};
    const std::vector<Cause> causes = CausesOf(summary);
    const ComparedCause only =
        ByCause({{{"", "1"}, {"", "2"}, {"", "3"}}, {{"a", std::move(row)}}}, causes).at(0);
    return absl::StrCat(only.first_bad, ",", only.fixed_in,
                        only.is_regression ? ", regression" : "");
  };
  EXPECT_EQ(compared({kFails, kFails, kFails}), ",");
  EXPECT_EQ(compared({kRight, kFails, kRight}), "2,3");
  EXPECT_EQ(compared({kRight, kRight, kFails}), "3,, regression");
  EXPECT_EQ(compared({kFails, kRight, kFails}), ",");
  EXPECT_EQ(compared({kFails, kFails, kUntested}), ",");
  EXPECT_EQ(compared({kUntested, kFails, kFails}), ",, regression");
  EXPECT_EQ(compared({kFails, kFails, kFailsOtherwise}), ",, regression");
}

}  // namespace
}  // namespace rwfuzz::test
