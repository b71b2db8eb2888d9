// The ways to hand a program to a rewriter outside rwfuzz.
#pragma once

#include "targets/target.h"
#include "targets/tool/program.h"

namespace rwfuzz::command {

class Invoker {
 public:
  virtual ~Invoker() = default;

  // Empty if it is not known.
  virtual std::string version() const { return ""; }
  // With `fresh`, in a process that has seen no other program.
  virtual absl::StatusOr<Launch> Rewrite(std::string program, double cpu_seconds, bool fresh) = 0;
};

// Starts --command anew for each program.
absl::StatusOr<std::unique_ptr<Invoker>> OpenProcess(const Dialect& dialect,
                                                     const TargetOptions& options);
// Calls --python in a worker that lives on.
absl::StatusOr<std::unique_ptr<Invoker>> OpenPython(const Dialect& dialect,
                                                    const TargetOptions& options);

}  // namespace rwfuzz::command
