// Decides what a failing execution is worth. The first hit of a fault is reduced and stored; later
// ones are mostly just counted. No failure is dropped unless a stored finding has its symptom, or
// it was a program that is only slow. Safe to share between jobs.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "campaign/store.h"
#include "runners/options.h"

namespace rwfuzz {

struct TriageOptions {
  std::string target;
  // Its name again, or the path of its fuzzer.
  std::string given_as;
  TargetOptions target_options;
  // The first ends a reduction early. After the second, a failure is stored as it is. After the
  // third, the user wants no more findings.
  std::function<bool()> should_stop = [] { return false; };
  std::function<bool()> is_out_of_time = [] { return false; };
  std::function<bool()> has_enough = [] { return false; };
  // Hears of each finding, whether it is new, and how to debug it.
  std::function<void(const Finding&, bool, const std::string&)> on_finding;
};

// A failure that waits for triage.
struct Sighting {
  Graph graph;
  Trial trial;
  std::vector<std::string> passes;
};

class Triage {
 public:
  Triage(Store& store, TriageOptions options) : store_(store), options_(std::move(options)) {}

  // `seconds` is the campaign's age.
  absl::Status Handle(Judge& judge, const Graph& graph, const Trial& trial, double seconds);

 private:
  using Operators = std::set<std::string>;

  // Hits that one run cannot tell apart: they have the same symptom and the same culprit.
  struct Bucket {
    int64_t hits = 0;
    int64_t reductions = 0;
    // By how many jobs, now.
    int investigated = 0;
    // The findings that came of them, with the operators of each reproducer.
    std::map<std::string, Operators> findings;
  };

  // One failure on its way into the store.
  struct Inquiry {
    Judge& judge;
    std::string bucket;
    double seconds;
    Failure seen;
  };

  enum class Admission : uint8_t { kCounted, kAdmitted, kAfterAFalseAlarm };

  static Operators OperatorsOf(const Graph& graph);
  absl::StatusOr<Culprit> QuickBlame(Judge& judge, const Failure& failure, const Trial& trial);
  // Counts the hit, and says whether to reduce it.
  Admission Admit(const std::string& key, const Graph& graph);
  absl::Status Investigate(const Inquiry& inquiry, const Graph& graph, Admission admission);
  // Empty if it turns out to be no fault.
  absl::StatusOr<std::optional<Verdict>> Confirm(Judge& judge, const Failure& failure);
  absl::Status KeepUnreduced(const Inquiry& inquiry, const Failure& failure, bool confirmed);
  absl::Status Keep(const Inquiry& inquiry, Finding finding, const Failure& failure);
  void Count(const Inquiry& inquiry, const Finding& finding, const Graph& graph);
  // Counts it as unconfirmed, and stores nothing.
  absl::Status Dismiss();
  Finding Describe(const Inquiry& inquiry, const Failure& failure) const;

  Store& store_;
  const TriageOptions options_;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
  // The last culprits of a symptom with the same passes at work, latest first.
  std::map<std::string, std::vector<Culprit>> suspects_;
};

}  // namespace rwfuzz
