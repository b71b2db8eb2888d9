#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter MirOperandFolding();

// Shares no logic with the pass: it tries each fold against the dialect's own rules.
absl::Status CheckNoFoldIsLeft(const Graph& graph);

}  // namespace rwfuzz
