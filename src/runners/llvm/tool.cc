#include "runners/llvm/tool.h"

#include <sys/wait.h>

#include <algorithm>

#include "absl/strings/match.h"
#include "base/status.h"
#include "runners/compilers.h"
#include "runners/llvm/log.h"

namespace rwfuzz {
namespace {

constexpr double kSecondsForATest = 10;

Description AsLlvmTool(const std::string& name, const LlvmProgram& program,
                       Description description) {
  description.name = program.path.string();
  description.version = program.version;
  description.title = absl::StrCat(name, " ", program.version);
  description.pass_control = PassControl::kPipeline;
  description.form = PlainForm(description.form.title_prefix, description.title, program.path);
  description.pace = {.least_seconds = 0.2, .first_runs = 1, .seconds_per_node = 3e-4};
  description.smallest_batch = 48;
  description.largest_batch = 1000;
  return description;
}

}  // namespace

absl::StatusOr<LlvmProgram> LlvmProgram::Open(const std::string& name,
                                              const TargetOptions& options) {
  if (std::ranges::count(options.passes, "") > 0) return Invalid("--passes has an empty name");
  RWFUZZ_ASSIGN_OR_RETURN(const Path path, FindVersionedProgram(options.tool, name));
  RWFUZZ_ASSIGN_OR_RETURN(Program forked,
                          Program::Open(path, options.program_folder, Program::Start::kForked));
  RWFUZZ_ASSIGN_OR_RETURN(const Launch banner, forked.Run({"--version"}, "", 10));
  std::string version = LlvmVersion(banner.output);
  if (version.empty())
    return Invalid(path.string(), ": it is no ", name, ", since --version names no LLVM version");
  RWFUZZ_ASSIGN_OR_RETURN(Program plain,
                          Program::Open(path, options.program_folder, Program::Start::kAnew));
  return LlvmProgram{path, std::move(forked), std::move(plain), std::move(version)};
}

LlvmTool::LlvmTool(const std::string& name, LlvmProgram program, Description description)
    : Runner(AsLlvmTool(name, program, std::move(description))),
      name_(name),
      program_(std::move(program)) {}

std::vector<std::string> LlvmTool::OptionFlags() const {
  std::vector<std::string> flags = description().configuration.options;
  for (std::string& flag : flags) flag.insert(0, "--");
  return flags;
}

absl::StatusOr<std::string> LlvmTool::LitTest(const Graph& graph, const Verdict& fault) {
  LitCase test = {.program = description().dialect->BytesToStore(graph), .hangs = fault.is_hang()};
  std::string text = test.program;
  for (std::vector<std::string> arguments :
       {Arguments(graph.version, passes()), LaterArguments(fault)}) {
    if (arguments.empty()) continue;
    if (!fault.rewritten.empty()) {
      RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                              program_.forked.Run(arguments, text, kSecondsForATest));
      test.wrong_output = text = launch.succeeded() ? launch.output : "";
    }
    arguments.insert(arguments.begin(), name_);
    test.commands.push_back(std::move(arguments));
  }
  return WriteLitTest(test, lit_syntax());
}

absl::StatusOr<Code> LlvmTool::OwnCode() {
  Code code = {program_.forked.loaded_in()};
  if (code.worker == nullptr)
    return Invalid(path().string(), " is a script, or is linked statically or with a sanitizer");
  for (const Path file : code.worker->greeting().Each("file")) {
    const std::string name = file.filename();
    if (IsSameFile(file, path()) || name.starts_with("libLLVM") || name.starts_with("libMLIR"))
      code.files.push_back(file);
  }
  return code;
}

absl::StatusOr<bool> LlvmTool::HasPasses(absl::Span<const std::string> passes) {
  RWFUZZ_ASSIGN_OR_RETURN(
      const Launch launch,
      program_.forked.Run(Arguments(description().vocabulary.versions().oldest, passes),
                          std::string(description().dialect->trivial_program()), 10));
  return launch.succeeded();
}

Verdict LlvmTool::FailureOf(const Launch& launch) const {
  const std::string& log = launch.end.log;
  if (launch.end.hung) return JudgeLlvmDeath(launch.end);
  if (std::optional<Verdict> complaint = Complaint(log)) return *std::move(complaint);
  // A sanitizer, or a script around the program, turns a crash into an exit status.
  if (!WIFEXITED(launch.end.wait_status) || absl::StrContains(log, "Sanitizer") ||
      absl::StrContains(log, "Stack dump:")) {
    return JudgeLlvmDeath(launch.end);
  }
  return Fault(FaultKind::kRejected, log.empty() ? "it fails without a message" : log);
}

absl::StatusOr<Outcome> LlvmTool::Run(const Job& job, const Settings& settings) {
  const size_t count = settings.optimize ? settings.most_passes.value_or(passes().size()) : 0;
  RWFUZZ_ASSIGN_OR_RETURN(
      const Launch launch,
      (settings.fresh ? program_.plain : program_.forked)
          .Run(Arguments(job.graph->version, absl::MakeSpan(passes()).first(count)), *job.program,
               settings.cpu_seconds));
  RWFUZZ_RETURN_IF_ERROR(Within(program_.path.string(), CheckObeyed(launch.end.log)));
  if (!launch.succeeded()) return Outcome{.failure = FailureOf(launch)};
  return Outcome{.rewrite = {.output = std::move(Separate(launch.output, 1).front())},
                 .seconds = launch.seconds};
}

absl::StatusOr<BatchOutcome> LlvmTool::RunTogether(absl::Span<const Job* const> jobs,
                                                   const Settings& settings) {
  const std::string input = Join(jobs);
  std::vector<std::string> arguments =
      Arguments(jobs[0]->graph->version,
                absl::MakeSpan(passes()).first(settings.optimize ? passes().size() : 0));
  const std::vector<std::string> in_parts = ArgumentsForParts();
  arguments.insert(arguments.end(), in_parts.begin(), in_parts.end());
  RWFUZZ_ASSIGN_OR_RETURN(const Launch launch,
                          program_.forked.Run(arguments, input, settings.cpu_seconds));
  RWFUZZ_RETURN_IF_ERROR(Within(program_.path.string(), CheckObeyed(launch.end.log)));
  BatchOutcome batch;
  if (!launch.succeeded())
    batch = {.failure = FailureOf(launch), .suspects = Suspects(launch, input)};
  if (batch.failure && in_parts.empty()) return batch;
  for (std::string& output : Separate(launch.output, jobs.size())) {
    std::optional<Outcome>& outcome = batch.outcomes.emplace_back();
    if (output.empty() && batch.failure) continue;
    outcome = {.rewrite = {.output = std::move(output)},
               .seconds = launch.seconds / static_cast<double>(jobs.size())};
  }
  return batch;
}

std::vector<std::string> LlvmTool::Command(const Graph& graph, const Path& file) const {
  std::vector<std::string> command = Arguments(graph.version, passes());
  command.insert(command.begin(), program_.path);
  command.push_back(file);
  return command;
}

}  // namespace rwfuzz
