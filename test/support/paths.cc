#include "paths.h"

namespace rwfuzz::test {

Path SourceFolder() { return RWFUZZ_SOURCE_FOLDER; }
Path ProgramFolder() { return RWFUZZ_PROGRAM_FOLDER; }

}  // namespace rwfuzz::test
