#include "targets/tool/tool_target.h"

#include <sys/wait.h>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "targets/batching.h"
#include "targets/tool/changes.h"
#include "targets/tool/llvm_log.h"
#include "targets/upstream_report.h"

namespace rwfuzz {
namespace {

// About 20 times what a start and a function usually take.
constexpr double kStartWatchdogSeconds = 0.2;
constexpr double kWatchdogSecondsPerByte = 4e-6;
// A batch that runs over only names a suspect, so it needs less of a margin over the last one.
constexpr double kBatchMargin = 3;

using Graphs = absl::Span<const Graph* const>;
using Passes = absl::Span<const std::string>;

class ToolTarget final : public Target {
 public:
  ToolTarget(ToolSetup setup, Program program, Program plain, std::string version,
             int dialect_version)
      : setup_(std::move(setup)),
        driver_(*setup_.driver),
        program_(std::move(program)),
        plain_(std::move(plain)),
        version_(std::move(version)),
        vocabulary_({dialect_version, dialect_version}) {}

  const Dialect& dialect() const override { return driver_.dialect(); }
  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::string version() const override { return version_; }
  std::vector<std::string> rules() const override { return {}; }
  std::vector<std::string> passes() const override { return setup_.options.passes; }
  std::optional<int> chosen_version() const override {
    return setup_.version_is_chosen ? std::optional(vocabulary_.versions().newest) : std::nullopt;
  }
  size_t batch_size() const override { return batcher_.size(); }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    RWFUZZ_ASSIGN_OR_RETURN(Trial trial, TestWith(graph, setup_.options.passes, effort));
    const FaultKind kind = trial.verdict.kind;
    if (!trial.verdict.is_finding() ||
        (kind == FaultKind::kWrongResult && effort != Effort::kConfirm))
      return trial;
    // A fault is the passes' only if the program gets through without them.
    RWFUZZ_ASSIGN_OR_RETURN(Trial plain, TestWith(graph, {}, effort));
    if (!plain.verdict.is_finding()) return trial;
    if (plain.verdict.kind == FaultKind::kInvalidOutput ||
        plain.verdict.kind == FaultKind::kRejected) {
      return Trial{Undecided(Ruling::kUnsupported, plain.verdict.detail)};
    }
    plain.verdict.kind = FaultKind::kBaseline;
    return plain;
  }

  absl::StatusOr<std::vector<Trial>> TestBatch(absl::Span<const Graph> graphs) override {
    return batcher_.Run(
        graphs, [&](const Graph& graph) { return driver_.CanShare(graph); },
        [&](const Graph& graph) { return Test(graph, Effort::kSearch); },
        [&](Graphs group) { return TestTogether(group); });
  }

  absl::StatusOr<double> TimeAlone(absl::Span<const Graph> graphs) override {
    std::vector<const Graph*> all;
    for (const Graph& graph : graphs) all.push_back(&graph);
    RWFUZZ_ASSIGN_OR_RETURN(
        const Launch launch,
        Run(driver_.Arguments(vocabulary_.versions().newest, setup_.options.passes),
            driver_.Join(all), Effort::kConfirm));
    if (!launch.succeeded())
      return absl::InternalError(
          absl::StrCat(driver_.name(), " fails on a batch: ", OneLine(launch.end.log)));
    return launch.seconds;
  }

  // The first pass after which the program is wrong.
  absl::StatusOr<Culprit> Blame(const Graph& graph, const Verdict& fault) override {
    if (fault.kind == FaultKind::kBaseline) return Culprit();
    const Passes all = setup_.options.passes;
    for (size_t count = 1; count < all.size(); ++count) {
      RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                              TestWith(graph, all.first(count), Effort::kReduce));
      if (trial.verdict.is_finding()) return Culprit{all[count - 1]};
    }
    return Culprit{all.back()};
  }

  absl::StatusOr<bool> Cures(const Graph& graph, const Verdict& fault,
                             const Culprit& passes) override {
    RWFUZZ_ASSIGN_OR_RETURN(const Culprit culprit, Blame(graph, fault));
    return culprit == passes;
  }

  std::string Reproducer(const Graph& graph) const override {
    return driver_.Reproducer(graph, setup_.options.passes);
  }

  std::map<std::string, std::string> Explain(const Graph& graph, const Verdict& fault) override {
    std::vector<std::string> command = driver_.Arguments(graph.version, setup_.options.passes);
    command.insert(command.begin(), std::string(driver_.name()));
    command.push_back(absl::StrCat("model", dialect().extension()));
    return {{"report.md", UpstreamReport(absl::StrCat(driver_.name(), " ", version_), dialect(),
                                         graph, fault, MarkdownBlock(ShellCommand(command)))}};
  }

