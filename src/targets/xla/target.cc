#include "targets/xla/target.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/hlo/dialect.h"
#include "dialects/hlo/writer.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "targets/batching.h"
#include "targets/python.h"
#include "targets/upstream_report.h"
#include "targets/xla/expectation.h"
#include "targets/xla/feedback.h"

namespace rwfuzz::xla {
namespace {

// The passes that a correct program can do without, the likeliest culprits first.
constexpr const char* kOptionalPasses[] = {"algsimp",
                                           "constant_folding",
                                           "cse",
                                           "reshape-mover",
                                           "transpose-folding",
                                           "tree_reduction_rewriter",
                                           "reduce-window-rewriter",
                                           "reduce-window-resizer",
                                           "batch-dot-simplification",
                                           "gemv-rewriter",
                                           "dot-library-rewriter",
                                           "dynamic-dimension-simplifier",
                                           "tuple-simplifier",
                                           "fusion"};
// About 20 times the usual.
constexpr double kWatchdogSeconds = 1;
constexpr double kWatchdogSecondsPerNode = 0.04;
// Compiling takes far longer than running, so more input sets cost little.
constexpr int kSearchInputSets = 6;
constexpr size_t kLargestBatch = 24;

using Graphs = absl::Span<const Graph* const>;

Culprit AllOptionalPasses() { return {std::begin(kOptionalPasses), std::end(kOptionalPasses)}; }

class XlaTarget final : public Target {
 public:
  XlaTarget(Client client, double timeout_seconds)
      : client_(std::move(client)), timeout_seconds_(timeout_seconds) {}

  const Dialect& dialect() const override { return HloDialect(); }
  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::string version() const override { return client_.version(); }
  std::vector<std::string> rules() const override { return {}; }
  size_t batch_size() const override { return batcher_.size(); }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    if (effort == Effort::kConfirm) client_.Refresh();
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, ExpectOf(graph, effort));
    RWFUZZ_ASSIGN_OR_RETURN(Trial trial, TestWithout({}, graph, expectation, effort));
    if (!trial.verdict.is_finding()) return trial;
    RWFUZZ_ASSIGN_OR_RETURN(Trial plain,
                            TestWithout(AllOptionalPasses(), graph, expectation, effort));
    // XLA needs algsimp to lower some programs, so another failure without it says nothing.
    if (!plain.verdict.Resembles(trial.verdict)) return trial;
    if (trial.verdict.kind == FaultKind::kRejected || !IsPortable(graph))
      return Trial{Undecided(Ruling::kUnsupported, trial.verdict.detail)};
    trial.verdict.kind = FaultKind::kBaseline;
    return trial;
  }

  absl::StatusOr<std::vector<Trial>> TestBatch(absl::Span<const Graph> graphs) override {
    return batcher_.Run(
        graphs,
        [](const Graph& graph) {
          return IsPortable(graph) && HasAllInputs(graph, DrawInputs(graph, 0));
        },
        [&](const Graph& graph) { return Test(graph, Effort::kSearch); },
        [&](Graphs group) { return TestTogether(group); });
  }

