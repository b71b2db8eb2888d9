#include "targets/xla/expectation.h"

#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "oracle/comparison.h"
#include "oracle/sensitivity.h"

namespace rwfuzz::xla {
namespace {

// XLA spreads a tuple over several results, which would shift the later ones.
bool HasPlainOutputs(const Graph& graph) {
  return std::ranges::all_of(graph.outputs, [&](ValueId id) { return graph[id].type.known(); });
}

}  // namespace

absl::StatusOr<Expectation> Expect(
    const Graph& graph, int sets,
    absl::FunctionRef<absl::StatusOr<JobResult>(const Expectation&)> run_plain) {
  Expectation expectation;
  std::vector<size_t> open;
  for (int set = 0; set < sets && HasPlainOutputs(graph); ++set) {
    NamedTensors inputs = DrawInputs(graph, set);
    if (!HasAllInputs(graph, inputs)) break;
    const Execution execution = Interpret(graph, inputs, {.bounded = true});
    expectation.inputs.push_back(std::move(inputs));
    Tensors& expected = expectation.outputs.emplace_back();
    for (const ValueId id : graph.outputs) {
      if (set == 0 && !execution.values[id].tensor && !execution.values[id].random)
        open.push_back(expected.size());
      expected.push_back(execution.values[id].tensor);
    }
  }
  if (open.empty()) return expectation;
  Expectation probe;
  for (const NamedTensors& inputs : expectation.inputs) {
    for (NamedTensors& near : WithPerturbations(graph, inputs))
      probe.inputs.push_back(std::move(near));
  }
  RWFUZZ_ASSIGN_OR_RETURN(const JobResult plain, run_plain(probe));
  if (plain.failure || plain.output_sets[0].size() != graph.outputs.size()) return expectation;
  const size_t runs_per_set = probe.inputs.size() / expectation.inputs.size();
  for (size_t set = 0; set < expectation.inputs.size(); ++set) {
    for (const size_t output : open) {
      Tensors runs;
      for (size_t run = 0; run < runs_per_set; ++run)
        runs.push_back(plain.output_sets[set * runs_per_set + run][output]);
      expectation.outputs[set][output] = WithObservedBounds(graph, runs);
    }
  }
  return expectation;
}

Verdict Judge(const Graph& graph, const Expectation& expectation,
              absl::Span<const Tensors> output_sets, size_t first_output) {
  if (expectation.inputs.empty())
    return Undecided(Ruling::kInconclusive,
                     "it compiles, but rwfuzz cannot draw its inputs or read its outputs");
  Comparison comparison(Tolerance::kWithinBounds);
  for (size_t set = 0; set < output_sets.size(); ++set) {
    comparison.BeginRun(expectation.inputs[set]);
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      const std::string& name = graph[graph.outputs[i]].name;
      if (first_output + i >= output_sets[set].size()) {
        comparison.Missing(name);
      } else if (const SharedTensor& actual = output_sets[set][first_output + i];
                 actual && expectation.outputs[set][i]) {
        comparison.Compare(name, *expectation.outputs[set][i], *actual);
      } else {
        comparison.Skip(name);
      }
    }
  }
  return comparison.Conclude();
}

}  // namespace rwfuzz::xla
