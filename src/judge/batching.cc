#include "judge/batching.h"

#include <algorithm>
#include <map>

#include "absl/algorithm/container.h"
#include "base/status.h"
#include "judge/execution.h"

namespace rwfuzz {
namespace {

// A batch that runs over only names a suspect, so it needs less of a margin over the last one.
constexpr double kBatchMargin = 3;

using Groups = std::vector<std::vector<size_t>>;

// Each suspect runs alone, and the others that got no outcome run again. A group that failed as a
// whole, and names no suspect, is cut into `parts`.
void Divide(const std::vector<size_t>& group, const BatchOutcome& batch, size_t parts,
            Groups& pending) {
  std::vector<size_t> rest;
  for (size_t i = 0; i < group.size(); ++i) {
    if (batch.outcomes[i]) continue;
    (absl::c_linear_search(batch.suspects, i) ? pending.emplace_back() : rest).push_back(group[i]);
  }
  const size_t count = std::min(rest.size(), rest.size() == group.size() ? parts : 1);
  const auto start = [&](size_t part) {
    return rest.begin() + static_cast<ptrdiff_t>(rest.size() * part / count);
  };
  for (size_t part = 0; part < count; ++part) pending.emplace_back(start(part), start(part + 1));
}

// A failure of a group, with the members that it left without an outcome.
struct SharedFailure {
  Verdict verdict;
  std::vector<size_t> members;
};

// The smallest groups come last. A batch that is only slow has not failed.
void KeepUnexplained(std::vector<SharedFailure> failures,
                     std::vector<std::optional<Trial>>& trials) {
  const auto explains = [&](size_t place) {
    return trials[place] && (trials[place]->verdict.is_finding() ||
                             trials[place]->verdict.ruling == Ruling::kUnsupported);
  };
  std::ranges::reverse(failures);
  for (SharedFailure& failure : failures) {
    Verdict& verdict = failure.verdict;
    if (failure.members.empty() || verdict.is_hang() || verdict.symptom == kKilledSymptom ||
        std::ranges::any_of(failure.members, explains)) {
      continue;
    }
    absl::StrAppend(&verdict.evidence, "\nThis was seen on ", failure.members.size(),
                    " programs that were compiled together.\n");
    trials[failure.members[0]] = Trial{std::move(verdict), true};
  }
}

}  // namespace

Batcher::Batcher(Runner& runner, Trials& trials)
    : runner_(runner), trials_(trials), size_(runner.description().smallest_batch) {
  seconds_per_node_.fill(runner.description().pace.seconds_per_node);
}

absl::StatusOr<BatchOutcome> Batcher::RunTogether(const Group& group,
                                                  absl::Span<const Case> cases) {
  std::vector<const Job*> jobs;
  double nodes = 1;
  for (const size_t place : group) {
    jobs.push_back(&cases[place].job);
    nodes += static_cast<double>(jobs.back()->graph->nodes.size());
  }
  double& seconds_per_node = seconds_per_node_[trials_.hurried() ? 1 : 0];
  RWFUZZ_ASSIGN_OR_RETURN(BatchOutcome batch,
                          runner_.RunTogether(jobs, {.wants_program = true,
                                                     .quick = trials_.hurried(),
                                                     .cpu_seconds = trials_.LeastSeconds() +
                                                                    seconds_per_node * nodes}));
  batch.outcomes.resize(group.size());
  if (batch.failure) return batch;
  const double seconds = batch.outcomes[0]->seconds * static_cast<double>(group.size());
  seconds_per_node =
      std::min(runner_.description().pace.seconds_per_node, kBatchMargin * seconds / nodes);
  return batch;
}

absl::StatusOr<std::vector<std::optional<Trial>>> Batcher::Run(const Request& request) {
  const absl::Span<const Graph> graphs = request.graphs;
  std::vector<Case> cases(graphs.size());
  std::map<std::pair<int, size_t>, Group> alike;
  Groups pending;
  for (size_t place = graphs.size(); place-- > 0;) {
    const Graph& graph = graphs[place];
    // The user's own bytes cannot be joined to others.
    bool shares = !graph.source && runner_.CanShare(graph) &&
                  runner_.description().vocabulary.CheckLimits(graph).ok();
    if (shares) {
      RWFUZZ_ASSIGN_OR_RETURN(cases[place],
                              trials_.Prepare(graph, request.input_sets, false, true));
      shares = cases[place].obstacle.empty() && !cases[place].always_traps;
    }
    Group& group = shares ? alike[{graph.version, cases[place].job.input_sets.size()}]
                          : pending.emplace_back();
    group.insert(group.begin(), place);
  }
  for (auto& [kind, group] : alike) pending.push_back(std::move(group));

  std::vector<std::optional<Trial>> trials(graphs.size());
  std::vector<SharedFailure> failures;
  bool wasted = false;
  while (!pending.empty() && !request.should_stop()) {
    const Group group = std::move(pending.back());
    pending.pop_back();
    if (group.size() == 1) {
      RWFUZZ_ASSIGN_OR_RETURN(trials[group[0]], request.alone(graphs[group[0]]));
      continue;
    }
    RWFUZZ_ASSIGN_OR_RETURN(BatchOutcome batch, RunTogether(group, cases));
    // Each round of halving would wait for the watchdog again.
    const double parts = batch.failure && batch.failure->is_hang() ? trials_.RunsInAHang() : 0;
    Divide(group, batch, std::max<size_t>(2, static_cast<size_t>(parts)), pending);
    Group unjudged;
    std::vector<std::pair<const Case*, Trial*>> unread;
    for (size_t i = 0; i < group.size(); ++i) {
      if (std::optional<Outcome>& outcome = batch.outcomes[i]) {
        trials[group[i]] = trials_.Assess(cases[group[i]], *std::move(outcome));
        if (NeedsExecution(runner_.description(), graphs[group[i]], *trials[group[i]]))
          unread.emplace_back(&cases[group[i]], &*trials[group[i]]);
      } else {
        unjudged.push_back(group[i]);
      }
    }
    RWFUZZ_RETURN_IF_ERROR(JudgeByExecution(unread, trials_.FirstPasses(), trials_));
    wasted = wasted || (unjudged.size() == group.size() && 2 * group.size() > graphs.size());
    if (batch.failure) failures.push_back({*std::move(batch.failure), std::move(unjudged)});
  }
  KeepUnexplained(std::move(failures), trials);
  if (graphs.size() == size_) {
    size_ = std::clamp(wasted ? size_ * 2 / 3 : size_ + size_ / 8 + 1,
                       runner_.description().smallest_batch, runner_.description().largest_batch);
  }
  return trials;
}

}  // namespace rwfuzz
