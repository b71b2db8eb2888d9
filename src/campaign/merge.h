// Joins campaigns.
#pragma once

#include "campaign/summary.h"
#include "runners/options.h"

namespace rwfuzz {

struct MergeOptions {
  std::vector<Path> campaigns;
  // What it holds already takes part too.
  Path out;
  // An earlier campaign. Its findings count as known, and those that the others lack are kept too.
  Path known;
  // The user's own fuzzers, which their names do not find.
  std::vector<std::string> fuzzers;
  TargetOptions target_options;
};

// Keeps one finding for each signature, with the smallest reproducers. Of each corpus it keeps the
// smallest programs that reach all its features, or all of them if the target is not available.
absl::StatusOr<Summary> MergeCampaigns(const MergeOptions& options, const Warning& warn);

}  // namespace rwfuzz
