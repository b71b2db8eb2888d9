// XLA's CPU compiler, in the user's jaxlib.
#include <algorithm>

#include "base/status.h"
#include "base/text.h"
#include "dialects/hlo/dialect.h"
#include "dialects/hlo/writer.h"
#include "graph/opaque.h"
#include "runners/compilers.h"
#include "runners/openers.h"
#include "runners/worker/jobs.h"
#include "runners/worker/python.h"
#include "runners/xla/feedback.h"
#include "runners/xla/passes.h"

namespace rwfuzz {

// Generated from backend.py.
absl::Span<const EmbeddedFile> XlaScripts();

namespace {

// The rest of a message prints the instruction or the module.
constexpr size_t kTellingCharacters = 80;
// XLA keeps a little of every module that it has compiled.
constexpr int kJobsPerProcess = 500;
constexpr char kTrivialModule[] = "HloModule m\nENTRY e {\n ROOT c = f32[] constant(1)\n}";

bool HasJaxlib(const Path& prefix) {
  return std::ranges::any_of(ListEntries(prefix / "lib"), [](const Path& entry) {
    return IsFolder(entry / "site-packages/jaxlib") || IsFolder(entry / "dist-packages/jaxlib");
  });
}

// A failed CHECK reads "F0101 00:00:00.0 1 file.cc:12] Check failed: ...", and a stack follows it.
Verdict JudgeXlaDeath(const Death& death) {
  Verdict verdict = JudgeDeath(death);
  const size_t fatal = absl::StrCat("\n", death.log).rfind("\nF");
  if (verdict.kind != FaultKind::kCrash || fatal == std::string::npos) return verdict;
  absl::string_view line = absl::string_view(death.log).substr(fatal);
  line = line.substr(0, line.find('\n'));
  const size_t end_of_place = line.find("] ");
  if (end_of_place == absl::string_view::npos) return verdict;
  verdict = Fault(FaultKind::kCrash, absl::StrCat("aborts: ", line.substr(end_of_place + 2)));
  const absl::string_view place = line.substr(line.rfind(' ', end_of_place) + 1);
  verdict.place = std::string(place.substr(0, place.find(':')));
  verdict.symptom = verdict.symptom.substr(0, kTellingCharacters);
  verdict.evidence = death.log;
  return verdict;
}

Verdict XlaError(absl::string_view message) {
  Verdict verdict = Fault(FaultKind::kRejected, message.substr(0, message.find('\n')));
  verdict.symptom = verdict.symptom.substr(0, kTellingCharacters);
  verdict.evidence = absl::StrCat(message, "\n");
  return verdict;
}

absl::StatusOr<std::unique_ptr<Worker>> StartXla(const TargetOptions& options, bool traces) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path python, FindXlaPython(options));
  // With -P, no file in the working folder can stand in for a module.
  auto worker = StartPython(
      python, {"-P", "-c", Script(XlaScripts(), "runtime_worker.py")}, options,
      traces ? xla::TracingEnvironment() : std::vector<std::string>{"TF_CPP_MIN_LOG_LEVEL=2"});
  RWFUZZ_RETURN_IF_ERROR(Within(python.string(), worker.status()));
  return worker;
}

// XLA spreads a tuple over several results, which shifts all that follow it.
void DropShiftedOutputs(const Graph& graph, Evaluated& evaluated) {
  bool shifted = false;
  for (const ValueId id : graph.outputs) {
    shifted = shifted || !graph[id].type.known();
    if (!shifted) continue;
    evaluated.outputs.erase(graph[id].name);
    evaluated.unreadable[graph[id].name] = "";
  }
}

