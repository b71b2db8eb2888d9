#include "targets/command/target.h"

#include "base/text.h"
#include "generate/generator.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/verifier.h"
#include "targets/command/failure.h"
#include "targets/command/invoker.h"
#include "targets/in_process/terms.h"
#include "targets/tool/changes.h"

namespace rwfuzz::command {
namespace {

constexpr double kLeastWatchdogSeconds = 0.5;
constexpr double kWatchdogFactor = 20;
constexpr double kSecondsPerByte = 1e-5;
// Each run costs a process or a Python call, so more input sets cost little.
constexpr int kInputSetsInSearch = 4;
// The first run pays for cold caches and lazy imports.
constexpr double kFirstRunSeconds = 30;
constexpr size_t kShownOutputBytes = 1200;

class CommandTarget final : public Target {
 public:
  CommandTarget(Terms terms, std::unique_ptr<Invoker> invoker, const TargetOptions& options)
      : terms_(std::move(terms)),
        invoker_(std::move(invoker)),
        timeout_seconds_(options.timeout_seconds),
        persistent_(!options.python.empty()) {}

  const Dialect& dialect() const override { return *terms_.dialect; }
  const Vocabulary& vocabulary() const override { return terms_.vocabulary; }
  std::string version() const override { return invoker_->version(); }
  std::vector<std::string> rules() const override { return {}; }
  std::optional<int> chosen_version() const override { return terms_.version; }
  bool is_slow() const override { return !persistent_; }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    if (const absl::Status within = vocabulary().CheckLimits(graph); !within.ok())
      return Trial{Undecided(Ruling::kUnsupported, within.message())};
    std::string program = dialect().Write(graph, StoredInputs::kOnlyFixed);
    const double watchdog = kLeastWatchdogSeconds + kWatchdogFactor * trivial_seconds_ +
                            kSecondsPerByte * static_cast<double>(program.size());
    const bool confirming = effort == Effort::kConfirm;
    RWFUZZ_ASSIGN_OR_RETURN(
        Launch launch,
        invoker_->Rewrite(std::move(program),
                          confirming ? timeout_seconds_ : std::min(watchdog, timeout_seconds_),
                          confirming));
    if (std::optional<Verdict> failure = JudgeFailure(launch)) {
      // Folding constants runs the program, and may stop where the program would.
      const bool excused = failure->kind == FaultKind::kRejected && AlwaysTraps(graph);
      return excused ? Trial{Undecided(
                           Ruling::kInconclusive,
                           "it refuses a program that divides by zero or indexes out of range")}
                     : Trial{*std::move(failure), true};
    }
    Judgement judgement =
        JudgeRewrite(dialect(), graph, {.output = std::move(launch.output)}, {},
                     effort == Effort::kSearch ? kInputSetsInSearch : InputSets(effort));
    Trial trial = {.verdict = std::move(judgement.verdict),
                   .fired = judgement.fired,
                   .target_seconds = launch.seconds};
    if (judgement.fired && judgement.output)
      trial.features = ChangeFeatures(graph, *judgement.output);
    return trial;
  }

  absl::Status TryTrivialProgram(absl::string_view name) {
    RWFUZZ_ASSIGN_OR_RETURN(const Graph graph, Trivial());
    RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                            invoker_->Rewrite(dialect().Write(graph, StoredInputs::kOnlyFixed),
                                              std::max(kFirstRunSeconds, timeout_seconds_), true));
    trivial_seconds_ = launch.seconds;
    std::string reason;
    if (const std::optional<Verdict> failure = JudgeFailure(launch)) {
      reason = failure->detail;
    } else if (const absl::Status readable =
                   dialect().Read(launch.output, {.original = &graph}).status();
               !readable.ok()) {
      reason = absl::StrCat("its output is invalid: ", readable.message());
    }
    if (reason.empty()) return absl::OkStatus();
    if (dialect().name() == "tosa" && !terms_.version)
      reason += " (for MLIR before 21, add --mlir-version 19)";
    const std::string& log = launch.end.log;
    const std::string last_words = OneLine(
        log.substr(log.size() - std::min(log.size(), kShownOutputBytes)), kShownOutputBytes);
    return Invalid("'", name, "' fails on a trivial ", dialect().name(), " program: ", reason,
                   last_words.empty() || last_words == reason ? "" : "; it printed: " + last_words);
  }

 private:
  static bool AlwaysTraps(const Graph& graph) {
    for (int set = 0; set < kSetsOfEveryStyle; ++set) {
      if (!Interpret(graph, DrawInputs(graph, set)).may_trap) return false;
    }
    return true;
  }

  absl::StatusOr<Graph> Trivial() const {
    RWFUZZ_ASSIGN_OR_RETURN(Graph graph, dialect().Read(dialect().trivial_program(), {}));
    dialect().Convert(graph, std::clamp(graph.version, vocabulary().versions().oldest,
                                        vocabulary().versions().newest));
    if (Verify(graph).ok() && vocabulary().CheckLimits(graph).ok()) return graph;
    Random random(1);
    return Generator({dialect(), vocabulary(), random}, {}).Generate(1);
  }

  const Terms terms_;
  std::unique_ptr<Invoker> invoker_;
  double timeout_seconds_;
  bool persistent_;
  double trivial_seconds_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options) {
  if (options.command.empty() == options.python.empty())
    return Invalid(
        "the target command needs either --command 'PROGRAM {in} {out}' or --python "
        "MODULE:FUNCTION");
  Rewriter description = {.limits = options.limits};
  if (!options.dialect.empty()) description.dialect = options.dialect;
  RWFUZZ_ASSIGN_OR_RETURN(Terms terms, TermsUnder(options, std::move(description)));
  RWFUZZ_ASSIGN_OR_RETURN(
      auto invoker, (options.python.empty() ? OpenProcess : OpenPython)(*terms.dialect, options));
  auto target = std::make_unique<CommandTarget>(std::move(terms), std::move(invoker), options);
  RWFUZZ_RETURN_IF_ERROR(target->TryTrivialProgram(options.command + options.python));
  return target;
}

}  // namespace rwfuzz::command
