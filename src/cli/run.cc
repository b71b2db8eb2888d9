#include <algorithm>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "dialects/registry.h"
#include "targets/registry.h"

namespace rwfuzz::cli {
namespace {

// The reference rewriters, or those of them that have the defect and take the CPU.
absl::StatusOr<std::vector<std::string>> DefaultTargets(const TargetOptions& options) {
  std::vector<std::string> names;
  for (const TargetEntry& entry : AllTargets()) {
    if (!entry.is_reference()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const Dialect* dialect, FindDialect(entry.dialect));
    if (!options.cpu.empty() && dialect->CpuOf({}).empty()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Defect> defects, DefectsOf(entry, options));
    if (options.defect.empty() || std::ranges::count(defects, options.defect, &Defect::name) > 0)
      names.emplace_back(entry.name);
  }
  if (names.empty())
    return Invalid("unknown defect '", options.defect, "'; rwfuzz list shows them all");
  return names;
}

std::string Shares(absl::Span<const TargetStats> targets) {
  const auto total = [&](auto field) {
    double sum = 0;
    for (const TargetStats& stats : targets) sum += static_cast<double>(stats.*field);
    return sum;
  };
  const double executions = total(&TargetStats::executions);
  return absl::StrFormat("%.0f/s, valid %s, fired %s, coverage %.0f",
                         executions / std::max(total(&TargetStats::seconds), 1e-3),
                         Percentage(total(&TargetStats::valid), executions),
                         Percentage(total(&TargetStats::fired), executions),
                         total(&TargetStats::coverage));
}

void PrintSummary(const Summary& summary, const Path& out) {
  for (const TargetStats& stats : summary.targets) {
    std::cout << absl::StrFormat(
        "%s: %s in %.0f s, %s, inconclusive %s\n", stats.name,
        Counted(stats.executions, "execution"), stats.seconds, Shares({&stats, 1}),
        Percentage(static_cast<double>(stats.inconclusive), static_cast<double>(stats.executions)));
  }
  std::string group;
  for (const FindingRecord& record : summary.findings) {
    const Finding& finding = record.finding;
    const std::string heading = absl::StrCat(finding.target, finding.culprit.empty() ? "" : ": ",
                                             absl::StrJoin(finding.culprit, " + "));
    if (std::exchange(group, heading) != heading) std::cout << "\n" << heading << "\n";
    std::cout << absl::StrFormat("  %-14s %9s %11s  %s\n", Name(finding.kind),
                                 Counted(finding.nodes, "node"), Counted(record.hits, "hit"),
                                 (out / record.folder).string());
  }
  std::cout << (summary.findings.empty() ? "no findings"
                                         : "\n" + Counted(summary.findings.size(), "finding"))
            << "; the campaign is in " << out.string() << "\n";
}

}  // namespace

Result Run(CampaignOptions options) {
  if (options.targets.empty()) {
    RWFUZZ_ASSIGN_OR_RETURN(options.targets, DefaultTargets(options.target_options));
  }
  std::ranges::sort(options.targets);
  options.targets.erase(std::unique(options.targets.begin(), options.targets.end()),
                        options.targets.end());
  CatchInterrupts();
  StatusLine status;
  const CampaignHooks hooks = {
      .interrupted = Interrupted,
      .on_warning = Complain,
      .on_new_finding =
          [&](const Finding& finding) {
            status.Clear();
            std::cout << absl::StrFormat(
                             "[%.1f s] %s: %s\n  %s, %s\n", finding.seconds_to_find, finding.target,
                             DescribeFault(finding.kind, finding.culprit, finding.detail),
                             Counted(finding.nodes, "node"),
                             (options.out / "findings" / finding.Id()).string())
                      << std::flush;
          },
      .on_progress =
          [&](const Summary& summary, double seconds) {
            const bool searching = seconds < options.seconds && !Interrupted();
            status.Show(absl::StrFormat(
                            "%s, %s, %s",
                            searching ? absl::StrFormat("%.0f s left", options.seconds - seconds)
                                      : "finishing",
                            Shares(summary.targets), Counted(summary.findings.size(), "finding")),
                        seconds);
          }};
  const absl::StatusOr<Summary> summary = RunCampaign(options, hooks);
  status.Clear();
  RWFUZZ_RETURN_IF_ERROR(summary.status());
  PrintSummary(*summary, options.out);
  return summary->findings.empty() ? Exit::kClean : Exit::kFinding;
}

}  // namespace rwfuzz::cli
