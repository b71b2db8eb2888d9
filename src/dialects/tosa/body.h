// Turns the operations of one function into a graph.
#pragma once

#include "dialects/text/notes.h"
#include "dialects/tosa/syntax.h"

namespace rwfuzz::tosa {

// `original` is optional, and lends the sizes of its inputs.
absl::StatusOr<Graph> ReadBody(const FunctionText& function, const Notes& notes,
                               const Graph* original);

}  // namespace rwfuzz::tosa
