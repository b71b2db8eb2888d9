// MLIR's passes from TOSA to TOSA, through the user's mlir-opt.
#include <sys/wait.h>

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "dialects/tosa/dialect.h"
#include "dialects/tosa/syntax.h"
#include "dialects/tosa/versions.h"
#include "dialects/tosa/writer.h"
#include "runners/llvm/log.h"
#include "runners/llvm/pipeline.h"
#include "runners/llvm/tool.h"
#include "runners/openers.h"

namespace rwfuzz {
namespace {

// A part of a batch costs as much as nine functions, and an error in it loses all of them.
constexpr size_t kPartSize = 32;
constexpr absl::string_view kPartMarker = "// -----\n";
constexpr double kProbeSeconds = 60;
constexpr char kFunctionMarker[] = "func.func @f";

// mlir-opt does not nest a pass that runs on any kind of function. Empty if nothing needs nesting.
absl::StatusOr<std::set<std::string>> PassesOnFunctions(Program& program,
                                                        absl::Span<const std::string> passes) {
  std::set<std::string> names;
  RWFUZZ_ASSIGN_OR_RETURN(const Launch plain,
                          program.Run(PassFlags(passes, {}), "", kProbeSeconds));
  if (plain.succeeded()) return names;
  for (const std::string& pass : passes) {
    RWFUZZ_ASSIGN_OR_RETURN(const Launch alone,
                            program.Run({PipelineFlag({pass}, {})}, "", kProbeSeconds));
    if (alone.succeeded()) continue;
    RWFUZZ_ASSIGN_OR_RETURN(const Launch nested,
                            program.Run({PipelineFlag({pass}, {pass})}, "", kProbeSeconds));
    if (nested.succeeded()) names.insert(pass);
  }
  return names;
}

absl::StatusOr<std::vector<std::string>> ChosenPasses(const TargetOptions& options) {
  if (!options.passes.empty()) return options.passes;
  if (options.pipeline.empty()) return std::vector<std::string>{"canonicalize", "cse"};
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
  MlirOpt(LlvmProgram program, absl::Span<const std::string> passes, Description description,
          std::set<std::string> on_functions)
      : LlvmTool("mlir-opt", std::move(program), passes, std::move(description)),
        on_functions_(std::move(on_functions)) {}

  bool CanShare(const Graph& graph) const override { return !graph.surroundings; }

  std::string Reproducer(const Graph& graph) const override {
    return absl::StrCat("// RUN: mlir-opt ", ShellCommand(PassFlags(passes(), on_functions_)),
                        " %s\n", TosaDialect().BytesToStore(graph));
  }

 private:
  std::vector<std::string> Arguments(int /*version*/,
                                     absl::Span<const std::string> passes) const override {
    std::vector<std::string> arguments = PassFlags(passes, on_functions_);
    arguments.insert(arguments.end(), {"--mlir-disable-threading", "--allow-unregistered-dialect"});
    return arguments;
  }

  std::string Join(absl::Span<const Job* const> jobs) const override {
    std::string file;
    for (size_t i = 0; i < jobs.size(); ++i) {
      absl::StrAppend(&file, i > 0 && i % kPartSize == 0 ? kPartMarker : "",
                      tosa::WriteFunction(*jobs[i]->graph, absl::StrCat("f", i)));
    }
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output, size_t count) const override {
    if (count == 1) return {std::string(output)};
    std::vector<absl::string_view> functions;
    size_t expected = 0;
    for (const absl::string_view part : absl::StrSplit(output, kPartMarker)) {
      const tosa::FileText cut = tosa::CutFile(part).value_or(tosa::FileText());
      functions.insert(functions.end(), cut.functions.begin(), cut.functions.end());
      functions.resize(expected += kPartSize);
    }
    functions.resize(count);
    return {functions.begin(), functions.end()};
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
      part = *printed / kPartSize + (closed ? 1 : 0);
    }
    if (!suspects.empty()) part = std::max(part, suspects.back() / kPartSize + 1);
    for (size_t i = 0; i < kPartSize; ++i) suspects.push_back(part * kPartSize + i);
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

  const std::set<std::string> on_functions_;
};

// How many of the dialect's motifs the program takes in the spelling of `version`.
absl::StatusOr<size_t> MotifsTaken(Program& program, int version) {
  std::string file;
  for (const EmbeddedFile& motif : TosaDialect().motifs()) {
    const absl::StatusOr<Graph> graph = TosaDialect().Read(motif.contents, {.version = version});
    if (graph.ok() && TosaDialect().Check(*graph).ok())
      absl::StrAppend(&file, tosa::WriteFunction(*graph, "f"), kPartMarker);
  }
  RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                          program.Run({"--split-input-file"}, file, kProbeSeconds));
  return std::vector<absl::string_view>(absl::StrSplit(launch.output, kFunctionMarker)).size() - 1;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Runner>> OpenMlirOpt(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(LlvmProgram program, LlvmProgram::Open("mlir-opt", options));
  // TOSA changed over two releases, and a fork may be anywhere between them.
  RWFUZZ_ASSIGN_OR_RETURN(const size_t as_19, MotifsTaken(program.forked, tosa::kMlir19));
  RWFUZZ_ASSIGN_OR_RETURN(const size_t as_22, MotifsTaken(program.forked, tosa::kMlir22));
  TargetOptions spelled = options;
  spelled.mlir_version = as_19 > as_22 ? "19" : "22";
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(spelled, TosaDialect()));
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<std::string> passes, ChosenPasses(options));
  RWFUZZ_ASSIGN_OR_RETURN(auto on_functions, PassesOnFunctions(program.forked, passes));
  return std::make_unique<MlirOpt>(std::move(program), passes, std::move(description),
                                   std::move(on_functions));
}

}  // namespace rwfuzz
