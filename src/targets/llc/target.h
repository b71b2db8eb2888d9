#pragma once

#include "targets/target.h"

namespace rwfuzz::llc {

// LLVM's machine passes for AMDGPU, through the user's llc.
absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options);
absl::StatusOr<Path> FindProgram(const TargetOptions& options);

}  // namespace rwfuzz::llc
