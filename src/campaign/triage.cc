#include "campaign/triage.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/stopwatch.h"
#include "campaign/explanation.h"
#include "campaign/plainest.h"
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
// Nor is it reduced while triage has had more than this share of the time, or the bucket has.
constexpr double kExplainedShare = 0.15;
constexpr double kUnexplainedShare = 0.35;
constexpr double kShareOfABucket = 0.01;
// Trying more than these one by one would cost as much as a search.
constexpr size_t kMaxSuspects = 6;

std::string SymptomKey(const Verdict& verdict) {
  return absl::StrCat(Name(verdict.kind), "\n", verdict.symptom, "\n", verdict.place, "\n");
}

// All that a hit shows without another run.
std::string LookOf(const Trial& trial, const Configuration& configuration) {
  return absl::StrCat(SymptomKey(trial.verdict), absl::StrJoin(trial.rules, " "),
                      absl::StrJoin(configuration.passes, " "));
}

}  // namespace

const std::string* Triage::Bucket::Explanation(const Ingredients& ingredients) const {
  const auto found = std::ranges::find_if(findings, [&](const auto& finding) {
    return std::ranges::includes(ingredients, finding.second);
  });
  return found != findings.end() ? &found->first : nullptr;
}

bool Triage::IsDue(const Bucket& bucket, bool is_explained) const {
  if (static_cast<double>(bucket.hits) + 1 <
      std::pow(is_explained ? kExplainedGrowth : kUnexplainedGrowth, bucket.reductions))
    return false;
  bool has_time = true;
  store_.UpdateStats(options_.target, [&](const TargetStats& stats) {
    const double all = stats.search_seconds + stats.triage_seconds;
    has_time = stats.triage_seconds <= all * (is_explained ? kExplainedShare : kUnexplainedShare) &&
               bucket.seconds <= all * kShareOfABucket;
  });
  return has_time || !options_.heeds_clock;
}

std::optional<Ingredients> Triage::CountByPrecedent(const Sighting& sighting) {
  const Ingredients ingredients = IngredientsOf(sighting.graph);
  const std::lock_guard lock(mutex_);
  for (const std::string& key :
       precedents_[LookOf(sighting.trial, sighting.configuration)].buckets) {
    Bucket& bucket = buckets_[key];
    const std::string* finding = bucket.Explanation(ingredients);
    if (finding == nullptr || IsDue(bucket, true)) continue;
    ++bucket.hits;
    store_.CountHit(*finding);
    return bucket.findings[*finding];
  }
  return std::nullopt;
}

