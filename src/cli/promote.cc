#include <iostream>

#include "cli/commands.h"

namespace rwfuzz::cli {
namespace {

// Looks upwards from the working folder, and then from the program.
absl::StatusOr<Path> FindRegressions() {
  std::error_code ignored;
  for (Path folder : {std::filesystem::current_path(ignored), ThisProgram()}) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
      if (IsFolder(folder / "test/regressions")) return folder / "test/regressions";
    }
  }
  return Invalid("there is no test/regressions here or above: name a folder with --to");
}

}  // namespace

Result PromoteFindings(absl::Span<const Path> findings, Path regressions) {
  if (regressions.empty()) {
    RWFUZZ_ASSIGN_OR_RETURN(regressions, FindRegressions());
  }
  for (const Path& finding : findings) {
    // summary.json names the reproducer, so take that for its folder.
    const Path folder = IsFile(finding) ? finding.parent_path() / "." : finding;
    RWFUZZ_ASSIGN_OR_RETURN(const Path stored, Promote(folder, regressions));
    std::cout << "stored in " << stored.string() << "\n";
  }
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
