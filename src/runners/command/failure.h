// The verdict on an outside program that failed.
#pragma once

#include "runners/launcher/program.h"

namespace rwfuzz {

// Empty if it gave an output, and no sanitizer spoke.
std::optional<Verdict> JudgeFailure(const Launch& launch);

}  // namespace rwfuzz
