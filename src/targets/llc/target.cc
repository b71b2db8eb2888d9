#include "targets/llc/target.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/machine.h"
#include "dialects/mir/writer.h"
#include "targets/batching.h"
#include "targets/compilers.h"
#include "targets/tool/tool_target.h"

namespace rwfuzz::llc {
namespace {

class LlcDriver final : public Driver {
 public:
  const Dialect& dialect() const override { return MirDialect(); }
  absl::string_view name() const override { return "llc"; }

  std::vector<std::string> Arguments(int version,
                                     absl::Span<const std::string> passes) const override {
    return {"-mtriple=amdgcn",
            absl::StrCat("-mcpu=", mir::CpuAt(version).name),
            absl::StrCat("-run-pass=", passes.empty() ? "none" : absl::StrJoin(passes, ",")),
            "-verify-machineinstrs",
            "-simplify-mir",
            "-x=mir",
            "-o=-"};
  }

  bool CanShare(const Graph& graph) const override { return mir::Frame::Of(graph).module.empty(); }

  std::string Join(absl::Span<const Graph* const> graphs) const override {
    if (!CanShare(*graphs[0])) return mir::WriteProgram(*graphs[0], StoredInputs::kOnlyFixed);
    std::string file;
    for (size_t i = 0; i < graphs.size(); ++i)
      file += mir::WriteFunction(*graphs[i], absl::StrCat("f", i));
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output,
                                    absl::Span<const Graph* const> graphs) const override {
    std::vector<absl::string_view> documents = mir::FunctionDocuments(output);
    // llc also prints an empty function for each one that only the IR module has.
    if (!CanShare(*graphs[0]))
      std::erase_if(documents, [](absl::string_view document) {
        return !absl::StrContains(document, "  bb.");
      });
    documents.resize(graphs.size());
    return {documents.begin(), documents.end()};
  }

  std::vector<size_t> Suspects(const Launch& launch, absl::string_view /*input*/) const override {
    for (const char* marker : {"- function:    f", "on function '@f"}) {
      if (const std::optional<size_t> number = NumberAfter(launch.end.log, marker))
        return {*number};
    }
    return {};
  }

  std::optional<Verdict> Complaint(absl::string_view log) const override {
    const absl::string_view message =
        absl::StripSuffix(LineAfter(log, "*** Bad machine code: "), " ***");
    if (message.empty()) return std::nullopt;
    Verdict verdict = Fault(FaultKind::kInvalidOutput, message);
    if (const absl::string_view instruction = LineAfter(log, "- instruction: ");
        !instruction.empty()) {
      absl::StrAppend(&verdict.detail, ": ", OneLine(instruction));
    }
    verdict.evidence = std::string(log.substr(0, log.find("PLEASE submit")));
    return verdict;
  }

  std::string Reproducer(const Graph& graph, absl::Span<const std::string> passes) const override {
    return mir::WriteProgram(graph, StoredInputs::kAll, absl::StrJoin(passes, ","));
  }
};

}  // namespace

absl::StatusOr<Path> FindProgram(const TargetOptions& options) {
  return FindVersionedProgram(options.tool, "llc");
}

absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::optional<int> cpu, ChosenVersion(MirDialect(), options));
  ToolSetup setup = {.options = options,
                     .driver = std::make_unique<LlcDriver>(),
                     .version_for = [cpu](int /*major*/) { return cpu.value_or(mir::kDefaultCpu); },
                     .version_is_chosen = cpu.has_value(),
                     .promises = {.exact = true}};
  RWFUZZ_ASSIGN_OR_RETURN(setup.path, FindProgram(options));
  if (options.passes.empty()) setup.options.passes = {mir::kDefaultPass};
  return OpenTool(std::move(setup));
}

}  // namespace rwfuzz::llc
