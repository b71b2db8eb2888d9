#include "dialects/mir/conventions.h"

#include "dialects/mir/blocks.h"
#include "dialects/mir/operands.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

constexpr char kBreak[] = "SI_IF_BREAK";

class Conventions {
 public:
  explicit Conventions(const Graph& graph)
      : graph_(graph), exec_(ExecOf(CpuAt(graph.version))), producers_(Producers(graph)) {}

  absl::Status Check() {
    for (const Node& node : graph_.nodes) {
      if (node.op != nullptr) RWFUZZ_RETURN_IF_ERROR(CheckNode(node));
    }
    if (narrowings_ != 0) return Invalid("it leaves lanes turned off");
    // Once such a scalar is in the vector unit, each lane has its own.
    if (diverges_ && std::ranges::count(graph_.nodes, kCopyToScalar, &Node::op_name) > 0)
      return Invalid("it takes a vector for a scalar where lanes diverge");
    for (const ValueId id : ObservedOutputs(graph_)) {
      if (graph_[id].type.dtype == kScc) return Invalid("it ends with a flag in $scc");
    }
    if (diverges_ && HasScalarPastItsLoop()) return Invalid("a scalar outlives a divergent loop");
    return absl::OkStatus();
  }

 private:
  bool HasScalarPastItsLoop() const {
    const Blocks blocks(graph_);
    std::vector<int> defined_in(graph_.values.size());
    bool found = false;
    const auto read = [&](ValueId id, int block) {
      found = found || !blocks.HandsOn(defined_in[id], block, graph_[id].type);
    };
    for (int block = 0; block < blocks.size(); ++block) {
      for (size_t index = blocks[block].first; index < blocks[block].end; ++index) {
        const Node& node = graph_.nodes[index];
        if (node.op_name() != kEndIf) ForEachOperand(node, [&](ValueId id) { read(id, block); });
        ForEachResult(node, [&](ValueId id) { defined_in[id] = block; });
      }
    }
    for (const ValueId id : ObservedOutputs(graph_)) read(id, blocks.size() - 1);
    return found;
  }

  // Null for an input or an immediate.
  const Node* SourceOf(const Node& node, size_t operand) const {
    const int index =
        operand < node.operands.size() ? producers_[node.operands[operand].value] : kNoNode;
    return index != kNoNode ? &graph_.nodes[index] : nullptr;
  }
  bool ComesFrom(const Node& node, size_t operand, absl::string_view opcode) const {
    return SourceOf(node, operand) != nullptr && SourceOf(node, operand)->op_name() == opcode;
  }
  bool IsExec(const Node* node) const {
    return node != nullptr && HomeOf(graph_, *node, 0) == exec_;
  }

  // A terminator narrows $exec, and any other instruction restores a copy.
  bool KeepsToItsLanes(const Node& node) const {
    return node.operands.size() == 2 && IsExec(SourceOf(node, 0)) &&
           (IsTerminator(node) ||
            (ComesFrom(node, 1, kCopy) && IsExec(SourceOf(*SourceOf(node, 1), 0))));
  }

  bool HasItsMask(const Node& node) const {
    const absl::string_view name = node.op_name();
    if (name == "SI_LOOP") return ComesFrom(node, 0, kBreak);
    if (name == kBreak) return ComesFrom(node, 1, kPhi);
    if (name == kElse) return ComesFrom(node, 0, kIf);
    return name != kEndIf || ComesFrom(node, 0, kIf) || ComesFrom(node, 0, kElse) ||
           ComesFrom(node, 0, kBreak);
  }

  absl::Status CheckNode(const Node& node) {
    const absl::string_view name = node.op_name();
    const bool sets_exec = IsExec(&node) && name != kPhysical;
    if (sets_exec ? !KeepsToItsLanes(node) : !HasItsMask(node))
      return Invalid(name, " has a mask from elsewhere");
    if (name == kIncoming && !IsVector(FreeTypeOf(node)) &&
        IsVector(graph_[node.operands[0].value].type))
      return Invalid("a scalar PHI takes a vector");
    if (name == kBlock) has_scalar_phi_ = false;
    has_scalar_phi_ = has_scalar_phi_ || (name == kPhi && !IsVector(FreeTypeOf(node)));
    if (has_scalar_phi_ && (name == kEndIf || name == kElse))
      return Invalid("a scalar PHI joins lanes that diverged");
    if (sets_exec || (OpcodeOf(*node.op).Is(kWritesExec) && name != kElse)) {
      diverges_ = true;
      narrowings_ += IsTerminator(node) ? 1 : -1;
    }
    return absl::OkStatus();
  }

  const Graph& graph_;
  const PhysicalRegister exec_;
  const std::vector<int> producers_;
  int narrowings_ = 0;
  bool diverges_ = false;
  // In the current block.
  bool has_scalar_phi_ = false;
};

}  // namespace

absl::Status CheckConventions(const Graph& graph) { return Conventions(graph).Check(); }

}  // namespace rwfuzz::mir
