#include "dialects/mir/arranging.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/float_mode.h"
#include "dialects/mir/rows.h"
#include "dialects/mir/straightening.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

bool Steers(const Node& node) { return node.op != nullptr && OpcodeOf(*node.op).Is(kSteers); }

bool SetsExec(const Graph& graph, const Node& node) {
  return node.op != nullptr && !IsKind(node, Kind::kPhysical) &&
         (OpcodeOf(*node.op).Is(kWritesExec) ||
          HomeOf(graph, node, 0) == ExecOf(CpuAt(graph.version)));
}

// Only the first counts, and that only if it says something.
void PlaceMode(Graph& graph) {
  const FloatMode mode = FloatMode::Of(graph);
  const auto is_mode = [](const Node& node) { return IsKind(node, Kind::kMode); };
  for (const Node& node : graph.nodes) {
    if (is_mode(node)) std::erase(graph.outputs, node.results[0]);
  }
  std::erase_if(graph.nodes, is_mode);
  if (mode.is_default()) return;
  mode.SetAttributes(*graph.nodes.insert(graph.nodes.begin(), MakeNode(graph, kMode, {})));
  graph.outputs.push_back(graph.nodes[0].results[0]);
}

// An edit may have taken away a branch or a block.
bool HasWholeFlow(const Graph& graph) {
  const Blocks blocks(graph);
  for (int block = 0; block < blocks.size() && !graph.surroundings; ++block) {
    if (!blocks.IsReached(block) ||
        (blocks[block].successors.empty() != (block + 1 == blocks.size())))
      return false;
  }
  return blocks.CheckEdges(graph).ok();
}

class Scopes {
 public:
  explicit Scopes(Graph& graph)
      : graph_(graph),
        blocks_(graph),
        defined_in_(graph.values.size(), kNoBlock),
        private_(graph.values.size()) {}

  void Mend() {
    for (int block = 0; block < blocks_.size(); ++block) {
      for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index)
        MendNode(graph_.nodes[index], block);
    }
    const int last = blocks_.size() - 1;
    const bool ends_plainly = blocks_[last].falls_through && blocks_[last].successors.empty();
    for (const ValueId id : graph_.outputs)
      graph_[id].hidden |= !ends_plainly || !IsOpenTo(id, last) || private_[id];
  }

 private:
  bool IsOpenTo(ValueId id, int block) const {
    return graph_[id].source != Source::kResult ||
           (defined_in_[id] != kNoBlock &&
            (private_[id] || graph_.surroundings
                 ? blocks_.Dominates(defined_in_[id], block)
                 : blocks_.HandsOn(defined_in_[id], block, graph_[id].type)));
  }

  void MendNode(Node& node, int block) {
    const bool steers = Steers(node) || SetsExec(graph_, node);
    for (Operand& operand : node.operands) {
      const ValueId id = operand.value;
      if (operand.implicit || graph_[id].source != Source::kResult) continue;
      if (IsOpenTo(id, block) && (steers || !private_[id])) continue;
      const auto stand_in = std::find_if(open_.rbegin(), open_.rend(), [&](ValueId other) {
        return graph_[other].type == graph_[id].type && IsOpenTo(other, block);
      });
      operand.value = stand_in != open_.rend() ? *stand_in : graph_.AddInput(Type(graph_[id].type));
    }
    // The masks and the flags of steering nodes mean what their lowering makes of them.
    const bool is_private = steers && !IsKind(node, Kind::kPhi) && !IsKind(node, Kind::kPhysical);
    ForEachResult(node, [&](ValueId id) {
      defined_in_[id] = block;
      private_[id] = is_private;
      if (!is_private) open_.push_back(id);
    });
  }

  Graph& graph_;
  const Blocks blocks_;
  // These two are by value.
  std::vector<int> defined_in_;
  std::vector<bool> private_;
  std::vector<ValueId> open_;
};

// What comes in stays only as long as its PHI is needed.
void KeepSteering(Graph& graph) {
  const std::vector<int> producers = Producers(graph);
  std::erase_if(graph.outputs, [&](ValueId id) {
    return producers[id] != kNoNode && IsKind(graph.nodes[producers[id]], Kind::kIncoming);
  });
  for (const Node& node : graph.nodes) {
    const bool acts = IsTerminator(node) || IsKind(node, Kind::kBlock) || SetsExec(graph, node);
    if (acts && !IsOutput(graph, node.results[0])) graph.outputs.push_back(node.results[0]);
  }
  std::vector<bool> needed(graph.values.size());
  for (const ValueId id : graph.outputs) needed[id] = true;
  for (bool grew = true; std::exchange(grew, false);) {
    for (size_t index = graph.nodes.size(); index-- > 0;) {
      const Node& node = graph.nodes[index];
      if (IsKind(node, Kind::kIncoming) && needed[LabelOf(graph, node)] &&
          !needed[node.results[0]]) {
        graph.outputs.push_back(node.results[0]);
        needed[node.results[0]] = true;
      }
      if (absl::c_none_of(node.results, [&](ValueId id) { return needed[id]; })) continue;
      grew = grew || (IsKind(node, Kind::kPhi) && !needed[node.operands[0].value]);
      ForEachOperand(node, [&](ValueId id) { needed[id] = true; });
    }
  }
}

}  // namespace

void SortBlocks(Graph& graph) {
  if (absl::c_none_of(graph.nodes, Steers)) return;
  std::map<ValueId, size_t> phis;
  std::vector<bool> ends_block(graph.values.size());
  for (const Node& node : graph.nodes) {
    if (IsKind(node, Kind::kPhi)) phis.emplace(node.operands[0].value, phis.size());
    ForEachResult(node, [&](ValueId id) { ends_block[id] = IsTerminator(node); });
  }
  // By value, for the nodes that lead a block or a terminator.
  std::vector<std::optional<Phase>> pulled(graph.values.size());
  for (const Node& node : graph.nodes) {
    const bool restores = SetsExec(graph, node) && !graph.surroundings && !IsTerminator(node);
    if (restores) pulled[node.results[0]] = Phase::kPhi;
    if (node.op == nullptr || (!restores && !IsTerminator(node))) continue;
    ForEachOperand(node,
                   [&](ValueId id) { pulled[id] = restores ? Phase::kPhi : Phase::kTerminator; });
  }
  const auto rank = [&](const Node& node) -> std::pair<Phase, size_t> {
    const std::optional<Phase> lead = pulled[node.results[0]];
    if (lead && (IsKind(node, Kind::kPhysical) || SetsExec(graph, node)) && !IsTerminator(node))
      return {*lead, *lead == Phase::kPhi ? 1 : 0};
    if (!IsKind(node, Kind::kIncoming)) return {PhaseOf(node), 0};
    return {ends_block[node.operands[0].value] ? Phase::kTerminator : Phase::kIncoming,
            1 + phis[LabelOf(graph, node)]};
  };
  std::vector<std::tuple<size_t, std::pair<Phase, size_t>, size_t>> order;
  for (const Block& block : Blocks(graph)) {
    for (size_t index = block.first; index < block.end; ++index)
      order.emplace_back(block.first, rank(graph.nodes[index]), index);
  }
  absl::c_sort(order);
  std::vector<Node> nodes = std::exchange(graph.nodes, {});
  for (const auto& [block, place, index] : order) graph.nodes.push_back(std::move(nodes[index]));
}

void Arrange(Graph& graph) {
  if (!HasWholeFlow(graph)) Straighten(graph);
  PlaceMode(graph);
  SortBlocks(graph);
  KeepSteering(graph);
  Scopes(graph).Mend();
  // Mending may have brought an unneeded PHI into use.
  KeepSteering(graph);
}

}  // namespace rwfuzz::mir
