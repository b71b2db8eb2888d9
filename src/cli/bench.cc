#include <iostream>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "targets/registry.h"

namespace rwfuzz::cli {
namespace {

Json Announce(const DefectTimes& times, std::ostream& text) {
  text << absl::StrFormat(
      "  %-24s found %d of %d, median %.2f s, slowest %.2f s, at most %d nodes\n", times.defect,
      times.found, times.seconds.size(), times.median(), times.seconds.back(), times.most_nodes);
  return {{"target", times.target},           {"defect", times.defect},
          {"seeds", times.seconds.size()},    {"found", times.found},
          {"median_seconds", times.median()}, {"max_seconds", times.seconds.back()},
          {"max_nodes", times.most_nodes}};
}

// The run's rate counts all of its time, that for failures too.
void ReportAgainstAlone(const TargetStats& stats, double alone, Json& json, std::ostream& text) {
  const double rate =
      static_cast<double>(stats.distinct) / (stats.search_seconds + stats.triage_seconds);
  text << absl::StrFormat("  %s alone: %.0f graphs/s; the run, with triage, reaches %.0f/s or %s\n",
                          stats.name, alone, rate, Percentage(rate, alone));
  json["alone_graphs_per_second"] = alone;
  json["share_of_alone"] = rate / alone;
}

Json Announce(const TargetStats& stats, std::ostream& text) {
  const double executions = static_cast<double>(stats.executions) / stats.search_seconds;
  const double distinct = static_cast<double>(stats.distinct) / stats.search_seconds;
  const double all_seconds = stats.search_seconds + stats.triage_seconds;
  text << absl::StrFormat(
      "%s %s: %.0f executions/s, %.0f distinct valid graphs/s, %s of the search inside the target; "
      "triage took %s of the time\n",
      stats.name, stats.version, executions, distinct,
      Percentage(stats.target_seconds, stats.search_seconds),
      Percentage(stats.triage_seconds, all_seconds));
  return {{"target", stats.name},
          {"version", stats.version},
          {"executions_per_second", executions},
          {"distinct_graphs_per_second", distinct},
          {"share_in_target", stats.target_seconds / stats.search_seconds},
          {"share_in_triage", stats.triage_seconds / all_seconds}};
}

}  // namespace

Result Bench(std::vector<std::string> targets, BenchmarkOptions options, bool json) {
  for (const std::string& name : targets)
    RWFUZZ_RETURN_IF_ERROR(OpenTarget(name, options.target_options).status());
  if (targets.empty()) {
    for (const TargetEntry& entry : AllTargets()) {
      if (entry.dialect == kAnyDialect) continue;
      const absl::Status status = OpenTarget(entry.name, options.target_options).status();
      if (status.ok()) targets.emplace_back(entry.name);
      if (!status.ok()) Complain(absl::StrCat("skipping ", entry.name, ": ", status.message()));
    }
  }
  CatchInterrupts();
  options.interrupted = Interrupted;
  // With --json the lines are progress.
  std::ostream& text = (json ? std::cerr : std::cout) << std::unitbuf;
  Json results = {{"throughput", Json::array()}, {"defects", Json::array()}};
  Exit exit = Exit::kClean;
  for (const std::string& name : targets) {
    RWFUZZ_ASSIGN_OR_RETURN(const TargetStats stats, MeasureThroughput(name, options));
    results["throughput"].push_back(Announce(stats, text));
    RWFUZZ_ASSIGN_OR_RETURN(const double alone, MeasureAlone(name, options));
    if (alone > 0) ReportAgainstAlone(stats, alone, results["throughput"].back(), text);
    RWFUZZ_ASSIGN_OR_RETURN(const Rewriter description,
                            DescribeTarget(name, options.target_options));
    for (const Defect& defect : description.defects) {
      RWFUZZ_ASSIGN_OR_RETURN(const DefectTimes times, TimeDefect(name, defect.name, options));
      results["defects"].push_back(Announce(times, text));
      if (times.found < options.seeds) exit = Exit::kFinding;
    }
  }
  if (json) std::cout << Dump(results, 2);
  return exit;
}

}  // namespace rwfuzz::cli
