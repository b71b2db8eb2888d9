// Lets a reference rewriter state its postcondition on graphs. An output that does not read is
// another oracle's business.
#pragma once

#include "graph/dialect.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz {

inline Postcondition OnGraphs(const Dialect& dialect, absl::Status (*check)(const Graph& output)) {
  return [&dialect, check](const std::string& /*input*/, const std::string& output) {
    const absl::StatusOr<Graph> after = dialect.Read(output, {});
    return after.ok() ? check(*after) : absl::OkStatus();
  };
}

inline Postcondition OnGraphs(const Dialect& dialect,
                              absl::Status (*check)(const Graph& input, const Graph& output)) {
  return [&dialect, check](const std::string& input, const std::string& output) {
    const absl::StatusOr<Graph> after = dialect.Read(output, {});
    if (!after.ok()) return absl::OkStatus();
    return input == output ? check(*after, *after)
                           : check(dialect.Read(input, {}).value_or(Graph()), *after);
  };
}

}  // namespace rwfuzz
