#pragma once

#include "targets/target.h"

namespace rwfuzz::ort {

// The user's ONNX Runtime, in a worker process.
absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options);

}  // namespace rwfuzz::ort
