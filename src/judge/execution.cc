#include "judge/execution.h"

#include <deque>

#include "graph/input_values.h"
#include "judge/expectation.h"
#include "oracle/rewrite_oracle.h"

namespace rwfuzz {
namespace {

// Lowering and compiling take far longer than a rewrite.
constexpr double kLeastExecutionSeconds = 2;
constexpr double kExecutionSecondsPerProgram = 0.2;

Settings SettingsFor(size_t programs, Culprit disabled = {}) {
  return {.disabled = std::move(disabled),
          .cpu_seconds =
              kLeastExecutionSeconds + kExecutionSecondsPerProgram * static_cast<double>(programs)};
}

// `executed` has the rewritten program, which ran wrong.
absl::StatusOr<bool> IsFaultOfPasses(const Case& executed, const Culprit& passes, Trials& trials) {
  const Description& description = trials.description();
  const Graph& graph = *executed.job.graph;
  Job original = executed.job;
  original.program = description.dialect->BytesToCompile(graph);
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Outcome> plain,
                          trials.runner().Execute({&original}, SettingsFor(1, passes)));
  if (plain[0].rewrite.refusal.empty())
    return !CompareWithExpected(executed, plain[0], description).is_finding();
  // Nothing is lowered without them, so only the interpreter can tell.
  RWFUZZ_ASSIGN_OR_RETURN(std::string restated,
                          trials.runner().Restate(*executed.job.program, SettingsFor(1)));
  if (restated.empty()) return false;
  const Verdict verdict = JudgeRewrite(*description.dialect, graph, {.output = std::move(restated)},
                                       description.promises, executed.input_sets)
                              .verdict;
  return verdict.is_finding() && verdict.kind == FaultKind::kWrongResult;
}

}  // namespace

bool NeedsExecution(const Description& description, const Graph& original, const Trial& trial) {
  return description.executes_output && trial.verdict.ruling == Ruling::kInconclusive &&
         trial.has_opaque_output && std::ranges::count(original.nodes, nullptr, &Node::op) == 0;
}

absl::Status JudgeByExecution(absl::Span<const std::pair<const Case*, Trial*>> open,
                              const Culprit& passes, Trials& trials) {
  std::deque<std::pair<Case, Trial*>> cases;
  std::vector<const Job*> jobs;
  for (const auto& [subject, trial] : open) {
    const Graph& graph = *subject->job.graph;
    Case executed = {.job = {&graph, trial->verdict.rewritten},
                     .input_sets = SetsWorthTrying(graph, subject->input_sets)};
    RWFUZZ_RETURN_IF_ERROR(Expect(executed, trials));
    executed.input_sets = subject->input_sets;
    if (!executed.job.input_sets.empty())
      jobs.push_back(&cases.emplace_back(std::move(executed), trial).first.job);
  }
  if (jobs.empty()) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Outcome> outcomes,
                          trials.runner().Execute(jobs, SettingsFor(jobs.size())));
  for (size_t i = 0; i < cases.size(); ++i) {
    const Case& executed = cases[i].first;
    Verdict& verdict = cases[i].second->verdict;
    if (!outcomes[i].rewrite.refusal.empty()) {
      absl::StrAppend(&verdict.detail,
                      "; nor could the result be lowered and run: ", outcomes[i].rewrite.refusal);
      continue;
    }
    verdict = CompareWithExpected(executed, outcomes[i], trials.description());
    verdict.detail = "lowered and run, " + verdict.detail;
    if (verdict.ruling != Ruling::kPass) verdict.rewritten = *executed.job.program;
    if (!verdict.is_finding()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const bool is_theirs, IsFaultOfPasses(executed, passes, trials));
    if (!is_theirs) verdict.kind = FaultKind::kBaseline;
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz
