#include "base/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "absl/cleanup/cleanup.h"

namespace rwfuzz {
namespace {

namespace fs = std::filesystem;

absl::Status FileError(const Path& path, std::error_code error) {
  if (!error) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(path.string(), ": ", error.message()));
}

absl::Status LastError(const Path& path) {
  return FileError(path, std::error_code(errno, std::generic_category()));
}

absl::Status TooLarge(const Path& path) {
  return Invalid(path.string(), ": larger than the limit of 2 GiB for one file");
}

bool WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

// Devices, pipes and links such as /dev/stdout must be written through, never replaced.
bool MustWriteInPlace(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  return fs::exists(status) && !fs::is_regular_file(status);
}

absl::Status WriteInPlace(const Path& path, absl::string_view contents, const Path& shown) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return LastError(shown);
  absl::Status status = WriteAll(descriptor, contents) ? absl::OkStatus() : LastError(shown);
  if (close(descriptor) != 0) status.Update(LastError(shown));
  return status;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const Path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return LastError(path);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return LastError(path);
  if (status.st_size > kMaxFileBytes) return TooLarge(path);
  std::string contents;
  contents.reserve(status.st_size);
  std::array<char, 1 << 16> buffer;
  while (true) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return contents;
    if (count < 0 && errno != EINTR) return LastError(path);
    if (count > 0) contents.append(buffer.data(), count);
    if (std::ssize(contents) > kMaxFileBytes) return TooLarge(path);
  }
}

absl::Status WriteFile(const Path& path, absl::string_view contents) {
  if (MustWriteInPlace(path)) return WriteInPlace(path, contents, path);
  if (path.has_parent_path()) RWFUZZ_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  const Path partial = path.parent_path() / absl::StrCat(".partial-", gettid());
  absl::Status status = WriteInPlace(partial, contents, path);
  if (status.ok() && rename(partial.c_str(), path.c_str()) != 0) status = LastError(path);
  if (!status.ok()) unlink(partial.c_str());
  return status;
}

absl::Status MakeFolder(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return FileError(path, error);
}

absl::Status CopyFolder(const Path& from, const Path& to) {
  RWFUZZ_RETURN_IF_ERROR(MakeFolder(to));
  std::error_code error;
  fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::overwrite_existing, error);
  return FileError(to, error);
}

absl::Status ReplaceFolder(const Path& from, const Path& to) {
  RWFUZZ_RETURN_IF_ERROR(MakeFolder(to.parent_path()));
  std::error_code error;
  // An exchange never leaves half a folder at `to`, but not every file system has one.
  const bool exchanged =
      renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0;
  fs::remove_all(exchanged ? from : to, error);
  if (!error && !exchanged) fs::rename(from, to, error);
  return FileError(to, error);
}

bool IsFile(const Path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool IsFolder(const Path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool IsSameFile(const Path& a, const Path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

absl::StatusOr<std::vector<Path>> ListFiles(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (IsFile(entry->path())) {
      files.push_back(entry->path());
    }
  }
  RWFUZZ_RETURN_IF_ERROR(FileError(folder, error));
  std::ranges::sort(files);
  return files;
}

std::vector<Path> ListEntries(const Path& folder) {
  std::vector<Path> entries;
  std::error_code error;
  fs::directory_iterator entry(folder, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

Path ThisProgram() {
  std::error_code error;
  return fs::read_symlink("/proc/self/exe", error);
}

absl::StatusOr<TemporaryFolder> TemporaryFolder::Create() {
  std::error_code error;
  const Path parent = fs::temp_directory_path(error);
  RWFUZZ_RETURN_IF_ERROR(FileError("the temporary folder", error));
  std::string name = (parent / "rwfuzz-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) return LastError(name);
  return TemporaryFolder(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

absl::StatusOr<FolderLock> FolderLock::Acquire(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return LastError(folder);
  FolderLock lock(descriptor);
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) return LastError(folder);
  return absl::FailedPreconditionError(
      absl::StrCat(folder.string(), ": another rwfuzz is using this folder"));
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace rwfuzz
