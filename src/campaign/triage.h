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
  // Whether a stored fault is reduced again only while the time allows it.
  bool heeds_clock = false;
  // Hears of each finding, whether its signature is new, and how to debug it.
  std::function<void(const Finding&, bool, const std::string&)> on_finding;
};

// A failure that waits for triage.
struct Sighting {
  Graph graph;
  Trial trial;
  Configuration configuration;
  // Its name, if the program is a motif with no edit.
  std::string motif;
};

class Triage {
 public:
  Triage(Store& store, TriageOptions options) : store_(store), options_(std::move(options)) {}

  // `seconds` is the campaign's age. Where a stored reproducer explains the hit with no further
  // run, this gives its ingredients.
  absl::StatusOr<std::optional<Ingredients>> Handle(Judge& judge, const Sighting& sighting,
                                                    double seconds);

 private:
  // Hits that one run cannot tell apart: they have the same symptom and the same culprit.
  struct Bucket {
    int64_t hits = 0;
    int64_t reductions = 0;
    double seconds = 0;
    // By how many jobs, now.
    int investigated = 0;
    // The findings that came of them, with the ingredients of each reproducer.
    std::map<std::string, Ingredients> findings;

    // The id of one that a program with these ingredients may show. Null if there is none.
    const std::string* Explanation(const Ingredients& ingredients) const;
  };

  // What hits with one symptom and the same passes at work have come to.
  struct Precedents {
    // The latest first.
    std::vector<Culprit> culprits;
    std::set<std::string> buckets;
  };

  // One failure on its way into the store.
  struct Inquiry {
    Judge& judge;
    std::string bucket;
    double seconds;
    Failure seen;
    // The faults that its reduction meets.
    std::vector<Sighting>& met;
    std::string motif;
  };

  enum class Admission : uint8_t { kCounted, kAdmitted, kAfterAFalseAlarm };

  // Whether the next hit is to be reduced.
  bool IsDue(const Bucket& bucket, bool is_explained) const;
  // Counts a hit that a stored finding explains, without running anything.
  std::optional<Ingredients> CountByPrecedent(const Sighting& sighting);
  // A fault that a reduction met is no hit, and only of interest if nothing explains it.
  absl::Status Examine(Judge& judge, const Sighting& sighting, double seconds, bool is_hit,
                       std::vector<Sighting>& met);
  absl::StatusOr<Culprit> QuickBlame(Judge& judge, const Failure& failure, const std::string& look);
  // Counts the hit, and says whether to reduce it.
  Admission Admit(const std::string& key, const Ingredients& ingredients, bool is_hit);
  absl::Status Investigate(const Inquiry& inquiry, const Graph& graph, Admission admission);
  absl::StatusOr<Failure> Shrink(const Inquiry& inquiry, Failure failure);
  // Empty if it turns out to be no fault.
  absl::StatusOr<std::optional<Verdict>> Confirm(Judge& judge, const Failure& failure);
  absl::Status KeepUnreduced(const Inquiry& inquiry, const Failure& failure, bool confirmed);
  absl::Status Keep(const Inquiry& inquiry, Finding finding, const Failure& failure);
  void Count(const Inquiry& inquiry, const Finding& finding, const Graph& graph);
  // Counts it as unconfirmed, and stores nothing.
  absl::Status Dismiss();
  // The same for a fault of another pass than those that the search is aimed at.
  absl::Status SetAside();
  Finding Describe(const Inquiry& inquiry, const Failure& failure) const;

  Store& store_;
  const TriageOptions options_;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
  std::map<std::string, Precedents> precedents_;
};

}  // namespace rwfuzz
