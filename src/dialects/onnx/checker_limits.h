// ONNX's checker refuses a few models that the specification allows. Users run it on every
// reproducer, so generated models keep clear of those.
#pragma once

#include "graph/graph.h"

namespace rwfuzz::onnx_dialect {

// Respells a verified graph where that is enough, and fails where it is not.
absl::Status FitToChecker(Graph& graph);

}  // namespace rwfuzz::onnx_dialect
