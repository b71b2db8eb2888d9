// How the time for a reduction grows with the program.
#include "absl/strings/str_format.h"
#include "base/stopwatch.h"
#include "bench/figures.h"
#include "campaign/minimize.h"
#include "campaign/target.h"
#include "generate/editing.h"
#include "generate/generator.h"
#include "generate/splicing.h"
#include "graph/opaque.h"

namespace rwfuzz::bench {
namespace {

constexpr size_t kSizes[] = {400, 4000};
constexpr int kProgramsOfEachSize = 3;
constexpr int kAttempts = 60;
constexpr double kSearchSeconds = 60;

absl::StatusOr<std::optional<Graph>> FindReproducer(const std::string& name, const Judge& judge,
                                                    const Options& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::Create());
  CampaignOptions campaign = CampaignOn(name, options, kSearchSeconds);
  campaign.out = folder.path();
  campaign.stop_on_finding = true;
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary, RunAfresh(campaign, options));
  if (summary.findings.empty()) return std::nullopt;
  RWFUZZ_ASSIGN_OR_RETURN(
      std::vector<Graph> functions,
      LoadFor(judge.runner(), folder.path() / summary.findings[0].reproducer()));
  return std::move(functions[0]);
}

// Empty if the fault does not survive among these neighbours.
absl::StatusOr<std::optional<Failure>> Bury(const Graph& reproducer, size_t nodes, Judge& judge,
                                            Random& random) {
  const Scope scope = {judge.dialect(), judge.vocabulary(), random};
  Generator generator(scope, {});
  Graph graph = generator.Generate(nodes / 2);
  if (!IsPortable(reproducer) ||
      !TryEdit(graph, scope, [&](Editor& editor) { return Splice(editor, reproducer); }))
    return std::nullopt;
  generator.Grow(graph, nodes);
  RWFUZZ_ASSIGN_OR_RETURN(const Trial trial, judge.Test(graph, Effort::kSearch));
  if (!trial.verdict.is_finding()) return std::nullopt;
  RWFUZZ_ASSIGN_OR_RETURN(Failure failure, Reproduce(judge, graph, trial.verdict));
  if (failure.verdict.repeats.failed == 0) return std::nullopt;
  return failure;
}

struct Reductions {
  std::vector<double> seconds;
  size_t most_nodes = 0;
};

absl::StatusOr<Reductions> ReduceSeveral(const Graph& reproducer, size_t nodes, Judge& judge,
                                         const Options& options) {
  Random random(1);
  Reductions done;
  for (int attempt = 0; attempt < kAttempts && done.seconds.size() < kProgramsOfEachSize;
       ++attempt) {
    RWFUZZ_ASSIGN_OR_RETURN(std::optional<Failure> failure, Bury(reproducer, nodes, judge, random));
    if (!failure) continue;
    const Stopwatch stopwatch;
    RWFUZZ_ASSIGN_OR_RETURN(failure->verdict.culprit,
                            judge.Blame(failure->graph, failure->verdict));
    RWFUZZ_ASSIGN_OR_RETURN(const Failure reduced, Minimize(judge, *std::move(failure),
                                                            {.should_stop = options.interrupted}));
    done.seconds.push_back(stopwatch.Seconds());
    done.most_nodes = std::max(done.most_nodes, reduced.graph.nodes.size());
    RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  }
  return done;
}

absl::Status MeasureOneDefect(const std::string& target, const std::string& name,
                              const Options& options, const Report& report) {
  RWFUZZ_ASSIGN_OR_RETURN(const auto opened, OpenJudge(target, options.target_options));
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<Graph> reproducer,
                          FindReproducer(target, *opened, options));
  const std::string& defect = options.target_options.defect;
  Row row = {absl::StrCat(name, " ", defect, ": reducing"), {{"target", name}, {"defect", defect}}};
  for (const size_t nodes : kSizes) {
    Reductions done;
    if (reproducer) {
      RWFUZZ_ASSIGN_OR_RETURN(done, ReduceSeveral(*reproducer, nodes, *opened, options));
    }
    if (done.seconds.empty()) {
      absl::StrAppend(&row.text, " ", nodes,
                      " nodes is not measured, since no such program fails;");
      continue;
    }
    absl::StrAppendFormat(&row.text, " %d nodes to at most %d takes %.2f s;", nodes,
                          done.most_nodes, Median(done.seconds));
    row.json["sizes"].push_back(
        {{"nodes", nodes}, {"seconds", Median(done.seconds)}, {"max_nodes", done.most_nodes}});
  }
  row.text.pop_back();
  report(std::move(row));
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureReduction(const std::string& target, const Options& options,
                              const Report& report) {
  RWFUZZ_ASSIGN_OR_RETURN(const Rewriter rewriter, DescribeTarget(target, options.target_options));
  Options faulty = options;
  for (const Defect& defect : rewriter.defects) {
    faulty.target_options.defect = defect.name;
    RWFUZZ_RETURN_IF_ERROR(MeasureOneDefect(target, rewriter.name, faulty, report));
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
