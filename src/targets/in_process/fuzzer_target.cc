#include "targets/in_process/fuzzer_target.h"

#include <algorithm>

#include "base/version.h"
#include "dialects/registry.h"
#include "targets/in_process/exercise.h"
#include "targets/worker/client.h"

namespace rwfuzz {
namespace {

// The watchdog of the search, which a large program needs more of.
constexpr double kWatchdogSeconds = 0.1;
constexpr double kWatchdogSecondsPerByte = 5e-6;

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
  FuzzerTarget(Path fuzzer, TargetOptions options, RewriterDescription description,
               const Dialect& dialect, std::optional<int> version, std::unique_ptr<Worker> worker)
      : fuzzer_(std::move(fuzzer)),
        options_(std::move(options)),
        description_(std::move(description)),
        dialect_(dialect),
        version_(version),
        vocabulary_(version ? VersionRange{*version, *version} : description_.versions),
        quick_(std::move(worker)) {}

  const Dialect& dialect() const override { return dialect_; }
  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::string version() const override { return kVersion; }
  std::optional<int> chosen_version() const override { return version_; }
  std::vector<std::string> rules() const override { return description_.rules; }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    std::string program = dialect_.Write(graph, StoredInputs::kOnlyFixed);
    const double watchdog =
        kWatchdogSeconds + kWatchdogSecondsPerByte * static_cast<double>(program.size());
    RWFUZZ_ASSIGN_OR_RETURN(Worker * worker, WorkerFor(effort));
    RWFUZZ_ASSIGN_OR_RETURN(
        auto answer,
        worker->Call({std::move(program)}, effort == Effort::kConfirm
                                               ? options_.timeout_seconds
                                               : std::min(watchdog, options_.timeout_seconds)));
    if (const auto* death = std::get_if<Death>(&answer))
      return Trial{.verdict = JudgeDeath(*death), .fired = true};
    RWFUZZ_ASSIGN_OR_RETURN(RewriteReply reply, DecodeReply(std::get<Message>(std::move(answer))));
    Judgement judgement =
        JudgeRewrite(dialect_, graph, reply.run, description_.promises, InputSets(effort));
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
  RewriterDescription description_;
  const Dialect& dialect_;
  std::optional<int> version_;
  Vocabulary vocabulary_;
  std::unique_ptr<Worker> quick_;
  std::unique_ptr<Worker> thorough_;
};

}  // namespace

absl::StatusOr<RewriterDescription> DescribeFuzzer(const Path& fuzzer) {
  RWFUZZ_ASSIGN_OR_RETURN(const auto worker, StartFuzzer(fuzzer, "", false));
  return DecodeDescription(worker->greeting());
}

absl::StatusOr<std::unique_ptr<Target>> OpenFuzzer(const Path& fuzzer,
                                                   const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(auto worker, StartFuzzer(fuzzer, options.defect, false));
  RWFUZZ_ASSIGN_OR_RETURN(RewriterDescription description, DecodeDescription(worker->greeting()));
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(description.name, description.defects, options.defect));
  RWFUZZ_ASSIGN_OR_RETURN(const Dialect* dialect, FindDialect(description.dialect));
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<int> version, ChosenVersion(*dialect, options));
  return std::make_unique<FuzzerTarget>(fuzzer, options, std::move(description), *dialect, version,
                                        std::move(worker));
}

}  // namespace rwfuzz
