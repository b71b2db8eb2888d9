// A reference fuzzer's rate against that of another build of rwfuzz.
#include "absl/strings/str_format.h"
#include "base/text.h"
#include "bench/figures.h"
#include "campaign/target.h"
#include "graph/regions.h"
#include "runners/launcher/program.h"

namespace rwfuzz::bench {
namespace {

constexpr double kSecondsToStartAndEnd = 60;

struct Rate {
  double programs = 0;
  // The mean of those programs. Release 0.1.0 only tells of those that it kept.
  double nodes = 0;
};

absl::StatusOr<Rate> RateOf(const Path& program, const std::string& target, const Dialect& dialect,
                            const Options& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder out, TemporaryFolder::Create());
  RWFUZZ_ASSIGN_OR_RETURN(
      Program rwfuzz,
      Program::Open(program, options.target_options.program_folder, Program::Start::kAnew));
  RWFUZZ_ASSIGN_OR_RETURN(
      const Launch launch,
      rwfuzz.Run({"run", target, "--empty-corpus", "--jobs", "1", "--seed", "1", "--time",
                  absl::StrCat(options.seconds, "s"), "--out", out.path()},
                 "", options.seconds + kSecondsToStartAndEnd));
  RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  if (!launch.succeeded())
    return Invalid(program.string(), " fails on ", target, ": ", OneLine(launch.end.log));
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary, ReadExistingCampaign(out.path()));
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Graph> kept,
                          dialect.LoadFolder(out.path() / "corpus" / target, {}, nullptr));
  if (summary.targets.empty() || kept.empty())
    return Invalid(program.string(), " kept no program of ", target);
  const TargetStats& stats = summary.targets[0];
  Rate rate = {static_cast<double>(stats.distinct) / stats.seconds,
               static_cast<double>(stats.distinct_nodes) / static_cast<double>(stats.distinct)};
  if (stats.distinct_nodes > 0) return rate;
  for (const Graph& graph : kept)
    rate.nodes += static_cast<double>(NodeCount(graph)) / static_cast<double>(kept.size());
  return rate;
}

}  // namespace

absl::Status MeasureAgainstRelease(const std::string& target, const Options& options,
                                   const Report& report) {
  const absl::StatusOr<const TargetEntry*> entry = FindTarget(target);
  if (options.baseline.empty() || !entry.ok() || !(*entry)->is_reference()) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const auto judge, OpenJudge(target, options.target_options));
  RWFUZZ_ASSIGN_OR_RETURN(const Rate theirs,
                          RateOf(options.baseline, target, judge->dialect(), options));
  RWFUZZ_ASSIGN_OR_RETURN(const Rate ours,
                          RateOf(ThisProgram(), target, judge->dialect(), options));
  const double factor = ours.programs * ours.nodes / (theirs.programs * theirs.nodes);
  report({absl::StrFormat("%s: %.0f distinct programs/s of %.1f nodes, against %.0f of %.1f: %.2f "
                          "times the nodes",
                          target, ours.programs, ours.nodes, theirs.programs, theirs.nodes, factor),
          {{"target", target},
           {"programs_per_second", ours.programs},
           {"nodes", ours.nodes},
           {"baseline_programs_per_second", theirs.programs},
           {"baseline_nodes", theirs.nodes},
           {"factor", factor}}});
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
