#include "bench/figure.h"

#include <algorithm>

namespace rwfuzz::bench {

CampaignOptions CampaignOn(const std::string& target, const Options& options, double seconds) {
  return {.targets = {target},
          .target_options = options.target_options,
          .seconds = seconds,
          .seed = 1,
          .empty_corpus = true};
}

absl::Status CheckNotInterrupted(const Options& options) {
  return options.interrupted && options.interrupted() ? absl::CancelledError("interrupted")
                                                      : absl::OkStatus();
}

absl::StatusOr<Summary> RunAfresh(CampaignOptions campaign, const Options& options,
                                  CampaignHooks hooks) {
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::Create());
  if (campaign.out.empty()) campaign.out = folder.path();
  hooks.interrupted = options.interrupted;
  absl::StatusOr<Summary> summary = RunCampaign(campaign, hooks);
  RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  return summary;
}

double Median(std::vector<double> numbers) {
  std::ranges::sort(numbers);
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

}  // namespace rwfuzz::bench
