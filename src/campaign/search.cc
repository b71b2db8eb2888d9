#include "campaign/search.h"

#include "base/stopwatch.h"
#include "graph/fingerprint.h"
#include "graph/regions.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

constexpr int kFreshPercent = 55;
// Of a stock compiler's blocks, mutants reach few that near misses do not, and cost more.
constexpr int kFreshPercentAmongBlocks = 80;
// A rewriter's own edges lead mutants on, once near misses have had the first steps.
constexpr int kFreshPercentAmongEdges = 25;
constexpr int kStepsOfNearMisses = 100;
constexpr int kCrossPercent = 10;
// A program that ran before still has new input values.
constexpr int kRepeatPercent = 5;

// Programs made in a row find the generator in the processor's caches, which a target empties.
constexpr size_t kMadeTogether = 16;
constexpr size_t kLeastVariety = 200;
// A block that this many programs have reached is not rare.
constexpr int kWatchedRuns = 32;
constexpr int kLargestGain = 24;

void Count(const Graph& graph, const Trial& trial, bool distinct, TargetStats& stats) {
  ++stats.executions;
  ++stats.valid;
  stats.fired += trial.fired ? 1 : 0;
  stats.NoteRuling(trial.verdict.ruling);
  if (trial.verdict.ruling == Ruling::kUnsupported) stats.last_refusal = trial.verdict.detail;
  if (distinct) {
    ++stats.distinct;
    stats.distinct_nodes += static_cast<int64_t>(NodeCount(graph));
    stats.target_seconds += trial.target_seconds;
  }
  for (const std::string& rule : trial.rules) ++stats.rules[rule];
}

}  // namespace

Search::Search(SharedSearch& shared, std::unique_ptr<Judge> judge, uint64_t seed)
    : shared_(shared), judge_(std::move(judge)), meter_(*judge_), random_(seed) {
  for (const Turn& turn : shared.turns)
    progress_.push_back({{{judge_->dialect(), judge_->vocabulary(), random_}, turn.motifs}});
  EndTurn(0);
}

absl::Status Search::AttachMeter() {
  return meter_.Attach(*shared_.reached, IsSteeredByCode() ? kWatchedRuns : 0);
}

void Search::EndTurn(double spent) {
  // A pass that does many kinds of things gets more of the time.
  progress_[turn_].spent +=
      spent / shared_.turns[turn_].weight /
      std::sqrt(static_cast<double>(kLeastVariety + progress_[turn_].variety.size()));
  turn_ = std::ranges::min_element(progress_, {}, &Progress::spent) - progress_.begin();
  judge_->Choose(shared_.turns[turn_].configuration);
}

size_t Search::batch_size() const {
  const size_t asked = judge_->batch_size();
  return asked > 1 || judge_->description().is_slow ? asked : kMadeTogether;
}

// It may come from the turn of a pass that takes more.
bool Search::FitsTurn(const Graph& graph) const {
  return std::ranges::none_of(graph.nodes, [&](const Node& node) {
    return judge_->vocabulary().IsWithheld(node.op_name());
  });
}

bool Search::IsOnTarget(const Trial& trial) const {
  const Description& description = judge_->description();
  return !judge_->is_aimed_among_switches() || description.rules.empty() ||
         description.MayHaveActed(description.aim, trial.rules);
}

bool Search::HasBlocks() const {
  return BlocksAreFeatures(judge_->description()) && !shared_.reached->map().probes.empty();
}

int Search::FreshPercent() const {
  if (HasBlocks()) return kFreshPercentAmongBlocks;
  const bool follows_edges =
      shared_.feedback && judge_->description().has_coverage && steps_ >= kStepsOfNearMisses;
  return follows_edges ? kFreshPercentAmongEdges : kFreshPercent;
}

Graph Search::NextProgram(Birth& birth) {
  Generator& generator = progress_[turn_].generator;
  birth = Birth::kFresh;
  // Edits seldom leave a long pattern whole, and what lies behind it is reached in no other way.
  const std::vector<Graph>& originals = shared_.turns[turn_].originals;
  size_t& run = progress_[turn_].originals_run;
  if (HasBlocks() && IsSteeredByCode() && steps_ > 0 && run < originals.size())
    return originals[run++];
  const SharedGraph parent =
      random_.Percent(FreshPercent()) ? nullptr : shared_.corpus.Pick(random_);
  if (!parent) return judge_->is_aimed_among_switches() ? generator.NearMiss() : generator.Fresh();
  Graph child = random_.Percent(kCrossPercent)
                    ? generator.Cross(*parent, *shared_.corpus.Pick(random_))
                    : generator.Mutate(*parent);
  if (!FitsTurn(child)) return generator.Fresh();
  birth = Birth::kMutant;
  return child;
}

Graph Search::NextUnseenProgram(Origin& origin) {
  SharedGraph seed = shared_.corpus.NextSeed();
  if (seed && !FitsTurn(*seed)) seed = nullptr;
  origin.birth = Birth::kSeed;
  while (true) {
    Graph graph = seed ? *seed : NextProgram(origin.birth);
    if (!seed && !progress_[turn_].avoidance.Admits(graph, random_)) continue;
    origin.distinct = shared_.corpus.NoteRun(Fingerprint(graph) + turn_);
    if (seed || origin.distinct || random_.Percent(kRepeatPercent)) return graph;
  }
}

