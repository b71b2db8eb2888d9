// What rwfuzz/gtest.h is made of. It is no part of the API.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "rwfuzz/rewriter.h"

namespace rwfuzz::internal {

struct Regression {
  // Fit for a test, and unique.
  std::string name;
  std::string file;
  // Set in place of the file if the folder gives none.
  std::string error;

  friend std::ostream& operator<<(std::ostream& out, const Regression& regression) {
    return out << regression.file;
  }
};

std::vector<Regression> ListRegressions(const std::string& folder, const Rewriter& rewriter);

// Prints a finding or an error, and exits with 1 for either.
[[noreturn]] void ReplayAndExit(const Rewriter& rewriter, const Regression& regression);

}  // namespace rwfuzz::internal
