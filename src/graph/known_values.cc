#include "graph/known_values.h"

#include "graph/node_view.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

// Shapes, axes and indices are small. Folding more would make verifying as slow as running.
constexpr int64_t kMaxFoldedElements = 1024;

bool IsFoldable(const Graph& graph, const Node& node) {
  bool foldable = node.op != nullptr && node.op->work_per_element == nullptr &&
                  node.op->control == nullptr && node.op->eval != nullptr;
  ForEachResult(node, [&](ValueId result) {
    const Type& type = graph[result].type;
    foldable = foldable && type.known() && !graph[result].opaque &&
               ElementCount(type.shape) <= kMaxFoldedElements;
  });
  return foldable;
}

}  // namespace

bool KnownValues::IsAtHand(ValueId id) const {
  const Value& value = graph_[id];
  if (value.source == Source::kResult) return results_[id].value_or(nullptr) != nullptr;
  return value.data.tensor &&
         (reads_inputs_ || (value.source == Source::kConstant && !value.overridable));
}

const Tensor* KnownValues::Settled(ValueId id) {
  if (!IsAtHand(id)) return nullptr;
  Value& value = graph_[id];
  if (value.source == Source::kResult) return results_[id]->get();
  if (value.source == Source::kInput || value.overridable) value.fixed = true;
  return value.data.tensor.get();
}

ValueId KnownValues::Settle(ValueId id) {
  const Node& node = graph_.nodes[producers_[id]];
  if (const ValueId origin = nesting_->Origin(graph_, producers_[id], id); origin != kAbsent) {
    if (graph_[origin].source == Source::kResult && !results_[origin]) return origin;
    const bool computed = graph_[origin].source == Source::kResult;
    results_[id] = Settled(origin) == nullptr ? nullptr
                   : computed                 ? *results_[origin]
                                              : graph_[origin].data.tensor;
    return kAbsent;
  }
  bool known = IsFoldable(graph_, node);
  for (const Operand& operand : node.operands) {
    if (!known || node.op->role == Role::kShapeOnly) break;
    if (!operand.present()) continue;
    if (graph_[operand.value].source == Source::kResult && !results_[operand.value])
      return operand.value;
    known = IsAtHand(operand.value) && graph_[operand.value].type.known();
  }
  ForEachResult(node, [&](ValueId result) { results_[result] = nullptr; });
  if (!known) return kAbsent;
  const auto lookup = [this](ValueId operand) { return Settled(operand); };
  Evaluation evaluation(NodeView(graph_, node, lookup), TypesOf(graph_, node), {});
  if (node.op->is_random != nullptr && node.op->is_random(evaluation)) return kAbsent;
  evaluation.Run();
  for (size_t i = 0; i < node.results.size(); ++i) {
    if (evaluation.wants(i) && !evaluation.declined() && evaluation.result(i).type().known())
      results_[node.results[i]] = Share(std::move(evaluation.result(i)));
  }
  return kAbsent;
}

const Tensor* KnownValues::Find(ValueId id) {
  if (graph_[id].source != Source::kResult) return Settled(id);
  if (producers_.empty()) {
    producers_ = Producers(graph_);
    results_.assign(graph_.values.size(), std::nullopt);
    nesting_.emplace(graph_);
  }
  std::vector<ValueId> pending = {id};
  while (!results_[id]) {
    if (const ValueId first = Settle(pending.back()); first != kAbsent) {
      pending.push_back(first);
    } else {
      pending.pop_back();
    }
  }
  if (reads_inputs_) graph_[id].fixed = Settled(id) != nullptr;
  return Settled(id);
}

}  // namespace rwfuzz
