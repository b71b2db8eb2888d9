#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

// Rewrites programs for rwfuzz, and reports the coverage of each. For a sanitized fuzzer only.
[[noreturn]] void ServeRewriter(const Rewriter& rewriter, absl::string_view defect);

}  // namespace rwfuzz
