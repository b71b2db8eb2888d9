#include "targets/tool/launcher/launching.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "base/stopwatch.h"
#include "targets/worker/server.h"

namespace rwfuzz {
namespace {

constexpr int kPollMilliseconds = 5;
// The time that a program gets to say where it was stuck.
constexpr int kLastWordsMilliseconds = 1000;
// A program that prints without end is stopped here.
constexpr rlim_t kMaxOutputBytes = rlim_t{1} << 31;

// A file in memory, which stands in for one of the standard streams.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { close(descriptor_); }

  void Become(int standard) const { dup2(descriptor_, standard); }

  void Fill(const std::string& bytes) const {
    for (size_t at = 0; at < bytes.size();) {
      const ssize_t count =
          pwrite(descriptor_, bytes.data() + at, bytes.size() - at, static_cast<off_t>(at));
      if (count <= 0) FailToServe("out of memory");
      at += count;
    }
  }

  std::string Contents() const {
    std::string bytes(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0), '\0');
    bytes.resize(std::max<ssize_t>(pread(descriptor_, bytes.data(), bytes.size(), 0), 0));
    return bytes;
  }

 private:
  int descriptor_ = memfd_create("stream", MFD_CLOEXEC);
};

double CpuSeconds(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

bool IsAbandoned() {
  pollfd socket = {.fd = kWorkerSocket, .events = POLLRDHUP};
  return poll(&socket, 1, 0) > 0;
}

// `alive` is a pipe that closes when the process ends. Returns whether it had to be stopped.
bool Watch(pid_t process, int alive, double cpu_seconds) {
  const Stopwatch wall;
  pollfd end = {.fd = alive, .events = POLLIN};
  while (poll(&end, 1, kPollMilliseconds) <= 0) {
    if (IsAbandoned()) {
      kill(-process, SIGKILL);
      _exit(0);
    }
    siginfo_t info{};
    if (waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
      return false;
    if (CpuSeconds(process) < cpu_seconds && wall.Seconds() < WallSecondsFor(cpu_seconds)) continue;
    // On this signal, LLVM's programs name the pass and the function that they are in.
    kill(-process, SIGXCPU);
    poll(&end, 1, kLastWordsMilliseconds);
    kill(-process, SIGKILL);
    return true;
  }
  return false;
}

}  // namespace

void ServeLaunches(int argc, char** argv, const std::function<int(int, char**)>& start) {
  Serve({}, [&](Message request) -> Message {
    // If rwfuzz is killed, this process must live on to end what the program started.
    prctl(PR_SET_PDEATHSIG, 0);
    std::vector<char*> arguments(argv, argv + argc);
    for (size_t i = 2; i < request.size(); ++i) arguments.push_back(request[i].data());
    arguments.push_back(nullptr);
    const Stream streams[3];
    streams[STDIN_FILENO].Fill(request[1]);
    int alive[2];
    const Stopwatch stopwatch;
    const pid_t process = pipe(alive) == 0 ? fork() : -1;
    if (process < 0) FailToServe("it cannot fork");
    // Both sides do this, so that the group exists whichever runs first.
    setpgid(process, process);
    if (process == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      const rlimit output = {kMaxOutputBytes, kMaxOutputBytes};
      setrlimit(RLIMIT_FSIZE, &output);
      for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        streams[standard].Become(standard);
      close(kWorkerSocket);
      std::exit(start(static_cast<int>(arguments.size()) - 1, arguments.data()));
    }
    close(alive[1]);
    const bool hung = Watch(process, alive[0], Unpack<double>(request[0]).at(0));
    close(alive[0]);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    kill(-process, SIGKILL);
    return {std::to_string(status), hung ? "hung" : "", Pack(std::vector{stopwatch.Seconds()}),
            streams[STDOUT_FILENO].Contents(), streams[STDERR_FILENO].Contents()};
  });
}

}  // namespace rwfuzz
