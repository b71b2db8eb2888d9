#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter OnnxCse();

// Shares no code with the pass. Two equal nodes may only stay if one value would need two names.
absl::Status CheckNoDuplicateIsLeft(const Graph& graph);

}  // namespace rwfuzz
