#pragma once

#include "graph/dialect.h"
#include "oracle/verdict.h"

namespace rwfuzz {

// Markdown to paste into a compiler's issue tracker. `steps` is Markdown that says how to see it.
std::string UpstreamReport(absl::string_view compiler, const Dialect& dialect, const Graph& graph,
                           const Verdict& fault, absl::string_view steps);

}  // namespace rwfuzz
