#include "dialects/mir/straightening.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/rows.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

// What others still read of the removed nodes becomes an input.
void Remove(Graph& graph, const std::vector<bool>& doomed) {
  std::vector<ValueId> results;
  std::vector<Node> kept;
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    if (doomed[index]) absl::c_copy(graph.nodes[index].results, std::back_inserter(results));
    if (!doomed[index]) kept.push_back(std::move(graph.nodes[index]));
  }
  graph.nodes = std::move(kept);
  const std::vector<int> uses = UseCounts(graph);
  for (const ValueId id : results) {
    std::erase(graph.outputs, id);
    if (uses[id] > 0) MakeInput(graph, id, nullptr);
  }
}

void RemoveIf(Graph& graph, absl::FunctionRef<bool(const Node&)> is_doomed) {
  std::vector<bool> doomed;
  absl::c_transform(graph.nodes, std::back_inserter(doomed), is_doomed);
  Remove(graph, doomed);
}

// Those before `end` that give the PHI a value.
std::vector<size_t> IncomingOf(const Graph& graph, const Node& phi, size_t end) {
  std::vector<size_t> incoming;
  for (size_t index = 0; index < end; ++index) {
    if (IsKind(graph.nodes[index], Kind::kIncoming) &&
        LabelOf(graph, graph.nodes[index]) == phi.operands[0].value)
      incoming.push_back(index);
  }
  return incoming;
}

void BecomeCopy(Graph& graph, Node& phi, size_t incoming) {
  phi.operands = {graph.nodes[incoming].operands[0]};
  const bool crosses = IsVector(graph[phi.operands[0].value].type) && !IsVector(FreeTypeOf(phi));
  phi.op = &RowOf(*FindOpcode(crosses ? kCopyToScalar : kCopy));
}

// What no branch reaches, and what comes in along an edge that is gone.
void DropUnreached(Graph& graph) {
  const Blocks blocks(graph);
  std::map<ValueId, int> phi_blocks;
  std::vector<int> homes(graph.nodes.size());
  for (int block = 0; block < blocks.size(); ++block) {
    for (size_t index = blocks[block].first; index < blocks[block].end; ++index) {
      homes[index] = block;
      if (IsKind(graph.nodes[index], Kind::kPhi))
        phi_blocks[graph.nodes[index].operands[0].value] = block;
    }
  }
  RemoveIf(graph, [&](const Node& node) {
    const int block = homes[&node - graph.nodes.data()];
    if (!IsKind(node, Kind::kIncoming) || !blocks.IsReached(block)) return !blocks.IsReached(block);
    const auto target = phi_blocks.find(LabelOf(graph, node));
    return target == phi_blocks.end() ||
           !absl::c_linear_search(blocks[block].successors, target->second);
  });
}

// Joins each block to the one before it where they have only each other.
void JoinBlocks(Graph& graph) {
  const Blocks blocks(graph);
  std::vector<bool> doomed(graph.nodes.size());
  for (int block = 1; block < blocks.size(); ++block) {
    const Block& before = blocks[block - 1];
    if (blocks[block].predecessors.size() != 1) continue;
    for (size_t index = blocks[block].first; index < blocks[block].end; ++index) {
      Node& node = graph.nodes[index];
      if (!IsKind(node, Kind::kPhi)) continue;
      for (const size_t incoming : IncomingOf(graph, node, index)) {
        BecomeCopy(graph, node, incoming);
        doomed[incoming] = true;
      }
    }
    if (blocks[block].predecessors[0] != block - 1 || before.successors.size() != 1) continue;
    doomed[blocks[block].first] = true;
    for (size_t index = before.first; index < before.end; ++index)
      doomed[index] = doomed[index] || IsTerminator(graph.nodes[index]);
  }
  Remove(graph, doomed);
}

Graph Tidied(Graph graph) {
  DropUnreached(graph);
  JoinBlocks(graph);
  return graph;
}

// What it turned off needs no restoring once it is gone, but what an SI_ELSE's own SI_IF did does.
Graph WithoutBranch(Graph graph, size_t index) {
  const Node branch = graph.nodes[index];
  if (branch.op->name == kElse) ReplaceOperands(graph, branch.results[0], branch.operands[0].value);
  const ValueId mask = branch.op->name == "SI_LOOP" ? branch.operands[0].value : branch.results[0];
  RemoveIf(graph, [&](const Node& node) {
    return node.results[0] == branch.results[0] || node.results[0] == mask ||
           (node.op_name() == kEndIf && node.operands[0].value == mask);
  });
  return Tidied(std::move(graph));
}

Graph WithBranchTaken(Graph graph, size_t index) {
  const Operand label = graph.nodes[index].operands[0];
  graph.nodes[index].op = &RowOf(*FindOpcode(kBranch));
  graph.nodes[index].operands = {label};
  std::vector<bool> doomed(graph.nodes.size());
  for (++index; index < doomed.size() && IsTerminator(graph.nodes[index]); ++index)
    doomed[index] = true;
  Remove(graph, doomed);
  return Tidied(std::move(graph));
}

}  // namespace

void Straighten(Graph& graph, bool takes_last) {
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    if (!IsKind(graph.nodes[index], Kind::kPhi)) continue;
    const std::vector<size_t> incoming = IncomingOf(graph, graph.nodes[index], index);
    if (!incoming.empty())
      BecomeCopy(graph, graph.nodes[index], takes_last ? incoming.back() : incoming.front());
  }
  RemoveIf(graph, [&](const Node& node) {
    if (node.op == nullptr) return LabelOf(graph, node) != kAbsent;
    const std::optional<PhysicalRegister> home = HomeOf(graph, node, 0);
    const bool is_last = &node == &graph.nodes.back();
    if (IsKind(node, Kind::kObserve)) return IsBarrier(node) && !is_last;
    return !IsKind(node, Kind::kPhysical) &&
           (OpcodeOf(*node.op).Is(kSteers) || home == ExecOf(CpuAt(graph.version)));
  });
}

std::vector<Graph> WithFewerBranches(const Graph& graph) {
  std::vector<Graph> simpler;
  if (Blocks(graph).size() == 1) return simpler;
  for (const bool takes_last : {true, false}) Straighten(simpler.emplace_back(graph), takes_last);
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    if (node.op == nullptr || !IsTerminator(node) || IsBarrier(node) ||
        LabelOf(graph, node) == kAbsent)
      continue;
    simpler.push_back(WithoutBranch(graph, index));
    if (OpcodeOf(*node.op).name.starts_with("S_CBRANCH"))
      simpler.push_back(WithBranchTaken(graph, index));
  }
  simpler.push_back(Tidied(graph));
  return simpler;
}

}  // namespace rwfuzz::mir
