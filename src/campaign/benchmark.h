// Measures how fast defects are found and how fast programs are run. Every figure is for one job
// and an empty corpus.
#pragma once

#include "campaign/campaign.h"

namespace rwfuzz {

struct BenchmarkOptions {
  TargetOptions target_options;
  int seeds = 10;
  // A defect that takes longer counts as missed, at this many seconds.
  double limit_seconds = 60;
  double throughput_seconds = 10;
  std::function<bool()> interrupted;
};

struct DefectTimes {
  std::string target;
  std::string defect;
  std::vector<double> seconds;  // Sorted.
  int found = 0;
  int64_t most_nodes = 0;

  double median() const {
    return (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
  }
};

// Programs a second that the compiler's own program gets through, given one ready-made file of what
// the search makes. Zero where there is no such program.
absl::StatusOr<double> MeasureAlone(const std::string& target, const BenchmarkOptions& options);
absl::StatusOr<DefectTimes> TimeDefect(const std::string& target, const std::string& defect,
                                       const BenchmarkOptions& options);
absl::StatusOr<TargetStats> MeasureThroughput(const std::string& target,
                                              const BenchmarkOptions& options);

}  // namespace rwfuzz
