#include "campaign/replay.h"

#include <iostream>

#include "absl/strings/str_format.h"
#include "cli/commands.h"

namespace rwfuzz::cli {

Result ReplayRegressions(const Path& regressions, const TargetOptions& options) {
  using enum ReplayOutcome::Result;
  RWFUZZ_RETURN_IF_ERROR(ListFiles(regressions).status());
  Replayer replayer(options);
  std::map<ReplayOutcome::Result, int> counts;
  for (const Path& folder : ListEntries(regressions)) {
    if (!IsFile(folder / "finding.json") || folder.filename().string().starts_with('.')) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const ReplayOutcome outcome, replayer.Replay(folder));
    ++counts[outcome.result];
    if (outcome.result != kAsExpected)
      std::cout << folder.string() << (outcome.result == kSkipped ? ": skipped: " : ": ")
                << outcome.detail << "\n"
                << std::flush;
  }
  if (counts.empty()) return Invalid(regressions.string(), " holds no promoted finding");
  std::cout << absl::StrFormat("%d as expected, %d not, %d skipped\n", counts[kAsExpected],
                               counts[kUnexpected], counts[kSkipped]);
  return counts[kUnexpected] > 0 ? Exit::kFinding : Exit::kClean;
}

}  // namespace rwfuzz::cli