absl::StatusOr<Culprit> Triage::QuickBlame(Judge& judge, const Failure& failure,
                                           const std::string& look) {
  std::vector<Culprit> suspects;
  {
    const std::lock_guard lock(mutex_);
    suspects = precedents_[look].culprits;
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
  std::vector<Culprit>& recent = precedents_[look].culprits;
  std::erase(recent, *culprit);
  recent.insert(recent.begin(), *culprit);
  recent.resize(std::min(recent.size(), kMaxSuspects));
  return *culprit;
}

Triage::Admission Triage::Admit(const std::string& key, const Ingredients& ingredients,
                                bool is_hit) {
  const std::lock_guard lock(mutex_);
  Bucket& bucket = buckets_[key];
  const std::string* explanation = bucket.Explanation(ingredients);
  const bool unaccounted = bucket.findings.empty() && bucket.investigated == 0;
  const bool is_due = is_hit ? unaccounted || IsDue(bucket, explanation != nullptr)
                             : explanation == nullptr && IsDue(bucket, false);
  bucket.hits += is_hit ? 1 : 0;
  if (is_due) {
    ++bucket.investigated;
    return bucket.reductions++ > 0 && unaccounted ? Admission::kAfterAFalseAlarm
                                                  : Admission::kAdmitted;
  }
  if (is_hit && !bucket.findings.empty())
    store_.CountHit(explanation != nullptr ? *explanation : bucket.findings.begin()->first);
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
  std::ranges::move(FlagsOf(With(judge.configuration(), options_.target_options)),
                    std::back_inserter(replay));
  if (verdict.repeats.unsteady())
    replay.insert(replay.end(), {"--attempts", absl::StrCat(verdict.repeats.AttemptsNeeded())});
  return {.target = options_.target,
          .defect = options_.target_options.defect,
          .tool_version = judge.description().version,
          .cpu = std::string(judge.dialect().CpuOf(graph)),
          .configuration = judge.configuration(),
          .kind = verdict.kind,
          .signature = Signature(verdict, graph),
          .culprit = verdict.culprit,
          .detail = verdict.detail,
          .nodes = static_cast<int64_t>(NodeCount(graph)),
          .seconds_to_find = inquiry.seconds,
          .program = absl::StrCat(kProgramStem, judge.dialect().extension()),
          .outline = absl::StrFormat("%016x", Outline(graph)),
          .replay = std::move(replay),
          .repeats = verdict.repeats,
          .operators = OperatorsInOrder(graph),
          .pattern = PatternOf(judge.dialect(), graph),
          .site = verdict.site,
          .motif = inquiry.motif};
}

absl::Status Triage::Dismiss() {
  store_.UpdateStats(options_.target, [](TargetStats& stats) { ++stats.unconfirmed; });
  return absl::OkStatus();
}

absl::Status Triage::SetAside() {
  store_.UpdateStats(options_.target, [](TargetStats& stats) { ++stats.set_aside; });
  return absl::OkStatus();
}

void Triage::Count(const Inquiry& inquiry, const Finding& finding, const Graph& graph) {
  std::optional<std::vector<Need>> needs;
  store_.UpdateRecord(finding.Id(), [&](FindingRecord& record) {
    ++record.hits;
    needs = record.finding.needs;
  });
  const std::lock_guard lock(mutex_);
  buckets_[inquiry.bucket].findings[finding.Id()] =
      IngredientsOf(graph, needs.value_or(std::vector<Need>()));
}

absl::Status Triage::Keep(const Inquiry& inquiry, Finding finding, const Failure& failure) {
  Judge& judge = inquiry.judge;
  FindingFiles files = {.finding = std::move(finding),
                        .dialect = &judge.dialect(),
                        .reduced = failure,
                        .original = inquiry.seen.graph,
                        .reproducer = judge.runner().Reproducer(failure.graph)};
  RWFUZZ_ASSIGN_OR_RETURN(files.extra_files, Explain(judge, failure, files.finding));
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
  finding.operators = finding.pattern = {};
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

absl::StatusOr<Failure> Triage::Shrink(const Inquiry& inquiry, Failure failure) {
  Judge& judge = inquiry.judge;
  std::vector<Failure> others;
  RWFUZZ_ASSIGN_OR_RETURN(
      Failure reduced,
      Minimize(judge, std::move(failure),
               {.unify = true, .should_stop = options_.should_stop, .others = &others}));
  for (Failure& other : others)
    inquiry.met.push_back(
        {std::move(other.graph), {std::move(other.verdict)}, judge.configuration()});
  RWFUZZ_ASSIGN_OR_RETURN(const bool moved, ChoosePlainest(judge, reduced));
  if (moved) {
    RWFUZZ_ASSIGN_OR_RETURN(reduced.verdict.culprit, judge.Blame(reduced.graph, reduced.verdict));
  }
  RWFUZZ_RETURN_IF_ERROR(DropNeedlessOptions(judge, reduced));
  return reduced;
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
  const Configuration found_in = judge.configuration();
  RWFUZZ_ASSIGN_OR_RETURN(Failure reduced, Shrink(inquiry, again));
  if (!judge.Minds(reduced.verdict.culprit)) return SetAside();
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
    if (!judge.Minds(reduced.verdict.culprit)) return SetAside();
    Finding finding = Describe(inquiry, reduced);
    if (!options_.should_stop()) {
      RWFUZZ_ASSIGN_OR_RETURN(finding.needs, NeedsOf(judge, reduced));
    }
    return Keep(inquiry, std::move(finding), reduced);
  }
  judge.Choose(found_in);
  // The reduction may have slipped from a hang to what is only slow.
  RWFUZZ_ASSIGN_OR_RETURN(confirmed, Confirm(judge, again));
  if (!confirmed) return Dismiss();
  return KeepUnreduced(inquiry, {std::move(again.graph), *std::move(confirmed)}, true);
}

absl::Status Triage::Examine(Judge& judge, const Sighting& sighting, double seconds, bool is_hit,
                             std::vector<Sighting>& met) {
  const auto& [graph, trial, configuration, motif] = sighting;
  judge.Choose(configuration);
  judge.WatchClosely(trial.verdict.is_hang());
  Inquiry inquiry = {judge, SymptomKey(trial.verdict), seconds, {graph, trial.verdict}, met, motif};
  StoreInputs(inquiry.seen.graph, trial.verdict.inputs);
  if (!Verify(inquiry.seen.graph).ok()) inquiry.seen.graph = graph;
  const std::vector<std::string>& aim = judge.description().aim;
  if (judge.is_aimed_among_switches()) {
    RWFUZZ_ASSIGN_OR_RETURN(const bool is_theirs,
                            trial.verdict.kind != FaultKind::kBaseline
                                ? judge.Cures(inquiry.seen.graph, trial.verdict, aim)
                                : false);
    if (!is_theirs) return SetAside();
  }
  if (options_.is_out_of_time())
    return is_hit ? KeepUnreduced(inquiry, inquiry.seen, false) : absl::OkStatus();
  RWFUZZ_RETURN_IF_ERROR(ChoosePlainest(judge, inquiry.seen).status());
  RWFUZZ_ASSIGN_OR_RETURN(const Culprit culprit,
                          QuickBlame(judge, inquiry.seen, LookOf(trial, judge.configuration())));
  if (!culprit.empty() && !judge.Minds(culprit)) return SetAside();
  inquiry.bucket += absl::StrJoin(culprit, " ");
  {
    const std::lock_guard lock(mutex_);
    precedents_[LookOf(trial, configuration)].buckets.insert(inquiry.bucket);
  }
  const Admission admission = Admit(inquiry.bucket, IngredientsOf(graph), is_hit);
  if (admission == Admission::kCounted) return absl::OkStatus();
  const Stopwatch investigating;
  absl::Status status = Investigate(inquiry, graph, admission);
  const std::lock_guard lock(mutex_);
  buckets_[inquiry.bucket].seconds += investigating.Seconds();
  --buckets_[inquiry.bucket].investigated;
  return status;
}

absl::StatusOr<std::optional<Ingredients>> Triage::Handle(Judge& judge, const Sighting& sighting,
                                                          double seconds) {
  const Configuration configuration = judge.configuration();
  if (options_.has_enough()) return std::nullopt;
  if (std::optional<Ingredients> known = CountByPrecedent(sighting)) return known;
  std::vector<Sighting> met;
  absl::Status status = Examine(judge, sighting, seconds, true, met);
  while (status.ok() && !met.empty() && !options_.has_enough() && !options_.is_out_of_time()) {
    const Sighting other = std::move(met.back());
    met.pop_back();
    status = Examine(judge, other, seconds, false, met);
  }
  judge.Choose(configuration);
  judge.WatchClosely(false);
  RWFUZZ_RETURN_IF_ERROR(status);
  return std::nullopt;
}

}  // namespace rwfuzz
