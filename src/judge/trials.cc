#include "judge/trials.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "judge/changes.h"
#include "judge/execution.h"
#include "judge/expectation.h"

namespace rwfuzz {
namespace {

// On top of --timeout: a sanitized fuzzer rewrites and reads a program several times.
constexpr double kSpareSecondsPerByte = 1e-7;
constexpr double kSpareSecondsPerNode = 2e-4;

constexpr double kFirstRunSeconds = 30;

// A close watchdog is this many times the slowest run, and at most this many times shorter than the
// usual one.
constexpr double kCloseMargin = 10;
// A new process must fit in.
constexpr double kLeastCloseSeconds = 0.2;

// One refusal that names each operator in turn is one fault.
std::string WithoutOperators(absl::string_view symptom, const Graph& graph) {
  std::vector<absl::string_view> words = absl::StrSplit(symptom, ' ');
  for (absl::string_view& word : words) {
    const absl::string_view name = absl::StripSuffix(word, "_");
    if (!name.empty() && std::ranges::count(graph.nodes, name, &Node::op_name) > 0) word = "_";
  }
  return absl::StrJoin(words, " ");
}

}  // namespace

double Trials::LeastSeconds() const {
  return description().pace.least_seconds + description().pace.first_runs * first_run_seconds_;
}

absl::StatusOr<Case> Trials::Prepare(const Graph& graph, int input_sets, bool patient,
                                     bool in_batch) {
  Case subject = {.job = {&graph}, .input_sets = input_sets, .patient = patient};
  if (!in_batch) subject.job.program = description().dialect->BytesToCompile(graph);
  if (description().gives == Gives::kValues) RWFUZZ_RETURN_IF_ERROR(Expect(subject, *this));
  return subject;
}

double Trials::RunsInAHang() const {
  return first_run_seconds_ > 0 ? LeastSeconds() / first_run_seconds_ : 0;
}

double Trials::Watchdog(const Job& job, bool patient) const {
  auto bytes = static_cast<double>(job.program->size());
  for (const NamedTensors& inputs : job.input_sets) {
    for (const auto& [name, tensor] : inputs)
      bytes += static_cast<double>(tensor->size() * ByteWidth(tensor->dtype()));
  }
  const auto nodes = static_cast<double>(job.graph->nodes.size());
  const double whole =
      timeout_seconds_ + kSpareSecondsPerByte * bytes + kSpareSecondsPerNode * nodes;
  if (patient) return whole;
  const Pace& pace = description().pace;
  const double usual = std::min(
      whole, LeastSeconds() + pace.seconds_per_byte * bytes + pace.seconds_per_node * nodes);
  if (slowest_seconds_.value_or(0) == 0) return usual;
  return std::min(usual, std::max({kLeastCloseSeconds, usual / kCloseMargin,
                                   kCloseMargin * slowest_seconds_.value_or(0)}));
}

absl::StatusOr<Outcome> Trials::Run(const Job& job, Settings settings, bool patient) {
  settings.quick = hurried_ && !settings.fresh;
  settings.cpu_seconds = Watchdog(job, patient);
  RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, runner_.Run(job, settings));
  if (slowest_seconds_ && !outcome.failure)
    slowest_seconds_ = std::max(*slowest_seconds_, outcome.seconds);
  if (outcome.failure && outcome.failure->symptom == kKilledSymptom)
    return runner_.Run(job, settings);
  return outcome;
}

absl::StatusOr<Outcome> Trials::RunFirst(const Job& job) {
  RWFUZZ_ASSIGN_OR_RETURN(
      Outcome outcome,
      runner_.Run(job, {.fresh = true,
                        .verbose = true,
                        .cpu_seconds = std::max(kFirstRunSeconds, timeout_seconds_)}));
  first_run_seconds_ = outcome.seconds;
  return outcome;
}

Culprit Trials::FirstPasses(size_t count) const {
  Culprit names;
  for (const Pass& pass : absl::MakeSpan(description().passes).subspan(0, count))
    names.push_back(pass.name);
  return names;
}

