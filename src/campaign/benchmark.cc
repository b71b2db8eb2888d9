#include "campaign/benchmark.h"

#include <algorithm>

#include "generate/generator.h"
#include "targets/registry.h"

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
  RWFUZZ_ASSIGN_OR_RETURN(const Rewriter description,
                          DescribeTarget(target, options.target_options));
  DefectTimes times = {description.name, defect};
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

absl::StatusOr<double> MeasureAlone(const std::string& target, const BenchmarkOptions& options) {
  constexpr size_t kPrograms = 1000;
  constexpr int kRepeats = 3;
  RWFUZZ_ASSIGN_OR_RETURN(const auto opened, OpenTarget(target, options.target_options));
  if (opened->batch_size() == 1) return 0;
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Motif> motifs, LoadMotifs(opened->dialect()));
  Random random(1);
  Generator generator({opened->dialect(), opened->vocabulary(), random}, motifs);
  std::vector<Graph> passing;
  for (size_t tried = 0; passing.size() < kPrograms && tried < 10 * kPrograms;) {
    std::vector<Graph> batch(std::min(opened->batch_size(), kPrograms - passing.size()));
    // As in the search, about half are mutants.
    for (Graph& graph : batch)
      graph = passing.empty() || random.Percent(55) ? generator.Fresh()
                                                    : generator.Mutate(random.PickFrom(passing));
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Trial> trials, opened->TestBatch(batch));
    for (size_t i = 0; i < batch.size(); ++i, ++tried) {
      if (trials[i].verdict.ruling == Ruling::kPass) passing.push_back(std::move(batch[i]));
    }
  }
  double fastest = INFINITY;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    RWFUZZ_ASSIGN_OR_RETURN(const double seconds, opened->TimeAlone(passing));
    fastest = std::min(fastest, seconds);
  }
  return fastest > 0 ? static_cast<double>(passing.size()) / fastest : 0;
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
