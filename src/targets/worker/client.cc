#include "targets/worker/client.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "absl/strings/numbers.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr double kStartSeconds = 60;
// Bounds what a leaking target can pile up.
constexpr int64_t kCallsPerProcess = 20'000;
constexpr off_t kMaxLogBytes = 1 << 16;

absl::Status SystemError(absl::string_view what) {
  return absl::InternalError(absl::StrCat(what, ": ", std::generic_category().message(errno)));
}

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

void Inherit(std::vector<std::string>& environment) {
  const std::vector<std::string> own = environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string inherited = *entry;
    const std::string prefix = inherited.substr(0, inherited.find('=') + 1);
    if (std::ranges::none_of(own,
                             [&](const std::string& set) { return set.starts_with(prefix); })) {
      environment.push_back(inherited);
    }
  }
}

// Runs between fork and exec, so it may only make system calls.
[[noreturn]] void BecomeWorker(int socket, int log, char** arguments, char** environment) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl-C is for rwfuzz, which still needs the worker to finish its findings.
  setpgid(0, 0);
  const int moved_socket = fcntl(socket, F_DUPFD_CLOEXEC, kWorkerSocket + 1);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(moved_socket, kWorkerSocket);
  execve(arguments[0], arguments, environment);
  _exit(127);
}

// A backstop for a target that disarms the worker's own watchdogs.
void SetPatience(int socket, double seconds) {
  const timeval limit = {.tv_sec = static_cast<time_t>(seconds) + 1};
  setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Worker>> Worker::Start(std::vector<std::string> command,
                                                      std::vector<std::string> environment) {
  std::unique_ptr<Worker> worker(new Worker);
  worker->program_ = command.front();
  if (access(worker->program_.c_str(), X_OK) != 0) return SystemError(worker->program_);
  worker->log_ = memfd_create("log", MFD_CLOEXEC);
  int sockets[2];
  if (worker->log_ < 0 || fcntl(worker->log_, F_SETFL, O_APPEND) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    return SystemError("cannot connect to a worker");
  }
  worker->socket_ = sockets[0];
  Inherit(environment);
  std::vector<char*> arguments = Pointers(command);
  std::vector<char*> variables = Pointers(environment);
  worker->pid_ = fork();
  if (worker->pid_ == 0) BecomeWorker(sockets[1], worker->log_, arguments.data(), variables.data());
  close(sockets[1]);
  if (worker->pid_ < 0) return SystemError("cannot start a worker");
  SetPatience(worker->socket_, kStartSeconds);
  std::optional<Message> hello = Receive(worker->socket_);
  if (!hello) return worker->Gone("did not start");
  if (hello->front() != kReplyTag) return absl::FailedPreconditionError(hello->back());
  worker->greeting_.assign(hello->begin() + 1, hello->end());
  return worker;
}

Worker::~Worker() {
  if (pid_ > 0) {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  if (socket_ >= 0) close(socket_);
  if (log_ >= 0) close(log_);
}

std::string Worker::TakeLog() const {
  const off_t size = lseek(log_, 0, SEEK_END);
  if (size <= 0) return "";
  std::string log(std::min(size, kMaxLogBytes), '\0');
  const ssize_t count = pread(log_, log.data(), log.size(), size - std::ssize(log));
  log.resize(ftruncate(log_, 0) == 0 && count > 0 ? count : 0);
  return log;
}

absl::Status Worker::Gone(absl::string_view reason) {
  const std::string log = OneLine(TakeLog());
  return absl::UnavailableError(absl::StrCat(program_, " ", reason, log.empty() ? "" : ": ", log));
}

void Worker::Refresh() {
  if (std::exchange(calls_in_process_, 0) > 0) Send(socket_, {kRestartTag});
}

absl::StatusOr<std::variant<Message, Death>> Worker::Call(Message request, double cpu_seconds) {
  if (calls_in_process_ >= kCallsPerProcess) Refresh();
  ++calls_in_process_;
  request.insert(request.begin(), {kRunTag, Pack(std::vector{cpu_seconds})});
  SetPatience(socket_, 2 * cpu_seconds + kStartSeconds);
  std::optional<Message> reply = Send(socket_, request) ? Receive(socket_) : std::nullopt;
  if (!reply || reply->front() == kErrorTag)
    return Gone(reply ? reply->back() : "stopped answering");
  std::string log = TakeLog();
  if (reply->front() == kReplyTag) {
    reply->erase(reply->begin());
    return *std::move(reply);
  }
  calls_in_process_ = 0;
  Death death = {.log = std::move(log)};
  if (!absl::SimpleAtoi(reply->back(), &death.wait_status)) return Gone("sent a damaged message");
  const int signal = WIFSIGNALED(death.wait_status) ? WTERMSIG(death.wait_status) : 0;
  death.hung = signal == SIGPROF || signal == SIGALRM;
  return death;
}

}  // namespace rwfuzz
