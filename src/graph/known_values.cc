#include "graph/known_values.h"

#include "graph/node_view.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

// Shapes, axes and indices are small. Folding more would make verifying as slow as running.
constexpr int64_t kMaxFoldedElements = 1024;

bool IsFoldable(const Graph& graph, const Node& node) {
  bool foldable = node.op != nullptr && node.op->work_per_element == nullptr;
  ForEachResult(node, [&](ValueId result) {
    const Type& type = graph[result].type;
    foldable = foldable && type.known() && !graph[result].opaque &&
               ElementCount(type.shape) <= kMaxFoldedElements;
  });
  return foldable;
}

}  // namespace

const Tensor* KnownValues::Settled(ValueId id) {
  Value& value = graph_[id];
  if (value.source == Source::kResult) return results_[id].value_or(nullptr).get();
  if ((value.source == Source::kInput || value.overridable) && value.data.tensor)
    value.fixed = true;
  return value.data.tensor.get();
}

ValueId KnownValues::Settle(ValueId id) {
  const Node& node = graph_.nodes[producers_[id]];
  bool known = IsFoldable(graph_, node);
  for (const Operand& operand : node.operands) {
    if (!known || node.op->role == Role::kShapeOnly) break;
    if (!operand.present()) continue;
    const Value& value = graph_[operand.value];
    const bool computed = value.source == Source::kResult;
    if (computed && !results_[operand.value]) return operand.value;
    known = (computed ? Settled(operand.value) : value.data.tensor.get()) != nullptr;
  }
  ForEachResult(node, [&](ValueId result) { results_[result] = nullptr; });
  if (!known) return kAbsent;
  const auto lookup = [this](ValueId operand) { return Settled(operand); };
  Evaluation evaluation(graph_, node, lookup, {});
  if (node.op->is_random != nullptr && node.op->is_random(evaluation)) return kAbsent;
  evaluation.Run();
  for (size_t i = 0; i < node.results.size(); ++i) {
    if (evaluation.wants(i)) results_[node.results[i]] = Share(std::move(evaluation.result(i)));
  }
  return kAbsent;
}

const Tensor* KnownValues::Find(ValueId id) {
  if (graph_[id].source != Source::kResult) return Settled(id);
  if (producers_.empty()) {
    producers_ = Producers(graph_);
    results_.resize(graph_.values.size());
  }
  std::vector<ValueId> pending = {id};
  while (!results_[id]) {
    if (const ValueId first = Settle(pending.back()); first != kAbsent) {
      pending.push_back(first);
    } else {
      pending.pop_back();
    }
  }
  graph_[id].fixed = Settled(id) != nullptr;
  return Settled(id);
}

}  // namespace rwfuzz