  // In full batches, since XLA is several times slower on one graph at a time.
  absl::StatusOr<double> TimeAlone(absl::Span<const Graph> graphs) override {
    double seconds = 0;
    for (size_t first = 0; first < graphs.size(); first += kLargestBatch) {
      RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Trial> trials,
                              TestBatch(graphs.subspan(first, kLargestBatch)));
      for (const Trial& trial : trials) seconds += trial.target_seconds;
    }
    return seconds;
  }

  absl::StatusOr<Culprit> Blame(const Graph& graph, const Verdict& fault) override {
    if (fault.kind == FaultKind::kBaseline) return Culprit();
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, ExpectOf(graph, Effort::kReduce));
    // A pass without which the program fails in another way is the culprit only if none cures it.
    Culprit fallback;
    for (const std::string& pass : AllOptionalPasses()) {
      RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                              TestWithout({pass}, graph, expectation, Effort::kReduce));
      if (!trial.verdict.is_finding()) return Culprit{pass};
      if (fallback.empty() && !trial.verdict.Resembles(fault)) fallback = {pass};
    }
    if (!fallback.empty()) return fallback;
    Culprit needed = AllOptionalPasses();
    for (const std::string& pass : AllOptionalPasses()) {
      Culprit rest = needed;
      std::erase(rest, pass);
      RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                              TestWithout(rest, graph, expectation, Effort::kReduce));
      if (!trial.verdict.Resembles(fault)) needed = std::move(rest);
    }
    return needed;
  }

  absl::StatusOr<bool> Cures(const Graph& graph, const Verdict& fault,
                             const Culprit& passes) override {
    if (passes.empty()) return true;
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, ExpectOf(graph, Effort::kReduce));
    RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                            TestWithout(passes, graph, expectation, Effort::kReduce));
    return !trial.verdict.Resembles(fault);
  }

  std::map<std::string, std::string> Explain(const Graph& graph, const Verdict& fault) override {
    std::map<std::string, std::string> files;
    files["report.md"] =
        UpstreamReport(absl::StrCat("XLA (CPU) in jaxlib ", version()), dialect(), graph, fault,
                       "Run the attached `repro.py`, which holds the module and needs only "
                       "`jaxlib`. It exits 1 while the fault is there.");
    const absl::StatusOr<Expectation> expectation = ExpectOf(graph, Effort::kReduce);
    if (!expectation.ok() || expectation->inputs.empty()) return files;
    Json data = {{"version", version()},
                 {"fault", fault.detail},
                 {"culprit", absl::StrJoin(fault.culprit, ",")},
                 {"module", std::vector<std::string>(
                                absl::StrSplit(dialect().Print(graph), '\n', absl::SkipEmpty()))},
                 {"inputs", Json::object()},
                 {"outputs", Json::object()}};
    for (const ValueId id : graph.inputs)
      data["inputs"][graph[id].name] =
          DescribeForScript(*expectation->inputs[0].at(graph[id].name), false);
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      const SharedTensor& wanted = expectation->outputs[0][i];
      data["outputs"][graph[graph.outputs[i]].name] =
          wanted ? DescribeForScript(*wanted, true) : Json::object();
    }
    files["repro.py"] = WithCase(Script("repro.py"), data);
    return files;
  }

 private:
  absl::StatusOr<JobResult> Run(Graphs graphs, absl::Span<const Expectation> expectations,
                                const Culprit& disabled, Effort effort) {
    Job job = {hlo::WriteTogether(graphs), std::vector<Tensors>(expectations[0].inputs.size()),
               disabled, graphs.size() > 1, kWatchdogSeconds};
    for (size_t i = 0; i < graphs.size(); ++i) {
      job.cpu_seconds += kWatchdogSecondsPerNode * static_cast<double>(graphs[i]->nodes.size());
      for (size_t set = 0; set < job.input_sets.size(); ++set) {
        for (const ValueId id : graphs[i]->inputs)
          job.input_sets[set].push_back(expectations[i].inputs[set].at((*graphs[i])[id].name));
      }
    }
    if (effort == Effort::kConfirm || (graphs.size() == 1 && job.cpu_seconds > timeout_seconds_))
      job.cpu_seconds = timeout_seconds_;
    return client_.Run(job);
  }

  absl::StatusOr<Expectation> ExpectOf(const Graph& graph, Effort effort) {
    return Expect(graph, effort == Effort::kSearch ? kSearchInputSets : InputSets(effort),
                  [&](const Expectation& probe) {
                    return Run({&graph}, {&probe, 1}, AllOptionalPasses(), effort);
                  });
  }

  static std::vector<Trial> JudgeAll(Graphs graphs, absl::Span<const Expectation> expectations,
                                     const JobResult& result) {
    const Survivors survivors(result.optimized);
    std::vector<Trial> trials;
    size_t first_output = 0;
    for (size_t i = 0; i < graphs.size(); ++i) {
      Trial& trial =
          trials.emplace_back(Judge(*graphs[i], expectations[i], result.output_sets, first_output));
      trial.features = survivors.FeaturesOf(*graphs[i], hlo::NamePrefix(i));
      trial.fired = !trial.features.empty();
      trial.target_seconds = result.seconds / static_cast<double>(graphs.size());
      first_output += graphs[i]->outputs.size();
    }
    return trials;
  }

  absl::StatusOr<Trial> TestWithout(const Culprit& passes, const Graph& graph,
                                    const Expectation& expectation, Effort effort) {
    RWFUZZ_ASSIGN_OR_RETURN(JobResult result, Run({&graph}, {&expectation, 1}, passes, effort));
    if (!result.failure) {
      Trial trial = std::move(JudgeAll({&graph}, {&expectation, 1}, result)[0]);
      if (trial.verdict.is_finding()) trial.verdict.rewritten = std::move(result.optimized);
      return trial;
    }
    if (!expectation.inputs.empty()) result.failure->inputs = expectation.inputs[0];
    return Trial{*std::move(result.failure), true};
  }

  absl::StatusOr<Batcher::Outcome> TestTogether(Graphs graphs) {
    std::vector<Expectation> expectations;
    for (const Graph* graph : graphs) {
      RWFUZZ_ASSIGN_OR_RETURN(expectations.emplace_back(), ExpectOf(*graph, Effort::kSearch));
    }
    RWFUZZ_ASSIGN_OR_RETURN(const JobResult result, Run(graphs, expectations, {}, Effort::kSearch));
    Batcher::Outcome outcome;
    if (!result.failure) {
      std::ranges::move(JudgeAll(graphs, expectations, result), std::back_inserter(outcome.trials));
    } else if (const auto named = NumberAfter(result.failure->evidence, "%g")) {
      // An error may print the instruction, whose name tells its graph.
      outcome.suspects = {*named};
    }
    return outcome;
  }

  Client client_;
  double timeout_seconds_;
  Vocabulary vocabulary_{HloDialect().versions()};
  Batcher batcher_{4, kLargestBatch};
};

}  // namespace

absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(Client client, Client::Open(options));
  RWFUZZ_ASSIGN_OR_RETURN(
      const JobResult probe,
      client.Run({.module = "HloModule m\nENTRY e {\n ROOT c = f32[] constant(1)\n}",
                  .input_sets = {{}},
                  .cpu_seconds = 60}));
  if (probe.failure)
    return Invalid(
        "jaxlib ", client.version(),
        " fails on a trivial module, and rwfuzz is written for 0.10: ", probe.failure->detail);
  return std::make_unique<XlaTarget>(std::move(client), options.timeout_seconds);
}

}  // namespace rwfuzz::xla
