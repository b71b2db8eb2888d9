#include "campaign/minimize.h"

#include <algorithm>

#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/verifier.h"
#include "reduce/reducer.h"

namespace rwfuzz {
namespace {

constexpr double kConvincingExcess = 1000;

// A run of the target shows the types that no rule can infer. Without them no cut could be made
// behind an opaque node.
void AdoptObservedTypes(Graph& graph, const NamedTensors& observed) {
  Graph typed = graph;
  for (Value& value : typed.values) {
    const auto seen = observed.find(value.name);
    if (value.opaque && seen != observed.end()) value.type = seen->second->type();
  }
  if (Verify(typed).ok()) graph = std::move(typed);
}

// Whether `later` may be no more than what comes of `earlier` further down the graph.
bool MayCause(const Verdict& earlier, const Verdict& later, const Culprit& culprit) {
  if (!earlier.is_finding() ||
      (earlier.symptom != kWrongShape && earlier.symptom != kMissingOutput))
    return false;
  if (later.kind == FaultKind::kBaseline) return earlier.kind == FaultKind::kBaseline;
  return !culprit.empty() && earlier.kind == FaultKind::kWrongResult &&
         (later.kind == FaultKind::kRejected || later.kind == FaultKind::kWrongResult);
}

bool IsEvaluated(const Graph& graph) {
  return std::ranges::all_of(Interpret(graph, DrawInputs(graph, 0)).values,
                             [](const Outcome& outcome) { return outcome.tensor != nullptr; });
}

}  // namespace

absl::StatusOr<std::optional<Failure>> Reproduce(Target& target, const Graph& graph,
                                                 const Verdict& fault) {
  // A crash does not say which of the input sets caused it.
  for (int set = -1; set < InputSets(Effort::kConfirm); ++set) {
    Graph stored = graph;
    StoreInputs(stored, DrawInputs(graph, std::max(set, 0)));
    if (set < 0) StoreInputs(stored, fault.inputs);
    if (!Verify(stored).ok()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(Trial trial, target.Test(stored, Effort::kReduce));
    if (trial.verdict.is_finding()) return Failure{std::move(stored), std::move(trial.verdict)};
    if (fault.kind == FaultKind::kWrongResult || fault.kind == FaultKind::kRejected) break;
  }
  return std::nullopt;
}

absl::StatusOr<Failure> Minimize(Target& target, Failure failure, const MinimizeOptions& options) {
  absl::Status status;
  Verdict latest = failure.verdict;
  size_t nodes = failure.graph.nodes.size();
  const auto still_fails = [&](const Graph& candidate) -> absl::StatusOr<bool> {
    RWFUZZ_ASSIGN_OR_RETURN(Trial trial, target.Test(candidate, Effort::kReduce));
    const bool traced = options.unify && candidate.nodes.size() < nodes &&
                        MayCause(trial.verdict, latest, failure.verdict.culprit);
    if (!traced && !trial.verdict.Resembles(latest)) return false;
    // A reproducer must not fade into what looks like rounding.
    if (trial.verdict.excess < std::min(failure.verdict.excess / 4, kConvincingExcess))
      return false;
    // Otherwise the reduction could slip from a new fault to a commoner one.
    RWFUZZ_ASSIGN_OR_RETURN(const bool same_culprit,
                            target.Cures(candidate, trial.verdict, failure.verdict.culprit));
    if (!same_culprit) return false;
    latest = std::move(trial.verdict);
    nodes = candidate.nodes.size();
    return true;
  };
  ReduceOptions reducing = {
      .still_fails =
          [&](const Graph& candidate) {
            const absl::StatusOr<bool> fails = still_fails(candidate);
            status.Update(fails.status());
            return fails.value_or(false);
          },
      .should_stop = [&] { return !status.ok() || (options.should_stop && options.should_stop()); },
      .on_progress = options.on_progress,
      .canonical_operators = options.unify && IsToldByOperators(failure.verdict.kind)};
  // Any other kind of fault would end the process that a batch runs in.
  if (target.batch_size() > 1 && failure.verdict.kind == FaultKind::kWrongResult) {
    reducing.screen = [&](absl::Span<const Graph> candidates) {
      const absl::StatusOr<std::vector<Trial>> trials = target.TestBatch(candidates);
      status.Update(trials.status());
      std::vector<bool> promising;
      for (size_t i = 0; trials.ok() && i < trials->size(); ++i)
        promising.push_back((*trials)[i].verdict.Resembles(latest));
      return promising;
    };
  }
  if (!IsEvaluated(failure.graph)) {
    reducing.observed = target.Observe(failure.graph);
    AdoptObservedTypes(failure.graph, reducing.observed);
  }
  Graph reduced = Reduce(target.dialect(), std::move(failure.graph), reducing);
  RWFUZZ_RETURN_IF_ERROR(status);
  RWFUZZ_ASSIGN_OR_RETURN(latest.culprit, target.Blame(reduced, latest));
  return Failure{std::move(reduced), std::move(latest)};
}

absl::StatusOr<Verdict> Examine(Target& target, const Graph& graph) {
  RWFUZZ_ASSIGN_OR_RETURN(Trial trial, target.Test(graph, Effort::kConfirm));
  if (!trial.verdict.is_finding()) return trial.verdict;
  Graph stored = graph;
  StoreInputs(stored, trial.verdict.inputs);
  if (!Verify(stored).ok()) return trial.verdict;
  RWFUZZ_ASSIGN_OR_RETURN(trial.verdict.culprit, target.Blame(stored, trial.verdict));
  return trial.verdict;
}

absl::StatusOr<Verdict> Examine(Target& target, absl::Span<const Graph> functions) {
  if (functions.size() == 1) return Examine(target, functions[0]);
  std::map<Ruling, std::vector<Verdict>> verdicts;
  for (size_t i = 0; i < functions.size(); ++i) {
    RWFUZZ_ASSIGN_OR_RETURN(Verdict verdict, Examine(target, functions[i]));
    verdict.detail =
        absl::StrCat("function ", i + 1, " of ", functions.size(), ": ", verdict.detail);
    if (verdict.is_finding()) return verdict;
    verdicts[verdict.ruling].push_back(std::move(verdict));
  }
  const auto& [best, alike] = *verdicts.begin();
  if (best != Ruling::kPass) return alike.front();
  return Verdict{.detail = absl::StrCat("values compared in ", alike.size(), " of ",
                                        functions.size(), " functions")};
}

}  // namespace rwfuzz
