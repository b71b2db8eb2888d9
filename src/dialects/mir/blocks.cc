#include "dialects/mir/blocks.h"

#include <map>

#include "absl/algorithm/container.h"
#include "dialects/mir/operands.h"

namespace rwfuzz::mir {

Blocks::Blocks(const Graph& graph) : blocks_(1) {
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    if (IsKind(graph.nodes[index], Kind::kBlock)) {
      const ValueId label = graph.nodes[index].operands[0].value;
      has_each_label_once_ &= places_.emplace(label, size()).second;
      blocks_.push_back({.first = index, .label = label});
    }
    blocks_.back().end = index + 1;
  }
  for (int block = 0; block < size(); ++block) Link(graph, block);
  for (int block = 1; block < size(); ++block) FindDominator(block);
}

int Blocks::Labelled(ValueId label) const {
  const auto found = places_.find(label);
  return found != places_.end() ? found->second : kNoBlock;
}

void Blocks::Link(const Graph& graph, int block) {
  Block& own = blocks_[block];
  const auto add = [&](int successor) {
    has_each_label_once_ = has_each_label_once_ && successor != kNoBlock;
    if (successor == kNoBlock || absl::c_linear_search(own.successors, successor)) return;
    own.successors.push_back(successor);
    blocks_[successor].predecessors.push_back(block);
    blocks_[successor].heads_loop |= successor <= block;
  };
  for (size_t index = own.first; index < own.end; ++index) {
    const Node& node = graph.nodes[index];
    if (!IsTerminator(node)) continue;
    own.falls_through = own.falls_through && !IsBarrier(node);
    ForEachOperand(node, [&](ValueId id) {
      if (graph[id].type.dtype != kNothing) return;
      add(Labelled(id));
      if (node.op == nullptr || !OpcodeOf(*node.op).Is(kReadsExec)) return;
      for (int inner = block; inner >= Labelled(id) && inner >= 0; --inner)
        blocks_[inner].divergent_until = std::min(blocks_[inner].divergent_until, block);
    });
  }
  if (own.falls_through && block + 1 < size()) add(block + 1);
}

void Blocks::FindDominator(int block) {
  int& dominator = blocks_[block].dominator;
  for (int other : blocks_[block].predecessors) {
    if (other >= block || !IsReached(other)) continue;
    if (dominator == kNoBlock) dominator = other;
    while (dominator != other) {
      int& later = dominator > other ? dominator : other;
      later = blocks_[later].dominator;
    }
  }
}

bool Blocks::Dominates(int above, int block) const {
  if (!IsReached(block)) return true;
  while (block > above) block = blocks_[block].dominator;
  return block == above;
}

absl::Status Blocks::CheckEdges(const Graph& graph) const {
  if (!has_each_label_once_) return Invalid("a branch has no block to go to");
  // By a PHI's label: the blocks that give it a value of each type.
  std::map<std::tuple<ValueId, bool, int>, decltype(Block::predecessors)> givers;
  absl::flat_hash_map<ValueId, size_t> given;
  const auto key = [&](const Node& node) {
    return std::tuple(LabelOf(graph, node), IsVector(FreeTypeOf(node)), WordsOf(FreeTypeOf(node)));
  };
  std::vector<std::pair<const Node*, int>> phis;
  for (int block = 0; block < size(); ++block) {
    if (!IsReached(block) && std::ranges::any_of(blocks_[block].predecessors,
                                                 [&](int other) { return IsReached(other); }))
      return Invalid("a loop is entered from behind");
    for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index) {
      const Node& node = graph.nodes[index];
      if (IsKind(node, Kind::kPhi)) phis.emplace_back(&node, block);
      if (!IsKind(node, Kind::kIncoming)) continue;
      givers[key(node)].push_back(block);
      ++given[LabelOf(graph, node)];
    }
  }
  for (const auto& [phi, block] : phis) {
    const auto& predecessors = blocks_[block].predecessors;
    if (predecessors.empty() || givers[key(*phi)] != predecessors ||
        given[LabelOf(graph, *phi)] != predecessors.size())
      return Invalid("PHI '", graph[phi->results[0]].name,
                     "' needs one value from each predecessor");
  }
  return absl::OkStatus();
}

ValueId LabelOf(const Graph& graph, const Node& node) {
  for (const Operand& operand : node.operands) {
    if (graph[operand.value].type.dtype == kNothing) return operand.value;
  }
  return kAbsent;
}

// Only its identity matters.
ValueId AddLabel(Graph& graph) { return graph.AddConstant(Tensor(Type{kNothing})); }

Phase PhaseOf(const Node& node) {
  if (IsKind(node, Kind::kBlock)) return Phase::kLabel;
  if (node.op_name() == kPhi) return Phase::kPhi;
  if (IsKind(node, Kind::kIncoming)) return Phase::kIncoming;
  return IsTerminator(node) ? Phase::kTerminator : Phase::kWork;
}

}  // namespace rwfuzz::mir
