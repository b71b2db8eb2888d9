// Runs many programs in one go, and pins a failure of the whole on one of them.
#pragma once

#include "targets/target.h"

namespace rwfuzz {

class Batcher {
 public:
  using Group = absl::Span<const Graph* const>;

  struct Outcome {
    // By member. A failure leaves some without a trial, or all.
    std::vector<std::optional<Trial>> trials;
    // The members that the failure names.
    std::vector<size_t> suspects;
  };

  Batcher(size_t smallest, size_t largest)
      : smallest_(smallest), largest_(largest), size_(smallest) {}

  // This shrinks where failures often waste a whole batch.
  size_t size() const { return size_; }

  // Only programs of one version that `can_share` go together.
  absl::StatusOr<std::vector<Trial>> Run(
      absl::Span<const Graph> graphs, absl::FunctionRef<bool(const Graph&)> can_share,
      absl::FunctionRef<absl::StatusOr<Trial>(const Graph&)> alone,
      absl::FunctionRef<absl::StatusOr<Outcome>(Group)> together);

 private:
  size_t smallest_;
  size_t largest_;
  size_t size_;
};

// The number that follows the last `marker` in `log`.
std::optional<size_t> NumberAfter(absl::string_view log, absl::string_view marker);

}  // namespace rwfuzz
