#include "generate/builder.h"

#include <algorithm>

#include "graph/region_edits.h"
#include "graph/verifier.h"

namespace rwfuzz {

bool Builder::IsWanted(const Node& node) const {
  int64_t limit = kMaxGeneratedElements;
  ForEachOperand(node,
                 [&](ValueId id) { limit = std::max(limit, ElementCount(graph_[id].type.shape)); });
  bool small = true;
  ForEachResult(node,
                [&](ValueId id) { small = small && ElementCount(graph_[id].type.shape) <= limit; });
  return small && scope_.vocabulary.Allows(graph_, node);
}

ValueId Builder::Insert(size_t position, ValueId subject,
                        absl::FunctionRef<void(NodeDraft&)> draw) {
  const size_t old_values = graph_.values.size();
  const size_t old_inputs = graph_.inputs.size();
  NodeDraft draft(graph_, scope_, position, subject);
  draw(draft);
  if (draft.took_subject()) {
    const size_t result_count = draft.result_count();
    std::vector<Node> regions;
    for (const Graph& body : draft.bodies())
      std::ranges::move(RegionOf(body, graph_), std::back_inserter(regions));
    Node drawn = std::move(draft).Finish();
    for (const Node& inner : regions) {
      if (inner.closes_region()) drawn.operands.push_back(RegionOperand(inner));
    }
    while (drawn.results.size() < result_count) drawn.results.push_back(graph_.AddResult());
    const auto at = [&](size_t index) {
      return graph_.nodes.begin() + static_cast<ptrdiff_t>(index);
    };
    graph_.nodes.insert(at(position), regions.begin(), regions.end());
    const size_t index = position + regions.size();
    const auto node = graph_.nodes.insert(at(index), std::move(drawn));
    absl::Status status = VerifyNode(graph_, index);
    const auto is_allowed = [&](const Node& inner) {
      return scope_.vocabulary.Allows(graph_, inner);
    };
    if (status.ok() && graph_[node->first_result()].opaque)
      status = Invalid(node->op_name(), " is undetermined");
    if (status.ok() && IsWanted(*node) && std::ranges::all_of(regions, is_allowed))
      return node->first_result();
    faulty_draft_.Update(status);
    graph_.nodes.erase(at(position), node + 1);
  }
  graph_.values.resize(old_values);
  graph_.inputs.resize(old_inputs);
  return kAbsent;
}

ValueId Builder::Add(const Operator& op, size_t position, ValueId subject) {
  if (!op.IsMadeIn(graph_.version) || op.draw == nullptr) return kAbsent;
  return Insert(position, subject, [&op](NodeDraft& draft) { draft.Draw(op); });
}

ValueId Builder::AddNoOp(size_t position, ValueId subject) {
  return Insert(position, subject, &NodeDraft::DrawNoOp);
}

const Operator& Builder::SomeOperator() {
  // Each graph favours a few operators and lacks many, so that rare ones meet each other.
  while (weights_.size() < scope_.dialect.operators().size()) {
    const double favour = scope_.random.Pick({0.05, 0.05, 0.05, 0.05, 1.0, 1.0, 1.0, 8.0});
    const Operator& op = scope_.dialect.operators()[weights_.size()];
    const bool is_foreign = op.ExistsIn(graph_.version) && !op.IsMadeIn(graph_.version);
    const bool is_wanted = op.draw != nullptr && !is_foreign && scope_.vocabulary.Has(op);
    weights_.push_back(is_wanted ? favour * op.weight : 0);
  }
  return scope_.dialect.operators()[scope_.random.WeightedIndex(weights_)];
}

ValueId Builder::AddAny(size_t position, ValueId subject) {
  constexpr int kAttempts = 12;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const Operator& op = SomeOperator();
    if (subject != kAbsent && graph_[subject].type.dtype != DType::kBool &&
        !op.types.At(graph_.version).contains(graph_[subject].type.dtype)) {
      continue;
    }
    if (const ValueId result = Add(op, position, subject); result != kAbsent) return result;
  }
  return kAbsent;
}

Node Builder::Redrawn(const Node& node, size_t position, const Operator& op) {
  NodeDraft draft(graph_, scope_, position, kAbsent);
  draft.Prefer(node.operands);
  draft.Draw(op);
  const size_t result_count = draft.result_count();
  Node drawn = std::move(draft).Finish();
  drawn.operands.insert(drawn.operands.end(), node.operands.begin() + node.operand_count(),
                        node.operands.end());
  for (size_t i = 0; i < result_count; ++i) {
    const bool kept = i < node.results.size() && node.results[i] != kAbsent;
    drawn.results.push_back(kept ? node.results[i] : graph_.AddResult());
  }
  return drawn;
}

}  // namespace rwfuzz
