#include <iostream>

#include "absl/strings/str_format.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/target.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "graph/regions.h"

namespace rwfuzz::cli {
namespace {

absl::StatusOr<Failure> LoadFailure(Judge& judge, const Path& file) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> functions, LoadFor(judge.runner(), file));
  Graph graph;
  Trial trial;
  for (size_t i = 0; i < functions.size() && !trial.verdict.is_finding(); ++i) {
    graph = std::move(functions[i]);
    judge.Choose(judge.runner().PassesFor(graph));
    RWFUZZ_ASSIGN_OR_RETURN(trial, judge.Test(graph, Effort::kConfirm));
  }
  if (!trial.verdict.is_finding()) {
    return Invalid(file.string(), ": nothing to reduce, the verdict is ",
                   Name(trial.verdict.ruling));
  }
  RWFUZZ_ASSIGN_OR_RETURN(Failure failure, Reproduce(judge, graph, trial.verdict));
  if (failure.verdict.repeats.failed == 0)
    return Invalid(file.string(), ": it failed once, but not when run again");
  RWFUZZ_RETURN_IF_ERROR(judge.HurryIfItShows(failure.graph, failure.verdict));
  RWFUZZ_ASSIGN_OR_RETURN(failure.verdict.culprit, judge.Blame(failure.graph, failure.verdict));
  return failure;
}

}  // namespace

Result ReduceFile(const ReduceFileOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::unique_ptr<Judge> judge,
                          OpenJudge(options.target, options.target_options));
  if (IsSameFile(options.file, options.out)) {
    return Invalid(options.out.string(), ": --out would overwrite the input");
  }
  if (IsFolder(options.out))
    return Invalid(options.out.string(), ": --out must name a file, not a folder");
  const Dialect& dialect = judge->dialect();
  if (const std::string extension = options.out.extension();
      extension == dialect.text_extension() && extension != dialect.extension()) {
    return Invalid(options.out.string(), ": the text form cannot hold input values, so name a ",
                   dialect.extension(), " file");
  }
  if (options.out.has_parent_path()) RWFUZZ_RETURN_IF_ERROR(MakeFolder(options.out.parent_path()));
  StatusLine status;
  const Stopwatch stopwatch;
  status.Show("looking for the fault and its culprit", 0);
  RWFUZZ_ASSIGN_OR_RETURN(Failure failure, LoadFailure(*judge, options.file));
  CatchInterrupts();
  const size_t original_nodes = NodeCount(failure.graph);
  size_t nodes = original_nodes;
  const auto show_progress = [&] {
    status.Show(absl::StrFormat("reducing for %.0f s: %d of %s left", stopwatch.Seconds(), nodes,
                                Counted(original_nodes, "node")),
                stopwatch.Seconds());
    return Interrupted();
  };
  RWFUZZ_ASSIGN_OR_RETURN(
      Failure reduced,
      Minimize(*judge, std::move(failure),
               {.should_stop = show_progress,
                .on_progress = [&](const Graph& graph) { nodes = NodeCount(graph); }}));
  RWFUZZ_ASSIGN_OR_RETURN(reduced.verdict, judge->Settle(reduced.graph, reduced.verdict));
  status.Clear();
  RWFUZZ_RETURN_IF_ERROR(WriteFile(options.out, judge->runner().Reproducer(reduced.graph)));
  std::cout << dialect.Print(reduced.graph) << "\n"
            << DescribeFault(reduced.verdict.kind, reduced.verdict.culprit, reduced.verdict.detail)
            << DescribeUnsteadiness(reduced.verdict.repeats) << "\n"
            << absl::StrFormat("%s reduced to %d in %.1f s: %s\n", Counted(original_nodes, "node"),
                               NodeCount(reduced.graph), stopwatch.Seconds(), options.out.string());
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
