#include "campaign/triage.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/verifier.h"
#include "targets/registry.h"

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

absl::StatusOr<Culprit> Triage::QuickBlame(Target& target, const Failure& failure,
                                           const Trial& trial) {
  const std::string key =
      absl::StrCat(SymptomKey(failure.verdict), absl::StrJoin(trial.rules, " "));
  std::vector<Culprit> suspects;
  {
    const std::lock_guard lock(mutex_);
    suspects = suspects_[key];
  }
  std::optional<Culprit> culprit;
  for (const Culprit& suspect : suspects) {
    RWFUZZ_ASSIGN_OR_RETURN(const bool cured,
                            target.Cures(failure.graph, failure.verdict, suspect));
    if (!cured) continue;
    culprit = suspect;
    break;
  }
  if (!culprit) {
    RWFUZZ_ASSIGN_OR_RETURN(culprit, target.Blame(failure.graph, failure.verdict));
  }
  if (culprit->empty()) return Culprit();
  const std::lock_guard lock(mutex_);
  std::vector<Culprit>& recent = suspects_[key];
  std::erase(recent, *culprit);
  recent.insert(recent.begin(), *culprit);
  recent.resize(std::min(recent.size(), kMaxSuspects));
  return *culprit;
}

bool Triage::Admit(const std::string& key, const Graph& graph) {
  const Operators operators = OperatorsOf(graph);
  const std::lock_guard lock(mutex_);
  Bucket& bucket = buckets_[key];
  ++bucket.hits;
  const auto explanation = std::ranges::find_if(bucket.findings, [&](const auto& finding) {
    return std::ranges::includes(operators, finding.second);
  });
  const bool explained = explanation != bucket.findings.end();
  const double due = std::pow(explained ? kExplainedGrowth : kUnexplainedGrowth, bucket.reductions);
  if (static_cast<double>(bucket.hits) >= due) {
    ++bucket.reductions;
    return true;
  }
  if (!bucket.findings.empty())
    store_.CountHit((explained ? explanation : bucket.findings.begin())->first);
  return false;
}

Finding Triage::Describe(const Target& target, const Failure& failure, double seconds) const {
  return {.target = options_.target,
          .defect = options_.target_options.defect,
          .tool_version = target.version(),
          .cpu = std::string(target.dialect().CpuOf(failure.graph)),
          .passes = target.passes(),
          .kind = failure.verdict.kind,
          .signature = Signature(failure.verdict, failure.graph),
          .culprit = failure.verdict.culprit,
          .detail = failure.verdict.detail,
          .nodes = std::ssize(failure.graph.nodes),
          .seconds_to_find = seconds,
          .program = absl::StrCat("model", target.dialect().extension()),
          .outline = absl::StrFormat("%016x", Outline(failure.graph)),
          .replay = ReplayArguments()};
}

std::vector<std::string> Triage::ReplayArguments() const {
  std::vector<std::string> arguments = FlagsOf(options_.target_options);
  std::error_code ignored;
  arguments.insert(
      arguments.begin(),
      {"check",
       FindTarget(options_.given_as).ok()
           ? options_.given_as
           : std::filesystem::absolute(options_.given_as, ignored).lexically_normal().string()});
  return arguments;
}

absl::Status Triage::Investigate(Target& target, const std::string& key, Failure failure,
                                 double seconds) {
  Dossier dossier = {.dialect = &target.dialect(), .original = failure.graph};
  if (std::error_code ignored;
      !options_.target_options.command.empty() || !options_.target_options.python.empty())
    dossier.working_folder = std::filesystem::current_path(ignored);
  RWFUZZ_ASSIGN_OR_RETURN(
      dossier.reduced,
      Minimize(target, std::move(failure), {.unify = true, .should_stop = options_.should_stop}));
  Failure& reduced = dossier.reduced;
  dossier.finding = Describe(target, reduced, seconds);
  bool is_new = false;
  // Confirming a hang takes the whole timeout, so it is done only for what will be stored.
  if (store_.Wants(dossier.finding)) {
    RWFUZZ_ASSIGN_OR_RETURN(Trial confirmation, target.Test(reduced.graph, Effort::kConfirm));
    // What the short watchdog cut off may go on to fail in another way.
    const bool same_kind = confirmation.verdict.kind == reduced.verdict.kind ||
                           reduced.verdict.kind == FaultKind::kHang;
    const bool loads =
        target.dialect()
            .Read(target.Reproducer(reduced.graph), {.version = target.chosen_version()})
            .ok();
    if (!confirmation.verdict.is_finding() || !same_kind || !loads) {
      store_.UpdateStats(options_.target, [](TargetStats& stats) { ++stats.unconfirmed; });
      return absl::OkStatus();
    }
    confirmation.verdict.culprit = reduced.verdict.culprit;
    reduced.verdict = std::move(confirmation.verdict);
    StoreInputs(reduced.graph, reduced.verdict.inputs);
    dossier.finding = Describe(target, reduced, seconds);
    dossier.reproducer = target.Reproducer(reduced.graph);
    dossier.extra_files = target.Explain(reduced.graph, reduced.verdict);
    RWFUZZ_ASSIGN_OR_RETURN(is_new, store_.Add(dossier));
  }
  store_.CountHit(dossier.finding.Id());
  {
    const std::lock_guard lock(mutex_);
    buckets_[key].findings[dossier.finding.Id()] = OperatorsOf(reduced.graph);
  }
  options_.on_finding(dossier.finding, is_new);
  return absl::OkStatus();
}

absl::Status Triage::Handle(Target& target, const Graph& graph, const Trial& trial,
                            double seconds) {
  if (options_.should_skip()) return absl::OkStatus();
  Failure failure = {graph, trial.verdict};
  StoreInputs(failure.graph, trial.verdict.inputs);
  if (!Verify(failure.graph).ok()) failure.graph = graph;
  RWFUZZ_ASSIGN_OR_RETURN(const Culprit culprit, QuickBlame(target, failure, trial));
  const std::string key = absl::StrCat(SymptomKey(trial.verdict), absl::StrJoin(culprit, " "));
  if (!Admit(key, graph)) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(std::optional<Failure> again, Reproduce(target, graph, trial.verdict));
  if (!again) {
    store_.UpdateStats(options_.target, [](TargetStats& stats) { ++stats.unconfirmed; });
    return absl::OkStatus();
  }
  RWFUZZ_ASSIGN_OR_RETURN(again->verdict.culprit, target.Blame(again->graph, again->verdict));
  return Investigate(target, key, *std::move(again), seconds);
}

}  // namespace rwfuzz
