// MLIR's passes and lowerings, through the user's mlir-opt.
#include <sys/wait.h>

#include <cmath>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "dialects/mlir/dialect.h"
#include "dialects/mlir/files.h"
#include "dialects/mlir/tosa/versions.h"
#include "dialects/mlir/writer.h"
#include "runners/llvm/log.h"
#include "runners/llvm/mlir_lowering.h"
#include "runners/llvm/mlir_passes.h"
#include "runners/llvm/pipeline.h"
#include "runners/llvm/tool.h"
#include "runners/openers.h"

namespace rwfuzz {
namespace {

// A part of a batch costs as much as nine functions, and an error in it loses all of them.
constexpr double kCostOfAPart = 9;
constexpr size_t kLargestPart = 32;
constexpr double kProbeSeconds = 60;
constexpr char kFunctionMarker[] = ".func @f";

std::vector<std::string> UsualPasses() { return {"canonicalize", "cse"}; }

// Empty if the user named none.
absl::StatusOr<std::vector<std::string>> ChosenPasses(const TargetOptions& options) {
  if (options.pipeline.empty() || !options.passes.empty()) return options.passes;
  absl::StatusOr<std::vector<std::string>> passes = PassesOfPipeline(options.pipeline);
  if (!passes.ok()) return Within("--pipeline", passes.status());
  return passes;
}

// An error starts with "<stdin>:LINE:", or with "within split at <stdin>:FIRST offset :LINE:".
std::vector<size_t> FunctionsWithErrors(absl::string_view log, absl::string_view input) {
  const std::vector<absl::string_view> lines = absl::StrSplit(input, '\n');
  std::vector<size_t> numbers;
  for (const absl::string_view message : absl::StrSplit(log, '\n')) {
    const absl::string_view place = message.substr(0, message.find(": error: "));
    const std::optional<size_t> first = NumberAfter(place, "<stdin>:");
    if (!first || place.size() == message.size()) continue;
    const size_t line = *first + NumberAfter(place, "offset :").value_or(1) - 1;
    if (line >= lines.size()) continue;
    const absl::string_view before = input.substr(0, lines[line].data() - input.data());
    if (const auto number = NumberAfter(before, kFunctionMarker)) numbers.push_back(*number);
  }
  return numbers;
}

class MlirOpt final : public LlvmTool {
 public:
  MlirOpt(LlvmProgram program, const std::vector<std::string>& chosen, Description description,
          const Path& helpers, std::set<std::string> listed)
      : LlvmTool("mlir-opt", std::move(program), std::move(description)),
        is_open_(chosen.empty()),
        listed_(std::move(listed)),
        lowering_(forked(), path(), helpers, listed_) {
    Choose({is_open_ ? UsualPasses() : chosen});
  }

  absl::StatusOr<std::vector<Configuration>> Turns() override {
    std::vector<Configuration> turns;
    for (const MlirPass& pass : OptimizingPasses()) {
      if (is_open_ && listed_.contains(std::string(PassName(pass.flag))))
        turns.push_back({{std::string(pass.flag)}, description().configuration.options});
    }
    return turns;
  }

  std::vector<std::string> PassesFor(const Graph& graph) const override {
    if (!is_open_) return {};
    const std::vector<std::string> named =
        PassesInRunLine(graph.source ? *graph.source : "", listed_);
    return named.empty() ? UsualPasses() : named;
  }

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, LlvmTool::Run(job, settings));
    if (!settings.optimize || !outcome.failure ||
        (outcome.failure->kind != FaultKind::kRejected &&
         outcome.failure->kind != FaultKind::kInvalidOutput))
      return outcome;
    // A pass's own diagnostic reads like the verifier's.
    const auto ran = absl::MakeSpan(passes()).first(settings.most_passes.value_or(passes().size()));
    std::vector<std::string> arguments = Arguments(job.graph->version, ran);
    arguments.emplace_back("--verify-each=false");
    RWFUZZ_ASSIGN_OR_RETURN(const Launch unchecked,
                            forked().Run(arguments, *job.program, settings.cpu_seconds));
    // Printing what is invalid may also crash.
    if (!absl::StrContains(unchecked.end.log, ": error: ")) {
      if (absl::StrContains(outcome.failure->evidence, ": error: "))
        outcome.failure->kind = FaultKind::kInvalidOutput;
      return outcome;
    }
    const auto may_refuse = [](const std::string& pass) {
      return FindMlirPass(pass) != nullptr && FindMlirPass(pass)->may_refuse;
    };
    if (!std::ranges::any_of(ran, may_refuse) &&
        !absl::StrContains(unchecked.end.log, "failed to legalize"))
      return outcome;
    return Outcome{.rewrite = {.refusal = outcome.failure->detail}};
  }

  absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> jobs,
                                           const Settings& settings) override {
    part_size_ = std::clamp<size_t>(
        std::lround(std::sqrt(kCostOfAPart * pipeline_->programs / pipeline_->errors)), 1,
        kLargestPart);
    RWFUZZ_ASSIGN_OR_RETURN(BatchOutcome batch, LlvmTool::RunTogether(jobs, settings));
    pipeline_->programs += static_cast<double>(
        std::ranges::count_if(batch.outcomes, &std::optional<Outcome>::has_value));
    pipeline_->errors += static_cast<double>(batch.suspects.size());
    return batch;
  }

  absl::StatusOr<std::vector<Outcome>> Execute(absl::Span<const Job* const> jobs,
                                               const Settings& settings) override {
    return lowering_.Execute(jobs, settings);
  }

  absl::StatusOr<std::string> Restate(const std::string& program,
                                      const Settings& settings) override {
    return lowering_.Restate(program, settings);
  }

  bool CanShare(const Graph& graph) const override { return !graph.surroundings; }

  std::string Reproducer(const Graph& graph) const override {
    std::vector<std::string> flags = PassFlags(passes(), pipeline_->on_functions);
    std::ranges::move(OptionFlags(), std::back_inserter(flags));
    return absl::StrCat("// RUN: mlir-opt ", ShellCommand(flags), " %s\n",
                        MlirDialect().BytesToStore(graph));
  }

 private:
  struct Pipeline {
    // Empty if nothing needs nesting.
    std::set<std::string> on_functions;
    // Of its batches so far.
    double programs = 200;
    double errors = 1;
  };

  void PrepareForPasses() override {
    const auto [entry, is_new] = pipelines_.try_emplace(passes());
    pipeline_ = &entry->second;
    if (is_new) FindPassesOnFunctions();
    // A later pass gets what the first one makes.
    const MlirPass* first = FindMlirPass(passes()[0]);
    vocabulary().Withhold(
        WithheldFor(first != nullptr && passes().size() == 1 ? first->diet : Diet::kAnything));
  }

  LitSyntax lit_syntax() const override { return {"//", "func"}; }

  // A wrong value that is not the passes' fault is the lowering's.
  std::vector<std::string> LaterArguments(const Verdict& fault) const override {
    if (fault.kind != FaultKind::kBaseline || fault.rewritten.empty()) return {};
    return {lowering_.PipelineWithout({})};
  }

  bool Takes(const std::vector<std::string>& flags) {
    const absl::StatusOr<Launch> launch = forked().Run(flags, "", kProbeSeconds);
    return launch.ok() && launch->succeeded();
  }

  // mlir-opt does not nest a pass that runs on any kind of function.
  void FindPassesOnFunctions() {
    if (Takes(PassFlags(passes(), {}))) return;
    for (const std::string& pass : passes()) {
      if (!Takes({PipelineFlag({pass}, {})}) && Takes({PipelineFlag({pass}, {pass})}))
        pipeline_->on_functions.insert(pass);
    }
  }

  std::vector<std::string> Arguments(int /*version*/,
                                     absl::Span<const std::string> passes) const override {
    std::vector<std::string> arguments = PassFlags(passes, pipeline_->on_functions);
    arguments.insert(arguments.end(), {"--mlir-disable-threading", "--allow-unregistered-dialect"});
    std::ranges::move(OptionFlags(), std::back_inserter(arguments));
    return arguments;
  }

  std::string Join(absl::Span<const Job* const> jobs) const override {
    std::string file;
    for (size_t i = 0; i < jobs.size(); ++i) {
      absl::StrAppend(&file, i > 0 && i % part_size_ == 0 ? mlir::kPartMarker : "",
                      mlir::WriteFunction(*jobs[i]->graph, absl::StrCat("f", i)));
    }
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output, size_t count) const override {
    if (count == 1) return {std::string(output)};
    std::vector<std::string> files;
    for (const absl::string_view part : absl::StrSplit(output, mlir::kPartMarker)) {
      const mlir::Symbols symbols(mlir::CutModule(part).value_or(mlir::FileText()));
      for (size_t i = 0; i < part_size_; ++i) {
        const absl::string_view function = symbols.Find(absl::StrCat("@f", files.size()));
        files.push_back(function.empty() ? "" : symbols.FileOf(function));
      }
    }
    files.resize(count);
    return files;
  }

  std::vector<std::string> ArgumentsForParts() const override { return {"--split-input-file"}; }

  std::vector<size_t> Suspects(const Launch& launch, absl::string_view input) const override {
    std::vector<size_t> suspects = FunctionsWithErrors(launch.end.log, input);
    if (WIFEXITED(launch.end.wait_status)) return suspects;
    // A crash or a hang names nothing, but lies in the first part that was not finished.
    size_t part = 0;
    if (const auto printed = NumberAfter(launch.output, kFunctionMarker)) {
      const bool closed =
          launch.output.find("\n}", launch.output.rfind(kFunctionMarker)) != std::string::npos;
      part = *printed / part_size_ + (closed ? 1 : 0);
    }
    if (!suspects.empty()) part = std::max(part, suspects.back() / part_size_ + 1);
    for (size_t i = 0; i < part_size_; ++i) suspects.push_back(part * part_size_ + i);
    return suspects;
  }

  std::optional<Verdict> Complaint(absl::string_view log) const override {
    const absl::string_view message = LineAfter(log, "error: ");
    if (message.empty() || absl::StrContains(log, "PLEASE submit")) return std::nullopt;
    const bool by_verifier =
        absl::StrContains(message, "' op ") || absl::StartsWith(message, "type of return operand");
    Verdict verdict =
        Fault(by_verifier ? FaultKind::kInvalidOutput : FaultKind::kRejected, message);
    verdict.evidence = std::string(log);
    return verdict;
  }

  // The user named no passes.
  const bool is_open_;
  const std::set<std::string> listed_;
  MlirLowering lowering_;
  std::map<std::vector<std::string>, Pipeline> pipelines_;
  Pipeline* pipeline_ = nullptr;
  size_t part_size_ = kLargestPart;
};

