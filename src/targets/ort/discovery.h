#pragma once

#include "targets/target.h"

namespace rwfuzz::ort {

// The library that --tool names, directly or by its environment's folder. Without --tool: the first
// in the active conda or Python environment, the system, or what ci/install-compilers.sh installed.
absl::StatusOr<Path> FindLibrary(const TargetOptions& options);

// Fails, saying what to do, if rwfuzz was built without ONNX Runtime's header.
absl::StatusOr<Path> FindWorker(const TargetOptions& options);

}  // namespace rwfuzz::ort
