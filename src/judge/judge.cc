#include "judge/judge.h"

#include <algorithm>

#include "base/status.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/regions.h"
#include "graph/verifier.h"
#include "judge/blame.h"
#include "judge/expectation.h"
#include "judge/probe.h"
#include "judge/steadiness.h"

namespace rwfuzz {

namespace {

// Writing the optimized form of a larger program takes long.
constexpr size_t kMostNodesWithFeatures = 100;
constexpr size_t kMostBytesWithFeatures = 1 << 20;

}  // namespace

Judge::Judge(std::unique_ptr<Runner> runner, double timeout_seconds)
    : runner_(std::move(runner)),
      vocabulary_(runner_->description().vocabulary),
      trials_(*runner_, timeout_seconds),
      refusals_(trials_, vocabulary_) {}

absl::StatusOr<std::unique_ptr<Judge>> Judge::Open(std::unique_ptr<Runner> runner,
                                                   double timeout_seconds) {
  std::unique_ptr<Judge> judge(new Judge(std::move(runner), timeout_seconds));
  if (!judge->description().name.empty())
    RWFUZZ_RETURN_IF_ERROR(Probe(judge->trials_, judge->vocabulary_));
  return judge;
}

void Judge::Choose(const Configuration& configuration) {
  if (configuration == this->configuration()) return;
  runner_->Choose(configuration);
  vocabulary_.Withhold(description().vocabulary.withheld());
  batcher_ = &batchers_.try_emplace(passes(), *runner_, trials_).first->second;
}

absl::StatusOr<Configuration> Judge::ConfigurationFor(const Graph& graph) const {
  Configuration chosen = given_;
  std::vector<std::string> asked = runner_->PassesFor(graph);
  if (asked.empty()) return chosen;
  std::erase_if(asked, [&](const std::string& pass) { return IsAmong(pass, given_.ignored); });
  if (asked.empty()) return Invalid("--ignore leaves none of its passes");
  chosen.passes = std::move(asked);
  return chosen;
}

bool Judge::Minds(const Culprit& culprit) const {
  const auto has_one_of = [&](const std::vector<std::string>& names) {
    return std::ranges::any_of(culprit,
                               [&](const std::string& pass) { return IsAmong(pass, names); });
  };
  return !has_one_of(given_.ignored) &&
         (description().aim.empty() || has_one_of(description().aim));
}

absl::Status Judge::PrepareSearch() {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Configuration> turns, runner_->Turns());
  if (!turns.empty()) turns_.clear();
  const std::vector<std::string>& aim = description().aim;
  for (Configuration& turn : turns) {
    turn.ignored = given_.ignored;
    const auto is_left_out = [&](const std::string& pass) {
      return IsAmong(pass, turn.ignored) || (!aim.empty() && !IsAmong(pass, aim));
    };
    if (std::ranges::none_of(turn.passes, is_left_out)) turns_.push_back(std::move(turn));
  }
  if (turns_.empty()) return Invalid("--ignore leaves none of the passes");
  return description().tells_its_operators ? AskForOperators(*runner_, vocabulary_)
                                           : absl::OkStatus();
}

absl::StatusOr<Case> Judge::CaseOf(const Graph& graph) {
  RWFUZZ_ASSIGN_OR_RETURN(Case subject, trials_.Prepare(graph, 1, true));
  if (description().gives == Gives::kProgram && description().pass_control == PassControl::kNone)
    RWFUZZ_RETURN_IF_ERROR(Expect(subject, trials_));
  return subject;
}

absl::StatusOr<bool> Judge::EngagesAim(const Graph& graph) {
  const Job job = {&graph, dialect().BytesToCompile(graph)};
  const std::vector<std::string>& aim = description().aim;
  RWFUZZ_ASSIGN_OR_RETURN(const Outcome with,
                          trials_.Run(job, {.wants_program = true, .verbose = true}, false));
  if (std::ranges::find_first_of(with.acted, aim) != with.acted.end()) return true;
  if (!with.failure && !description().MayHaveActed(aim, with.acted)) return false;
  // A pass that fails, or that runs in a group, does not say that it acted.
  RWFUZZ_ASSIGN_OR_RETURN(
      const Outcome without,
      trials_.Run(job, {.disabled = aim, .wants_program = true, .verbose = true}, false));
  return with.failure.has_value() != without.failure.has_value() || with.acted != without.acted ||
         with.rewrite.output != without.rewrite.output;
}

