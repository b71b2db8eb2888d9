#include "graph/input_values.h"

#include <algorithm>

#include "base/hash.h"
#include "base/random.h"
#include "tensor/random_tensor.h"

namespace rwfuzz {
namespace {

constexpr int kSmallCounts = 4;

ValueStyle StyleOf(const Graph& graph, int set) {
  if (const auto own = graph.traits->input_styles; !own.empty()) return own[set % own.size()];
  // Every other set is ordinary or positive, since those leave the fewest results undefined.
  if (set % 2 == 0) return set % 4 == 0 ? ValueStyle::kOrdinary : ValueStyle::kPositive;
  return static_cast<ValueStyle>(1 + (graph.seed + set / 2) % (kValueStyleCount - 1));
}

bool IsLoneInteger(const Graph& graph, const Value& value) {
  return graph.traits->tensors && value.type.known() && !IsFloat(value.type.dtype) &&
         !value.fixed && ElementCount(value.type.shape) == 1;
}

// By value: whether an owner of regions or an opaque node reads it, or something computed from it.
std::vector<bool> ValuesBehindOpaqueNodes(const Graph& graph) {
  std::vector<bool> behind(graph.values.size());
  for (size_t index = graph.nodes.size(); index-- > 0;) {
    const Node& node = graph.nodes[index];
    bool reaches = node.op == nullptr || (node.control() != nullptr && !node.op->applies());
    ForEachResult(node, [&](ValueId id) { reaches = reaches || behind[id]; });
    if (reaches) ForEachOperand(node, [&](ValueId id) { behind[id] = true; });
  }
  return behind;
}

// Any four sets in a row give each count, and a later four combine the counts in another way. A
// flag goes round in three, so that it meets every count.
Tensor SteeringValue(const Type& type, int set, int place) {
  const int number = type.dtype == DType::kBool
                         ? static_cast<int>((set + place) % 3 != 2)
                         : (set + place * (1 + set / kSmallCounts) + 2) % kSmallCounts;
  return Tensor(type, ElementOf(type.dtype, number));
}

bool IsOverriddenIn(const Value& input, int set) {
  return input.overridable && !input.fixed && input.data.tensor && (set % 4 == 1 || set % 4 == 2);
}

}  // namespace

std::vector<ValueId> SteeringInputs(const Graph& graph) {
  std::vector<ValueId> steering;
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if ((input.source == Source::kInput || input.overridable) && IsLoneInteger(graph, input))
      steering.push_back(id);
  }
  if (steering.empty()) return steering;
  const std::vector<bool> behind = ValuesBehindOpaqueNodes(graph);
  std::erase_if(steering, [&](ValueId id) { return !behind[id]; });
  return steering;
}

NamedTensors DrawInputs(const Graph& graph, int set) {
  const std::vector<ValueId> steering = SteeringInputs(graph);
  NamedTensors values;
  int64_t budget = kMaxElementsOfAllInputs;
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if (set == 0 && input.override) values[input.name] = input.override;
    const bool is_input = input.source == Source::kInput;
    const SharedTensor& stored = input.data.tensor;
    const bool drawable = ItemType(input.type).known() && input.type.length != kOpenLength;
    if ((!drawable && !(stored && input.type.described())) ||
        (!is_input && !IsOverriddenIn(input, set)))
      continue;
    const int64_t count = ElementCount(input.type.shape) * std::max(input.type.length, 1);
    const auto place = std::ranges::find(steering, id);
    if (is_input && stored && (set == 0 || input.fixed)) {
      values[input.name] = stored;
    } else if (input.type.optional && set % 4 == 3) {
      values[input.name] = Share(Tensor::Nothing());
    } else if (place != steering.end()) {
      const auto is_alike = [&](ValueId other) {
        return (graph[other].type.dtype == DType::kBool) == (input.type.dtype == DType::kBool);
      };
      values[input.name] = Share(SteeringValue(
          input.type, set, static_cast<int>(std::count_if(steering.begin(), place, is_alike))));
    } else if (set >= kSmallCounts && set % 2 == 0 && IsLoneInteger(graph, input) &&
               input.type.dtype != DType::kBool) {
      const uint64_t number = (StableHash(input.name) + set / 2) % kSmallCounts;
      values[input.name] = Share(Tensor(input.type, Element::Integer(number)));
    } else if (count <= std::min(kMaxInputElements, budget)) {
      budget -= count;
      Random random(StableHash(graph.seed, set, input.name));
      values[input.name] = Share(drawable ? DrawTensor(input.type, StyleOf(graph, set), random)
                                          : DrawLike(*stored, StyleOf(graph, set), random));
    }
  }
  return values;
}

ValueId FirstMissingInput(const Graph& graph, const NamedTensors& inputs) {
  const auto missing = std::ranges::find_if(graph.inputs, [&](ValueId id) {
    return graph[id].source == Source::kInput && !inputs.contains(graph[id].name);
  });
  return missing == graph.inputs.end() ? kAbsent : *missing;
}

void StoreInputs(Graph& graph, const NamedTensors& values) {
  for (const ValueId id : graph.inputs) {
    Value& input = graph[id];
    const auto found = values.find(input.name);
    const bool fits = found != values.end() && Fits(found->second->type(), input.type);
    if (input.source == Source::kInput && fits) input.data = {found->second};
    if (input.overridable && !values.empty()) input.override = fits ? found->second : nullptr;
  }
}

void ForgetInputs(Graph& graph) {
  for (const ValueId id : graph.inputs) {
    graph[id].override = nullptr;
    if (graph[id].source == Source::kInput && !graph[id].fixed) graph[id].data = {};
  }
}

}  // namespace rwfuzz
