#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter TosaIndexHardening();

// These two share no logic with the pass.
// Why no constant can bound the indices of some gather or scatter. Empty if all can be bounded.
std::string WhyIndicesCannotBeBounded(const Graph& input);
// No input causes an access out of bounds, and no clamp was added on a type that TOSA lacks it for.
absl::Status CheckIndicesAreBounded(const Graph& input, const Graph& output);

}  // namespace rwfuzz
