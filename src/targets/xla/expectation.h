// What a module's outputs should be, and the verdict on XLA's.
#pragma once

#include "targets/xla/client.h"

namespace rwfuzz::xla {

struct Expectation {
  // Empty if an input has a type or a size that rwfuzz cannot draw. The module is still compiled.
  std::vector<NamedTensors> inputs;
  // By input set. An output is null where nothing says what it should be.
  std::vector<Tensors> outputs;
};

// The interpreter says what it can. The rest is taken from `run_plain`, a run without the optional
// passes, with a bound from the module's own sensitivity.
absl::StatusOr<Expectation> Expect(
    const Graph& graph, int sets,
    absl::FunctionRef<absl::StatusOr<JobResult>(const Expectation&)> run_plain);

// The graph's outputs start at `first_output` in each set.
Verdict Judge(const Graph& graph, const Expectation& expectation,
              absl::Span<const Tensors> output_sets, size_t first_output);

}  // namespace rwfuzz::xla
