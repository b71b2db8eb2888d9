#include "targets/ort/expectation.h"

#include <algorithm>
#include <cfloat>

#include "absl/strings/match.h"
#include "dialects/onnx/dialect.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "oracle/comparison.h"
#include "oracle/sensitivity.h"
#include "targets/ort/integer_kernels.h"

namespace rwfuzz::ort {
namespace {

// Fused operators hold their constants in float attributes, so f64 is held to single precision.
constexpr Precision kPrecision = {.bounded = true, .max_bits = FLT_MANT_DIG};
constexpr int kSpareInputSets = 4;
// More sets of a large model's inputs would take longer than its timeout.
constexpr int64_t kElementBudget = 1 << 19;

// Fills in the outputs named in `open`. Drops the input sets that the model refuses, unless it
// refuses them all.
absl::Status ExpectFromBaseline(const Graph& graph, absl::Span<const std::string> open,
                                Sessions& sessions, Expectation& expectation) {
  Expectation usable = {{expectation.workload.model, {}, expectation.workload.effort}};
  for (size_t set = 0; set < expectation.outputs.size(); ++set) {
    const NamedTensors& inputs = expectation.workload.input_sets[set];
    Workload probe = {usable.workload.model, WithPerturbations(graph, inputs),
                      usable.workload.effort};
    RWFUZZ_ASSIGN_OR_RETURN(const SessionResult result, sessions.Run(probe, {.optimize = false}));
    if (!result.reply.load_error.empty()) break;
    if (result.death || !result.reply.runs[0].error.empty()) continue;
    std::map<std::string, std::vector<SharedTensor>> runs;
    for (const RunResult& run : result.reply.runs) {
      NamedTensors outputs = OutputsOf(run);
      for (const std::string& name : open) runs[name].push_back(outputs[name]);
    }
    usable.workload.input_sets.push_back(inputs);
    NamedTensors& expected = usable.outputs.emplace_back(expectation.outputs[set]);
    for (const auto& [name, values] : runs) expected[name] = WithObservedBounds(graph, values);
  }
  if (!usable.outputs.empty()) expectation = std::move(usable);
  return absl::OkStatus();
}

int AffordableSets(const Graph& graph, Effort effort) {
  double elements = 1;
  for (const Value& value : graph.values)
    elements += static_cast<double>(ElementCount(value.type.shape));
  return static_cast<int>(std::clamp<double>(kElementBudget / elements,
                                             std::min(InputSets(effort), 2), InputSets(effort)));
}

}  // namespace

absl::StatusOr<Expectation> Expect(const Graph& graph, Effort effort, Sessions& sessions) {
  Expectation expectation = {{OnnxDialect().Write(graph, StoredInputs::kOnlyFixed), {}, effort}};
  const int wanted = AffordableSets(graph, effort);
  const int spare = effort == Effort::kReduce ? 0 : kSpareInputSets;
  const Allowance allowance = AllowIntegerKernels(graph);
  std::vector<std::string> open;
  for (int set = 0; set < wanted + (expectation.outputs.empty() ? spare : 0); ++set) {
    NamedTensors inputs = DrawInputs(graph, set);
    // Such a model can still be loaded.
    if (!HasAllInputs(graph, inputs)) return expectation;
    const Execution execution = Interpret(graph, inputs, kPrecision, allowance);
    if (execution.may_trap) continue;
    expectation.workload.input_sets.push_back(std::move(inputs));
    NamedTensors& expected = expectation.outputs.emplace_back();
    open.clear();
    for (const ValueId id : graph.outputs) {
      expected[graph[id].name] = execution.values[id].tensor;
      if (!execution.values[id].tensor && !execution.values[id].random)
        open.push_back(graph[id].name);
    }
  }
  expectation.always_traps = expectation.outputs.empty();
  if (!open.empty()) RWFUZZ_RETURN_IF_ERROR(ExpectFromBaseline(graph, open, sessions, expectation));
  return expectation;
}

Verdict Judge(const Expectation& expectation, const SessionResult& result) {
  const auto on_set = [&](Verdict verdict, size_t set) {
    if (set < expectation.outputs.size()) verdict.inputs = expectation.workload.input_sets[set];
    return verdict;
  };
  if (result.death) return on_set(*result.death, 0);
  if (!result.loaded()) return on_set(Rejection(result.reply.load_error), 0);
  if (expectation.outputs.empty()) {
    return Undecided(
        Ruling::kInconclusive,
        "it loads, but rwfuzz cannot draw its inputs: put them in test_data_set_0 beside it");
  }
  Comparison comparison(Tolerance::kWithinBounds);
  for (size_t set = 0; set < result.reply.runs.size(); ++set) {
    const RunResult& run = result.reply.runs[set];
    if (!run.error.empty()) return on_set(Rejection(run.error), set);
    comparison.BeginRun(expectation.workload.input_sets[set]);
    const NamedTensors outputs = OutputsOf(run);
    for (const auto& [name, expected] : expectation.outputs[set]) {
      const auto actual = outputs.find(name);
      if (actual == outputs.end() || (expected && !actual->second)) {
        comparison.Missing(name);
      } else if (expected) {
        comparison.Compare(name, *expected, *actual->second);
      } else {
        comparison.Skip(name);
      }
    }
  }
  return comparison.Conclude();
}

}  // namespace rwfuzz::ort
