// Puts a rewriter through what the oracles need to see.
#pragma once

#include "absl/functional/function_ref.h"
#include "targets/in_process/terms.h"

namespace rwfuzz {

// Rewrites the program twice, and then the output. `after_first` is called between the first two,
// to collect coverage.
RewriteRun Exercise(const Rewriter& rewriter, const std::string& program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first);

// The whole test, in this process. A crash or a hang takes the caller with it.
Verdict TestInProcess(const Rewriter& rewriter, const Terms& terms, const Graph& graph,
                      absl::string_view defect, int input_sets);

}  // namespace rwfuzz
