// LLVM's machine passes for AMDGPU, through the user's llc.
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/machine.h"
#include "dialects/mir/writer.h"
#include "graph/opaque.h"
#include "runners/llvm/log.h"
#include "runners/llvm/tool.h"
#include "runners/openers.h"

namespace rwfuzz {
namespace {

class Llc final : public LlvmTool {
 public:
  using LlvmTool::LlvmTool;

  // What has opaque parts is judged against llc's own spelling of it, which takes a run of its own.
  bool CanShare(const Graph& graph) const override {
    return mir::Frame::Of(graph).module.empty() && IsPortable(graph);
  }

  std::string Reproducer(const Graph& graph) const override {
    const std::string list = absl::StrJoin(passes(), ",");
    if (!graph.source) return mir::WriteProgram(graph, StoredInputs::kAll, list);
    return mir::RunLine(graph.version, list) + MirDialect().BytesToStore(graph);
  }

 private:
  std::vector<std::string> Arguments(int version,
                                     absl::Span<const std::string> passes) const override {
    std::vector<std::string> arguments = mir::CpuAt(version).Flags();
    arguments.insert(arguments.begin(), "-mtriple=amdgcn");
    arguments.insert(
        arguments.end(),
        {absl::StrCat("-run-pass=", passes.empty() ? "none" : absl::StrJoin(passes, ",")),
         "-verify-machineinstrs", "-simplify-mir", "-x=mir", "-o=-"});
    return arguments;
  }

  std::string Join(absl::Span<const Job* const> jobs) const override {
    std::string file;
    for (size_t i = 0; i < jobs.size(); ++i)
      file += mir::WriteFunction(*jobs[i]->graph, absl::StrCat("f", i));
    return file;
  }

  std::vector<std::string> Separate(absl::string_view output, size_t count) const override {
    std::vector<absl::string_view> documents = mir::FunctionDocuments(output);
    // llc also prints an empty function for each one that only the IR module has.
    if (documents.size() > count) {
      std::erase_if(documents, [](absl::string_view document) {
        return !absl::StrContains(document, "  bb.");
      });
    }
    documents.resize(count);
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

  absl::Status CheckObeyed(absl::string_view log) const override {
    const size_t unknown = log.find(" is not a recognized processor");
    if (unknown == absl::string_view::npos) return absl::OkStatus();
    log = log.substr(0, unknown);
    return Invalid("it does not know the processor ", log.substr(log.rfind('\n') + 1));
  }
};

}  // namespace

absl::StatusOr<std::unique_ptr<Runner>> OpenLlc(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(options, MirDialect()));
  description.promises.exact = true;
  RWFUZZ_ASSIGN_OR_RETURN(LlvmProgram program, LlvmProgram::Open("llc", options));
  const std::vector<std::string> usual = {mir::kDefaultPass};
  return std::make_unique<Llc>("llc", std::move(program),
                               options.passes.empty() ? usual : options.passes,
                               std::move(description));
}

}  // namespace rwfuzz
