#include "bench/libfuzzer.h"

#include <cmath>

#include "base/text.h"
#include "campaign/seeds.h"
#include "runners/fuzzer/protocol.h"
#include "runners/launcher/program.h"

namespace rwfuzz::bench {
namespace {

// For a hang, and for a report with symbols.
constexpr double kSpareSeconds = 30;

}  // namespace

absl::StatusOr<LibFuzzerResult> RunLibFuzzer(const LibFuzzerRun& run, const Dialect& dialect,
                                             const Options& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::Create());
  const Path corpus = folder.path() / "corpus";
  const Path tally = folder.path() / "tally";
  const Path failure = folder.path() / "failure";
  RWFUZZ_RETURN_IF_ERROR(MakeFolder(corpus));
  for (size_t i = 0; i < run.seeds.size(); ++i) {
    RWFUZZ_RETURN_IF_ERROR(
        WriteFile(corpus / absl::StrCat(i), dialect.Write(run.seeds[i], StoredInputs::kAll)));
  }
  const TargetOptions& target = options.target_options;
  std::vector<std::string> arguments = {
      corpus,
      absl::StrCat("-seed=", run.seed),
      absl::StrCat("-max_total_time=", static_cast<int64_t>(std::ceil(options.seconds))),
      "-timeout=1",
      "-verbosity=0",
      "-exact_artifact_path=" + failure.string(),
      absl::StrCat(kDefectFlag, target.defect),
      absl::StrCat(kTallyFlag, tally.string())};
  if (run.byte_mutators) arguments.emplace_back(kByteMutatorsFlag);
  const Path dictionary =
      BundledData(target.program_folder) / "dict" / absl::StrCat(dialect.name(), ".dict");
  if (IsFile(dictionary)) arguments.push_back("-dict=" + dictionary.string());
  RWFUZZ_ASSIGN_OR_RETURN(Program program,
                          Program::Open(run.fuzzer, target.program_folder, Program::Start::kAnew));
  RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                          program.Run(arguments, "", options.seconds + kSpareSeconds));
  RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  if (!launch.succeeded() && !IsFile(failure))
    return Invalid(run.fuzzer.string(), " fails under libFuzzer: ", OneLine(launch.end.log));
  RWFUZZ_ASSIGN_OR_RETURN(const FuzzerTally counted, ReadTally(tally));
  return LibFuzzerResult{counted, IsFile(failure)};
}

}  // namespace rwfuzz::bench
