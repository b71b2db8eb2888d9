// One job's search of one target: make a program, run it, and keep what is new.
#pragma once

#include <atomic>

#include "absl/container/flat_hash_set.h"
#include "campaign/avoidance.h"
#include "campaign/corpus.h"
#include "campaign/seeds.h"
#include "campaign/triage.h"
#include "coverage/meter.h"
#include "generate/generator.h"

namespace rwfuzz {

// What the jobs that search one target share.
struct SharedSearch {
  std::string target;
  std::vector<Turn> turns;
  Corpus corpus;
  Triage triage;
  Store& store;
  bool feedback;
  std::function<void(const Graph&, const Configuration&)> on_pass;
  std::function<bool()> is_over;
  // What failed while the search was prepared.
  std::vector<Sighting> backlog;
  // Turns then go by executions, so that a seed repeats the whole campaign.
  bool ignores_clock;
  // Its map is empty if the target's code is not measured.
  std::unique_ptr<Reached> reached;
  std::atomic<size_t> checked_seeds = 0;
};

class Search {
 public:
  Search(SharedSearch& shared, std::unique_ptr<Judge> judge, uint64_t seed);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  absl::Status AttachMeter();

  size_t batch_size() const;
  SharedSearch& shared() const { return shared_; }

  // Each of these includes the triage. `seconds` is the campaign's age.
  absl::Status ClearBacklog(double seconds);
  // As thoroughly as `check` would.
  absl::Status CheckSeed(const Graph& seed, double seconds);
  // Up to `count` executions.
  absl::Status Step(size_t count, double seconds);

 private:
  // Where a program came from.
  struct Origin {
    Birth birth = Birth::kFresh;
    bool distinct = false;
    // It was the first to reach some code.
    bool pioneer = false;

    bool is_seed() const { return birth == Birth::kSeed; }
  };

  // Of one turn.
  struct Progress {
    Generator generator;
    double spent = 0;
    // The features that it has shown.
    absl::flat_hash_set<uint32_t> variety;
    size_t originals_run = 0;
    Avoidance avoidance;
  };

  // Which blocks run depends on addresses too, so a seed would not repeat a search that they steer.
  bool IsSteeredByCode() const { return shared_.feedback && !shared_.ignores_clock; }
  bool HasBlocks() const;
  // Counts the trial, and keeps the program if it is new.
  absl::Status Record(const Graph& graph, const Trial& trial, Origin origin);
  absl::Status HandleFailure(const Sighting& sighting, double seconds);
  // Goes on with the pipeline that has had the least.
  void EndTurn(double spent);
  bool FitsTurn(const Graph& graph) const;
  // Whether the passes that the search is aimed at may have had a part in it.
  bool IsOnTarget(const Trial& trial) const;
  int FreshPercent() const;
  Graph NextProgram(Birth& birth);
  Graph NextUnseenProgram(Origin& origin);

  SharedSearch& shared_;
  std::unique_ptr<Judge> judge_;
  Meter meter_;
  Random random_;
  // By turn.
  std::vector<Progress> progress_;
  size_t turn_ = 0;
  int steps_ = 0;
};

}  // namespace rwfuzz
