// Reading and atomic writing of whole files. Every error names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/status.h"

namespace rwfuzz {

using Path = std::filesystem::path;

// Protobuf cannot hold more, and no text program comes near it.
inline constexpr int64_t kMaxFileBytes = (int64_t{1} << 31) - 1;

absl::StatusOr<std::string> ReadFile(const Path& path);

// Creates missing folders. A reader sees the old contents or the new, never a part.
absl::Status WriteFile(const Path& path, absl::string_view contents);

absl::Status MakeFolder(const Path& path);
absl::Status CopyFolder(const Path& from, const Path& to);
// Moves the folder `from` to `to`, replacing what is there.
absl::Status ReplaceFolder(const Path& from, const Path& to);

bool IsFile(const Path& path);
bool IsFolder(const Path& path);
// For folders too. False if either is missing.
bool IsSameFile(const Path& a, const Path& b);

// The regular files below `folder`, sorted, less those whose name starts with a dot.
absl::StatusOr<std::vector<Path>> ListFiles(const Path& folder);
// What `folder` holds directly, sorted. Empty if it cannot be read.
std::vector<Path> ListEntries(const Path& folder);

Path ThisProgram();

// A folder that is removed, with its contents, when the object is.
class TemporaryFolder {
 public:
  static absl::StatusOr<TemporaryFolder> Create();
  TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  explicit TemporaryFolder(Path path) : path_(std::move(path)) {}
  Path path_;
};

// An exclusive claim on a folder. The kernel drops it when the process dies.
class FolderLock {
 public:
  static absl::StatusOr<FolderLock> Acquire(const Path& folder);
  FolderLock(FolderLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FolderLock& operator=(FolderLock&&) = delete;
  ~FolderLock();

 private:
  explicit FolderLock(int descriptor) : descriptor_(descriptor) {}
  int descriptor_;
};

}  // namespace rwfuzz
