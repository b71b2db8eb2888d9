#include <iostream>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "report/report.h"

namespace rwfuzz::cli {

Result Merge(const MergeOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary, MergeCampaigns(options, Complain));
  RWFUZZ_RETURN_IF_ERROR(WriteReport(options.out, options.target_options.program_folder));
  PrintSummary(summary, options.out);
  return ExitFor(summary);
}

}  // namespace rwfuzz::cli