void Judge::Tell(absl::string_view step) const {
  if (on_progress_) on_progress_(step);
}

// For what goes wrong with no pass at work. Empty if it is the compiler's fault.
absl::StatusOr<std::optional<Verdict>> Judge::Excuse(const Case& subject,
                                                     const Verdict& plain_fault) {
  const Graph& graph = *subject.job.graph;
  Verdict unsupported = Undecided(Ruling::kUnsupported, plain_fault.detail);
  const bool refused = plain_fault.kind == FaultKind::kRejected;
  if (description().gives == Gives::kProgram) {
    if (refused || plain_fault.kind == FaultKind::kInvalidOutput) return unsupported;
    return std::nullopt;
  }
  if (IsPortable(graph)) {
    RWFUZZ_ASSIGN_OR_RETURN(const bool lacks,
                            refused ? refusals_.RefusesANode(graph, plain_fault.inputs) : false);
    return lacks ? std::optional(unsupported) : std::nullopt;
  }
  // Nothing vouches for opaque nodes, nor for the inputs that were drawn for them.
  if (!refused && !plain_fault.is_hang()) return std::nullopt;
  RWFUZZ_ASSIGN_OR_RETURN(
      const Outcome compiled,
      trials_.Run({&graph, subject.job.program}, {.optimize = false}, subject.patient));
  if (compiled.failure) return refused ? std::optional(unsupported) : std::nullopt;
  return Undecided(refused ? Ruling::kUnsupported : Ruling::kInconclusive,
                   absl::StrCat(refused ? "it fails" : "it may loop for ever",
                                " on the drawn inputs, so give it valid ones ",
                                dialect().where_inputs_go(), ": ", plain_fault.detail));
}

// A fault is a pass's only if the program is right without passes.
absl::StatusOr<Verdict> Judge::AgainstBaseline(const Case& subject, Settings settings,
                                               Verdict fault) {
  if (description().pass_control != PassControl::kNone) {
    Tell("running it without passes");
    settings.optimize = settings.wants_program = false;
    RWFUZZ_ASSIGN_OR_RETURN(Trial plain, trials_.Try(subject, settings));
    if (description().needs_passes ? !plain.verdict.Resembles(fault) : !plain.verdict.is_finding())
      return fault;
    fault = std::move(plain.verdict);
  } else if (description().gives == Gives::kProgram) {
    return fault;
  }
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<Verdict> excuse, Excuse(subject, fault));
  if (description().pass_control != PassControl::kNone) fault.kind = FaultKind::kBaseline;
  return excuse.value_or(std::move(fault));
}

absl::StatusOr<Trial> Judge::TestOn(const Graph& graph, Effort effort, int input_sets) {
  if (const absl::Status within = vocabulary_.CheckLimits(graph); !within.ok())
    return Trial{Undecided(Ruling::kUnsupported, within.message())};
  const bool confirming = effort == Effort::kConfirm;
  const bool is_runtime = description().gives == Gives::kValues;
  if (is_runtime) Tell("computing what it should give");
  RWFUZZ_ASSIGN_OR_RETURN(const Case subject, trials_.Prepare(graph, input_sets, confirming));
  if (subject.always_traps) {
    return Trial{
        Undecided(Ruling::kInconclusive,
                  absl::StrCat("on every input tried it may divide by zero, index out of "
                               "range, loop for ever, sort by what is no order, or quantize "
                               "with a scale that is not positive; give it valid inputs ",
                               dialect().where_inputs_go()))};
  }
  Tell(is_runtime ? "running it" : "rewriting it, and comparing the two");
  // A fault may have damaged the heap, and the next program would be blamed for it.
  const bool follows_fault =
      is_runtime && effort == Effort::kSearch && std::exchange(saw_fault_, false);
  const Settings settings = {
      // A runtime's features are read from it.
      .wants_program = effort == Effort::kSearch ||
                       (confirming && graph.nodes.size() <= kMostNodesWithFeatures &&
                        subject.job.program->size() <= kMostBytesWithFeatures),
      .fresh = confirming || follows_fault ||
               (effort == Effort::kReduce && description().restarts_cheaply),
      .verbose = confirming};
  RWFUZZ_ASSIGN_OR_RETURN(Trial trial, trials_.Try(subject, settings));
  if (effort == Effort::kSearch) vocabulary_.LearnNames(trial.made_up_names);
  if (!trial.verdict.is_finding()) {
    if (is_runtime && effort == Effort::kSearch) refusals_.NoteAccepted(graph);
    return trial;
  }
  saw_fault_ = true;
  // A tool with no passes hardly changes a value, and asking would double a reduction's cost.
  if (!is_runtime && !confirming && trial.verdict.kind == FaultKind::kWrongResult) return trial;
  RWFUZZ_ASSIGN_OR_RETURN(trial.verdict,
                          AgainstBaseline(subject, settings, std::move(trial.verdict)));
  return trial;
}

