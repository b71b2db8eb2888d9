// Where ONNX Runtime's library is.
#include "runners/compilers.h"
#include "runners/openers.h"

namespace rwfuzz {
namespace {

// The folders below an installation prefix that may hold the library.
std::vector<Path> LibraryFolders(const Path& prefix) {
  std::vector<Path> folders = {prefix / "lib", prefix / "lib64", prefix / "lib/x86_64-linux-gnu",
                               prefix / "lib/aarch64-linux-gnu"};
  for (const Path& entry : ListEntries(prefix / "lib")) {
    if (!entry.filename().string().starts_with("python3")) continue;
    folders.push_back(entry / "site-packages/onnxruntime/capi");
    folders.push_back(entry / "dist-packages/onnxruntime/capi");
  }
  return folders;
}

std::vector<Path> UsualFolders() {
  std::vector<Path> prefixes = PythonPrefixes();
  for (const Path& home : FoldersIn("HOME")) prefixes.push_back(home / ".local");
  prefixes.insert(prefixes.end(),
                  {"/usr/local", "/usr", InstalledCompilersFolder() / "onnxruntime"});
  std::vector<Path> folders = FoldersIn("LD_LIBRARY_PATH");
  for (const Path& prefix : prefixes) {
    for (Path& folder : LibraryFolders(prefix)) folders.push_back(std::move(folder));
  }
  return folders;
}

std::optional<Path> FirstLibrary(absl::Span<const Path> folders) {
  for (const Path& folder : folders) {
    for (const Path& entry : ListEntries(folder)) {
      if (entry.filename().string().starts_with("libonnxruntime.so") && IsFile(entry)) return entry;
    }
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<Path> FindOrtLibrary(const TargetOptions& options) {
  if (options.tool.empty()) {
    if (const std::optional<Path> library = FirstLibrary(UsualFolders())) return *library;
    return absl::NotFoundError(
        "no ONNX Runtime found: name its library with --tool, or run ci/install-compilers.sh");
  }
  std::error_code error;
  Path tool = std::filesystem::absolute(options.tool, error);
  if (IsFile(tool)) return tool;
  std::vector<Path> folders = LibraryFolders(tool);
  folders.insert(folders.begin(), tool);
  if (const std::optional<Path> library = FirstLibrary(folders)) return *library;
  return absl::NotFoundError(
      absl::StrCat(options.tool.string(), IsFolder(tool) ? ": holds no libonnxruntime.so"
                                                         : ": No such file or directory"));
}

}  // namespace rwfuzz
