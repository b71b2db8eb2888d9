// Any program that rewrites a file, or any Python function that rewrites a program.
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "runners/command/failure.h"
#include "runners/compilers.h"
#include "runners/openers.h"
#include "runners/worker/jobs.h"
#include "runners/worker/python.h"

namespace rwfuzz {

// Generated from the scripts in this folder.
absl::Span<const EmbeddedFile> CommandScripts();

namespace {

constexpr absl::string_view kInPlaceholder = "{in}";
constexpr absl::string_view kOutPlaceholder = "{out}";

// Starts --command anew for each program.
class CommandRunner final : public Runner {
 public:
  CommandRunner(Description its_description, Program program, TemporaryFolder folder,
                std::vector<std::string> words)
      : Runner(std::move(its_description)),
        program_(std::move(program)),
        folder_(std::move(folder)),
        words_(std::move(words)) {}

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    std::error_code ignored;
    for (const Path& stale : ListEntries(folder_.path()))
      std::filesystem::remove_all(stale, ignored);
    const Path in = folder_.path() / Named("in");
    const Path out = folder_.path() / Named("out");
    if (Mentions(kInPlaceholder)) RWFUZZ_RETURN_IF_ERROR(WriteFile(in, *job.program));
    std::vector<std::string> arguments = WordsFor(in, out);
    arguments.erase(arguments.begin());
    RWFUZZ_ASSIGN_OR_RETURN(Launch launch,
                            program_.Run(arguments, Mentions(kInPlaceholder) ? "" : *job.program,
                                         settings.cpu_seconds, Mentions(kOutPlaceholder)));
    if (Mentions(kOutPlaceholder)) {
      if (launch.end.log.empty()) launch.end.log = std::move(launch.output);
      // What a failed run wrote may fill the disk, and is of no use.
      launch.output = launch.succeeded() ? ReadFile(out).value_or("") : "";
    }
    absl::StrReplaceAll({{folder_.path().string() + "/", ""}}, &launch.end.log);
    return Outcome{.failure = JudgeFailure(launch),
                   .rewrite = {.output = std::move(launch.output)},
                   .seconds = launch.seconds};
  }

  std::vector<std::string> Command(const Graph& /*graph*/, const Path& file) const override {
    return Mentions(kInPlaceholder) ? WordsFor(file, Named("out")) : std::vector<std::string>();
  }

 private:
  std::string Named(absl::string_view stem) const {
    return absl::StrCat(stem, description().dialect->extension());
  }

  bool Mentions(absl::string_view placeholder) const {
    return std::ranges::any_of(
        words_, [&](const std::string& word) { return absl::StrContains(word, placeholder); });
  }

  std::vector<std::string> WordsFor(const Path& in, const Path& out) const {
    std::vector<std::string> words = words_;
    for (std::string& word : words)
      absl::StrReplaceAll({{kInPlaceholder, in.native()}, {kOutPlaceholder, out.native()}}, &word);
    return words;
  }

  Program program_;
  TemporaryFolder folder_;
  const std::vector<std::string> words_;
};

// Calls --python in a worker that lives on.
class FunctionRunner final : public Runner {
 public:
  FunctionRunner(Description description, std::unique_ptr<Worker> worker)
      : Runner(std::move(description)), worker_(std::move(worker)) {}

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    const auto died = [](const Death& death) { return *JudgeFailure({death}); };
    RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome,
                            RunInWorker(*worker_, job, settings, {RaisedError, died}));
    if (!outcome.failure && outcome.rewrite.output.empty()) outcome.failure = JudgeFailure({});
    return outcome;
  }

 private:
  std::unique_ptr<Worker> worker_;
};

OpenedRunner OpenProcess(Description description, const TargetOptions& options) {
  if (!options.tool.empty()) return Invalid("--tool does not apply to --command");
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<std::string> words, SplitCommand(options.command));
  RWFUZZ_ASSIGN_OR_RETURN(const Path path, FindCommand(words.front()));
  RWFUZZ_ASSIGN_OR_RETURN(Program program,
                          Program::Open(path, options.program_folder, Program::Start::kAnew));
  RWFUZZ_ASSIGN_OR_RETURN(TemporaryFolder folder, TemporaryFolder::Create());
  description.is_slow = true;
  return std::make_unique<CommandRunner>(std::move(description), std::move(program),
                                         std::move(folder), std::move(words));
}

OpenedRunner OpenFunction(Description description, const TargetOptions& options) {
  if (!absl::StrContains(options.python, ':'))
    return Invalid("--python takes MODULE:FUNCTION, not '", options.python, "'");
  RWFUZZ_ASSIGN_OR_RETURN(const Path python, ChosenPython(options));
  description.script_arguments = PythonFunction(options);
  description.script_arguments.emplace_back(description.dialect->name());
  std::vector<std::string> arguments = description.script_arguments;
  arguments.insert(arguments.begin(), {"-c", Script(CommandScripts(), "worker.py")});
  auto worker = StartPython(python, std::move(arguments), options);
  RWFUZZ_RETURN_IF_ERROR(
      Within(absl::StrCat("--python ", options.python, " in ", python.string()), worker.status()));
  description.version = (*worker)->greeting().Get("version");
  description.title = absl::StrCat(Path(description.script_arguments[0]).filename().string(), " ",
                                   description.version);
  description.form = PlainForm("", description.title, python);
  description.script = Script(CommandScripts(), "repro.py");
  description.script_needs = "`numpy` and the rewriter";
  description.script_python = python;
  return std::make_unique<FunctionRunner>(std::move(description), *std::move(worker));
}

}  // namespace

OpenedRunner OpenCommand(const TargetOptions& options) {
  if (options.command.empty() == options.python.empty())
    return Invalid(
        "the target command needs either --command 'PROGRAM {in} {out}' or --python "
        "MODULE:FUNCTION");
  Rewriter rewriter = {.limits = options.limits};
  if (!options.dialect.empty()) rewriter.dialect = options.dialect;
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(options, rewriter));
  description.name = absl::StrCat("'", options.command, options.python, "'");
  if (rewriter.dialect == "tosa" && !description.chosen_version)
    description.advice = "for MLIR before 21, add --mlir-version 19";
  description.pace = {.least_seconds = 0.5, .first_runs = 20, .seconds_per_byte = 1e-5};
  // Each run costs a process or a Python call, so more input sets cost little.
  description.input_sets_in_search = 4;
  return (options.python.empty() ? OpenProcess : OpenFunction)(std::move(description), options);
}

}  // namespace rwfuzz
