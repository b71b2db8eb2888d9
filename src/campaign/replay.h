// Runs stored findings again.
#pragma once

#include "campaign/store.h"
#include "campaign/triage.h"
#include "judge/judge.h"
#include "runners/options.h"

namespace rwfuzz {

// Whether a finding was made with the dialect and the passes that `target` has.
bool Concerns(const Finding& finding, const Judge& judge);

// Marks whether any of the record's reproducers still shows its fault. One that now fails in
// another way goes into `others`. Returns false, and leaves the mark, if that depends on one that
// is damaged or beyond the target's limits.
absl::StatusOr<bool> Recheck(Judge& judge, const FindingRecord& record, Store& store,
                             const Warning& warn, std::vector<Sighting>& others);

struct ReplayOutcome {
  enum class Result : uint8_t { kAsExpected, kUnexpected, kSkipped };
  Result result = Result::kAsExpected;
  std::string detail;
};

// Replays promoted findings. One with a defect must fail with it and pass without. Any other of a
// reference rewriter was a bug of ours, and must pass. One of a real compiler must still fail on
// the release that it was found in.
class Replayer {
 public:
  explicit Replayer(TargetOptions options) : options_(std::move(options)) {}

  absl::StatusOr<ReplayOutcome> Replay(const Path& folder);

 private:
  absl::StatusOr<Judge*> JudgeFor(const Finding& finding, const std::string& defect);

  TargetOptions options_;
  std::map<std::string, absl::StatusOr<std::unique_ptr<Judge>>> judges_;
};

}  // namespace rwfuzz
