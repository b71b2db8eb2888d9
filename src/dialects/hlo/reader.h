#pragma once

#include "graph/dialect.h"

namespace rwfuzz::hlo {

// The graph is the entry computation, and the leaves of its root are the outputs. A tuple that only
// get-tuple-element reads is a node with a result for each element.
absl::StatusOr<Graph> ReadModule(absl::string_view program, const ReadOptions& options);

}  // namespace rwfuzz::hlo
