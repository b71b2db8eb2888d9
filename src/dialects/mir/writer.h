#pragma once

#include "graph/dialect.h"

namespace rwfuzz::mir {

inline constexpr char kDefaultPass[] = "si-fold-operands";

// The function's document alone. The graph must have no IR module.
std::string WriteFunction(const Graph& graph, absl::string_view name);
// It also tells a reader the processor.
std::string RunLine(int version, absl::string_view passes = kDefaultPass);

// A whole file, whose RUN line names `passes`.
std::string WriteProgram(const Graph& graph, StoredInputs stored,
                         absl::string_view passes = kDefaultPass);

}  // namespace rwfuzz::mir
