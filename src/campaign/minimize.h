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
  // Steers the programs that show one fault towards one signature. A wrong shape makes some later
  // node fail, each with a message of its own, so such a fault may be reduced to the earlier
  // symptom. And an operator gives way to the first of its kind that shows the fault too.
  bool unify = false;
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
// One verdict for the functions of a file: the first finding, or else the best of the others.
absl::StatusOr<Verdict> Examine(Target& target, absl::Span<const Graph> functions);

}  // namespace rwfuzz
