#pragma once

#include "judge/judge.h"
#include "runners/registry.h"

namespace rwfuzz {

// A target is a runner with its judge. `target` is a name, or the path of a user's fuzzer.
inline absl::StatusOr<std::unique_ptr<Judge>> OpenJudge(absl::string_view target,
                                                        const TargetOptions& options) {
  OpenedRunner runner = OpenRunner(target, options);
  if (!runner.ok()) return runner.status();
  return Judge::Open(*std::move(runner), options.timeout_seconds);
}

}  // namespace rwfuzz
