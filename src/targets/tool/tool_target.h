// One of LLVM's programs as a target. Many functions share a process, and the output is read back.
#pragma once

#include "oracle/rewrite_oracle.h"
#include "targets/target.h"
#include "targets/tool/driver.h"
#include "targets/tool/program.h"

namespace rwfuzz {

struct ToolSetup {
  Path path;
  TargetOptions options;  // With the passes filled in.
  std::unique_ptr<Driver> driver;
  // The dialect's version to generate, given the program's major version.
  std::function<int(int)> version_for;
  // Whether files are read in that version too.
  bool version_is_chosen = false;
  Promises promises;
};

// Fails unless the program runs the passes on a trivial function.
absl::StatusOr<std::unique_ptr<Target>> OpenTool(ToolSetup setup);

}  // namespace rwfuzz
