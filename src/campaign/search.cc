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

// Programs made in a row find the generator in the processor's caches, which a target empties.
constexpr size_t kMadeTogether = 16;

void Count(const Trial& trial, bool distinct, TargetStats& stats) {
  const Ruling ruling = trial.verdict.ruling;
  ++stats.valid;
  stats.fired += trial.fired ? 1 : 0;
  stats.inconclusive += ruling == Ruling::kInconclusive ? 1 : 0;
  stats.unsupported += ruling == Ruling::kUnsupported ? 1 : 0;
  if (distinct) {
    ++stats.distinct;
    stats.target_seconds += trial.target_seconds;
  }
  for (const std::string& rule : trial.rules) ++stats.rules[rule];
}

}  // namespace

size_t Search::batch_size() const {
  const size_t asked = target_->batch_size();
  return asked > 1 || target_->is_slow() ? asked : kMadeTogether;
}

Graph Search::NextProgram() {
  const SharedGraph parent = shared_.corpus.Pick(random_);
  if (!parent || random_.Percent(kFreshPercent)) return generator_.Fresh();
  if (random_.Percent(kCrossPercent))
    return generator_.Cross(*parent, *shared_.corpus.Pick(random_));
  return generator_.Mutate(*parent);
}

Graph Search::NextUnseenProgram(Origin& origin) {
  const SharedGraph seed = shared_.corpus.NextSeed();
  origin.seed = seed != nullptr;
  while (true) {
    Graph graph = seed ? *seed : NextProgram();
    origin.distinct = shared_.corpus.NoteRun(Fingerprint(graph));
    if (seed || origin.distinct || random_.Percent(kRepeatPercent)) return graph;
  }
}

absl::Status Search::Step(size_t count, double seconds) {
  const Stopwatch searching;
  std::vector<Graph> graphs;
  std::vector<Origin> origins;
  for (size_t made = 0; made < count; ++made) {
    Origin origin;
    Graph graph = NextUnseenProgram(origin);
    if (!Verify(graph).ok() || !target_->dialect().Check(graph).ok()) continue;
    graphs.push_back(std::move(graph));
    origins.push_back(origin);
  }
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Trial> trials, target_->TestBatch(graphs));
  for (size_t i = 0; i < trials.size(); ++i) {
    // The children of a failing or an undecided program would mostly be the same.
    if (trials[i].verdict.ruling != Ruling::kPass) continue;
    if (shared_.on_pass) shared_.on_pass(graphs[i]);
    if (shared_.feedback)
      RWFUZZ_RETURN_IF_ERROR(shared_.corpus.Offer(graphs[i], trials[i].features, origins[i].seed));
  }
  const double search_seconds = searching.Seconds();
  shared_.store.UpdateStats(shared_.target, [&](TargetStats& stats) {
    stats.executions += static_cast<int64_t>(count);
    for (size_t i = 0; i < trials.size(); ++i) Count(trials[i], origins[i].distinct, stats);
    stats.search_seconds += search_seconds;
  });
  for (size_t i = 0; i < trials.size(); ++i) {
    if (!trials[i].verdict.is_finding()) continue;
    const Stopwatch triaging;
    RWFUZZ_RETURN_IF_ERROR(
        shared_.triage.Handle(*target_, graphs[i], trials[i], seconds + search_seconds));
    shared_.store.UpdateStats(
        shared_.target, [&](TargetStats& stats) { stats.triage_seconds += triaging.Seconds(); });
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz
