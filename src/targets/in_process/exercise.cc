#include "targets/in_process/exercise.h"

namespace rwfuzz {
namespace {

// Empty if rewriting `program` gives `expected`.
std::string Deviation(const Rewriter& rewriter, const std::string& program,
                      absl::string_view defect, const std::string& expected) {
  RewriteContext context(defect);
  absl::StatusOr<std::string> output = rewriter.rewrite(program, context);
  // Its own output may be outside what it takes.
  if (!output.ok())
    return rewriter.may_refuse && program == expected ? "" : output.status().ToString();
  if (*output == expected) return "";
  return output->empty() ? "nothing" : *std::move(output);
}

std::string MessageOf(const absl::Status& status) {
  return status.message().empty() && !status.ok() ? status.ToString()
                                                  : std::string(status.message());
}

}  // namespace

RewriteRun Exercise(const Rewriter& rewriter, const std::string& program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first) {
  RewriteContext context(defect);
  absl::StatusOr<std::string> output = rewriter.rewrite(program, context);
  after_first(context);
  if (const std::string reason = rewriter.must_refuse ? rewriter.must_refuse(program) : "";
      !reason.empty()) {
    return {.output = program,
            .violation = output.ok() ? "it does not refuse, though " + reason : "",
            .refused_rightly = !output.ok()};
  }
  if (!output.ok()) return {.refusal = MessageOf(output.status())};
  RewriteRun run = {.output = *std::move(output)};
  run.repeated = Deviation(rewriter, program, defect, run.output);
  if (rewriter.idempotent && run.output != program)
    run.reapplied = Deviation(rewriter, run.output, defect, run.output);
  run.violation = MessageOf(rewriter.postcondition(program, run.output));
  return run;
}

Verdict TestInProcess(const Rewriter& rewriter, const Terms& terms, const Graph& graph,
                      absl::string_view defect, int input_sets) {
  if (const absl::Status within = terms.vocabulary.CheckLimits(graph); !within.ok())
    return Undecided(Ruling::kUnsupported, within.message());
  const RewriteRun run = Exercise(rewriter, terms.dialect->Write(graph, StoredInputs::kOnlyFixed),
                                  defect, [](const RewriteContext& /*context*/) {});
  return JudgeRewrite(*terms.dialect, graph, run, terms.promises, input_sets).verdict;
}

}  // namespace rwfuzz
