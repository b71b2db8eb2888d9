// The trial at the start, which tells a compiler that cannot work from one that has faults.
#pragma once

#include "judge/trials.h"

namespace rwfuzz {

// Fails, with what the compiler said, unless it gets through one of several programs of one node.
// For a runtime, `vocabulary` loses the versions that are too new for it.
absl::Status Probe(Trials& trials, Vocabulary& vocabulary);

}  // namespace rwfuzz
