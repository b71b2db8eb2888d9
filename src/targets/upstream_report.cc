#include "targets/upstream_report.h"

#include "absl/strings/str_join.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr int64_t kListedElements = 128;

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
  absl::StrAppend(&report, "\n## What happens\n\n", MarkdownBlock(fault.evidence));
  if (!fault.rewritten.empty())
    absl::StrAppend(&report, "\n## Rewritten\n\n",
                    MarkdownBlock(dialect.PrintUnchecked(fault.rewritten)));
  absl::StrAppend(&report, "\n## To reproduce\n\n", steps, "\n");
  return report;
}

}  // namespace rwfuzz
