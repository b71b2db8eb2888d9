#pragma once

#include "targets/target.h"

namespace rwfuzz::xla {

// XLA's CPU compiler, in the user's jaxlib.
absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options);

}  // namespace rwfuzz::xla
