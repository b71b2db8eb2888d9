// Runs many programs in one go, and pins a failure of the whole on one of them.
#pragma once

#include <array>

#include "absl/functional/function_ref.h"
#include "judge/trials.h"

namespace rwfuzz {

class Batcher {
 public:
  Batcher(Runner& runner, Trials& trials);

  // This shrinks where failures often waste a whole batch.
  size_t size() const { return size_; }

  struct Request {
    absl::Span<const Graph> graphs;
    int input_sets;
    // For a program that cannot share, or that a failure points to.
    absl::FunctionRef<absl::StatusOr<Trial>(const Graph&)> alone;
    absl::FunctionRef<bool()> should_stop;
  };
  // A program has no trial if it was told to stop first. A failure that no program shows alone goes
  // to one of those that showed it together.
  absl::StatusOr<std::vector<std::optional<Trial>>> Run(const Request& request);

 private:
  // Places in the request.
  using Group = std::vector<size_t>;

  absl::StatusOr<BatchOutcome> RunTogether(const Group& group, absl::Span<const Case> cases);

  Runner& runner_;
  Trials& trials_;
  size_t size_;
  // The full way, and the quick one.
  std::array<double, 2> seconds_per_node_{};
};

}  // namespace rwfuzz
