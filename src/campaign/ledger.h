// runs.json: the runs whose counts a campaign's summary adds up. With it, a merge counts each run
// once, however many copies, earlier merges and resumed campaigns hold that run.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "campaign/summary.h"

namespace rwfuzz {

// The fields that add up over runs.
inline constexpr std::pair<const char*, int64_t TargetStats::*> kSummedCounts[] = {
    {"executions", &TargetStats::executions},
    {"valid", &TargetStats::valid},
    {"fired", &TargetStats::fired},
    {"inconclusive", &TargetStats::inconclusive},
    {"unsupported", &TargetStats::unsupported},
    {"distinct", &TargetStats::distinct},
    {"distinct_nodes", &TargetStats::distinct_nodes},
    {"unconfirmed", &TargetStats::unconfirmed},
    {"set_aside", &TargetStats::set_aside}};
inline constexpr std::pair<const char*, double TargetStats::*> kSummedTimes[] = {
    {"seconds", &TargetStats::seconds},
    {"search_seconds", &TargetStats::search_seconds},
    {"target_seconds", &TargetStats::target_seconds},
    {"triage_seconds", &TargetStats::triage_seconds}};

class Ledger {
 public:
  // What `summary` counts beyond the stored runs is one more run: the campaign's latest.
  static absl::StatusOr<Ledger> Read(const Path& campaign, Summary summary);
  absl::Status Write(const Path& campaign) const;

  // Takes in another campaign's runs, and subtracts from its summary those that were here already.
  absl::Status Admit(const Path& campaign, Summary& summary);

 private:
  using Counts = std::map<std::string, double>;

  // By a hash of the counts. Their times tell two runs with one seed apart.
  std::map<std::string, Counts> runs_;
};

// Call before a campaign is resumed, so that its earlier runs stay recognizable.
absl::Status CloseEarlierRuns(const Path& campaign, const Summary& summary);

}  // namespace rwfuzz
