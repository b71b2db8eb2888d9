#pragma once

#include "base/files.h"

namespace rwfuzz::test {

Path SourceFolder();
// Where rwfuzz and its fuzzers lie, as users build them.
Path ProgramFolder();

}  // namespace rwfuzz::test
