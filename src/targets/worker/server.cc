#include "targets/worker/server.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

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

Plan AnswerRequests(const std::function<Message(Message)>& answer) {
  while (std::optional<Message> request = Receive(kWorkerSocket)) {
    if (request->front() == kRestartTag) return Plan::kRestart;
    SetWatchdogs(Unpack<double>(request->at(1)).at(0));
    request->erase(request->begin(), request->begin() + 2);
    Message reply = answer(*std::move(request));
    SetWatchdogs(0);
    reply.insert(reply.begin(), kReplyTag);
    if (!Send(kWorkerSocket, reply)) break;
  }
  return Plan::kFinished;
}

}  // namespace

void FailToServe(const std::string& reason) {
  Send(kWorkerSocket, {kErrorTag, reason});
  _exit(2);
}

void Serve(const Message& greeting, const std::function<Message(Message)>& answer) {
  void* shared =
      mmap(nullptr, sizeof(Plan), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) FailToServe("out of memory");
  volatile Plan& plan = *static_cast<Plan*>(shared);
  const rlimit no_core_files = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  Message hello = greeting;
  hello.insert(hello.begin(), kReplyTag);
  if (!Send(kWorkerSocket, hello)) _exit(0);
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
    if (plan == Plan::kServing && !Send(kWorkerSocket, {kDiedTag, std::to_string(status)}))
      _exit(0);
  }
}

}  // namespace rwfuzz
