#include "targets/mlir_opt/target.h"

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

std::vector<std::string> Flags(absl::Span<const std::string> passes) {
  std::vector<std::string> flags;
  for (const std::string& pass : passes)
    flags.push_back(absl::StartsWith(pass, "-") ? pass : "--" + pass);
  return flags;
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
    for (size_t i = 0; i < graphs.size(); ++i)
      file += tosa::WriteFunction(*graphs[i], absl::StrCat("f", i));
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output,
                                    absl::Span<const Graph* const> graphs) const override {
    if (graphs.size() == 1) return {std::string(output)};
    std::vector<absl::string_view> functions =
        tosa::CutFile(output).value_or(tosa::FileText()).functions;
    functions.resize(graphs.size());
    return {functions.begin(), functions.end()};
  }

  // An error starts with its line in the input.
  std::optional<size_t> Suspect(absl::string_view log, absl::string_view input) const override {
    const std::optional<size_t> line =
        NumberAfter(log.substr(0, log.find(": error: ")), "<stdin>:");
    if (!line) return std::nullopt;
    size_t end = 0;
    for (size_t passed = 0; passed < *line && end < input.size(); ++passed)
      end = std::min(input.find('\n', end), input.size()) + 1;
    return NumberAfter(input.substr(0, end), "func.func @f");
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
