#include "runners/compilers.h"

#include <cstdlib>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace rwfuzz {

std::vector<Path> FoldersIn(const char* variable) {
  std::vector<Path> folders;
  const char* list = std::getenv(variable);
  for (const absl::string_view folder :
       absl::StrSplit(absl::NullSafeStringView(list), ':', absl::SkipEmpty())) {
    folders.emplace_back(std::string(folder));
  }
  return folders;
}

absl::StatusOr<Path> FindCommand(const Path& command) {
  for (const Path& folder : command.has_parent_path() ? std::vector<Path>() : FoldersIn("PATH")) {
    if (IsFile(folder / command)) return folder / command;
  }
  std::error_code ignored;
  if (IsFile(command)) return std::filesystem::absolute(command, ignored);
  return absl::NotFoundError(absl::StrCat(command.string(), IsFolder(command)
                                                                ? ": is a folder, not a program"
                                                                : ": No such file or directory"));
}

absl::StatusOr<Path> FindVersionedProgram(const Path& tool, const std::string& name) {
  if (!tool.empty()) return FindCommand(tool);
  std::map<int, Path> found;
  for (const Path& folder : FoldersIn("PATH")) {
    for (const Path& entry : ListEntries(folder)) {
      const std::string file = entry.filename();
      int version = 0;
      if (file == name || (file.starts_with(name + "-") &&
                           absl::SimpleAtoi(file.substr(name.size() + 1), &version))) {
        found.emplace(version, entry);
      }
    }
  }
  if (!found.empty()) return found.rbegin()->second;
  return absl::NotFoundError(
      absl::StrCat("no ", name, " found: name it with --tool, or run ci/install-compilers.sh"));
}

std::vector<Path> PythonPrefixes() {
  std::vector<Path> prefixes = FoldersIn("VIRTUAL_ENV");
  for (const Path& conda : FoldersIn("CONDA_PREFIX")) prefixes.push_back(conda);
  for (const Path& programs : FoldersIn("PATH")) {
    if (IsFile(programs / "python3")) prefixes.push_back(programs.parent_path());
  }
  return prefixes;
}

Path InstalledCompilersFolder() {
  for (const auto& [variable, below] : {std::pair{"RWFUZZ_COMPILERS", ""},
                                        {"XDG_CACHE_HOME", "rwfuzz"},
                                        {"HOME", ".cache/rwfuzz"}}) {
    if (const std::vector<Path> folders = FoldersIn(variable); !folders.empty())
      return folders.front() / below;
  }
  return {};
}

}  // namespace rwfuzz
