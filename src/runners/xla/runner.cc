// XLA's CPU compiler as a whole: it compiles a module, and runs it.
#include "base/status.h"
#include "dialects/hlo/writer.h"
#include "runners/openers.h"
#include "runners/xla/feedback.h"
#include "runners/xla/jaxlib.h"
#include "runners/xla/passes.h"

namespace rwfuzz {
namespace {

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

class Xla final : public xla::XlaRunner {
 public:
  using XlaRunner::XlaRunner;

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    Settings chosen = settings;
    for (const Pass& pass : description().passes) {
      if (!settings.optimize) chosen.disabled.push_back(pass.name);
    }
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<Outcome> outcomes,
                            Compile(*job.program, {&job}, chosen, settings.quick ? "quick" : ""));
    Outcome& outcome = outcomes[0];
    for (Evaluated& evaluated : outcome.evaluations) DropShiftedOutputs(*job.graph, evaluated);
    if (!outcome.rewrite.output.empty())
      outcome.features = xla::Survivors(outcome.rewrite.output).FeaturesOf(*job.graph, "");
    return std::move(outcome);
  }

  absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> jobs,
                                           const Settings& settings) override {
    RWFUZZ_ASSIGN_OR_RETURN(BatchOutcome batch,
                            CompileTogether(jobs, settings, settings.quick ? "quick" : ""));
    if (batch.failure) return batch;
    const std::string optimized = std::exchange(batch.outcomes[0]->rewrite, {}).output;
    const xla::Survivors survivors(optimized);
    for (size_t i = 0; i < jobs.size(); ++i)
      batch.outcomes[i]->features = survivors.FeaturesOf(*jobs[i]->graph, hlo::NamePrefix(i));
    return batch;
  }
};

}  // namespace

OpenedRunner OpenXla(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(xla::Jaxlib jaxlib, xla::Jaxlib::Start(options));
  if (!options.passes.empty()) return xla::OpenPasses(std::move(jaxlib));
  Description& description = jaxlib.description;
  description.gives = Gives::kValues;
  description.pass_control = PassControl::kSwitches;
  description.passes = xla::OptionalPasses(jaxlib.trace);
  description.needs_passes = true;
  description.has_quick_way = true;
  // Compiling takes far longer than running, so more input sets cost little.
  description.input_sets_in_search = 6;
  return std::make_unique<Xla>(std::move(jaxlib));
}

}  // namespace rwfuzz
