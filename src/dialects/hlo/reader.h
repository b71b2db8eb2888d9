#pragma once

#include "graph/dialect.h"

namespace rwfuzz::hlo {

// The graph is the entry computation. A tuple at its root lists the outputs. Any other tuple is one
// node, whose results are what get-tuple-element takes from it.
absl::StatusOr<Graph> ReadModule(absl::string_view program, const ReadOptions& options);

}  // namespace rwfuzz::hlo
