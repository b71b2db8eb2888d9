#include "campaign/triage.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "campaign/explanation.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/regions.h"
#include "graph/verifier.h"
#include "runners/registry.h"

namespace rwfuzz {
namespace {

// The hits that a bucket needs for its next reduction grow by this factor each time. They grow
// more slowly for a hit that no known reproducer could explain.
constexpr double kExplainedGrowth = 2;
constexpr double kUnexplainedGrowth = 1.3;
// Trying more than these one by one would cost as much as a search.
constexpr size_t kMaxSuspects = 6;

std::string SymptomKey(const Verdict& verdict) {
  return absl::StrCat(Name(verdict.kind), "\n", verdict.symptom, "\n", verdict.place, "\n");
}

}  // namespace

Triage::Operators Triage::OperatorsOf(const Graph& graph) {
  Operators operators;
  for (const Node& node : graph.nodes) operators.emplace(node.family());
  operators.erase("");
  return operators;
}

absl::StatusOr<Culprit> Triage::QuickBlame(Judge& judge, const Failure& failure,
                                           const Trial& trial) {
  const std::string key = absl::StrCat(SymptomKey(failure.verdict), absl::StrJoin(trial.rules, " "),
                                       absl::StrJoin(judge.passes(), " "));
  std::vector<Culprit> suspects;
  {
    const std::lock_guard lock(mutex_);
    suspects = suspects_[key];
  }
  std::optional<Culprit> culprit;
  for (const Culprit& suspect : suspects) {
    RWFUZZ_ASSIGN_OR_RETURN(const bool cured, judge.Cures(failure.graph, failure.verdict, suspect));
    if (!cured) continue;
    culprit = suspect;
    break;
  }
  if (!culprit) {
    RWFUZZ_ASSIGN_OR_RETURN(culprit, judge.Blame(failure.graph, failure.verdict));
  }
  if (culprit->empty()) return Culprit();
  const std::lock_guard lock(mutex_);
  std::vector<Culprit>& recent = suspects_[key];
  std::erase(recent, *culprit);
  recent.insert(recent.begin(), *culprit);
  recent.resize(std::min(recent.size(), kMaxSuspects));
  return *culprit;
}

Triage::Admission Triage::Admit(const std::string& key, const Graph& graph) {
  const Operators operators = OperatorsOf(graph);
  const std::lock_guard lock(mutex_);
  Bucket& bucket = buckets_[key];
  ++bucket.hits;
  const auto explanation = std::ranges::find_if(bucket.findings, [&](const auto& finding) {
    return std::ranges::includes(operators, finding.second);
  });
  const bool explained = explanation != bucket.findings.end();
  const double due = std::pow(explained ? kExplainedGrowth : kUnexplainedGrowth, bucket.reductions);
  const bool unaccounted = bucket.findings.empty() && bucket.investigated == 0;
  if (unaccounted || static_cast<double>(bucket.hits) >= due) {
    ++bucket.investigated;
    return bucket.reductions++ > 0 && unaccounted ? Admission::kAfterAFalseAlarm
                                                  : Admission::kAdmitted;
  }
  if (!bucket.findings.empty())
    store_.CountHit((explained ? explanation : bucket.findings.begin())->first);
  return Admission::kCounted;
}

Finding Triage::Describe(const Inquiry& inquiry, const Failure& failure) const {
  const Judge& judge = inquiry.judge;
  const auto& [graph, verdict] = failure;
  std::error_code ignored;
  std::vector<std::string> replay = {
      "check",
      FindTarget(options_.given_as).ok()
          ? options_.given_as
          : std::filesystem::absolute(options_.given_as, ignored).lexically_normal().string()};
  TargetOptions flags = options_.target_options;
  if (judge.turns().size() > 1) flags.passes = judge.passes();
  std::ranges::move(FlagsOf(flags), std::back_inserter(replay));
  if (verdict.repeats.unsteady())
    replay.insert(replay.end(), {"--attempts", absl::StrCat(verdict.repeats.AttemptsNeeded())});
  return {.target = options_.target,
          .defect = options_.target_options.defect,
          .tool_version = judge.description().version,
          .cpu = std::string(judge.dialect().CpuOf(graph)),
          .passes = judge.passes(),
          .kind = verdict.kind,
          .signature = Signature(verdict, graph),
          .culprit = verdict.culprit,
          .detail = verdict.detail,
          .nodes = static_cast<int64_t>(NodeCount(graph)),
          .seconds_to_find = inquiry.seconds,
          .program = absl::StrCat(kProgramStem, judge.dialect().extension()),
          .outline = absl::StrFormat("%016x", Outline(graph)),
          .replay = std::move(replay),
          .repeats = verdict.repeats};
}

absl::Status Triage::Dismiss() {
  store_.UpdateStats(options_.target, [](TargetStats& stats) { ++stats.unconfirmed; });
  return absl::OkStatus();
}

void Triage::Count(const Inquiry& inquiry, const Finding& finding, const Graph& graph) {
  store_.CountHit(finding.Id());
  const std::lock_guard lock(mutex_);
  buckets_[inquiry.bucket].findings[finding.Id()] = OperatorsOf(graph);
}

absl::Status Triage::Keep(const Inquiry& inquiry, Finding finding, const Failure& failure) {
  Judge& judge = inquiry.judge;
  FindingFiles files = {.finding = std::move(finding),
                        .dialect = &judge.dialect(),
                        .reduced = failure,
                        .original = inquiry.seen.graph,
                        .reproducer = judge.runner().Reproducer(failure.graph),
                        .extra_files = Explain(judge, failure.graph, failure.verdict)};
  if (std::error_code ignored;
      !options_.target_options.command.empty() || !options_.target_options.python.empty())
    files.working_folder = std::filesystem::current_path(ignored);
  RWFUZZ_ASSIGN_OR_RETURN(const bool is_new, store_.Add(files));
  Count(inquiry, files.finding, failure.graph);
  const Path folder = store_.folder() / "findings" / files.finding.Id();
  options_.on_finding(
      files.finding, is_new,
      DebugCommand(judge, failure.graph, folder / files.finding.program, folder / kScriptFile));
  return absl::OkStatus();
}

absl::Status Triage::KeepUnreduced(const Inquiry& inquiry, const Failure& failure, bool confirmed) {
  Finding finding = Describe(inquiry, failure);
  finding.signature = SignatureOfUnreduced(failure.verdict);
  finding.confirmed = confirmed;
  const std::optional<Finding> alike = store_.Alike(finding, failure.verdict.symptom);
  if (!alike) return Keep(inquiry, std::move(finding), failure);
  Count(inquiry, *alike, failure.graph);
  options_.on_finding(*alike, false, "");
  return Dismiss();
}

absl::StatusOr<std::optional<Verdict>> Triage::Confirm(Judge& judge, const Failure& failure) {
  const Verdict& seen = failure.verdict;
  RWFUZZ_ASSIGN_OR_RETURN(Verdict verdict, FirstFinding(judge, failure.graph, Effort::kConfirm,
                                                        seen.repeats.AttemptsNeeded()));
  if (verdict.ruling == Ruling::kUnsupported || (seen.is_hang() && !verdict.is_finding()))
    return std::nullopt;
  // A fresh process may be what hides it, and the count of repeats then says so.
  if (!verdict.is_finding()) verdict = seen;
  if (verdict.kind == seen.kind) verdict.culprit = seen.culprit;
  Graph stored = failure.graph;
  StoreInputs(stored, verdict.inputs);
  RWFUZZ_ASSIGN_OR_RETURN(verdict, judge.Settle(stored, std::move(verdict)));
  if (verdict.is_hang()) verdict.repeats = seen.repeats.unsteady() ? seen.repeats : Repeats();
  return verdict;
}

absl::Status Triage::Investigate(const Inquiry& inquiry, const Graph& graph, Admission admission) {
  Judge& judge = inquiry.judge;
  const Verdict& seen = inquiry.seen.verdict;
  // Programs that are only slow need not be reduced to learn that.
  if (seen.is_hang() && admission == Admission::kAfterAFalseAlarm) {
    RWFUZZ_ASSIGN_OR_RETURN(const Trial patient, judge.Test(graph, Effort::kConfirm));
    if (!patient.verdict.is_finding()) return Dismiss();
  }
  judge.Hurry(false);
  RWFUZZ_ASSIGN_OR_RETURN(Failure again, Reproduce(judge, graph, seen));
  if (again.verdict.repeats.failed == 0) {
    // The short watchdog alone proves nothing.
    if (seen.is_hang()) return Dismiss();
    return KeepUnreduced(inquiry, again, true);
  }
  RWFUZZ_RETURN_IF_ERROR(judge.HurryIfItShows(again.graph, again.verdict));
  RWFUZZ_ASSIGN_OR_RETURN(again.verdict.culprit, judge.Blame(again.graph, again.verdict));
  RWFUZZ_ASSIGN_OR_RETURN(
      Failure reduced,
      Minimize(judge, again, {.unify = true, .should_stop = options_.should_stop}));
  // Confirming a hang takes the whole timeout, so it is done only for what will be stored.
  if (const Finding finding = store_.Placed(Describe(inquiry, reduced)); !store_.Wants(finding)) {
    Count(inquiry, finding, reduced.graph);
    options_.on_finding(finding, false, "");
    return absl::OkStatus();
  }
  if (reduced.verdict.is_hang() && options_.should_stop())
    return KeepUnreduced(inquiry, reduced, false);
  const bool loads = judge.dialect()
                         .Read(judge.runner().Reproducer(reduced.graph),
                               {.version = judge.description().chosen_version})
                         .ok();
  RWFUZZ_ASSIGN_OR_RETURN(std::optional<Verdict> confirmed,
                          loads ? Confirm(judge, reduced) : std::optional<Verdict>());
  if (confirmed) {
    reduced.verdict = *std::move(confirmed);
    StoreInputs(reduced.graph, reduced.verdict.inputs);
    return Keep(inquiry, Describe(inquiry, reduced), reduced);
  }
  // The reduction may have slipped from a hang to what is only slow.
  RWFUZZ_ASSIGN_OR_RETURN(confirmed, Confirm(judge, again));
  if (!confirmed) return Dismiss();
  return KeepUnreduced(inquiry, {std::move(again.graph), *std::move(confirmed)}, true);
}

absl::Status Triage::Handle(Judge& judge, const Graph& graph, const Trial& trial, double seconds) {
  if (options_.has_enough()) return absl::OkStatus();
  Inquiry inquiry = {judge, SymptomKey(trial.verdict), seconds, {graph, trial.verdict}};
  StoreInputs(inquiry.seen.graph, trial.verdict.inputs);
  if (!Verify(inquiry.seen.graph).ok()) inquiry.seen.graph = graph;
  if (options_.is_out_of_time()) return KeepUnreduced(inquiry, inquiry.seen, false);
  RWFUZZ_ASSIGN_OR_RETURN(const Culprit culprit, QuickBlame(judge, inquiry.seen, trial));
  inquiry.bucket += absl::StrJoin(culprit, " ");
  const Admission admission = Admit(inquiry.bucket, graph);
  if (admission == Admission::kCounted) return absl::OkStatus();
  absl::Status status = Investigate(inquiry, graph, admission);
  const std::lock_guard lock(mutex_);
  --buckets_[inquiry.bucket].investigated;
  return status;
}

}  // namespace rwfuzz
