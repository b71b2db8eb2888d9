// The verdict on an outside program that failed.
#pragma once

#include "targets/tool/program.h"

namespace rwfuzz::command {

// Empty if it gave an output, and no sanitizer spoke.
std::optional<Verdict> JudgeFailure(const Launch& launch);

}  // namespace rwfuzz::command
