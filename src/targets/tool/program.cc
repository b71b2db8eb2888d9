#include "targets/tool/program.h"

#include <fcntl.h>
#include <unistd.h>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "targets/worker/server.h"

namespace rwfuzz {
namespace {

constexpr size_t kReplyFields = 5;
// Symbolizing a stack takes a second, and the exported names say enough.
constexpr char kQuickStacks[] = "LLVM_DISABLE_SYMBOLIZATION=1";

// Page faults and the allocator take a third of a short run.
constexpr char kAllocatorTuning[] =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216:glibc.malloc.mxfast=0:"
    "glibc.malloc.tcache_count=1000:glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_"
    "threshold=268435456";

// LD_PRELOAD cannot quote a path with a space, so the library is named through an open file.
absl::StatusOr<std::unique_ptr<Worker>> StartPreloaded(const Path& program, const Path& library) {
  const int descriptor = open(library.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Invalid(library.string(), " is missing");
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  return Worker::Start({program.string()},
                       {kQuickStacks, kAllocatorTuning, "LD_BIND_NOW=1",
                        absl::StrCat("LD_PRELOAD=/proc/", getpid(), "/fd/", descriptor)});
}

bool IsScript(const Path& program) {
  char start[2] = {};
  const int descriptor = open(program.c_str(), O_RDONLY | O_CLOEXEC);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  return read(descriptor, start, sizeof start) == sizeof start && start[0] == '#';
}

}  // namespace

absl::StatusOr<Program> Program::Open(const Path& program, const Path& helpers, Start start) {
  if (access(program.c_str(), X_OK) != 0)
    return Invalid(program.string(), ": it is not executable");
  if (start == Start::kForked && !IsScript(program)) {
    // A static or a sanitized program does not take the library, and ends without a greeting.
    if (auto worker = StartPreloaded(program, helpers / "rwfuzz_preload.so"); worker.ok())
      return Program(*std::move(worker));
  }
  RWFUZZ_ASSIGN_OR_RETURN(
      auto worker,
      Worker::Start({(helpers / "rwfuzz_launcher").string(), program.string()}, {kQuickStacks}));
  return Program(std::move(worker));
}

absl::StatusOr<Launch> Program::Run(absl::Span<const std::string> arguments, std::string input,
                                    double cpu_seconds) {
  Message request = {Pack(std::vector{cpu_seconds}), std::move(input)};
  request.insert(request.end(), arguments.begin(), arguments.end());
  // The launcher watches the program. Its own watchdog is only a backstop.
  RWFUZZ_ASSIGN_OR_RETURN(auto answer,
                          worker_->Call(std::move(request), WallSecondsFor(cpu_seconds) + 10));
  auto* reply = std::get_if<Message>(&answer);
  Launch launch;
  if (reply == nullptr || reply->size() != kReplyFields ||
      !absl::SimpleAtoi((*reply)[0], &launch.end.wait_status)) {
    return absl::InternalError("the launcher of the compiler died");
  }
  launch.end.hung = !(*reply)[1].empty();
  launch.seconds = Unpack<double>((*reply)[2]).at(0);
  launch.output = std::move((*reply)[3]);
  launch.end.log = std::move((*reply)[4]);
  return launch;
}

}  // namespace rwfuzz
