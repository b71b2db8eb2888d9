#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

absl::Span<const Dialect* const> AllDialects();
absl::StatusOr<const Dialect*> FindDialect(absl::string_view name);

// As Dialect::Load, but the error for a file of another format says which that is.
absl::StatusOr<std::vector<Graph>> LoadAs(const Dialect& dialect, const Path& file,
                                          std::optional<int> version);

}  // namespace rwfuzz
