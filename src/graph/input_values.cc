#include "graph/input_values.h"

#include "tensor/random_tensor.h"

namespace rwfuzz {
namespace {

ValueStyle StyleOf(const Graph& graph, int set) {
  if (graph.words) return set % 2 == 0 ? ValueStyle::kBits : ValueStyle::kImmediate;
  // Every other set is ordinary or positive, since those leave the fewest results undefined.
  if (set % 2 == 0) return set % 4 == 0 ? ValueStyle::kOrdinary : ValueStyle::kPositive;
  return static_cast<ValueStyle>(1 + (graph.seed + set / 2) % (kValueStyleCount - 1));
}

}  // namespace

NamedTensors DrawInputs(const Graph& graph, int set) {
  NamedTensors values;
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if (input.source != Source::kInput || !input.type.known()) continue;
    if (input.data.tensor && (set == 0 || input.fixed)) {
      values[input.name] = input.data.tensor;
    } else if (ElementCount(input.type.shape) <= kMaxInputElements) {
      Random random(StableHash(graph.seed, set, input.name));
      values[input.name] = Share(DrawTensor(input.type, StyleOf(graph, set), random));
    }
  }
  return values;
}

bool HasAllInputs(const Graph& graph, const NamedTensors& inputs) {
  return std::ranges::all_of(graph.inputs, [&](ValueId id) {
    return graph[id].source != Source::kInput || inputs.contains(graph[id].name);
  });
}

void StoreInputs(Graph& graph, const NamedTensors& values) {
  for (const ValueId id : graph.inputs) {
    Value& input = graph[id];
    const auto found = values.find(input.name);
    if (input.source == Source::kInput && found != values.end() &&
        found->second->type() == input.type) {
      input.data = {found->second};
    }
  }
}

void ForgetInputs(Graph& graph) {
  for (const ValueId id : graph.inputs) {
    if (graph[id].source == Source::kInput && !graph[id].fixed) graph[id].data = {};
  }
}

}  // namespace rwfuzz
