#include "dialects/mir/blocks.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/operands.h"

namespace rwfuzz::mir {

Blocks::Blocks(const Graph& graph) : blocks_(1) {
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    if (IsKind(graph.nodes[index], Kind::kBlock)) {
      const ValueId label = graph.nodes[index].operands[0].value;
      has_each_label_once_ = has_each_label_once_ && Labelled(label) == kNoBlock;
      blocks_.push_back({.first = index, .label = label});
    }
    blocks_.back().end = index + 1;
  }
  for (int block = 0; block < size(); ++block) Link(graph, block);
  for (int block = 1; block < size(); ++block) FindDominator(block);
}

int Blocks::Labelled(ValueId label) const {
  const auto* found = std::ranges::find(blocks_, label, &Block::label);
  return found != blocks_.end() ? static_cast<int>(found - blocks_.begin()) : kNoBlock;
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
      if (graph[id].type.dtype == kNothing) add(Labelled(id));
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

absl::Status Blocks::CheckPhi(const Graph& graph, const Node& phi, int block) const {
  for (int other = 0; other < size(); ++other) {
    int given = 0;
    for (size_t index = blocks_[other].end; index-- > blocks_[other].first;) {
      const Node& node = graph.nodes[index];
      if (!IsKind(node, Kind::kIncoming) || LabelOf(graph, node) != phi.operands[0].value) continue;
      if (FreeTypeOf(node) != FreeTypeOf(phi)) return Invalid("it gets a value of another width");
      ++given;
    }
    if (given != absl::c_count(blocks_[block].predecessors, other))
      return Invalid("it needs one value from each predecessor");
  }
  return blocks_[block].predecessors.empty() ? Invalid("it has no predecessor") : absl::OkStatus();
}

absl::Status Blocks::CheckEdges(const Graph& graph) const {
  if (!has_each_label_once_) return Invalid("a branch has no block to go to");
  for (int block = 0; block < size(); ++block) {
    if (!IsReached(block) && std::ranges::any_of(blocks_[block].predecessors,
                                                 [&](int other) { return IsReached(other); }))
      return Invalid("a loop is entered from behind");
    for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index) {
      const Node& node = graph.nodes[index];
      if (!IsKind(node, Kind::kPhi)) continue;
      if (const absl::Status status = CheckPhi(graph, node, block); !status.ok())
        return Within(absl::StrCat("PHI '", graph[node.results[0]].name, "'"), status);
    }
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
