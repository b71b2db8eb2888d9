// The values that a graph is run on. They follow from each input's name and the graph's seed, so a
// verdict repeats, and an edit elsewhere in the graph keeps them.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// Larger inputs get no values, and so count as opaque.
inline constexpr int64_t kMaxInputElements = int64_t{1} << 24;

inline constexpr int kSetsOfEveryStyle = 12;

// Set 0 has the stored values where there are any. Successive sets go through the value styles.
// A fixed input always has its stored value.
NamedTensors DrawInputs(const Graph& graph, int set);

// False if an input is too large or of an unknown type, and so got no value.
bool HasAllInputs(const Graph& graph, const NamedTensors& inputs);

// Stores `values` in the inputs that they fit.
void StoreInputs(Graph& graph, const NamedTensors& values);
// Drops the stored values that the graph is valid without.
void ForgetInputs(Graph& graph);

}  // namespace rwfuzz
