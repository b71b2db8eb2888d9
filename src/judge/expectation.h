// What a runtime's outputs should be, and the verdict on those that it gave.
#pragma once

#include "judge/trials.h"

namespace rwfuzz {

// Fills in the input sets, less those on which the program may stop with an error, and the expected
// outputs. The interpreter says what it can. What depends on an opaque node, or is too costly, is
// taken from a run without passes, with a bound from the program's own sensitivity.
absl::Status Expect(Case& subject, Trials& trials);

// A failure to compile or to run is `rejected` here. The caller asks whether a pass caused it.
Verdict CompareWithExpected(const Case& subject, const Outcome& outcome,
                            const Description& description);

}  // namespace rwfuzz
