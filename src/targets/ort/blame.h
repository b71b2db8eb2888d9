// Finds the optimizers at fault by disabling them.
#pragma once

#include "targets/ort/expectation.h"

namespace rwfuzz::ort {

// Every name that can be disabled, in the order in which the optimizers run.
Culprit AllOptimizers(const Sessions& sessions);

absl::StatusOr<Verdict> JudgeWithout(const Culprit& optimizers, const Expectation& expectation,
                                     Sessions& sessions);

// The fewest optimizers whose disabling cures the fault. Empty if no set does, as before version
// 1.18, which ignores the request.
absl::StatusOr<Culprit> FindCulprit(const Verdict& fault, const Expectation& expectation,
                                    Sessions& sessions);

}  // namespace rwfuzz::ort
