// What a model's outputs should be, and the verdict on a session's.
#pragma once

#include "targets/ort/session.h"

namespace rwfuzz::ort {

struct Expectation {
  // Without the input sets on which the model may stop with an error.
  Workload workload;
  // By input set. An output is null where nothing says what it should be.
  std::vector<NamedTensors> outputs;
  // Every input set tried may stop the model, so that no run of it proves anything.
  bool always_traps = false;
};

// The interpreter says what it can. Outputs that depend on an opaque node, or are too costly for
// it, are taken from a run without the optimizer, with a bound from the model's own sensitivity.
absl::StatusOr<Expectation> Expect(const Graph& graph, Effort effort, Sessions& sessions);

// A failure to load or to run is `rejected` here. The caller asks whether the optimizer caused it.
Verdict Judge(const Expectation& expectation, const SessionResult& result);

}  // namespace rwfuzz::ort
