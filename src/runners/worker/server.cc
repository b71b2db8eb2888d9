#include "runners/worker/server.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "base/random.h"
#include "runners/worker/breakpoints.h"

namespace rwfuzz {
namespace {

// Shared by the two processes. A target that calls exit() must not look like a planned stop.
enum class Plan : uint8_t { kServing, kRestart, kFinished };

void SetTimer(int which, double seconds) {
  const auto microseconds = static_cast<int64_t>(seconds * 1e6);
  const itimerval timer = {.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(which, &timer, nullptr);
}

// Either signal kills the process.
void SetWatchdogs(double cpu_seconds) {
  SetTimer(ITIMER_PROF, cpu_seconds);
  SetTimer(ITIMER_REAL, cpu_seconds == 0 ? 0 : WallSecondsFor(cpu_seconds));
}

// Leaves holes of many sizes, full of junk, for what the compiler allocates next.
void StirHeap(uint64_t seed) {
  constexpr int kBlocks = 3000;
  static std::array<void*, kBlocks> blocks;
  Random random(seed);
  for (void*& block : blocks) {
    const size_t size = 8 + random.Index(size_t{32} << random.Index(8));
    std::free(block);
    block = std::memset(std::malloc(size), static_cast<int>(random.Bits()), size);
  }
  for (void*& block : blocks) {
    if (random.Percent(70)) std::free(std::exchange(block, nullptr));
  }
}

// An exception, such as a damaged heap's bad_alloc, is this process's death. It must not reach a
// caller's handler, which would take it for a reason why the worker cannot serve at all.
Plan AnswerRequests(const std::function<Message(const Message&)>& answer) noexcept {
  while (const std::optional<Message> request = Receive(kWorkerSocket)) {
    if (request->Has("restart")) return Plan::kRestart;
    if (request->Has("heap_seed")) StirHeap(static_cast<uint64_t>(request->Number("heap_seed")));
    const std::string obstacle =
        request->Has("probes") ? SetBreakpoints(request->Get("probes")) : "";
    SetWatchdogs(request->Number("cpu_seconds"));
    Message reply =
        request->Has("only_probes") ? Message().Add("obstacle", obstacle) : answer(*request);
    SetWatchdogs(0);
    reply.Add("id", request->Get("id"));
    if (!Send(kWorkerSocket, reply)) break;
  }
  return Plan::kFinished;
}

}  // namespace

void FailToServe(const std::string& reason) {
  Send(kWorkerSocket, Message().Add("fatal", reason));
  _exit(2);
}

void Serve(Message greeting, const std::function<Message(const Message&)>& answer) {
  void* shared =
      mmap(nullptr, sizeof(Plan), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) FailToServe("out of memory");
  volatile Plan& plan = *static_cast<Plan*>(shared);
  const rlimit no_core_files = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  for (const auto& [file, base] : LoadedFiles()) greeting.Add("file", file);
  if (!Send(kWorkerSocket, greeting.Add("protocol", kProtocol))) _exit(0);
  const pid_t server = getpid();
  while (true) {
    plan = Plan::kServing;
    const pid_t child = fork();
    if (child < 0) FailToServe("it cannot fork");
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      plan = getppid() == server ? AnswerRequests(answer) : Plan::kFinished;
      _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (plan == Plan::kFinished) _exit(0);
    if (plan == Plan::kServing && !Send(kWorkerSocket, Message().AddNumber("died", status)))
      _exit(0);
  }
}

}  // namespace rwfuzz
