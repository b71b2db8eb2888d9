#include "runners/launcher/helpers/children.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace rwfuzz {
namespace {

// A process's stat reads "id (name) state parent ...", and its name may hold anything.
std::vector<pid_t> Children() {
  std::vector<pid_t> children;
  std::error_code error;
  std::filesystem::directory_iterator entry("/proc", error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    const pid_t process = std::atoi(entry->path().filename().c_str());
    std::string stat;
    if (process == 0 || !std::getline(std::ifstream(entry->path() / "stat"), stat, '\0')) continue;
    const size_t parent = stat.rfind(") ") + std::size(") S");
    if (parent < stat.size() && std::atoi(&stat[parent]) == getpid()) children.push_back(process);
  }
  return children;
}

}  // namespace

void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void EndChildren(pid_t spared) {
  // Most often there is none, which needs no look at every process.
  for (siginfo_t info; waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;) {
    std::vector<pid_t> children = Children();
    std::erase(children, spared);
    if (children.empty()) return;
    for (const pid_t child : children) kill(child, SIGKILL);
    for (const pid_t child : children) waitpid(child, nullptr, 0);
  }
}

}  // namespace rwfuzz
