// One job's search of one target: make a program, run it, and keep what is new.
#pragma once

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
};

class Search {
 public:
  Search(SharedSearch& shared, std::unique_ptr<Target> target, uint64_t seed)
      : shared_(shared),
        target_(std::move(target)),
        random_(seed),
        generator_({target_->dialect(), target_->vocabulary(), random_}, shared.motifs) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  size_t batch_size() const;
  // `count` executions, with their triage. `seconds` is the campaign's age.
  absl::Status Step(size_t count, double seconds);

 private:
  // Where a program came from.
  struct Origin {
    bool seed = false;
    bool distinct = false;
  };

  Graph NextProgram();
  Graph NextUnseenProgram(Origin& origin);

  SharedSearch& shared_;
  std::unique_ptr<Target> target_;
  Random random_;
  Generator generator_;
};

}  // namespace rwfuzz
