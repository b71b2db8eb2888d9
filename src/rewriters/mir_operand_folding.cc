#include "rewriters/mir_operand_folding.h"

#include "dialects/mir/dialect.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/rows.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "rewriters/graph_checks.h"
#include "rewriters/mir_operand_folding/ir.h"
#include "rewriters/mir_operand_folding/pass.h"

namespace rwfuzz {
namespace {

using mir::Occupant;

class FoldFinder {
 public:
  explicit FoldFinder(const Graph& graph)
      : graph_(graph), producers_(Producers(graph)), in_vcc_(mir::ValuesInVcc(graph)) {}

  bool CanFold(const Node& node, size_t index) const {
    const mir::Opcode& opcode = mir::OpcodeOf(*node.op);
    if (opcode.name == mir::kRegSequence || opcode.name == mir::kDebugValue ||
        opcode.sources[index] == mir::Field::kMask)
      return false;
    const std::optional<Occupant> source = Behind(node, index);
    if (!source) return false;
    // A COPY of an immediate becomes a move, which needs a virtual register.
    if (opcode.name == mir::kCopy)
      return source->kind != Occupant::Kind::kImmediate || !in_vcc_[node.results[0]];
    const mir::Cpu& cpu = mir::CpuAt(graph_.version);
    mir::Occupants sources = mir::OccupantsOf(graph_, node);
    sources[index] = *source;
    if (!mir::FindViolation(opcode, cpu, sources, true)) return true;
    if (opcode.commuted == nullptr || index > 1) return false;
    std::swap(sources[0], sources[1]);
    return !mir::FindViolation(*opcode.commuted, cpu, sources, true);
  }

 private:
  const Node* VirtualProducer(ValueId id) const {
    return producers_[id] == kNoNode || in_vcc_[id] ? nullptr : &graph_.nodes[producers_[id]];
  }

  // What the operand is a copy of, through any sequences.
  std::optional<Occupant> Behind(const Node& user, size_t index) const {
    const bool wide = mir::IsWideSource(graph_, user, index);
    Operand operand = user.operands[index];
    const Node* producer = VirtualProducer(operand.value);
    while (!wide && producer != nullptr && producer->op->name == mir::kRegSequence) {
      operand = producer->operands[operand.modifier];
      producer = VirtualProducer(operand.value);
    }
    if (producer == nullptr || producer->op->role != Role::kMove) return std::nullopt;
    const ValueId origin = producer->operands[0].value;
    Occupant source = mir::OccupantOf(graph_, *producer, 0);
    const bool is_immediate = source.kind == Occupant::Kind::kImmediate;
    if (!is_immediate && VirtualProducer(origin) == nullptr) return std::nullopt;
    if (wide || !mir::IsWideSource(graph_, *producer, 0)) return source;
    source.number = is_immediate ? static_cast<int32_t>(source.number >> 32 * operand.modifier)
                                 : mir::HalfOf(source.number, operand.modifier);
    return source;
  }

  const Graph& graph_;
  std::vector<int> producers_;
  std::vector<bool> in_vcc_;
};

// Shares no logic with the pass: it tries each fold against the dialect's own rules.
absl::Status CheckNoFoldIsLeft(const Graph& graph) {
  if (!IsPortable(graph)) return absl::OkStatus();
  const FoldFinder finder(graph);
  for (const Node& node : graph.nodes) {
    for (size_t index = 0; index < node.operands.size(); ++index) {
      if (finder.CanFold(node, index)) {
        return Invalid("'", graph[node.operands[index].value].name, "' could be folded into '",
                       graph[node.results[0]].name, " = ", node.op_name(), "'");
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

Rewriter MirOperandFolding() {
  namespace folding = mir_folding;
  return {
      .name = "mir-operand-folding",
      .dialect = "mir",
      .rewrite = [pool = std::make_shared<folding::Pool>()](
                     const std::string& program,
                     RewriteContext& context) { return folding::Rewrite(program, *pool, context); },
      .exact = true,
      .idempotent = true,
      .postcondition = OnGraphs(MirDialect(), CheckNoFoldIsLeft),
      .rules = {folding::kFoldedImmediate, folding::kFoldedCopy, folding::kThroughSequence,
                folding::kCommuted, folding::kCopyToMove, folding::kFoldedConstants,
                folding::kFoldedIdentity, folding::kErased, folding::kRefusedField,
                folding::kRefusedLiteral, folding::kRefusedBus, folding::kRefusedLiveFlag},
      .defects =
          {{folding::kLiveUseList, "walks a REG_SEQUENCE's use list while commuting relinks it"},
           {folding::kStaticSeenSet, "skips the instructions in a set that outlives the function"},
           {folding::kOrAllOnes, "folds x OR -1 to x"},
           {folding::kWrongSubregister, "takes a REG_SEQUENCE's half from the operand's position"},
           {folding::kIgnoreConstantBus, "does not count scalar operands"}},
  };
}

}  // namespace rwfuzz
