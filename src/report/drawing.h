// Draws programs with Graphviz.
#pragma once

#include "base/files.h"
#include "graph/graph.h"

namespace rwfuzz::report {

// By node: whether `other` has none like it.
std::vector<bool> NodesMissingFrom(const Graph& other, const Graph& graph);

std::string ToDot(const Graph& graph, const std::vector<bool>& marked);

// An <svg> element for each. Empty if Graphviz is missing or fails.
std::vector<std::string> RenderDots(absl::Span<const std::string> dots, const Path& helpers);

}  // namespace rwfuzz::report
