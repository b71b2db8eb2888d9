// Bounds for outputs that the interpreter cannot compute. They come from how far a compiler's own
// plain results move when the inputs do.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// `inputs` themselves, and then sets in which each float has moved by much more than rounding
// would.
std::vector<NamedTensors> WithPerturbations(const Graph& graph, const NamedTensors& inputs);

// `runs` holds one output on each of those sets, and `with_steps_off` the same output of each of
// Dialect::WithStepsOff's programs on the first. Null unless they all have one type.
SharedTensor WithObservedBounds(const Graph& graph, absl::Span<const SharedTensor> runs,
                                absl::Span<const SharedTensor> with_steps_off);

}  // namespace rwfuzz
