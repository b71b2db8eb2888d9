#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

absl::Span<const Dialect* const> AllDialects();
absl::StatusOr<const Dialect*> FindDialect(absl::string_view name);

}  // namespace rwfuzz
