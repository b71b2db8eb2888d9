// A rewriter as rwfuzz sees it: running in its own sanitized fuzzer, as a worker.
#pragma once

#include "targets/in_process/protocol.h"
#include "targets/target.h"

namespace rwfuzz {

// Looks into the file, since another program could do anything if it were started.
absl::Status CheckIsFuzzer(const Path& program);

absl::StatusOr<Rewriter> DescribeFuzzer(const Path& fuzzer);
absl::StatusOr<std::unique_ptr<Target>> OpenFuzzer(const Path& fuzzer,
                                                   const TargetOptions& options);

}  // namespace rwfuzz
