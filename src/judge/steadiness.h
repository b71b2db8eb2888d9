// Whether a fault comes every time, and whose it then is.
#pragma once

#include "judge/trials.h"

namespace rwfuzz {

// Runs the case again with other heaps, and gives the fault its count of repeats and a culprit
// whose cure repeats. A fault that some heap shows with the passes off, or that comes and goes
// whatever pass is off, is the baseline's. A culprit that `fault` has already is kept if it holds.
absl::StatusOr<Verdict> Settle(const Case& subject, Verdict fault, Trials& trials);

}  // namespace rwfuzz
