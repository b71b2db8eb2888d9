// Any program that rewrites a file, or any Python function that rewrites a program.
#pragma once

#include "targets/target.h"

namespace rwfuzz::command {

inline constexpr char kName[] = "command";

// Fails unless the rewriter gets through a trivial program.
absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options);

}  // namespace rwfuzz::command
