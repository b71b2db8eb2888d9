#include "runners/launcher/helpers/main/keeper.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "runners/launcher/helpers/children.h"
#include "runners/worker/message.h"

namespace rwfuzz {
namespace {

void SetVariable(const std::string& entry) {
  const std::string name = entry.substr(0, entry.find('='));
  std::string value = entry.substr(name.size() + 1);
  // This list cannot quote a path with a space, so the library is named through an open file.
  if (name == "LD_PRELOAD") {
    value = "/proc/" + std::to_string(getpid()) + "/fd/" +
            std::to_string(open(value.c_str(), O_RDONLY | O_CLOEXEC));
  }
  setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace

int Keep(char** arguments) {
  for (; std::string_view(*arguments) != "--"; ++arguments) SetVariable(*arguments);
  char** const command = arguments + 1;
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGTERM, SIGUSR1, SIGCHLD}) sigaddset(&awaited, signal);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  AdoptOrphans();
  const pid_t worker = fork();
  if (worker == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_UNBLOCK, &awaited, nullptr);
    execv(command[0], command);
    std::perror(command[0]);
    _exit(127);
  }
  close(kWorkerSocket);
  bool running = worker > 0;
  for (int signal = 0; running && sigwait(&awaited, &signal) == 0 && signal != SIGTERM;) {
    if (signal == SIGUSR1) EndChildren(worker);
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) > 0;)
      running = running && ended != worker;
  }
  EndChildren();
  return 0;
}

}  // namespace rwfuzz
