// The flags that choose and set up a target.
#pragma once

#include "base/files.h"
#include "targets/in_process/terms.h"

namespace rwfuzz {

struct TargetOptions {
  std::string defect;
  Path tool;
  // Empty for the target's default.
  std::vector<std::string> passes;
  std::string cpu;
  std::string mlir_version;
  // For the target `command`.
  std::string dialect;
  std::string command;
  std::string python;
  Limits limits;
  // How long one program may take before it counts as a hang.
  double timeout_seconds = 10;
  // Where the fuzzers and workers lie.
  Path program_folder = ThisProgram().parent_path();
};

// The version that --cpu or --mlir-version names, if one is given.
absl::StatusOr<std::optional<int>> ChosenVersion(const Dialect& dialect,
                                                 const TargetOptions& options);

// The terms of a rewriter, in that version.
absl::StatusOr<Terms> TermsUnder(const TargetOptions& options, Rewriter description);

// The flags that give these options again, in any working folder but for a command's own paths.
std::vector<std::string> FlagsOf(const TargetOptions& options);

}  // namespace rwfuzz
