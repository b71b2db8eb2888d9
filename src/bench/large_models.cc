// What `check` costs on a large model, beside the runtime's own work.
#include <numeric>
#include <thread>

#include "absl/strings/str_format.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "bench/figures.h"
#include "bench/processes.h"
#include "campaign/target.h"
#include "graph/input_values.h"
#include "graph/verifier.h"
#include "runners/launcher/program.h"
#include "tensor/random_tensor.h"

namespace rwfuzz::bench {
namespace {

constexpr int64_t kRows = 16;
constexpr double kMostSeconds = 600;
constexpr auto kSampleInterval = std::chrono::milliseconds(5);

// Layers of a product, a bias, an activation and a residual sum.
struct Network {
  const char* name;
  int layers;
  int64_t width;
};
constexpr Network kNetworks[] = {{"100 MB", 24, 1024}, {"20,000 nodes", 5000, 8}};

absl::StatusOr<Graph> Build(const Network& network, const Dialect& dialect) {
  Graph graph = {.traits = &dialect.traits(), .version = dialect.usual_versions().oldest};
  Random random(1);
  const auto weights = [&](Shape shape) {
    return graph.AddConstant(
        DrawTensor({DType::kF32, std::move(shape)}, ValueStyle::kSmall, random));
  };
  const auto apply = [&](absl::string_view name, std::initializer_list<ValueId> operands) {
    Node node = {.op = dialect.FindOperator(name, graph.version), .results = {graph.AddResult()}};
    for (const ValueId id : operands) node.operands.push_back({id});
    return graph.nodes.emplace_back(std::move(node)).results[0];
  };
  ValueId state = graph.AddInput({DType::kF32, {kRows, network.width}});
  for (int layer = 0; layer < network.layers; ++layer) {
    const ValueId product = apply("MatMul", {state, weights({network.width, network.width})});
    state =
        apply("Add", {state, apply("Tanh", {apply("Add", {product, weights({network.width})})})});
  }
  graph.outputs = {state};
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  return graph;
}

struct Cost {
  double seconds = 0;
  // The peak of all processes that it started, together.
  double megabytes = 0;
};

// `work` gives its seconds.
absl::StatusOr<Cost> CostOf(absl::FunctionRef<absl::StatusOr<double>()> work) {
  Cost cost;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(kSampleInterval)) {
        const std::vector<double> each = MegabytesOfDescendants();
        cost.megabytes = std::max(cost.megabytes, std::reduce(each.begin(), each.end()));
      }
    });
    RWFUZZ_ASSIGN_OR_RETURN(cost.seconds, work());
  }
  return cost;
}

// Starts it, and has it load and run the model with its passes and without.
absl::StatusOr<double> TimeRuntime(const std::string& target, const Graph& graph,
                                   const Options& options) {
  const Stopwatch starting;
  RWFUZZ_ASSIGN_OR_RETURN(const auto judge, OpenJudge(target, options.target_options));
  double seconds = starting.Seconds();
  Job job = {&graph, judge->dialect().BytesToCompile(graph)};
  for (int set = 0; set < judge->description().input_sets_in_search; ++set)
    job.input_sets.push_back(DrawInputs(graph, set));
  for (const bool optimize : {true, false}) {
    RWFUZZ_ASSIGN_OR_RETURN(
        const Outcome outcome,
        judge->runner().Run(job, {.optimize = optimize, .cpu_seconds = kMostSeconds}));
    if (outcome.failure)
      return Invalid(target, " fails on a plain network: ", outcome.failure->detail);
    seconds += outcome.seconds;
  }
  return seconds;
}

absl::StatusOr<double> TimeCheck(const std::string& target, const Path& file,
                                 const Options& options, std::string& verdict) {
  std::vector<std::string> arguments = FlagsOf(options.target_options);
  arguments.insert(arguments.begin(), {"check", target, file, "--json"});
  RWFUZZ_ASSIGN_OR_RETURN(
      Program rwfuzz,
      Program::Open(ThisProgram(), options.target_options.program_folder, Program::Start::kAnew));
  const Stopwatch checking;
  RWFUZZ_ASSIGN_OR_RETURN(const Launch launch, rwfuzz.Run(arguments, "", kMostSeconds));
  if (!launch.succeeded())
    return Invalid("check fails on a plain network: ", OneLine(launch.output + launch.end.log));
  verdict = Json::parse(launch.output).at("verdict");
  return checking.Seconds();
}

}  // namespace

absl::Status MeasureLargeModels(const std::string& target, const Options& options,
                                const Report& report) {
  RWFUZZ_ASSIGN_OR_RETURN(std::unique_ptr<Judge> judge, OpenJudge(target, options.target_options));
  const Dialect& dialect = judge->dialect();
  if (judge->description().gives != Gives::kValues || dialect.name() != "onnx")
    return absl::OkStatus();
  // Its worker would count as memory.
  judge.reset();
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::Create());
  const Path file = folder.path() / absl::StrCat("network", dialect.extension());
  for (const Network& network : kNetworks) {
    RWFUZZ_ASSIGN_OR_RETURN(const Graph graph, Build(network, dialect));
    RWFUZZ_RETURN_IF_ERROR(WriteFile(file, *dialect.BytesToCompile(graph)));
    std::string verdict;
    RWFUZZ_ASSIGN_OR_RETURN(const Cost alone,
                            CostOf([&] { return TimeRuntime(target, graph, options); }));
    RWFUZZ_ASSIGN_OR_RETURN(const Cost check,
                            CostOf([&] { return TimeCheck(target, file, options, verdict); }));
    report({absl::StrFormat("%s, %s: check says %s in %.2f s and %.0f MB; the runtime alone takes "
                            "%.2f s and %.0f MB",
                            target, network.name, verdict, check.seconds, check.megabytes,
                            alone.seconds, alone.megabytes),
            {{"target", target},
             {"model", network.name},
             {"verdict", verdict},
             {"seconds", check.seconds},
             {"megabytes", check.megabytes},
             {"alone_seconds", alone.seconds},
             {"alone_megabytes", alone.megabytes}}});
    RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
