// Where installed compilers may be.
#pragma once

#include <vector>

#include "base/files.h"

namespace rwfuzz {

// Where ci/install-compilers.sh puts what it takes from conda-forge.
Path InstalledCompilersFolder();

// A program, by its path or by its name on PATH.
absl::StatusOr<Path> FindCommand(const Path& command);

// The program that `tool` names. Without one: `name` with the highest
// version suffix on PATH, as Debian installs LLVM's programs, or else plain `name`.
absl::StatusOr<Path> FindVersionedProgram(const Path& tool, const std::string& name);
// The active Python and conda environments, and those of each python3 on PATH.
std::vector<Path> PythonPrefixes();
// The folders that a variable such as PATH lists. Empty if it is not set.
std::vector<Path> FoldersIn(const char* variable);

}  // namespace rwfuzz
