#pragma once

#include "graph/dialect.h"

namespace rwfuzz::tosa {

// Reads the first function, in the spelling of either version. If anything in it is opaque, the
// graph's native part is the aliases, the function's name and the rest of the file, between NULs.
absl::StatusOr<Graph> ReadFunction(absl::string_view program, const ReadOptions& options);

}  // namespace rwfuzz::tosa