// How many of the dialect's motifs the program takes in the spelling of `version`.
absl::StatusOr<size_t> MotifsTaken(Program& program, int version) {
  std::string file;
  for (const EmbeddedFile& motif : TosaDialect().motifs()) {
    const absl::StatusOr<Graph> graph = TosaDialect().Read(motif.contents, {.version = version});
    if (graph.ok() && TosaDialect().Check(*graph).ok())
      absl::StrAppend(&file, mlir::WriteFunction(*graph, "f"), mlir::kPartMarker);
  }
  RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                          program.Run({"--split-input-file"}, file, kProbeSeconds));
  return std::vector<absl::string_view>(absl::StrSplit(launch.output, kFunctionMarker)).size() - 1;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Runner>> OpenMlirOpt(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(LlvmProgram program, LlvmProgram::Open("mlir-opt", options));
  // TOSA changed over two releases, and a fork may be anywhere between them.
  RWFUZZ_ASSIGN_OR_RETURN(const size_t as_19, MotifsTaken(program.forked, mlir::kMlir19));
  RWFUZZ_ASSIGN_OR_RETURN(const size_t as_22, MotifsTaken(program.forked, mlir::kMlir22));
  TargetOptions spelled = options;
  spelled.mlir_version = as_19 > as_22 ? "19" : "22";
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(spelled, MlirDialect()));
  description.promises.may_refuse = description.executes_output = true;
  description.form.title_prefix = "[mlir] ";
  // Most passes fold as canonicalize does.
  description.first_turn_is_plainest =
      options.only.empty() && !IsAmong("canonicalize", options.ignored);
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<std::string> passes, ChosenPasses(options));
  RWFUZZ_ASSIGN_OR_RETURN(const Launch help, program.forked.Run({"--help"}, "", kProbeSeconds));
  return std::make_unique<MlirOpt>(std::move(program), passes, std::move(description),
                                   options.program_folder, PassesListedIn(help.output));
}

}  // namespace rwfuzz
