#include "report/report.h"

#include <iostream>

#include "cli/commands.h"

namespace rwfuzz::cli {

Result Report(const Path& campaign) {
  RWFUZZ_RETURN_IF_ERROR(WriteReport(campaign, TargetOptions().program_folder));
  std::cout << "wrote " << (campaign / "report.html").string() << " and "
            << (campaign / "report.sarif").string() << "\n";
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
