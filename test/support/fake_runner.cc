#include "fake_runner.h"

#include "absl/strings/str_join.h"
#include "dialects/onnx/dialect.h"
#include "programs.h"

namespace rwfuzz::test {
namespace {

class FakeRunner final : public Runner {
 public:
  FakeRunner(Description description, Misbehaviour misbehaviour)
      : Runner(std::move(description)), misbehaviour_(std::move(misbehaviour)) {}

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    const Graph& graph = *job.graph;
    Outcome outcome;
    if (description().gives == Gives::kProgram) outcome.rewrite.output = Bytes(graph);
    for (const NamedTensors& inputs : job.input_sets) {
      const Execution execution = Interpret(graph, inputs);
      Evaluated& evaluated = outcome.evaluations.emplace_back();
      for (const ValueId id : graph.outputs) {
        const SharedTensor& tensor = execution.values[id].tensor;
        evaluated.outputs[graph[id].name] = tensor ? tensor : Share(Floats({2}, {1, 2}));
      }
    }
    misbehaviour_(job, settings, outcome);
    return outcome;
  }

  bool CanShare(const Graph& /*graph*/) const override { return description().largest_batch > 1; }

  absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> jobs,
                                           const Settings& settings) override {
    BatchOutcome batch;
    for (const Job* job : jobs) {
      const Outcome outcome = Must(Run(*job, settings));
      if (outcome.failure) return BatchOutcome{.failure = outcome.failure};
      batch.outcomes.emplace_back(outcome);
    }
    return batch;
  }

 private:
  const Misbehaviour misbehaviour_;
};

}  // namespace

Description FakeRewriter() {
  return {.dialect = &OnnxDialect(),
          .vocabulary = Vocabulary(OnnxDialect().versions()),
          .pace = {.least_seconds = 0.5}};
}

Description FakeRuntime(std::initializer_list<const char*> passes) {
  Description description = FakeRewriter();
  description.gives = Gives::kValues;
  for (const char* name : passes) {
    description.pass_control = PassControl::kSwitches;
    description.passes.push_back({name});
  }
  return description;
}

std::unique_ptr<Judge> FakeJudge(Description description, Misbehaviour misbehaviour) {
  return Must(Judge::Open(
      std::make_unique<FakeRunner>(std::move(description), std::move(misbehaviour)), 10));
}

bool Has(const Job& job, absl::string_view op) {
  return std::ranges::count(job.graph->nodes, op, &Node::op_name) > 0;
}

bool IsOn(const Settings& settings, const std::string& pass) {
  return settings.optimize && std::ranges::count(settings.disabled, pass) == 0;
}

Verdict Crash(absl::string_view message) { return Fault(FaultKind::kCrash, message); }

Verdict Hang() { return Fault(FaultKind::kHang, kHangSymptom); }

void Lie(Outcome& outcome) {
  for (Evaluated& evaluated : outcome.evaluations) {
    for (auto& [name, tensor] : evaluated.outputs) {
      Tensor wrong = *tensor;
      for (int64_t i = 0; i < wrong.size(); ++i)
        wrong[i] = ElementOf(wrong.dtype(), wrong.Number(i) + 1);
      tensor = Share(std::move(wrong));
    }
  }
}

std::string Gist(const Verdict& verdict) {
  if (!verdict.is_finding()) return std::string(Name(verdict.ruling));
  return absl::StrCat(Name(verdict.kind), verdict.culprit.empty() ? "" : " in ",
                      absl::StrJoin(verdict.culprit, "+"),
                      verdict.repeats.unsteady() ? ", unsteady" : "");
}

}  // namespace rwfuzz::test
