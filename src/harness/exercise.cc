#include "harness/exercise.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/status.h"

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

class InProcessRunner final : public Runner {
 public:
  InProcessRunner(Description description, Rewriter rewriter, std::string defect)
      : Runner(std::move(description)),
        rewriter_(std::move(rewriter)),
        defect_(std::move(defect)) {}

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& /*settings*/) override {
    return Outcome{.rewrite = Exercise(rewriter_, *job.program, defect_,
                                       [](const RewriteContext& /*context*/) {})};
  }

 private:
  const Rewriter rewriter_;
  const std::string defect_;
};

}  // namespace

absl::StatusOr<Description> CheckRewriter(const Rewriter& rewriter) {
  const auto plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  if (rewriter.name.empty() || !std::ranges::all_of(rewriter.name, plain)) {
    return Invalid("the rewriter's name '", rewriter.name,
                   "' must be letters, digits, dashes and underscores");
  }
  if (!rewriter.rewrite) return Invalid(rewriter.name, ": it has no rewrite function");
  if ((rewriter.rewrite.takes_model() || rewriter.postcondition.takes_models()) &&
      rewriter.dialect != "onnx") {
    return Invalid(rewriter.name, ": its functions must take text, since its dialect is ",
                   rewriter.dialect);
  }
  absl::StatusOr<Description> description = DescriptionOf(rewriter);
  RWFUZZ_RETURN_IF_ERROR(Within(rewriter.name, description.status()));
  return description;
}

RewriteRun Exercise(const Rewriter& rewriter, const std::string& program, absl::string_view defect,
                    absl::FunctionRef<void(const RewriteContext&)> after_first) {
  RewriteContext context(defect);
  absl::StatusOr<std::string> output = rewriter.rewrite(program, context);
  after_first(context);
  RewriteRun run = {.must_refuse = rewriter.must_refuse ? rewriter.must_refuse(program) : ""};
  run.refusal = MessageOf(output.status());
  if (!output.ok() || !run.must_refuse.empty()) return run;
  run.output = *std::move(output);
  run.repeated = Deviation(rewriter, program, defect, run.output);
  if (rewriter.idempotent && run.output != program)
    run.reapplied = Deviation(rewriter, run.output, defect, run.output);
  run.violation = MessageOf(rewriter.postcondition(program, run.output));
  return run;
}

absl::StatusOr<std::unique_ptr<Judge>> JudgeInProcess(Rewriter rewriter, std::string defect) {
  RWFUZZ_ASSIGN_OR_RETURN(Description description, CheckRewriter(rewriter));
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(rewriter.name, rewriter.defects, defect));
  // libFuzzer reads the counters itself.
  description.has_coverage = true;
  return Judge::Open(std::make_unique<InProcessRunner>(std::move(description), std::move(rewriter),
                                                       std::move(defect)),
                     INFINITY);
}

}  // namespace rwfuzz
