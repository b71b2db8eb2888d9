#include "runners/launcher/helpers/launching.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "base/stopwatch.h"
#include "runners/launcher/helpers/children.h"
#include "runners/worker/bounded_log.h"
#include "runners/worker/server.h"

namespace rwfuzz {
namespace {

constexpr int kPollMilliseconds = 5;
// The time that a program gets to say where it was stuck.
constexpr double kLastWordsSeconds = 1;
// No file that rwfuzz reads is larger.
constexpr rlim_t kMaxFileBytes = rlim_t{1} << 31;
// Spares a compiler most waits for its reader.
constexpr int kPipeBytes = 1 << 20;

int FileInMemory(const std::string& bytes) {
  const int file = memfd_create("input", MFD_CLOEXEC);
  for (size_t at = 0; at < bytes.size();) {
    const ssize_t count = pwrite(file, &bytes[at], bytes.size() - at, static_cast<off_t>(at));
    if (count <= 0) FailToServe("out of memory");
    at += count;
  }
  return file;
}

double CpuSeconds(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// One run of the program.
class Launching {
 public:
  explicit Launching(const Message& request)
      : cpu_seconds_(request.Number("limit")),
        needs_whole_output_(request.Has("output_bytes")),
        output_(needs_whole_output_
                    ? BoundedLog(static_cast<size_t>(request.Number("output_bytes")))
                    : BoundedLog()) {}

  void Start(const std::string& input, const std::function<int()>& start) {
    const int input_file = FileInMemory(input);
    int pipes[2][2];
    const bool piped = pipe2(pipes[0], O_CLOEXEC) == 0 && pipe2(pipes[1], O_CLOEXEC) == 0;
    process_ = piped ? fork() : -1;
    if (process_ < 0) FailToServe("it cannot fork");
    // Both sides do this, so that the group exists whichever runs first.
    setpgid(process_, process_);
    if (process_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      const rlimit files = {kMaxFileBytes, kMaxFileBytes};
      setrlimit(RLIMIT_FSIZE, &files);
      dup2(input_file, STDIN_FILENO);
      dup2(pipes[0][1], STDOUT_FILENO);
      dup2(pipes[1][1], STDERR_FILENO);
      close(kWorkerSocket);
      std::exit(start());
    }
    close(input_file);
    for (size_t i = 0; i < std::size(pipes); ++i) {
      close(pipes[i][1]);
      fcntl(pipes[i][0], F_SETFL, O_NONBLOCK);
      streams_[i] = {.fd = pipes[i][0], .events = POLLIN};
    }
    fcntl(streams_[0].fd, F_SETPIPE_SZ, kPipeBytes);
  }

  Message Finish() {
    const bool hung = !Await([&] {
      return flooded() || CpuSeconds(process_) >= cpu_seconds_ ||
             wall_.Seconds() >= WallSecondsFor(cpu_seconds_);
    });
    if (hung) {
      // On this signal, LLVM's programs name the pass and the function that they are in.
      kill(-process_, SIGXCPU);
      const Stopwatch dying;
      Await([&] { return dying.Seconds() >= kLastWordsSeconds; });
    }
    const double seconds = wall_.Seconds();
    kill(-process_, SIGKILL);
    kill(process_, SIGKILL);
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    EndChildren();
    for (size_t i = 0; i < std::size(streams_); ++i) {
      if (streams_[i].fd < 0) continue;
      LogOf(i).Drain(streams_[i].fd);
      close(streams_[i].fd);
    }
    Message reply;
    reply.AddNumber("status", status).AddFlag("hung", hung).AddFlag("flooded", flooded());
    if (!flooded()) reply.Add("output", output_.Take());
    reply.AddNumber("seconds", seconds).Add("log", log_.Take());
    return reply;
  }

 private:
  bool flooded() const { return needs_whole_output_ && output_.is_cut(); }
  BoundedLog& LogOf(size_t stream) { return stream == 0 ? output_ : log_; }

  // Gathers what the program prints. Returns whether it ended before `gives_up` held.
  bool Await(const std::function<bool()>& gives_up) {
    for (int quiet_polls = 0;;) {
      siginfo_t info{};
      if (waitid(P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
        return true;
      if (gives_up()) return false;
      // Its streams close a moment before it can be waited for.
      if (streams_[0].fd < 0 && streams_[1].fd < 0 && ++quiet_polls < 200) {
        usleep(25);
        continue;
      }
      if (poll(streams_, std::size(streams_), kPollMilliseconds) <= 0) continue;
      for (size_t i = 0; i < std::size(streams_); ++i) {
        if (streams_[i].revents != 0 && LogOf(i).ReadFrom(streams_[i].fd) == 0)
          close(std::exchange(streams_[i].fd, -1));
      }
    }
  }

  const double cpu_seconds_;
  const bool needs_whole_output_;
  const Stopwatch wall_;
  pid_t process_ = -1;
  pollfd streams_[2] = {};
  BoundedLog output_;
  BoundedLog log_;
};

}  // namespace

void ServeLaunches(int argc, char** argv, const std::function<int(int, char**)>& start) {
  Serve({}, [&](const Message& request) {
    AdoptOrphans();
    std::vector<std::string> words = request.Each("argument");
    std::vector<char*> arguments(argv, argv + argc);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    Launching launching(request);
    launching.Start(request.Get("input"), [&] {
      return start(static_cast<int>(arguments.size()) - 1, arguments.data());
    });
    return launching.Finish();
  });
}

}  // namespace rwfuzz
