#include "targets/fuzzer_target.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/version.h"
#include "targets/worker/client.h"

namespace rwfuzz {
namespace {

// The watchdog of the search, which a large program needs more of.
constexpr double kWatchdogSeconds = 0.1;
constexpr double kWatchdogSecondsPerByte = 5e-6;
// On top of --timeout: the harness rewrites and reads a program several times, under ASan.
constexpr double kSpareSecondsPerByte = 1e-7;
constexpr double kSpareSecondsPerNode = 2e-4;

// Symbols and allocation stacks take most of the time of a sanitized run, so only a report that
// people will read gets them.
absl::StatusOr<std::unique_ptr<Worker>> StartFuzzer(const Path& fuzzer, absl::string_view defect,
                                                    bool full_reports) {
  const std::string common = absl::StrCat("color=never:symbolize=", full_reports ? 1 : 0);
  return Worker::Start(
      {fuzzer.string(), std::string(kServeFlag), absl::StrCat(kDefectFlag, defect)},
      {absl::StrCat("ASAN_OPTIONS=", common, ":handle_abort=1:handle_sigill=1:quarantine_size_mb=4",
                    full_reports ? "" : ":malloc_context_size=2"),
       absl::StrCat("UBSAN_OPTIONS=", common, ":print_stacktrace=1")});
}

class FuzzerTarget final : public Target {
 public:
  FuzzerTarget(Path fuzzer, TargetOptions options, Terms terms, std::vector<std::string> rules,
               std::unique_ptr<Worker> worker)
      : fuzzer_(std::move(fuzzer)),
        options_(std::move(options)),
        terms_(std::move(terms)),
        rules_(std::move(rules)),
        quick_(std::move(worker)) {}

  const Dialect& dialect() const override { return *terms_.dialect; }
  const Vocabulary& vocabulary() const override { return terms_.vocabulary; }
  std::string version() const override { return kVersion; }
  std::optional<int> chosen_version() const override { return terms_.version; }
  std::vector<std::string> rules() const override { return rules_; }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    if (const absl::Status within = vocabulary().CheckLimits(graph); !within.ok())
      return Trial{Undecided(Ruling::kUnsupported, within.message())};
    std::string program = dialect().Write(graph, StoredInputs::kOnlyFixed);
    const double watchdog =
        kWatchdogSeconds + kWatchdogSecondsPerByte * static_cast<double>(program.size());
    const double timeout = options_.timeout_seconds +
                           kSpareSecondsPerByte * static_cast<double>(program.size()) +
                           kSpareSecondsPerNode * static_cast<double>(graph.nodes.size());
    RWFUZZ_ASSIGN_OR_RETURN(Worker * worker, WorkerFor(effort));
    RWFUZZ_ASSIGN_OR_RETURN(
        auto answer,
        worker->Call({std::move(program)},
                     effort == Effort::kConfirm ? timeout : std::min(watchdog, timeout)));
    if (const auto* death = std::get_if<Death>(&answer))
      return Trial{.verdict = JudgeDeath(*death), .fired = true};
    RWFUZZ_ASSIGN_OR_RETURN(RewriteReply reply, DecodeReply(std::get<Message>(std::move(answer))));
    Judgement judgement =
        JudgeRewrite(dialect(), graph, reply.run, terms_.promises, InputSets(effort));
    return Trial{std::move(judgement.verdict), judgement.fired, std::move(reply.features),
                 std::move(reply.rules), reply.seconds};
  }

 private:
  absl::StatusOr<Worker*> WorkerFor(Effort effort) {
    if (effort == Effort::kConfirm && !thorough_) {
      RWFUZZ_ASSIGN_OR_RETURN(thorough_, StartFuzzer(fuzzer_, options_.defect, true));
    }
    Worker* worker = effort == Effort::kConfirm ? thorough_.get() : quick_.get();
    // A reproducer must not depend on what the process saw before.
    if (effort != Effort::kSearch) worker->Refresh();
    return worker;
  }

  Path fuzzer_;
  TargetOptions options_;
  Terms terms_;
  std::vector<std::string> rules_;
  std::unique_ptr<Worker> quick_;
  std::unique_ptr<Worker> thorough_;
};

}  // namespace

absl::Status CheckIsFuzzer(const Path& program) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(program));
  if (absl::StrContains(bytes, kProtocolName) && absl::StrContains(bytes, "LLVMFuzzerTestOneInput"))
    return absl::OkStatus();
  return Invalid(program.string(),
                 ": it is no target's name, and no fuzzer made with RWFUZZ_FUZZER; any other "
                 "program goes in --command");
}

absl::StatusOr<Rewriter> DescribeFuzzer(const Path& fuzzer) {
  RWFUZZ_ASSIGN_OR_RETURN(const auto worker, StartFuzzer(fuzzer, "", false));
  return DecodeDescription(worker->greeting());
}

absl::StatusOr<std::unique_ptr<Target>> OpenFuzzer(const Path& fuzzer,
                                                   const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(auto worker, StartFuzzer(fuzzer, options.defect, false));
  RWFUZZ_ASSIGN_OR_RETURN(Rewriter description, DecodeDescription(worker->greeting()));
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(description.name, description.defects, options.defect));
  RWFUZZ_ASSIGN_OR_RETURN(Terms terms, TermsUnder(options, description));
  return std::make_unique<FuzzerTarget>(fuzzer, options, std::move(terms),
                                        std::move(description.rules), std::move(worker));
}

}  // namespace rwfuzz
