#include <iostream>

#include "absl/strings/strip.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "targets/registry.h"

namespace rwfuzz::cli {
namespace {

void PrintJson(const std::string& file, const Verdict& verdict) {
  std::cout << Dump(
      {{"file", file},
       {"verdict", std::string(Name(verdict.ruling))},
       {"kind", verdict.is_finding() ? Json(std::string(Name(verdict.kind))) : Json()},
       {"culprit", verdict.culprit},
       {"detail", verdict.detail}});
}

void PrintText(const Dialect& dialect, const std::string& file, const Verdict& verdict,
               bool with_evidence) {
  std::cout << file << ": " << Name(verdict.ruling) << (verdict.detail.empty() ? "" : ": ")
            << (verdict.is_finding() ? DescribeFault(verdict.kind, verdict.culprit, verdict.detail)
                                     : verdict.detail)
            << "\n";
  // The first line of the evidence often is the detail.
  const absl::string_view evidence = absl::StripPrefix(verdict.evidence, verdict.detail + "\n");
  if (!with_evidence) return;
  std::cout << WithoutControlCharacters(evidence);
  if (!verdict.rewritten.empty())
    std::cout << "\nrewritten:\n"
              << WithoutControlCharacters(dialect.PrintUnchecked(verdict.rewritten));
}

}  // namespace

Result Check(const CheckOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::unique_ptr<Target> target,
                          OpenTarget(options.target, options.target_options));
  Exit exit = Exit::kClean;
  for (const std::string& file : options.files) {
    const absl::StatusOr<std::vector<Graph>> functions = LoadFor(*target, file);
    Verdict verdict;
    if (functions.ok()) {
      RWFUZZ_ASSIGN_OR_RETURN(verdict, Examine(*target, *functions));
      exit = std::max(exit, verdict.is_finding() ? Exit::kFinding : Exit::kClean);
      if (!options.json) PrintText(target->dialect(), file, verdict, options.verbose);
    } else {
      verdict = Undecided(Ruling::kInvalid, functions.status().message());
      exit = Exit::kError;
      Complain(functions.status().message());
    }
    if (options.json) PrintJson(file, verdict);
    std::cout << std::flush;
  }
  return exit;
}

}  // namespace rwfuzz::cli