absl::Status Search::Record(const Graph& graph, const Trial& trial, Origin origin) {
  shared_.store.UpdateStats(shared_.target, [&](TargetStats& stats) {
    Count(graph, trial, origin.distinct, stats);
    if (progress_.size() > 1 && !judge_->passes().empty())
      stats.rules[judge_->passes()[0]] += trial.fired ? 1 : 0;
  });
  if (progress_.size() > 1)
    progress_[turn_].variety.insert(trial.features.begin(), trial.features.end());
  if (shared_.on_pass && trial.verdict.ruling == Ruling::kPass && IsWorthKeeping(trial))
    shared_.on_pass(graph, judge_->configuration());
  if (!shared_.feedback) return absl::OkStatus();
  if (IsWorthKeeping(trial) && IsOnTarget(trial)) {
    const bool is_dull =
        (!trial.fired && trial.rules.empty()) || trial.verdict.ruling != Ruling::kPass;
    return shared_.corpus.Offer(graph, trial.features, origin.birth, is_dull);
  }
  // The corpus's folder should reach all that the search did.
  return origin.pioneer && !origin.is_seed() && !trial.verdict.is_hang()
             ? shared_.corpus.Write(graph)
             : absl::OkStatus();
}

absl::Status Search::HandleFailure(const Sighting& sighting, double seconds) {
  const Stopwatch triaging;
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<Ingredients> known,
                          shared_.triage.Handle(*judge_, sighting, seconds));
  if (known) progress_[turn_].avoidance.NoteHit(*known);
  shared_.store.UpdateStats(
      shared_.target, [&](TargetStats& stats) { stats.triage_seconds += triaging.Seconds(); });
  return absl::OkStatus();
}

absl::Status Search::ClearBacklog(double seconds) {
  for (const Sighting& sighting : std::exchange(shared_.backlog, {}))
    RWFUZZ_RETURN_IF_ERROR(HandleFailure(sighting, seconds));
  return absl::OkStatus();
}

absl::Status Search::CheckSeed(const Graph& seed, double seconds) {
  for (size_t turn = 0; turn < progress_.size(); ++turn) {
    const Configuration& configuration = shared_.turns[turn].configuration;
    // The user's program is run with other passes, but not with options that they did not ask for.
    if (turn > 0 && configuration.passes.empty()) continue;
    judge_->Choose(configuration);
    if (progress_.size() > 1 && !FitsTurn(seed)) continue;
    const Stopwatch checking;
    RWFUZZ_ASSIGN_OR_RETURN(const Trial trial, judge_->Test(seed, Effort::kConfirm));
    RWFUZZ_RETURN_IF_ERROR(
        Record(seed, trial, {Birth::kSeed, shared_.corpus.NoteRun(Fingerprint(seed) + turn)}));
    shared_.store.UpdateStats(
        shared_.target, [&](TargetStats& stats) { stats.search_seconds += checking.Seconds(); });
    if (trial.verdict.is_finding())
      RWFUZZ_RETURN_IF_ERROR(
          HandleFailure({seed, trial, configuration}, seconds + checking.Seconds()));
  }
  ++shared_.checked_seeds;
  EndTurn(0);
  return absl::OkStatus();
}

absl::Status Search::Step(size_t count, double seconds) {
  const Stopwatch searching;
  std::vector<Graph> graphs;
  std::vector<Origin> origins;
  for (size_t made = 0; made < count; ++made) {
    Origin origin;
    Graph graph = NextUnseenProgram(origin);
    if (!Verify(graph).ok() || !judge_->dialect().Check(graph).ok()) continue;
    graphs.push_back(std::move(graph));
    origins.push_back(origin);
  }
  const bool has_seeds = std::ranges::any_of(origins, &Origin::is_seed);
  steps_ += has_seeds ? 0 : 1;
  const bool quick = !has_seeds && steps_ % kBatchesForEachFullOne != 1;
  judge_->Hurry(quick);
  RWFUZZ_ASSIGN_OR_RETURN(const Meter::Batch batch,
                          meter_.TestBatch(graphs, {has_seeds, shared_.is_over}));
  const std::vector<std::optional<Trial>>& trials = batch.trials;
  for (size_t i = 0; i < trials.size(); ++i) {
    origins[i].pioneer = batch.pioneers.contains(i);
    if (trials[i]) RWFUZZ_RETURN_IF_ERROR(Record(graphs[i], *trials[i], origins[i]));
  }
  shared_.corpus.NoteCommon(batch.retired);
  const double search_seconds = searching.Seconds();
  shared_.store.UpdateStats(shared_.target, [&](TargetStats& stats) {
    // Those that were invalid.
    stats.executions += static_cast<int64_t>(count - graphs.size());
    stats.search_seconds += search_seconds;
  });
  for (size_t i = 0; i < trials.size(); ++i) {
    judge_->Hurry(quick);
    if (!trials[i] || !trials[i]->verdict.is_finding()) continue;
    const Sighting sighting = {std::move(graphs[i]), *trials[i], judge_->configuration()};
    RWFUZZ_RETURN_IF_ERROR(HandleFailure(sighting, seconds + search_seconds));
  }
  // Triage does not count, or the passes with faults would hardly be searched. A pass that still
  // yields new code gets its next turn sooner.
  const double spent = shared_.ignores_clock ? static_cast<double>(count) : search_seconds;
  EndTurn(IsSteeredByCode() ? spent / std::sqrt(1 + std::min(batch.gain, kLargestGain)) : spent);
  return absl::OkStatus();
}

}  // namespace rwfuzz
