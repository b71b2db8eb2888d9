// rwfuzz's side of a worker process.
#pragma once

#include <sys/types.h>

#include <memory>
#include <variant>

#include "base/files.h"
#include "oracle/death.h"
#include "targets/worker/wire.h"

namespace rwfuzz {

class Worker {
 public:
  // `environment` holds NAME=value entries that win over this process's own. The worker dies with
  // the calling thread, which must therefore outlive it.
  static absl::StatusOr<std::unique_ptr<Worker>> Start(std::vector<std::string> command,
                                                       std::vector<std::string> environment = {});
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  const Message& greeting() const { return greeting_; }

  // After a death the worker is ready again. An error means that it is gone for good.
  absl::StatusOr<std::variant<Message, Death>> Call(Message request, double cpu_seconds);
  // Makes the next call run in a process that has served no other.
  void Refresh();

 private:
  Worker() = default;
  absl::Status Gone(absl::string_view reason);
  std::string TakeLog() const;

  std::string program_;
  pid_t pid_ = -1;
  int socket_ = -1;
  int log_ = -1;
  int64_t calls_in_process_ = 0;
  Message greeting_;
};

}  // namespace rwfuzz