absl::StatusOr<Trial> Judge::Test(const Graph& graph, Effort effort) {
  if (effort == Effort::kSearch) return TestOn(graph, effort, description().input_sets_in_search);
  return TestOn(graph, effort, effort == Effort::kConfirm ? kSetsOfEveryStyle : 1);
}

// A sanitized rewriter empties the processor's caches, so each phase is done for all in a row.
absl::StatusOr<std::vector<std::optional<Trial>>> Judge::TestInPhases(
    const Batcher::Request& request) {
  std::vector<std::optional<Trial>> trials(request.graphs.size());
  std::vector<std::pair<size_t, Case>> cases;
  for (size_t place = 0; place < trials.size(); ++place) {
    const Graph& graph = request.graphs[place];
    if (const absl::Status within = vocabulary_.CheckLimits(graph); !within.ok()) {
      trials[place] = {Undecided(Ruling::kUnsupported, within.message())};
      continue;
    }
    RWFUZZ_ASSIGN_OR_RETURN(Case subject, trials_.Prepare(graph, request.input_sets, false));
    cases.emplace_back(place, std::move(subject));
  }
  std::vector<Outcome> outcomes;
  for (size_t i = 0; i < cases.size() && !request.should_stop(); ++i) {
    RWFUZZ_ASSIGN_OR_RETURN(outcomes.emplace_back(),
                            trials_.Run(cases[i].second.job, {.wants_program = true}, false));
  }
  for (size_t i = 0; i < outcomes.size(); ++i) {
    const auto& [place, subject] = cases[i];
    trials[place] = trials_.Assess(subject, std::move(outcomes[i]));
    vocabulary_.LearnNames(trials[place]->made_up_names);
  }
  return trials;
}

absl::StatusOr<std::vector<std::optional<Trial>>> Judge::TestBatch(absl::Span<const Graph> graphs,
                                                                   const BatchOptions& options) {
  const int sets = options.every_input_set ? kSetsOfEveryStyle : description().input_sets_in_search;
  const auto alone = [&](const Graph& graph) { return TestOn(graph, Effort::kSearch, sets); };
  const auto should_stop = [&] { return options.should_stop && options.should_stop(); };
  const Batcher::Request request = {graphs, sets, alone, should_stop};
  const bool runs_once = description().gives == Gives::kProgram &&
                         description().pass_control == PassControl::kNone &&
                         description().largest_batch == 1;
  return runs_once ? TestInPhases(request) : batcher_->Run(request);
}

absl::Status Judge::HurryIfItShows(const Graph& graph, const Verdict& fault) {
  if (!description().has_quick_way) return absl::OkStatus();
  Hurry(true);
  RWFUZZ_ASSIGN_OR_RETURN(const Trial trial, Test(graph, Effort::kReduce));
  Hurry(trial.verdict.Resembles(fault));
  return absl::OkStatus();
}

absl::StatusOr<Case> Judge::CaseOfFault(const Graph& graph, const Verdict& fault, bool patient) {
  const bool set_is_unknown =
      description().gives == Gives::kValues && fault.inputs.empty() && !graph.inputs.empty();
  return trials_.Prepare(graph, set_is_unknown ? kSetsOfEveryStyle : 1, patient);
}

