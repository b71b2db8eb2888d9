#include "campaign/benchmark.h"

#include <algorithm>

namespace rwfuzz {
namespace {

absl::StatusOr<Summary> RunAfresh(CampaignOptions campaign, const BenchmarkOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::Create());
  campaign.out = folder.path();
  campaign.empty_corpus = true;
  absl::StatusOr<Summary> summary = RunCampaign(campaign, {.interrupted = options.interrupted});
  if (options.interrupted && options.interrupted()) return absl::CancelledError("interrupted");
  return summary;
}

}  // namespace

absl::StatusOr<DefectTimes> TimeDefect(const std::string& target, const std::string& defect,
                                       const BenchmarkOptions& options) {
  CampaignOptions campaign = {.targets = {target},
                              .target_options = options.target_options,
                              .seconds = options.limit_seconds,
                              .stop_on_finding = true};
  campaign.target_options.defect = defect;
  DefectTimes times = {target, defect};
  for (int seed = 1; seed <= options.seeds; ++seed) {
    campaign.seed = seed;
    RWFUZZ_ASSIGN_OR_RETURN(const Summary summary, RunAfresh(campaign, options));
    times.seconds.push_back(options.limit_seconds);
    if (summary.findings.empty()) continue;
    ++times.found;
    times.seconds.back() = summary.findings[0].finding.seconds_to_find;
    times.most_nodes = std::max(times.most_nodes, summary.findings[0].finding.nodes);
  }
  std::ranges::sort(times.seconds);
  return times;
}

absl::StatusOr<TargetStats> MeasureThroughput(const std::string& target,
                                              const BenchmarkOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary,
                          RunAfresh({.targets = {target},
                                     .target_options = options.target_options,
                                     .seconds = options.throughput_seconds,
                                     .seed = 1},
                                    options));
  return summary.targets[0];
}

}  // namespace rwfuzz
