#include "campaign/search.h"

#include "base/stopwatch.h"
#include "graph/fingerprint.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

constexpr int kFreshPercent = 55;
constexpr int kCrossPercent = 10;
// A program that ran before still has new input values.
constexpr int kRepeatPercent = 5;

void Count(const Trial& trial, bool distinct, TargetStats& stats) {
  const Ruling ruling = trial.verdict.ruling;
  ++stats.executions;
  stats.valid += ruling != Ruling::kInvalid ? 1 : 0;
  stats.fired += trial.fired ? 1 : 0;
  stats.inconclusive += ruling == Ruling::kInconclusive ? 1 : 0;
  stats.unsupported += ruling == Ruling::kUnsupported ? 1 : 0;
  if (distinct && ruling != Ruling::kInvalid) {
    ++stats.distinct;
    stats.target_seconds += trial.target_seconds;
  }
  for (const std::string& rule : trial.rules) ++stats.rules[rule];
}

}  // namespace

Graph Search::NextProgram() {
  const SharedGraph parent = shared_.corpus.Pick(random_);
  if (!parent || random_.Percent(kFreshPercent)) return generator_.Fresh();
  if (random_.Percent(kCrossPercent))
    return generator_.Cross(*parent, *shared_.corpus.Pick(random_));
  return generator_.Mutate(*parent);
}

absl::Status Search::Step(double seconds) {
  const Stopwatch searching;
  const SharedGraph seed = shared_.corpus.NextSeed();
  Graph graph;
  bool distinct = false;
  do {
    graph = seed ? *seed : NextProgram();
    distinct = shared_.corpus.NoteRun(Fingerprint(graph));
  } while (!seed && !distinct && !random_.Percent(kRepeatPercent));

  Trial trial = {Undecided(Ruling::kInvalid, "")};
  if (Verify(graph).ok()) {
    RWFUZZ_ASSIGN_OR_RETURN(trial, target_->Test(graph, Effort::kSearch));
  }
  // The children of a failing program would mostly fail in the same way.
  const bool failed = trial.verdict.is_finding();
  if (!failed && shared_.corpus.NoteFeatures(trial.features) && !seed) {
    RWFUZZ_RETURN_IF_ERROR(shared_.corpus.Add(graph));
  }
  shared_.store.UpdateStats(shared_.target, [&](TargetStats& stats) {
    Count(trial, distinct, stats);
    stats.search_seconds += searching.Seconds();
  });
  if (!failed) return absl::OkStatus();

  const Stopwatch triaging;
  RWFUZZ_RETURN_IF_ERROR(
      shared_.triage.Handle(*target_, graph, trial, seconds + searching.Seconds()));
  shared_.store.UpdateStats(
      shared_.target, [&](TargetStats& stats) { stats.triage_seconds += triaging.Seconds(); });
  return absl::OkStatus();
}

}  // namespace rwfuzz
