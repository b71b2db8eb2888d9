// Puts a rewriter through what the oracles need to see.
#pragma once

#include "absl/functional/function_ref.h"
#include "rewriters/rewriter.h"

namespace rwfuzz {

// Rewrites the program twice, and then the output. `after_first` is called between the first two,
// to collect coverage.
RewriteRun Exercise(const Rewriter& rewriter, absl::string_view program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first);

// The whole test, in this process. A crash or a hang takes the caller with it.
Judgement TestInProcess(const Rewriter& rewriter, const Graph& graph, absl::string_view defect,
                        int input_sets);

absl::Status CheckDefectName(absl::string_view target, absl::Span<const Defect> defects,
                             absl::string_view name);

}  // namespace rwfuzz
