// The size past which a reader refuses a program.
#pragma once

#include "base/status.h"

namespace rwfuzz {

// Checking takes a few kilobytes of memory for each node.
inline constexpr size_t kMaxNodes = 1'000'000;

inline absl::Status CheckNodeCount(size_t count) {
  return count <= kMaxNodes ? absl::OkStatus()
                            : Invalid("it has more nodes than the limit of ", kMaxNodes);
}

}  // namespace rwfuzz
