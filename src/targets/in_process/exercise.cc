#include "targets/in_process/exercise.h"

#include "absl/strings/str_join.h"

namespace rwfuzz {
namespace {

// Empty if rewriting `program` gives `expected`.
std::string Deviation(const Rewriter& rewriter, absl::string_view program, absl::string_view defect,
                      const std::string& expected) {
  RewriteContext context(defect);
  absl::StatusOr<std::string> output = rewriter.rewrite(program, context);
  if (!output.ok()) return output.status().ToString();
  if (*output == expected) return "";
  return output->empty() ? "nothing" : *std::move(output);
}

}  // namespace

RewriteRun Exercise(const Rewriter& rewriter, absl::string_view program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first) {
  RewriteContext context(defect);
  absl::StatusOr<std::string> output = rewriter.rewrite(program, context);
  after_first(context);
  // Reading takes as long as rewriting, so it is done only where a check needs it.
  std::optional<Graph> input;
  if (rewriter.why_refuse || rewriter.relation)
    input = rewriter.dialect->Read(program, {}).value_or(Graph());
  if (const std::string reason = rewriter.why_refuse ? rewriter.why_refuse(*input) : "";
      !reason.empty()) {
    return {.output = std::string(program),
            .violation = output.ok() ? "it does not refuse, though " + reason : "",
            .refused_rightly = !output.ok()};
  }
  if (!output.ok()) return {.refusal = output.status().ToString()};
  RewriteRun run = {.output = *std::move(output)};
  run.repeated = Deviation(rewriter, program, defect, run.output);
  if (rewriter.promises.idempotent && run.output != program) {
    run.reapplied = Deviation(rewriter, run.output, defect, run.output);
  }
  if (!rewriter.postcondition && !rewriter.relation) return run;
  // An output that does not read is the invalid-output oracle's business.
  if (const absl::StatusOr<Graph> graph = rewriter.dialect->Read(run.output, {}); graph.ok()) {
    run.violation = std::string(
        (rewriter.relation ? rewriter.relation(*input, *graph) : rewriter.postcondition(*graph))
            .message());
  }
  return run;
}

Judgement TestInProcess(const Rewriter& rewriter, const Graph& graph, absl::string_view defect,
                        int input_sets) {
  const std::string program = rewriter.dialect->Write(graph, StoredInputs::kOnlyFixed);
  const RewriteRun run =
      Exercise(rewriter, program, defect, [](const RewriteContext& /*context*/) {});
  return JudgeRewrite(*rewriter.dialect, graph, run, rewriter.promises, input_sets);
}

absl::Status CheckDefectName(absl::string_view target, absl::Span<const Defect> defects,
                             absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Defect& defect : defects) {
    if (defect.name == name) return absl::OkStatus();
    names.push_back(defect.name);
  }
  if (name.empty()) return absl::OkStatus();
  return Invalid("unknown defect '", name, "'; ", target, " has ",
                 names.empty() ? "none" : absl::StrJoin(names, ", "));
}

}  // namespace rwfuzz
