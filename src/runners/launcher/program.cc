#include "runners/launcher/program.h"

#include <fcntl.h>
#include <unistd.h>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "runners/worker/server.h"

namespace rwfuzz {
namespace {

// Folded constants may make a program far larger than it was.
constexpr size_t kSpareOutputBytes = size_t{1} << 27;
constexpr size_t kOutputGrowth = 4;
// Symbolizing a stack takes a second, and the exported names say enough.
constexpr char kQuickStacks[] = "LLVM_DISABLE_SYMBOLIZATION=1";

// Page faults and the allocator take a third of a short run.
constexpr char kAllocatorTuning[] =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216:glibc.malloc.mxfast=0:"
    "glibc.malloc.tcache_count=1000:glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_"
    "threshold=268435456";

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
    auto worker = Worker::Start({helpers,
                                 {program.string()},
                                 {kQuickStacks, kAllocatorTuning, "LD_BIND_NOW=1",
                                  "LD_PRELOAD=" + (helpers / kPreloadLibrary).string()}});
    if (worker.ok()) return Program(*std::move(worker), true);
  }
  RWFUZZ_ASSIGN_OR_RETURN(
      auto worker,
      Worker::Start({helpers, {helpers / "rwfuzz_launcher", "start", program}, {kQuickStacks}}));
  return Program(std::move(worker), false);
}

absl::StatusOr<Launch> Program::Run(const std::vector<std::string>& arguments,
                                    const std::string& input, double cpu_seconds,
                                    bool output_is_log) {
  Message request;
  request.AddNumber("limit", cpu_seconds).Lend("input", input).AddEach("argument", arguments);
  const size_t most_bytes = kSpareOutputBytes + kOutputGrowth * input.size();
  if (!output_is_log) request.AddNumber("output_bytes", static_cast<double>(most_bytes));
  // The launcher watches the program. Its own watchdog is only a backstop.
  RWFUZZ_ASSIGN_OR_RETURN(
      Worker::Answer answer,
      worker_->Call(std::move(request), {.cpu_seconds = WallSecondsFor(cpu_seconds) + 10}));
  if (!answer.reply) return Launch{std::move(answer.end)};
  const Message& reply = *answer.reply;
  Launch launch = {{static_cast<int>(reply.Number("status")),
                    reply.Has("hung") || reply.Has("flooded"), reply.Get("log")},
                   reply.Get("output"),
                   reply.Number("seconds")};
  launch.end.flooded = reply.Has("flooded");
  return launch;
}

}  // namespace rwfuzz
