#pragma once

#include "graph/dialect.h"

namespace rwfuzz::hlo {

std::string WriteModule(const Graph& graph, StoredInputs stored);

// One module that computes all the graphs, which must be portable if there are several. Its
// parameters and outputs are theirs in order. Names start with NamePrefix of the graph's place.
std::string WriteTogether(absl::Span<const Graph* const> graphs);
std::string NamePrefix(size_t place);

}  // namespace rwfuzz::hlo
