// summary.json: the state of a campaign.
#pragma once

#include <map>

#include "campaign/finding.h"
#include "coverage/code_map.h"

namespace rwfuzz {

inline constexpr int kSummaryFormat = 1;

struct TargetStats {
  std::string name;
  std::string version;
  std::vector<std::string> passes;
  int64_t executions = 0;
  int64_t valid = 0;
  int64_t fired = 0;
  int64_t inconclusive = 0;
  int64_t unsupported = 0;
  // Executions of a program that differs in more than names from the recent ones.
  int64_t distinct = 0;
  int64_t distinct_nodes = 0;
  // Failures that did not happen again, or that the time left no room to try again.
  int64_t unconfirmed = 0;
  // Failures of other passes than those that the search was aimed at.
  int64_t set_aside = 0;
  int64_t coverage = 0;
  int64_t corpus = 0;
  // This target's share of the campaign's wall time.
  double seconds = 0;
  // These three are summed over the jobs. The time in the target is part of the search's.
  double search_seconds = 0;
  double target_seconds = 0;
  double triage_seconds = 0;
  // How often each pass, rule or guard acted.
  std::map<std::string, int64_t> rules;
  // The coverage at some of the campaign's ages. The last is the latest.
  std::vector<std::pair<double, int64_t>> history;
  // What the latest run reached of the target's own code.
  CodeCoverage code;

  // Of this run alone, and not stored. The generator learns what is refused, so only the share of
  // the latest programs tells.
  int recent_runs = 0;
  double recently_refused = 0;
  std::string last_refusal;

  void NoteCoverage(double age, int64_t reached);
  void NoteRuling(Ruling ruling);
  bool RefusesMost() const;
};

struct FindingRecord {
  Finding finding;
  // Below the campaign's folder.
  std::string folder;
  int64_t hits = 0;
  // Of the reproducer and its variants.
  std::vector<std::string> outlines;

  // An earlier campaign had it.
  bool known = false;
  bool reproduces = true;

  auto Order() const { return std::tie(finding.target, finding.culprit, finding.seconds_to_find); }
  Path reproducer() const { return Path(folder) / finding.program; }
  // Where the reproducer with this index in `outlines` lies.
  Path VariantFolder(size_t index) const;
};

struct Summary {
  std::vector<TargetStats> targets;
  // Sorted by target and culprit, so that the faults of one pass stand together.
  std::vector<FindingRecord> findings;
};

std::string ToJsonText(const Summary& summary);
std::string ToJsonText(const CodeCoverage& coverage);

// The findings' own folders are the record. summary.json adds the counts, and may be missing.
absl::StatusOr<Summary> ReadCampaign(const Path& folder);
// Fails if the folder holds none.
absl::StatusOr<Summary> ReadExistingCampaign(const Path& folder);

}  // namespace rwfuzz
