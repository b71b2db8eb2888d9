// One job's search of one target: make a program, run it, and keep what is new.
#pragma once

#include <atomic>

#include "campaign/corpus.h"
#include "campaign/triage.h"
#include "generate/generator.h"

namespace rwfuzz {

// What the jobs that search one target share.
struct SharedSearch {
  std::string target;
  std::vector<Motif> motifs;
  Corpus corpus;
  Triage triage;
  Store& store;
  bool feedback;
  std::function<void(const Graph&)> on_pass;
  std::function<bool()> is_over;
  // What failed while the search was prepared.
  std::vector<Sighting> backlog;
  std::atomic<size_t> checked_seeds = 0;
};

class Search {
 public:
  Search(SharedSearch& shared, std::unique_ptr<Judge> judge, uint64_t seed)
      : shared_(shared),
        judge_(std::move(judge)),
        random_(seed),
        generator_({judge_->dialect(), judge_->vocabulary(), random_}, shared.motifs) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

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
    bool seed = false;
    bool distinct = false;
  };

  // Counts the trial, and keeps the program if it is new.
  absl::Status Record(const Graph& graph, const Trial& trial, Origin origin);
  absl::Status HandleFailure(const Graph& graph, const Trial& trial, double seconds);
  Graph NextProgram();
  Graph NextUnseenProgram(Origin& origin);

  SharedSearch& shared_;
  std::unique_ptr<Judge> judge_;
  Random random_;
  Generator generator_;
  int steps_ = 0;
};

}  // namespace rwfuzz