class Xla final : public Runner {
 public:
  Xla(Description description, TargetOptions options, std::unique_ptr<Worker> tracing)
      : Runner(std::move(description)),
        options_(std::move(options)),
        tracing_(std::move(tracing)) {}

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<Outcome> outcomes, Compile(job.program, {&job}, settings));
    for (Evaluated& evaluated : outcomes[0].evaluations) DropShiftedOutputs(*job.graph, evaluated);
    return std::move(outcomes[0]);
  }

  bool CanShare(const Graph& graph) const override { return IsPortable(graph); }

  absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> jobs,
                                           const Settings& settings) override {
    std::vector<const Graph*> graphs;
    for (const Job* job : jobs) graphs.push_back(job->graph);
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<Outcome> outcomes,
                            Compile(hlo::WriteTogether(graphs), jobs, settings));
    BatchOutcome batch = {.failure = outcomes[0].failure};
    for (const Evaluated& evaluated : outcomes[0].evaluations) {
      if (evaluated.refusal) batch.failure = evaluated.refusal;
    }
    if (!batch.failure) {
      std::ranges::move(outcomes, std::back_inserter(batch.outcomes));
    } else if (const auto named = NumberAfter(batch.failure->evidence, "%g")) {
      // An error may print the instruction, whose name tells its graph.
      batch.suspects = {*named};
    }
    return batch;
  }

 private:
  absl::StatusOr<std::vector<Outcome>> Compile(const std::string& module,
                                               absl::Span<const Job* const> jobs,
                                               Settings settings) {
    if (!settings.verbose && !quiet_) {
      RWFUZZ_ASSIGN_OR_RETURN(quiet_, StartXla(options_, false));
    }
    Worker& worker = settings.verbose ? *tracing_ : *quiet_;
    if (++compilations_[settings.verbose ? 1 : 0] % kJobsPerProcess == 0) worker.Refresh();
    for (const Pass& pass : description().passes) {
      if (!settings.optimize) settings.disabled.push_back(pass.name);
    }
    Message request = RequestFor(module, jobs, settings);
    if (jobs.size() > 1) request.Add("option", "quick");
    RWFUZZ_ASSIGN_OR_RETURN(Worker::Answer answer, worker.Call(std::move(request), settings));
    const std::vector<std::string> acted = xla::PassesThatActed(answer.end.log);
    answer.end.log = xla::WithoutTrace(answer.end.log);
    std::vector<Outcome> outcomes = OutcomesOf(answer, jobs, {XlaError, JudgeXlaDeath});
    outcomes[0].acted = acted;
    if (outcomes[0].rewrite.output.empty()) return outcomes;
    const xla::Survivors survivors(outcomes[0].rewrite.output);
    for (size_t i = 0; i < jobs.size(); ++i) {
      outcomes[i].features =
          survivors.FeaturesOf(*jobs[i]->graph, jobs.size() > 1 ? hlo::NamePrefix(i) : "");
    }
    if (jobs.size() > 1) outcomes[0].rewrite = {};
    return outcomes;
  }

  const TargetOptions options_;
  std::unique_ptr<Worker> tracing_;
  std::unique_ptr<Worker> quiet_;
  int compilations_[2] = {};
};

}  // namespace

absl::StatusOr<Path> FindXlaPython(const TargetOptions& options) {
  if (!options.tool.empty()) return ChosenPython(options);
  std::vector<Path> prefixes = PythonPrefixes();
  prefixes.push_back(InstalledCompilersFolder() / "jaxlib");
  for (const Path& prefix : prefixes) {
    if (HasJaxlib(prefix) && IsFile(prefix / "bin/python3")) return prefix / "bin/python3";
  }
  return absl::NotFoundError(
      "no jaxlib found: name its Python with --tool, or run ci/install-compilers.sh");
}

OpenedRunner OpenXla(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(options, HloDialect()));
  RWFUZZ_ASSIGN_OR_RETURN(auto worker, StartXla(options, true));
  RWFUZZ_ASSIGN_OR_RETURN(
      const Worker::Answer traced,
      worker->Call(Message().Add("program", kTrivialModule), {.cpu_seconds = 60}));
  description.gives = Gives::kValues;
  description.version = worker->greeting().Get("version");
  description.name = "jaxlib " + description.version;
  description.advice = "rwfuzz serves jaxlib 0.7, 0.9 and 0.10, and later ones with the same calls";
  description.title = "XLA (CPU) in " + description.name;
  description.script = Script(XlaScripts(), "repro.py");
  description.script_needs = "`jaxlib`";
  RWFUZZ_ASSIGN_OR_RETURN(description.script_python, FindXlaPython(options));
  description.pass_control = PassControl::kSwitches;
  description.passes = xla::OptionalPasses(traced.end.log);
  description.needs_passes = true;
  description.pace = {.least_seconds = 1, .seconds_per_node = 0.04};
  // Compiling takes far longer than running, so more input sets cost little.
  description.input_sets_in_search = 6;
  description.smallest_batch = 4;
  description.largest_batch = 24;
  return std::make_unique<Xla>(std::move(description), options, std::move(worker));
}

}  // namespace rwfuzz
