// Decides what a failing execution is worth. The first hit of a fault is reduced and stored; later
// ones are mostly just counted. Safe to share between jobs.
#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "campaign/store.h"

namespace rwfuzz {

struct TriageOptions {
  std::string target;
  // Its name again, or the path of its fuzzer.
  std::string given_as;
  TargetOptions target_options;
  // The first ends a reduction early. The second lets no new one start.
  std::function<bool()> should_stop;
  std::function<bool()> should_skip;
  // Hears of each confirmed finding, and whether its signature is new.
  std::function<void(const Finding&, bool)> on_finding;
};

class Triage {
 public:
  Triage(Store& store, TriageOptions options) : store_(store), options_(std::move(options)) {}

  // `seconds` is the campaign's age.
  absl::Status Handle(Target& target, const Graph& graph, const Trial& trial, double seconds);

 private:
  using Operators = std::set<std::string>;

  // Hits that one run cannot tell apart: they have the same symptom and the same culprit.
  struct Bucket {
    int64_t hits = 0;
    int64_t reductions = 0;
    // The findings that came of them, with the operators of each reproducer.
    std::map<std::string, Operators> findings;
  };

  static Operators OperatorsOf(const Graph& graph);
  absl::StatusOr<Culprit> QuickBlame(Target& target, const Failure& failure, const Trial& trial);
  // Counts the hit, and returns whether to reduce it.
  bool Admit(const std::string& key, const Graph& graph);
  absl::Status Investigate(Target& target, const std::string& key, Failure failure, double seconds);
  Finding Describe(const Target& target, const Failure& failure, double seconds) const;
  std::vector<std::string> ReplayArguments() const;

  Store& store_;
  const TriageOptions options_;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
  // The last culprits of a symptom with the same passes at work, latest first.
  std::map<std::string, std::vector<Culprit>> suspects_;
};

}  // namespace rwfuzz
