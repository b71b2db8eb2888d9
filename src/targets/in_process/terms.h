// What a rewriter declares, checked and in the core's own types.
#pragma once

#include "generate/vocabulary.h"
#include "oracle/rewrite_oracle.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

struct Terms {
  const Dialect* dialect = nullptr;
  Vocabulary vocabulary;
  Promises promises;
  // The version to read files in, if the limits name one.
  std::optional<int> version;
};

// Looks at everything but the functions.
absl::StatusOr<Terms> TermsOf(const Rewriter& rewriter);
// The same for a rewriter that is about to run.
absl::StatusOr<Terms> CheckRewriter(const Rewriter& rewriter);

absl::Status CheckDefectName(absl::string_view target, absl::Span<const Defect> defects,
                             absl::string_view name);

}  // namespace rwfuzz
