#pragma once

#include "targets/target.h"

namespace rwfuzz::mlir_opt {

// MLIR's passes from TOSA to TOSA, through the user's mlir-opt.
absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options);
absl::StatusOr<Path> FindProgram(const TargetOptions& options);

}  // namespace rwfuzz::mlir_opt
