#include "judge/expectation.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "graph/input_values.h"
#include "oracle/blind_spots.h"
#include "oracle/comparison.h"
#include "oracle/sensitivity.h"

namespace rwfuzz {
namespace {

constexpr int kSpareInputSets = 4;
// More sets of a large program's inputs would take longer than its timeout.
constexpr int64_t kElementBudget = 1 << 19;

int AffordableSets(const Graph& graph, int wanted) {
  double elements = 1;
  for (const Value& value : graph.values)
    elements += static_cast<double>(ElementCount(value.type.shape));
  if (elements * wanted <= kElementBudget) return wanted;
  const int least = SteeringInputs(graph).empty() ? 2 : kSetsOfEveryCount;
  return std::max(static_cast<int>(kElementBudget / elements), std::min(wanted, least));
}

NamedTensors InputsFor(const Description& description, const Graph& graph, int set) {
  NamedTensors inputs = DrawInputs(graph, set);
  for (const ValueId id : graph.inputs) {
    if (graph[id].overridable && !description.takes_overrides) inputs.erase(graph[id].name);
  }
  return inputs;
}

Execution InterpretFor(const Description& description, const Graph& graph,
                       const NamedTensors& inputs) {
  return Interpret(
      graph, inputs, {.bounded = true, .max_bits = description.float_bits},
      description.unjudged_nodes != nullptr
          ? description.unjudged_nodes(graph, description.configuration)
          : UnjudgedNodes(),
      description.gives == Gives::kValues && description.pass_control != PassControl::kNone
          ? Overwork::kComputeWhatIsCheap
          : Overwork::kComputeWhatFits);
}

// Null where the run gave no such tensor.
SharedTensor OutputOf(const Outcome& outcome, size_t run, const std::string& name) {
  if (run >= outcome.evaluations.size()) return nullptr;
  const NamedTensors& outputs = outcome.evaluations[run].outputs;
  const auto found = outputs.find(name);
  return found != outputs.end() ? found->second : nullptr;
}

// The runs without passes on each input set, and then on each perturbation of each. A seeded
// operator's numbers follow from how often it has run, so for one each round has its own session.
absl::StatusOr<Outcome> RunPerturbed(const Case& subject, bool is_seeded, Trials& trials) {
  std::vector<Job> rounds;
  for (const NamedTensors& inputs : subject.job.input_sets) {
    const std::vector<NamedTensors> moved = WithPerturbations(*subject.job.graph, inputs);
    rounds.resize(moved.size(), {subject.job.graph});
    for (size_t round = 0; round < moved.size(); ++round)
      rounds[round].input_sets.push_back(moved[round]);
  }
  Outcome all;
  Job job = {subject.job.graph, subject.job.program};
  for (const Job& round : rounds) {
    std::ranges::copy(round.input_sets, std::back_inserter(job.input_sets));
    if (!is_seeded && &round != &rounds.back()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, trials.Run(job, {.optimize = false}, subject.patient));
    if (outcome.evaluations.size() != std::exchange(job.input_sets, {}).size()) return Outcome();
    std::ranges::move(outcome.evaluations, std::back_inserter(all.evaluations));
  }
  return all;
}

// Fills in the outputs named in `open`. Drops the input sets that the program refuses, unless it
// refuses them all.
absl::Status ExpectFromPlainRun(const std::set<std::string>& open, bool is_seeded, Case& subject,
                                Trials& trials) {
  const Graph& graph = *subject.job.graph;
  RWFUZZ_ASSIGN_OR_RETURN(const Outcome plain, RunPerturbed(subject, is_seeded, trials));
  const size_t sets = subject.job.input_sets.size();
  const auto is_refused = [](const Evaluated& run) { return run.refusal.has_value(); };
  if (plain.evaluations.empty() ||
      (is_seeded && std::ranges::any_of(plain.evaluations, is_refused)))
    return absl::OkStatus();
  const size_t runs_per_set = plain.evaluations.size() / sets;
  std::vector<Outcome> off_by_steps;
  for (std::string& program : trials.description().dialect->WithStepsOff(*subject.job.program)) {
    RWFUZZ_ASSIGN_OR_RETURN(off_by_steps.emplace_back(),
                            trials.Run({&graph, std::move(program), subject.job.input_sets},
                                       {.optimize = false}, subject.patient));
  }
  std::vector<NamedTensors> usable_inputs;
  std::vector<NamedTensors> usable_outputs;
  for (size_t set = 0; set < subject.expected.size(); ++set) {
    if (plain.evaluations[set].refusal) continue;
    usable_inputs.push_back(subject.job.input_sets[set]);
    NamedTensors& expected = usable_outputs.emplace_back(subject.expected[set]);
    for (const std::string& name : open) {
      std::vector<SharedTensor> runs(runs_per_set);
      for (size_t run = 0; run < runs_per_set; ++run)
        runs[run] = OutputOf(plain, run * sets + set, name);
      std::vector<SharedTensor> stepped(off_by_steps.size());
      std::ranges::transform(off_by_steps, stepped.begin(),
                             [&](const Outcome& outcome) { return OutputOf(outcome, set, name); });
      expected[name] = WithObservedBounds(graph, runs, stepped);
    }
  }
  if (usable_inputs.empty()) return absl::OkStatus();
  subject.job.input_sets = std::move(usable_inputs);
  subject.expected = std::move(usable_outputs);
  return absl::OkStatus();
}

std::string WhyUnseen(const Case& subject, const Outcome& outcome, const Description& description,
                      const std::string& name) {
  const Dialect& dialect = *description.dialect;
  const Graph& graph = *subject.job.graph;
  const ValueId id = *std::ranges::find_if(
      graph.outputs, [&](ValueId output) { return graph[output].name == name; });
  if (std::string why = WhyNotNumbers(dialect, graph[id]); !why.empty()) return why;
  const Execution execution = InterpretFor(description, graph, subject.job.input_sets[0]);
  const Computed& computed = execution.values[id];
  std::string why = WhyUnknown(dialect, graph, execution, id);
  if (computed.tensor || computed.arbitrary || computed.undefined ||
      description.pass_control == PassControl::kNone)
    return why;
  if (const auto& others = outcome.evaluations[0].unreadable; others.contains(name))
    return absl::StrCat("the compiler's result cannot be read, and ", why);
  return absl::StrCat(subject.expected[0].at(name)
                          ? "without passes, it moves too far when the inputs move a little, and "
                          : "without passes, the compiler fails or gives no steady result, and ",
                      why);
}

}  // namespace

absl::Status Expect(Case& subject, Trials& trials) {
  const Description& description = trials.description();
  const Graph& graph = *subject.job.graph;
  const int wanted = AffordableSets(graph, subject.input_sets);
  // A single set is the stored one, which no other can stand in for.
  const int spare = subject.input_sets == 1 ? 0 : kSpareInputSets;
  std::set<std::string> open;
  bool is_seeded = false;
  for (int set = 0; set < wanted + (subject.expected.empty() ? spare : 0); ++set) {
    NamedTensors inputs = InputsFor(description, graph, set);
    if (const ValueId missing = FirstMissingInput(graph, inputs); missing != kAbsent) {
      subject.obstacle = WhyNotDrawn(*description.dialect, graph[missing]);
      return absl::OkStatus();
    }
    const Execution execution = InterpretFor(description, graph, inputs);
    if (execution.may_trap) continue;
    subject.job.input_sets.push_back(std::move(inputs));
    NamedTensors& expected = subject.expected.emplace_back();

    for (const ValueId id : graph.outputs) {
      const Computed& computed = execution.values[id];
      expected[graph[id].name] = computed.tensor;
      if (computed.undefined || computed.unrepeatable) continue;
      if (!computed.tensor || computed.arbitrary) open.insert(graph[id].name);
      is_seeded = is_seeded || computed.arbitrary;
    }
  }
  subject.always_traps = subject.expected.empty();
  if (open.empty() || description.pass_control == PassControl::kNone) return absl::OkStatus();
  if (subject.job.program->empty())
    subject.job.program = description.dialect->BytesToCompile(graph);
  return ExpectFromPlainRun(open, is_seeded, subject, trials);
}

Verdict CompareWithExpected(const Case& subject, const Outcome& outcome,
                            const Description& description) {
  const std::vector<NamedTensors>& input_sets = subject.job.input_sets;
  if (outcome.failure) {
    Verdict failure = *outcome.failure;
    // A death does not say which of several sets caused it.
    const bool any_will_do = input_sets.size() == 1 || failure.kind == FaultKind::kRejected;
    if (!input_sets.empty() && any_will_do) failure.inputs = input_sets[0];
    return failure;
  }
  if (input_sets.empty())
    return Undecided(Ruling::kInconclusive, "it compiles, but " + subject.obstacle);
  Comparison comparison(BoundedTolerance(description.dialect->traits()));
  for (size_t set = 0; set < input_sets.size(); ++set) {
    const Evaluated& evaluated = outcome.evaluations.at(set);
    if (evaluated.refusal) {
      Verdict refusal = *evaluated.refusal;
      refusal.inputs = input_sets[set];
      return refusal;
    }
    comparison.BeginRun(input_sets[set]);
    for (const auto& [name, expected] : subject.expected[set]) {
      const auto actual = evaluated.outputs.find(name);
      const auto other = evaluated.unreadable.find(name);
      if (actual == evaluated.outputs.end() && other == evaluated.unreadable.end()) {
        comparison.Missing(name);
      } else if (!expected || (other != evaluated.unreadable.end() && other->second.empty())) {
        comparison.Skip(name);
      } else if (actual == evaluated.outputs.end()) {
        comparison.Unreadable(name, other->second, expected->type());
      } else {
        comparison.Compare(name, *expected, *actual->second);
      }
    }
  }
  return comparison.Conclude(
      [&](const std::string& name) { return WhyUnseen(subject, outcome, description, name); });
}

}  // namespace rwfuzz
