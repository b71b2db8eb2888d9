#include "targets/compilers.h"

#include <cstdlib>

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
