// Which cores a thread, and the processes that it starts, may run on.
#pragma once

#include <vector>

#include "absl/types/span.h"

namespace rwfuzz {

// Those of the calling thread. Empty if the system does not tell.
std::vector<int> AllowedCores();

// Keeps the calling thread on `cores` while it lives. With none, it does nothing.
class ScopedAffinity {
 public:
  explicit ScopedAffinity(absl::Span<const int> cores);
  ScopedAffinity(const ScopedAffinity&) = delete;
  ScopedAffinity& operator=(const ScopedAffinity&) = delete;
  ~ScopedAffinity();

 private:
  std::vector<int> before_ = AllowedCores();
};

}  // namespace rwfuzz
