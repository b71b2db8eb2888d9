#pragma once

#include "graph/dialect.h"

namespace rwfuzz::tosa {

// The function alone. The graph must have no native part.
std::string WriteFunction(const Graph& graph, absl::string_view name);
std::string WriteProgram(const Graph& graph, StoredInputs stored);

}  // namespace rwfuzz::tosa
