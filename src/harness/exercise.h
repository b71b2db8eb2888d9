// Puts a rewriter through what the oracles need to see.
#pragma once

#include "absl/functional/function_ref.h"
#include "judge/judge.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

// DescriptionOf, for a rewriter that is about to run.
absl::StatusOr<Description> CheckRewriter(const Rewriter& rewriter);

// Rewrites the program twice, and then the output. `after_first` is called between the first two,
// to collect coverage.
RewriteRun Exercise(const Rewriter& rewriter, const std::string& program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first);

// The judge of a rewriter that runs in this process. A crash or a hang takes the caller with it.
absl::StatusOr<std::unique_ptr<Judge>> JudgeInProcess(Rewriter rewriter, std::string defect = "");

}  // namespace rwfuzz
