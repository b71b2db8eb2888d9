// What LLVM's programs print when they fail.
#pragma once

#include "oracle/death.h"

namespace rwfuzz {

// The rest of the line after the first `marker`.
absl::string_view LineAfter(absl::string_view log, absl::string_view marker);

// With the top frames of LLVM's own stack dump.
Verdict JudgeLlvmDeath(const Death& death);
// "19.1.7" from what --version prints. Empty if it is no LLVM program.
std::string LlvmVersion(absl::string_view banner);

}  // namespace rwfuzz
