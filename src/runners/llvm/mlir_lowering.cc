#include "runners/llvm/mlir_lowering.h"

#include <sys/wait.h>

#include <deque>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "dialects/mlir/files.h"
#include "runners/compilers.h"
#include "runners/llvm/log.h"
#include "runners/llvm/pipeline.h"

namespace rwfuzz {
namespace {

// None of them optimizes, but only a decomposition lowers a transposed convolution. Those that a
// release lacks are left out.
constexpr const char* kSteps[] = {
    "tosa-to-scf",
    "func.func(tosa-optional-decompositions)",
    "func.func(tosa-to-linalg-named)",
    "func.func(tosa-to-linalg)",
    "tosa-to-tensor",
    "tosa-to-arith{include-apply-rescale=true}",
    "convert-elementwise-to-linalg",
    ("one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
     "function-boundary-type-conversion=identity-layout-map}"),
    "convert-bufferization-to-memref",
    "convert-linalg-to-loops",
    "convert-vector-to-scf",
    "expand-strided-metadata",
    "lower-affine",
    "convert-math-to-funcs",
    "convert-scf-to-cf",
    "arith-expand",
    "convert-math-to-llvm",
    "convert-math-to-libm",
    "convert-vector-to-llvm{force-32bit-vector-indices=false}",
    "convert-to-llvm",
    "reconcile-unrealized-casts"};

std::string FirstError(const Death& end) {
  const absl::string_view error = LineAfter(end.log, "error: ");
  return OneLine(error.empty() ? JudgeLlvmDeath(end).detail : error);
}

}  // namespace

MlirLowering::MlirLowering(Program& optimizer, Path optimizer_path, Path helpers,
                           std::set<std::string> listed)
    : optimizer_(optimizer),
      optimizer_path_(std::move(optimizer_path)),
      helpers_(std::move(helpers)),
      listed_(std::move(listed)) {}

// The one of the same build reads the same LLVM dialect.
absl::Status MlirLowering::OpenRunner() {
  if (runner_) return absl::OkStatus();
  std::error_code ignored;
  const Path folder = std::filesystem::canonical(optimizer_path_, ignored).parent_path();
  absl::StatusOr<Path> path = FindVersionedProgram({}, "mlir-runner");
  for (const char* name : {"mlir-cpu-runner", "mlir-runner"}) {
    if (IsFile(folder / name)) path = folder / name;
  }
  if (!path.ok())
    return Invalid("there is no mlir-runner beside ", optimizer_path_.string(), " or on PATH");
  RWFUZZ_ASSIGN_OR_RETURN(runner_, Program::Open(*path, helpers_, Program::Start::kForked));
  // These processor features round to bf16 with subnormals flushed, which is no fault of a pass.
  runner_arguments_ = {"-e", "main", "--entry-point-result=void",
                       "--mattr=-avx512bf16,-avxneconvert"};
  // A copy between strided memrefs calls into it.
  for (const Path& library :
       ListEntries(std::filesystem::canonical(*path, ignored).parent_path() / "../lib")) {
    if (!absl::StartsWith(library.filename().native(), "libmlir_c_runner_utils.so")) continue;
    runner_arguments_.push_back("--shared-libs=" + library.string());
    break;
  }
  return absl::OkStatus();
}

std::string MlirLowering::PipelineWithout(const Culprit& passes) const {
  std::vector<std::string> steps;
  for (const char* step : kSteps) {
    if (listed_.contains(std::string(PassName(step))) &&
        std::ranges::count(passes, PassName(step), PassName) == 0)
      steps.emplace_back(step);
  }
  return PipelineFlag(steps, {});
}

absl::StatusOr<std::vector<absl::StatusOr<std::string>>> MlirLowering::Lower(
    absl::Span<const Job* const> jobs, const Settings& settings) {
  std::vector<absl::StatusOr<std::string>> lowered;
  while (lowered.size() < jobs.size()) {
    std::string input;
    for (const Job* job : jobs.subspan(lowered.size()))
      absl::StrAppend(&input, input.empty() ? "" : mlir::kPartMarker, *job->program, "\n");
    RWFUZZ_ASSIGN_OR_RETURN(
        const Launch launch,
        optimizer_.Run(
            {PipelineWithout(settings.disabled), "--split-input-file", "--mlir-disable-threading",
             "--allow-unregistered-dialect", "--mlir-print-local-scope"},
            input, settings.cpu_seconds));
    std::vector<absl::string_view> parts = absl::StrSplit(launch.output, mlir::kPartMarker);
    // A crash cuts the last part short. Only a part that fails alone can be sure of the error.
    if (!WIFEXITED(launch.end.wait_status)) parts.back() = "";
    parts.resize(std::min(parts.size(), jobs.size() - lowered.size()));
    for (const absl::string_view part : parts) {
      if (absl::StripAsciiWhitespace(part).empty()) {
        lowered.emplace_back(Invalid(jobs.size() == 1 ? FirstError(launch.end) : "a pass fails"));
      } else {
        lowered.emplace_back(std::string(part));
      }
    }
  }
  return lowered;
}

absl::Status MlirLowering::Call(Calls calls, const Settings& settings) {
  if (calls.empty()) return absl::OkStatus();
  std::vector<const LoweredCall*> all;
  for (const auto& [call, outcome] : calls) all.push_back(call);
  RWFUZZ_ASSIGN_OR_RETURN(
      const Launch launch,
      runner_->Run(runner_arguments_, LoweredCall::ModuleOf(all), settings.cpu_seconds));
  absl::string_view printed = launch.output;
  if (printed.empty() && calls.size() == 1) {
    calls[0].second->rewrite.refusal = FirstError(launch.end);
    return absl::OkStatus();
  }
  auto rest = calls.begin() + std::ssize(calls) / 2;
  if (printed.empty()) {
    RWFUZZ_RETURN_IF_ERROR(Call({calls.begin(), rest}, settings));
    return Call({rest, calls.end()}, settings);
  }
  printed.remove_prefix(1);
  for (rest = calls.begin(); rest != calls.end();) {
    const auto [call, outcome] = *rest++;
    outcome->evaluations = call->TakeResults(printed);
    if (outcome->evaluations.size() == call->input_sets()) continue;
    Verdict death =
        Fault(FaultKind::kWrongResult,
              launch.succeeded() ? "a result has sizes that it cannot have"
              : launch.end.hung  ? "it never ends"
                                 : absl::StrCat("it dies: ", JudgeLlvmDeath(launch.end).detail));
    death.symptom = kMissingOutput;
    outcome->evaluations.push_back({.refusal = std::move(death)});
    break;
  }
  return Call({rest, calls.end()}, settings);
}

absl::StatusOr<std::vector<Outcome>> MlirLowering::Execute(absl::Span<const Job* const> jobs,
                                                           const Settings& settings) {
  std::vector<Outcome> outcomes(jobs.size());
  if (const absl::Status opened = OpenRunner(); !opened.ok()) {
    for (Outcome& outcome : outcomes) outcome.rewrite.refusal = std::string(opened.message());
    return outcomes;
  }
  RWFUZZ_ASSIGN_OR_RETURN(const auto lowered, Lower(jobs, settings));
  std::deque<LoweredCall> owned;
  Calls calls;
  for (size_t i = 0; i < jobs.size(); ++i) {
    absl::StatusOr<LoweredCall> call =
        lowered[i].ok() ? LoweredCall::Of(*jobs[i], *lowered[i], absl::StrCat("j", i, "_"))
                        : lowered[i].status();
    outcomes[i].rewrite.refusal = std::string(call.status().message());
    if (call.ok()) calls.emplace_back(&owned.emplace_back(*std::move(call)), &outcomes[i]);
  }
  RWFUZZ_RETURN_IF_ERROR(Call(std::move(calls), settings));
  return outcomes;
}

absl::StatusOr<std::string> MlirLowering::Restate(const std::string& program,
                                                  const Settings& settings) {
  RWFUZZ_ASSIGN_OR_RETURN(Launch launch, optimizer_.Run({"--linalg-generalize-named-ops",
                                                         "--allow-unregistered-dialect"},
                                                        program, settings.cpu_seconds));
  return launch.succeeded() ? std::move(launch.output) : "";
}

}  // namespace rwfuzz
