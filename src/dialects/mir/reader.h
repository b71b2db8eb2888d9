#pragma once

#include "graph/dialect.h"

namespace rwfuzz::mir {

// Reads the first function. Its outputs are the implicit operands of its S_ENDPGM. If anything in
// it is opaque it has none that are observed, since nothing says what such an instruction changes.
absl::StatusOr<Graph> ReadProgram(absl::string_view program, const ReadOptions& options);

}  // namespace rwfuzz::mir
