// Some of XLA's passes alone. The module that they give is judged, and never run.
#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "dialects/hlo/dialect.h"
#include "graph/structure.h"
#include "runners/xla/jaxlib.h"
#include "runners/xla/passes.h"

namespace rwfuzz::xla {
namespace {

// It calls the hook through which jaxlib gives a module back before generating code.
constexpr char kHookPass[] = "apply-xla-transforms";

// The parts of a module that WriteTogether made of the jobs' graphs.
absl::StatusOr<std::vector<std::string>> Separate(absl::string_view module,
                                                  absl::Span<const Job* const> jobs) {
  RWFUZZ_ASSIGN_OR_RETURN(const Graph whole, HloDialect().Read(module, {}));
  absl::Span<const ValueId> inputs = whole.inputs;
  absl::Span<const ValueId> outputs = whole.outputs;
  std::vector<std::string> parts;
  for (const Job* job : jobs) {
    const size_t own_inputs = job->graph->inputs.size();
    const size_t own_outputs = job->graph->outputs.size();
    if (inputs.size() < own_inputs || outputs.size() < own_outputs)
      return Invalid("it has lost a parameter or an output");
    Graph part = Excerpt(whole, inputs.first(own_inputs), outputs.first(own_outputs));
    if (part.inputs.size() != own_inputs)
      return Invalid("one program reads the parameters of another");
    parts.push_back(HloDialect().Write(part, StoredInputs::kOnlyFixed));
    inputs.remove_prefix(own_inputs);
    outputs.remove_prefix(own_outputs);
  }
  return parts;
}

class XlaPasses final : public XlaRunner {
 public:
  using XlaRunner::XlaRunner;

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<Outcome> outcomes,
                            Compile(*job.program, {&job}, Narrowed(settings), option()));
    return std::move(outcomes[0]);
  }

  absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> jobs,
                                           const Settings& settings) override {
    RWFUZZ_ASSIGN_OR_RETURN(BatchOutcome batch,
                            CompileTogether(jobs, Narrowed(settings), option()));
    if (batch.failure) return batch;
    absl::StatusOr<std::vector<std::string>> parts =
        Separate(batch.outcomes[0]->rewrite.output, jobs);
    if (!parts.ok())
      return BatchOutcome{.failure = Fault(FaultKind::kInvalidOutput, parts.status().message())};
    for (size_t i = 0; i < jobs.size(); ++i)
      batch.outcomes[i]->rewrite.output = std::move((*parts)[i]);
    return batch;
  }

 private:
  Settings Narrowed(Settings settings) const {
    const std::vector<Pass>& named = description().passes;
    settings.disabled = description().script_disabled;
    for (size_t i = settings.optimize ? settings.most_passes.value_or(named.size()) : 0;
         i < named.size(); ++i)
      settings.disabled.push_back(named[i].name);
    settings.wants_program = true;
    return settings;
  }

  const std::string& option() const { return description().script_options.front(); }
};

}  // namespace

absl::StatusOr<std::unique_ptr<Runner>> OpenPasses(Jaxlib jaxlib) {
  const std::vector<std::string>& named = jaxlib.options.passes;
  std::vector<std::string> known = AllPasses(jaxlib.trace);
  const bool has_hook = std::erase(known, kHookPass) > 0;
  // Without the hook code is generated, which needs the passes that lower a module.
  if (!has_hook) std::erase_if(known, IsLowering);
  for (const std::string& name : named) {
    if (!absl::c_linear_search(known, name))
      return Invalid("--passes: ", jaxlib.description.name, " has no pass '", name,
                     "'; its passes are ", absl::StrJoin(known, ", "));
  }
  Description& description = jaxlib.description;
  for (const std::string& name : known) {
    const bool runs = absl::c_linear_search(named, name);
    if (runs) description.passes.push_back({name});
    if (runs) description.configuration.passes.push_back(name);
    if (!runs || IsAmong(name, jaxlib.options.ignored)) description.script_disabled.push_back(name);
  }
  description.script_options = {has_hook ? "passes-only" : "quick"};
  description.pass_control = PassControl::kPipeline;
  if (has_hook) description.largest_batch = 64;
  return std::make_unique<XlaPasses>(std::move(jaxlib));
}

}  // namespace rwfuzz::xla