absl::StatusOr<Culprit> Judge::Blame(const Graph& graph, const Verdict& fault) {
  if (description().pass_control == PassControl::kNone) return Culprit();
  RWFUZZ_ASSIGN_OR_RETURN(const Case subject, CaseOfFault(graph, fault, false));
  return FindCulprit({subject, fault, trials_});
}

absl::StatusOr<bool> Judge::Cures(const Graph& graph, const Verdict& fault, const Culprit& passes) {
  if (passes.empty()) return true;
  RWFUZZ_ASSIGN_OR_RETURN(const Case subject, CaseOfFault(graph, fault, false));
  return IsCure({subject, fault, trials_}, passes);
}

absl::StatusOr<Verdict> Judge::Settle(const Graph& graph, Verdict fault) {
  Tell("seeing whether the fault repeats, and whose it is");
  RWFUZZ_ASSIGN_OR_RETURN(const Case subject, CaseOfFault(graph, fault, !fault.is_hang()));
  RWFUZZ_ASSIGN_OR_RETURN(fault, rwfuzz::Settle(subject, std::move(fault), trials_));
  if (fault.kind != FaultKind::kWrongResult || description().gives != Gives::kValues) return fault;
  // Writing a large optimized program takes long, so only a fault that shows in it gets it.
  RWFUZZ_ASSIGN_OR_RETURN(
      Outcome outcome,
      trials_.Run({&graph, subject.job.program}, {.wants_program = true, .verbose = true}, true));
  fault.rewritten = std::move(outcome.rewrite.output);
  return fault;
}

absl::StatusOr<Verdict> Judge::Examine(const Graph& graph) {
  RWFUZZ_ASSIGN_OR_RETURN(Trial trial, Test(graph, Effort::kConfirm));
  if (!trial.verdict.is_finding()) return trial.verdict;
  Graph stored = graph;
  StoreInputs(stored, trial.verdict.inputs);
  if (!Verify(stored).ok()) return trial.verdict;
  return Settle(stored, std::move(trial.verdict));
}

NamedTensors Judge::Observe(const Graph& graph) {
  if (description().gives != Gives::kValues) return {};
  Graph exposed = graph;
  exposed.outputs.clear();
  const Nesting nesting(graph);
  for (const Node& node : graph.nodes) {
    if (nesting.Around(&node - graph.nodes.data()) != kNoRegion) continue;
    ForEachResult(node, [&](ValueId id) {
      // One that takes results by position would lose count at a tuple.
      if (graph[id].type.known() || dialect().UnknownTypeName(graph[id]).empty())
        exposed.outputs.push_back(id);
    });
  }
  const absl::StatusOr<Outcome> outcome = trials_.Run(
      {&exposed, dialect().Write(exposed, StoredInputs::kOnlyFixed), {DrawInputs(graph, 0)}},
      {.optimize = false}, true);
  return outcome.ok() && !outcome->evaluations.empty() ? outcome->evaluations[0].outputs
                                                       : NamedTensors();
}

absl::StatusOr<double> Judge::TimeAlone(absl::Span<const Graph> graphs) {
  if (description().title.empty()) return 0;
  double seconds = 0;
  // In full batches, since such a compiler is several times slower on one program at a time.
  for (size_t first = 0; first < graphs.size(); first += description().largest_batch) {
    const absl::Span<const Graph> batch = graphs.subspan(first, description().largest_batch);
    if (description().largest_batch > 1) {
      Hurry(first / description().largest_batch % kBatchesForEachFullOne != 0);
      RWFUZZ_ASSIGN_OR_RETURN(const auto trials, TestBatch(batch));
      for (const std::optional<Trial>& trial : trials) seconds += trial->target_seconds;
      continue;
    }
    // A search also asks for the optimized program, which the compiler alone would not write.
    RWFUZZ_ASSIGN_OR_RETURN(const Case subject,
                            trials_.Prepare(batch[0], description().input_sets_in_search, true));
    RWFUZZ_ASSIGN_OR_RETURN(const Outcome outcome, trials_.Run(subject.job, {}, true));
    seconds += outcome.seconds;
  }
  return seconds;
}

}  // namespace rwfuzz
