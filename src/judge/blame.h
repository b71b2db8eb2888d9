// Finds the passes at fault by leaving passes out.
#pragma once

#include "judge/trials.h"

namespace rwfuzz {

// Each question is put to the compiler up to `attempts` times, with another heap each time, since a
// fault in memory comes and goes with the heap's layout.
struct BlameQuestion {
  const Case& subject;
  const Verdict& fault;
  Trials& trials;
  int attempts = 1;
};

// In a pipeline, the first pass after which the program is wrong. Among switches, the fewest whose
// disabling cures the fault, and none if no set does.
absl::StatusOr<Culprit> FindCulprit(const BlameQuestion& question);

absl::StatusOr<bool> IsCure(const BlameQuestion& question, const Culprit& passes);

}  // namespace rwfuzz
