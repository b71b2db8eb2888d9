// The trial at the start, which tells a compiler that cannot work from one that has faults.
#pragma once

#include "judge/trials.h"

namespace rwfuzz {

// Fails, with what the compiler said, unless it gets through one of several programs of one node.
// For a runtime, `vocabulary` loses the versions that are too new for it.
absl::Status Probe(Trials& trials, Vocabulary& vocabulary);

// For a compiler that tells its operators: shows it a program with each, and keeps those that it
// refuses out of `vocabulary`. The others may then be generated, extensions too.
absl::Status AskForOperators(Runner& runner, Vocabulary& vocabulary);

}  // namespace rwfuzz
