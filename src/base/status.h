// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define RWFUZZ_RETURN_IF_ERROR(expression)                                                    \
  do {                                                                                        \
    if (absl::Status rwfuzz_status = (expression); !rwfuzz_status.ok()) return rwfuzz_status; \
  } while (false)

#define RWFUZZ_JOIN_TOKENS(a, b) a##b
#define RWFUZZ_JOIN(a, b) RWFUZZ_JOIN_TOKENS(a, b)
#define RWFUZZ_ASSIGN_OR_RETURN(target, expression) \
  RWFUZZ_ASSIGN_THROUGH(RWFUZZ_JOIN(rwfuzz_result_, __LINE__), target, expression)
#define RWFUZZ_ASSIGN_THROUGH(result, target, expression) \
  auto result = (expression);                             \
  if (!result.ok()) return std::move(result).status();    \
  target = *std::move(result)

namespace rwfuzz {

template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// Says where a failure happened, and keeps its code.
inline absl::Status Within(absl::string_view place, const absl::Status& status) {
  return status.ok() ? status
                     : absl::Status(status.code(), absl::StrCat(place, ": ", status.message()));
}

}  // namespace rwfuzz
