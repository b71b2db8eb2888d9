// The contracts that a rewriter can name. None shares code with a pass, but for the readers.
#pragma once

#include "oracle/contract.h"

namespace rwfuzz {

extern const Contract kNoDuplicateLeft;
extern const Contract kNoFoldLeft;
extern const Contract kIndicesBounded;

// Null for an empty name.
absl::StatusOr<const Contract*> FindContract(absl::string_view name, absl::string_view dialect);

}  // namespace rwfuzz
