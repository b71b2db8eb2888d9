#include "targets/upstream_report.h"

#include "absl/strings/str_join.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr int64_t kListedElements = 128;

absl::string_view Headline(FaultKind kind) {
  switch (kind) {
    case FaultKind::kRejected:
      return "makes a valid program fail";
    case FaultKind::kWrongResult:
      return "changes a program's result";
    case FaultKind::kInvalidOutput:
      return "writes an invalid program";
    case FaultKind::kHang:
      return "never finishes";
    case FaultKind::kBaseline:
      return "goes wrong even without optimization";
    default:
      return "crashes";
  }
}

}  // namespace

std::string UpstreamReport(absl::string_view compiler, const Dialect& dialect, const Graph& graph,
                           const Verdict& fault, absl::string_view steps) {
  const std::string passes = absl::StrJoin(fault.culprit, " and ");
  std::string report =
      absl::StrCat("# ", passes.empty() ? compiler : passes, " ", Headline(fault.kind), "\n\n",
                   "**Version:** ", compiler, "\n\n");
  if (!passes.empty()) absl::StrAppend(&report, "The fault goes away without ", passes, ".\n\n");
  absl::StrAppend(&report, "## Program\n\n", MarkdownBlock(dialect.Print(graph)));
  std::string inputs;
  for (const auto& [name, tensor] : fault.inputs) {
    absl::StrAppend(&inputs, name, ": ", ToString(tensor->type()), " = ",
                    ListElements(*tensor, kListedElements), "\n");
  }
  if (!inputs.empty()) absl::StrAppend(&report, "\n## Inputs\n\n", MarkdownBlock(inputs));
  absl::StrAppend(&report, "\n## What happens\n\n", MarkdownBlock(fault.evidence),
                  "\n## To reproduce\n\n", steps, "\n");
  return report;
}

}  // namespace rwfuzz
