// Preloaded into rwfuzz, this makes one change below $FAULT_FOLDER go wrong: that with the number
// $FAULT_AT. $FAULT is "kill", "full" or "locked". The last two also refuse every later change.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

std::atomic<int64_t> changes = 0;

std::string_view Setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The workers must run as usual.
__attribute__((constructor)) void StayInThisProcess() { unsetenv("LD_PRELOAD"); }

bool IsStruck(std::string_view path) {
  return path.starts_with(Setting("FAULT_FOLDER")) &&
         ++changes >= std::stoll(std::string(Setting("FAULT_AT")));
}

int Fail() {
  if (Setting("FAULT") == "kill") kill(getpid(), SIGKILL);
  errno = Setting("FAULT") == "full" ? ENOSPC : EACCES;
  return -1;
}

std::string PathOf(int descriptor) {
  std::string path(PATH_MAX, '\0');
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  const ssize_t length = readlink(link.c_str(), path.data(), path.size());
  return path.substr(0, length > 0 ? length : 0);
}

}  // namespace

int Open(const char* path, int flags, mode_t mode) __asm__("open");
ssize_t Write(int descriptor, const void* bytes, size_t size) __asm__("write");
int MakeFolder(const char* path, mode_t mode) __asm__("mkdir");
int Exchange(int from_folder, const char* from, int to_folder, const char* to,
             unsigned flags) __asm__("renameat2");
int Rename(const char* from, const char* to) __asm__("rename");

int Open(const char* path, int flags, mode_t mode) {
  if (Setting("FAULT") == "locked" && (flags & O_CREAT) != 0 && IsStruck(path)) return Fail();
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

ssize_t Write(int descriptor, const void* bytes, size_t size) {
  const bool struck = Setting("FAULT") != "locked" && IsStruck(PathOf(descriptor));
  const ssize_t written = syscall(SYS_write, descriptor, bytes, struck ? size / 2 : size);
  return struck ? Fail() : written;
}

int MakeFolder(const char* path, mode_t mode) {
  return IsStruck(path) ? Fail() : static_cast<int>(syscall(SYS_mkdirat, AT_FDCWD, path, mode));
}

int Exchange(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) {
  if (Setting("FAULT") == "kill" && IsStruck(to)) return Fail();
  return static_cast<int>(syscall(SYS_renameat2, from_folder, from, to_folder, to, flags));
}

int Rename(const char* from, const char* to) { return Exchange(AT_FDCWD, from, AT_FDCWD, to, 0); }
