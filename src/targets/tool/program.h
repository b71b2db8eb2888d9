// Runs a compiler's own program, many times over, with a watchdog.
#pragma once

#include "base/files.h"
#include "oracle/death.h"
#include "targets/worker/client.h"

namespace rwfuzz {

struct Launch {
  // How it ended, and its standard error.
  Death end;
  std::string output;
  double seconds = 0;

  bool succeeded() const { return end.wait_status == 0 && !end.hung; }
};

class Program {
 public:
  enum class Start : uint8_t {
    kAnew,
    // From a process that has loaded its libraries, where that is possible.
    kForked,
  };

  // `helpers` is the folder of rwfuzz's own programs.
  static absl::StatusOr<Program> Open(const Path& program, const Path& helpers, Start start);

  absl::StatusOr<Launch> Run(absl::Span<const std::string> arguments, std::string input,
                             double cpu_seconds);

 private:
  explicit Program(std::unique_ptr<Worker> worker) : worker_(std::move(worker)) {}

  std::unique_ptr<Worker> worker_;
};

}  // namespace rwfuzz