  absl::Status TryTrivialFunction() {
    RWFUZZ_ASSIGN_OR_RETURN(
        const Graph graph,
        dialect().Read(dialect().trivial_program(), {.version = vocabulary_.versions().newest}));
    RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                            TestWith(graph, setup_.options.passes, Effort::kConfirm));
    if (!trial.verdict.is_finding()) return absl::OkStatus();
    return Invalid(setup_.path.string(), " fails on a trivial function with ",
                   absl::StrJoin(setup_.options.passes, ","), ": ", trial.verdict.detail);
  }

 private:
  absl::StatusOr<Launch> Run(absl::Span<const std::string> arguments, const std::string& input,
                             Effort effort, double seconds_per_byte = kWatchdogSecondsPerByte) {
    const double watchdog =
        kStartWatchdogSeconds + seconds_per_byte * static_cast<double>(input.size());
    const double timeout = setup_.options.timeout_seconds;
    return (effort == Effort::kConfirm ? plain_ : program_)
        .Run(arguments, input,
             effort == Effort::kConfirm ? timeout : std::min(watchdog + start_seconds_, timeout));
  }

  absl::StatusOr<Batcher::Outcome> TestTogether(Graphs group) {
    const std::string input = driver_.Join(group);
    std::vector<std::string> arguments =
        driver_.Arguments(group[0]->version, setup_.options.passes);
    const std::vector<std::string> in_parts = driver_.ArgumentsForParts();
    arguments.insert(arguments.end(), in_parts.begin(), in_parts.end());
    RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                            Run(arguments, input, Effort::kSearch, batch_seconds_per_byte_));
    if (launch.succeeded())
      batch_seconds_per_byte_ =
          std::min(kWatchdogSecondsPerByte,
                   kBatchMargin * launch.seconds / static_cast<double>(input.size()));
    Batcher::Outcome outcome = {.trials = std::vector<std::optional<Trial>>(group.size())};
    if (!launch.succeeded()) outcome.suspects = driver_.Suspects(launch, input);
    if (!launch.succeeded() && in_parts.empty()) return outcome;
    std::vector<std::string> outputs = driver_.Separate(launch.output, group);
    for (size_t i = 0; i < group.size(); ++i) {
      if (outputs[i].empty() && !launch.succeeded()) continue;
      outcome.trials[i] =
          Judge(*group[i], std::move(outputs[i]),
                launch.seconds / static_cast<double>(group.size()), Effort::kSearch);
    }
    return outcome;
  }

  Trial Judge(const Graph& graph, std::string output, double seconds, Effort effort) const {
    Judgement judgement = JudgeRewrite(dialect(), graph, {.output = std::move(output)},
                                       setup_.promises, InputSets(effort));
    Trial trial = {.verdict = std::move(judgement.verdict),
                   .fired = judgement.fired,
                   .target_seconds = seconds};
    if (judgement.fired && judgement.output)
      trial.features = ChangeFeatures(graph, *judgement.output);
    return trial;
  }

  absl::StatusOr<Trial> TestWith(const Graph& graph, Passes passes, Effort effort) {
    const Graph* const alone[] = {&graph};
    RWFUZZ_ASSIGN_OR_RETURN(const Launch launch, Run(driver_.Arguments(graph.version, passes),
                                                     driver_.Join(alone), effort));
    // The first run is of a trivial function. A debug or a sanitized build starts slowly.
    if (start_seconds_ == 0) start_seconds_ = launch.seconds;
    if (launch.succeeded())
      return Judge(graph, std::move(driver_.Separate(launch.output, alone)[0]), launch.seconds,
                   effort);
    std::optional<Verdict> complaint =
        launch.end.hung ? std::nullopt : driver_.Complaint(launch.end.log);
    // A sanitizer, or a script around the program, turns a crash into an exit status.
    if (!complaint && WIFEXITED(launch.end.wait_status) &&
        !absl::StrContains(launch.end.log, "Sanitizer") &&
        !absl::StrContains(launch.end.log, "Stack dump:")) {
      complaint = Fault(FaultKind::kRejected,
                        launch.end.log.empty() ? "it fails without a message" : launch.end.log);
    }
    return Trial{complaint ? *std::move(complaint) : JudgeLlvmDeath(launch.end), true};
  }

  const ToolSetup setup_;
  const Driver& driver_;
  Program program_;
  // As a user starts it. How a fault ends can depend on the allocator.
  Program plain_;
  std::string version_;
  Vocabulary vocabulary_;
  Batcher batcher_{48, 1000};
  double start_seconds_ = 0;
  double batch_seconds_per_byte_ = kWatchdogSecondsPerByte;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Target>> OpenTool(ToolSetup setup) {
  if (std::ranges::count(setup.options.passes, "") > 0)
    return Invalid("--passes has an empty name");
  RWFUZZ_ASSIGN_OR_RETURN(Program program, Program::Open(setup.path, setup.options.program_folder,
                                                         Program::Start::kForked));
  RWFUZZ_ASSIGN_OR_RETURN(const Launch banner, program.Run({"--version"}, "", 10));
  const std::string version = LlvmVersion(banner.output);
  int major = 0;
  if (!absl::SimpleAtoi(version.substr(0, version.find('.')), &major)) {
    return Invalid(setup.path.string(), ": it is no ", setup.driver->name(),
                   ", since --version names no LLVM version");
  }
  RWFUZZ_ASSIGN_OR_RETURN(Program plain, Program::Open(setup.path, setup.options.program_folder,
                                                       Program::Start::kAnew));
  const int dialect_version = setup.version_for(major);
  auto target = std::make_unique<ToolTarget>(std::move(setup), std::move(program), std::move(plain),
                                             version, dialect_version);
  RWFUZZ_RETURN_IF_ERROR(target->TryTrivialFunction());
  return target;
}

}  // namespace rwfuzz
