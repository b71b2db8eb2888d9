#include "harness/abort.h"

#include <iostream>

#include "base/text.h"

namespace rwfuzz {

void AbortWithFailure(absl::string_view identity, absl::string_view evidence) {
  // ClusterFuzz reads the first line, and libFuzzer's -minimize_crash the second.
  std::cerr << "ASSERTION FAILED: " << identity << "\nDEDUP_TOKEN: " << identity << "\n"
            << WithoutControlCharacters(evidence) << "\n";
  std::abort();
}

void AbortOnFailure(const absl::Status& status) {
  if (!status.ok())
    AbortWithFailure(NormalizeMessage(status.message().substr(0, status.message().find('\n'))),
                     status.message());
}

}  // namespace rwfuzz
