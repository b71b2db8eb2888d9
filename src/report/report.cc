#include "report/report.h"

#include "report/page.h"
#include "report/sarif.h"

namespace rwfuzz {

absl::Status WriteReport(const Path& campaign, const Path& helpers) {
  RWFUZZ_ASSIGN_OR_RETURN(Summary summary, ReadExistingCampaign(campaign));
  std::ranges::sort(summary.findings, {}, [](const FindingRecord& record) {
    return std::tuple(!record.reproduces, record.known, record.Order());
  });
  RWFUZZ_RETURN_IF_ERROR(WriteFile(campaign / "report.sarif", report::Sarif(summary, campaign)));
  return WriteFile(campaign / "report.html",
                   report::Page(summary, report::LoadFindingViews(summary, campaign, helpers)));
}

}  // namespace rwfuzz
