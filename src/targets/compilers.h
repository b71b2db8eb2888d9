// Where installed compilers may be.
#pragma once

#include <vector>

#include "base/files.h"

namespace rwfuzz {

// Where ci/install-compilers.sh puts what it takes from conda-forge.
Path InstalledCompilersFolder();

// The folders that a variable such as PATH lists. Empty if it is not set.
std::vector<Path> FoldersIn(const char* variable);

}  // namespace rwfuzz
