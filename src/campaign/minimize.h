// From a failing program to a reproducer: confirm, reduce, blame.
#pragma once

#include <functional>
#include <optional>

#include "targets/target.h"

namespace rwfuzz {

// A program that stores the inputs on which it fails, and how it fails.
struct Failure {
  Graph graph;
  Verdict verdict;
};

struct MinimizeOptions {
  // A wrong shape makes some later node fail, each with a message of its own. With this, such a
  // fault may be reduced to the earlier symptom, so that all of them come to one finding.
  bool trace_to_first_symptom = false;
  std::function<bool()> should_stop;
  std::function<void(const Graph&)> on_progress;
};

// Runs the program again on the inputs that showed the fault. Empty if it does not fail again.
absl::StatusOr<std::optional<Failure>> Reproduce(Target& target, const Graph& graph,
                                                 const Verdict& fault);

// `failure` has its culprit. The result is blamed anew, but not yet confirmed.
absl::StatusOr<Failure> Minimize(Target& target, Failure failure, const MinimizeOptions& options);

// The full verdict on one program, with the culprit if it is a finding.
absl::StatusOr<Verdict> Examine(Target& target, const Graph& graph);

}  // namespace rwfuzz
