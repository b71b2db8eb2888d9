// What each runner's folder gives the registry. Each fails unless its compiler starts.
#pragma once

#include <memory>

#include "runners/options.h"
#include "runners/runner.h"

namespace rwfuzz {

using OpenedRunner = absl::StatusOr<std::unique_ptr<Runner>>;

OpenedRunner OpenOrt(const TargetOptions& options);
OpenedRunner OpenXla(const TargetOptions& options);
OpenedRunner OpenLlc(const TargetOptions& options);
OpenedRunner OpenMlirOpt(const TargetOptions& options);
OpenedRunner OpenCommand(const TargetOptions& options);
OpenedRunner OpenRuntime(const TargetOptions& options);
OpenedRunner OpenFuzzer(const Path& fuzzer, const TargetOptions& options);

// The library that --tool names, directly or by its environment's folder. Without --tool: the first
// in the active conda or Python environment, the system, or what ci/install-compilers.sh installed.
absl::StatusOr<Path> FindOrtLibrary(const TargetOptions& options);
// The Python that --tool names. Without --tool: the first with jaxlib in the active environment, on
// PATH, or in what ci/install-compilers.sh installed.
absl::StatusOr<Path> FindXlaPython(const TargetOptions& options);

// Starts the fuzzer, which says what it is. The rewriter has no functions.
absl::StatusOr<Rewriter> DescribeFuzzer(const Path& fuzzer, const TargetOptions& options);

}  // namespace rwfuzz