Trial Trials::AssessRewrite(const Case& subject, const Graph& before,
                            const Outcome& outcome) const {
  Judgement judgement =
      JudgeRewrite(*description().dialect, before, outcome.rewrite, description().promises,
                   subject.input_sets, *subject.job.program);
  Trial trial = {.verdict = std::move(judgement.verdict),
                 .fired = judgement.fired,
                 .has_opaque_output = judgement.output && !IsPortable(*judgement.output)};
  if (!description().has_coverage && judgement.fired && judgement.output)
    trial.features = ChangeFeatures(before, *judgement.output);
  if (judgement.fired && judgement.output)
    trial.made_up_names = MadeUpNames(before, *judgement.output);
  return trial;
}

Trial Trials::Assess(const Case& subject, Outcome outcome) const {
  const Graph& graph = *subject.job.graph;
  Trial trial;
  if (description().gives == Gives::kValues) {
    trial.verdict = CompareWithExpected(subject, outcome, description());
    trial.fired = description().rules.empty() ? !outcome.features.empty() : !outcome.acted.empty();
    if (trial.verdict.kind == FaultKind::kWrongResult && trial.verdict.is_finding())
      trial.verdict.rewritten = std::move(outcome.rewrite.output);
  } else if (!outcome.failure) {
    // The meaning of opaque text depends on its place, which an edit may have changed.
    const bool stale = !graph.source && std::ranges::any_of(graph.nodes, &Node::has_effect);
    trial = AssessRewrite(subject, stale ? AsWritten(*subject.job.program, graph) : graph, outcome);
  } else if (outcome.failure->kind == FaultKind::kRejected &&
             AlwaysMayTrap(graph, kSetsOfEveryStyle)) {
    // Folding constants runs the program, and may stop where the program would.
    trial.verdict = Undecided(Ruling::kInconclusive,
                              "it refuses a program that divides by zero or indexes out of range");
  } else {
    trial = {.verdict = *std::move(outcome.failure), .fired = true};
    if (trial.verdict.kind == FaultKind::kRejected)
      trial.verdict.symptom = WithoutOperators(trial.verdict.symptom, graph);
  }
  if (!outcome.features.empty()) trial.features = std::move(outcome.features);
  trial.rules = std::move(outcome.acted);
  trial.target_seconds = outcome.seconds;
  trial.lacks_kernel = outcome.lacks_kernel;
  return trial;
}

Graph Trials::AsWritten(absl::string_view program, const Graph& graph) const {
  Graph read = description().dialect->Read(program, {.original = &graph}).value_or(graph);
  read.seed = graph.seed;
  StoreInputs(read, DrawInputs(graph, 0));
  return read;
}

// A compiler spells what it reads in its own way, and opaque text is equal only if it is spelled
// alike. With no passes, the compiler gives the original in that spelling.
absl::StatusOr<Trial> Trials::AgainstOwnSpelling(const Case& subject, const Outcome& outcome,
                                                 Trial trial) {
  RWFUZZ_ASSIGN_OR_RETURN(const Outcome plain,
                          Run(subject.job, {.optimize = false}, subject.patient));
  if (plain.failure) return trial;
  if (plain.rewrite.output == outcome.rewrite.output)
    return Trial{{.detail = "it comes back unchanged", .compared = 1}};
  Trial again =
      AssessRewrite(subject, AsWritten(plain.rewrite.output, *subject.job.graph), outcome);
  again.target_seconds = trial.target_seconds;
  return again;
}

absl::StatusOr<Trial> Trials::Try(const Case& subject, const Settings& settings) {
  RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, Run(subject.job, settings, subject.patient));
  if (description().pass_control != PassControl::kPipeline || !settings.optimize || outcome.failure)
    return Assess(subject, std::move(outcome));
  Trial trial = Assess(subject, outcome);
  if (NeedsExecution(description(), *subject.job.graph, trial)) {
    RWFUZZ_RETURN_IF_ERROR(JudgeByExecution(
        {{&subject, &trial}}, FirstPasses(settings.most_passes.value_or(SIZE_MAX)), *this));
    if (trial.verdict.is_finding()) return trial;
  }
  if (trial.verdict.ruling == Ruling::kPass || !outcome.rewrite.refusal.empty() ||
      IsPortable(*subject.job.graph))
    return trial;
  return AgainstOwnSpelling(subject, outcome, std::move(trial));
}

}  // namespace rwfuzz
