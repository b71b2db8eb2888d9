#include <iostream>

#include "absl/algorithm/container.h"
#include "bench/figures.h"
#include "campaign/target.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace rwfuzz::cli {
namespace {

std::vector<std::string> AvailableTargets(const TargetOptions& options) {
  std::vector<std::string> names;
  for (const TargetEntry& entry : AllTargets()) {
    if (entry.is_users()) continue;
    const absl::Status status = OpenJudge(entry.name, options).status();
    if (status.ok()) names.emplace_back(entry.name);
    if (!status.ok()) Complain(absl::StrCat("skipping ", entry.name, ": ", status.message()));
  }
  return names;
}

}  // namespace

Result Bench(BenchOptions options) {
  const TargetOptions& target_options = options.measuring.target_options;
  for (const std::string& name : options.targets)
    RWFUZZ_RETURN_IF_ERROR(OpenJudge(name, target_options).status());
  if (options.targets.empty()) options.targets = AvailableTargets(target_options);
  CatchInterrupts();
  options.measuring.interrupted = Interrupted;
  // With --json the lines are progress.
  std::ostream& text = (options.json ? std::cerr : std::cout) << std::unitbuf;
  Json results = Json::object();
  Exit exit = Exit::kClean;
  for (const bench::Figure& figure : bench::kFigures) {
    if (options.figures.empty() ? !figure.by_default
                                : !absl::c_linear_search(options.figures, figure.name))
      continue;
    text << "== " << figure.name << "\n";
    Json rows = Json::array();
    for (const std::string& target : options.targets) {
      RWFUZZ_RETURN_IF_ERROR(figure.measure(target, options.measuring, [&](bench::Row row) {
        text << row.text << "\n";
        rows.push_back(std::move(row.json));
        if (row.failed) exit = Exit::kFinding;
      }));
    }
    results[figure.name] = rows;
    if (figure.measure != bench::MeasureDefects || rows.empty()) continue;
    const bench::Row overall = bench::SumUpDefects(rows);
    text << overall.text << "\n";
    results["all_defects"] = overall.json;
  }
  if (options.json) std::cout << Dump(results, 2);
  return exit;
}

}  // namespace rwfuzz::cli
