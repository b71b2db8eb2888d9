#include "targets/mlir_opt/target.h"

#include <sys/wait.h>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "dialects/tosa/dialect.h"
#include "dialects/tosa/syntax.h"
#include "dialects/tosa/types.h"
#include "dialects/tosa/writer.h"
#include "targets/batching.h"
#include "targets/compilers.h"
#include "targets/tool/tool_target.h"

namespace rwfuzz::mlir_opt {
namespace {

// The first release that follows TOSA 1.0.
constexpr int kFirstWithNewSpelling = 21;

// A part of a batch costs as much as nine functions, and an error in it loses all of them.
constexpr size_t kPartSize = 32;
constexpr absl::string_view kPartMarker = "// -----\n";
constexpr char kFunctionMarker[] = "func.func @f";

std::vector<std::string> Flags(absl::Span<const std::string> passes) {
  std::vector<std::string> flags;
  for (const std::string& pass : passes)
    flags.push_back(absl::StartsWith(pass, "-") ? pass : "--" + pass);
  return flags;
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

class MlirOptDriver final : public Driver {
 public:
  const Dialect& dialect() const override { return TosaDialect(); }
  absl::string_view name() const override { return "mlir-opt"; }

  std::vector<std::string> Arguments(int /*version*/,
                                     absl::Span<const std::string> passes) const override {
    std::vector<std::string> arguments = Flags(passes);
    arguments.insert(arguments.end(), {"--mlir-disable-threading", "--allow-unregistered-dialect"});
    return arguments;
  }

  bool CanShare(const Graph& graph) const override { return !graph.native; }

  std::string Join(absl::Span<const Graph* const> graphs) const override {
    if (!CanShare(*graphs[0])) return tosa::WriteProgram(*graphs[0], StoredInputs::kOnlyFixed);
    std::string file;
    for (size_t i = 0; i < graphs.size(); ++i) {
      absl::StrAppend(&file, i > 0 && i % kPartSize == 0 ? kPartMarker : "",
                      tosa::WriteFunction(*graphs[i], absl::StrCat("f", i)));
    }
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output,
                                    absl::Span<const Graph* const> graphs) const override {
    if (graphs.size() == 1) return {std::string(output)};
    std::vector<absl::string_view> functions;
    size_t expected = 0;
    for (const absl::string_view part : absl::StrSplit(output, kPartMarker)) {
      const tosa::FileText cut = tosa::CutFile(part).value_or(tosa::FileText());
      functions.insert(functions.end(), cut.functions.begin(), cut.functions.end());
      functions.resize(expected += kPartSize);
    }
    functions.resize(graphs.size());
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

  std::string Reproducer(const Graph& graph, absl::Span<const std::string> passes) const override {
    return absl::StrCat("// RUN: mlir-opt ", ShellCommand(Flags(passes)), " %s\n",
                        tosa::WriteProgram(graph, StoredInputs::kAll));
  }
};

}  // namespace

absl::StatusOr<Path> FindProgram(const TargetOptions& options) {
  return FindVersionedProgram(options.tool, "mlir-opt");
}

absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options) {
  ToolSetup setup = {
      .options = options,
      .driver = std::make_unique<MlirOptDriver>(),
      .version_for =
          [](int major) { return major < kFirstWithNewSpelling ? tosa::kMlir19 : tosa::kMlir22; },
      .version_is_chosen = true};
  RWFUZZ_ASSIGN_OR_RETURN(setup.path, FindProgram(options));
  if (options.passes.empty()) setup.options.passes = {"canonicalize", "cse"};
  return OpenTool(std::move(setup));
}

}  // namespace rwfuzz::mlir_opt
