#include "dialects/mir/legalizer.h"

#include <map>

#include "dialects/mir/legality.h"
#include "dialects/mir/rows.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::mir {
namespace {

class Legalizer {
 public:
  explicit Legalizer(Graph& graph)
      : graph_(graph),
        cpu_(CpuAt(graph.version)),
        in_vcc_(ValuesInVcc(graph)),
        uses_(UseCounts(graph)),
        stand_ins_(graph.values.size(), kAbsent) {
    for (const ValueId id : ObservedOutputs(graph)) ++uses_[id];
  }

  void Run() {
    for (Node& node : std::exchange(graph_.nodes, {})) {
      if (node.op != nullptr) LegalizeSources(node);
      graph_.nodes.push_back(node);
      if (node.op != nullptr) ForEachResult(node, [&](ValueId id) { Define(id); });
    }
    for (ValueId& output : graph_.outputs) {
      if (!graph_[output].hidden && stand_ins_[output] != kAbsent) output = stand_ins_[output];
    }
  }

 private:
  DType TypeOf(ValueId id) const { return graph_[id].type.dtype; }

  ValueId Emit(const Opcode& opcode, DType type, std::initializer_list<Operand> sources) {
    Node node = {.op = &RowOf(opcode), .operands = sources, .results = {graph_.AddResult()}};
    if (opcode.results[0] == Field::kFree) node.Set(kTypeAttribute, type);
    graph_[node.results[0]].type = {type};
    graph_.nodes.push_back(std::move(node));
    return graph_.nodes.back().results[0];
  }

  ValueId Copy(DType type, Operand source) { return Emit(*FindOpcode(kCopy), type, {source}); }

  Operand Immediate(int64_t number, bool wide) {
    const DType type = RegisterType(false, wide);
    return {graph_.AddConstant(Tensor({type}, Wrap(type, number)))};
  }

  ValueId Move(DType type, int64_t number) {
    return Emit(MoveFor(type, number), type, {Immediate(number, kWide.contains(type))});
  }

  // $scc and $vcc are soon overwritten, so their values are saved. Pruning drops what is not
  // needed.
  void Define(ValueId id) {
    if (TypeOf(id) == kScc) {
      scc_ = id;
      if (uses_[id] > 0)
        stand_ins_[id] = Emit(*FindOpcode("S_CSELECT_B32"), kScalar32,
                              {Immediate(-1, false), Immediate(0, false), {id}});
    } else if (in_vcc_[id]) {
      vcc_ = id;
      if (uses_[id] > 0) stand_ins_[id] = Copy(cpu_.mask, {id});
    }
  }

  // Selection copies each argument to a virtual register.
  ValueId CopyOfInput(ValueId input) {
    ValueId& copy = stand_ins_[input];
    if (copy != kAbsent) return copy;
    std::vector<ValueId>& copies = input_copies_[TypeOf(input)];
    if (copies.size() == kMaxInputsPerBank / 2 - 1) return copy = copies[input % copies.size()];
    return copy = copies.emplace_back(Copy(TypeOf(input), {input}));
  }

  ValueId IntoScc(ValueId id) {
    if (id == scc_) return id;
    const Operand tested = {graph_[id].source == Source::kResult ? stand_ins_[id]
                                                                 : Move(kScalar32, 1)};
    return scc_ = Emit(*FindOpcode("S_CMP_LG_U32"), kScc, {tested, Immediate(0, false)});
  }

  void PlaceConstant(Node& node, size_t i) {
    const Opcode& opcode = OpcodeOf(*node.op);
    const Field field = opcode.sources[i];
    Operand& operand = node.operands[i];
    const ValueId id = operand.value;
    const uint8_t placement = graph_[id].data.encoding;
    if (!TakesRegister(field) ||
        (TakesImmediate(field) && (placement == kInPlace || opcode.is_move))) {
      int64_t number = ImmediateOf(graph_, node, i);
      if (field == Field::kSigned16) number = static_cast<int16_t>(number);
      if (field == Field::kUnsigned16) number = static_cast<uint16_t>(number);
      operand = Immediate(number, IsWide(field, cpu_));
      return;
    }
    const bool may_be_vector =
        TypesOf(field).contains(kVector64) && !kScalars.contains(TypeOf(node.results[0]));
    const DType type =
        RegisterType(placement == kInVectorMove && may_be_vector, kWide.contains(TypeOf(id)));
    ValueId& move = moves_.try_emplace({id, type}, kAbsent).first->second;
    if (move == kAbsent) move = Move(type, (*graph_[id].data.tensor)[0].integer());
    operand.value = move;
  }

  void PlaceMask(Operand& operand, Field field) {
    if (TypeOf(operand.value) != cpu_.mask) {
      operand = {cpu_.mask == kScalar32
                     ? Copy(kScalar32, operand)
                     : Emit(*FindOpcode(kRegSequence), kScalar64, {operand, operand})};
    }
    if (field == Field::kImplicitVcc && operand.value != vcc_) {
      operand.value = vcc_ = Copy(cpu_.mask, operand);
      graph_.nodes.back().Set(kClassAttributes[0], kInVcc);
    }
  }

  void PlaceSource(Node& node, size_t i) {
    const Field field = OpcodeOf(*node.op).sources[i];
    const bool is_mask = field == Field::kMask || field == Field::kImplicitVcc;
    const bool is_plain_copy =
        node.op->name == kCopy && TypeOf(node.results[0]) == TypeOf(node.operands[i].value);
    ValueId& id = node.operands[i].value;
    if (field == Field::kImplicitScc) {
      id = IntoScc(id);
    } else if (graph_[id].source == Source::kConstant) {
      PlaceConstant(node, i);
    } else if (graph_[id].source == Source::kInput) {
      const bool is_first_copy = is_plain_copy && stand_ins_[id] == kAbsent &&
                                 !in_vcc_[node.results[0]] &&
                                 input_copies_[TypeOf(id)].size() < kMaxInputsPerBank / 2 - 1;
      if (is_first_copy) {
        stand_ins_[id] = input_copies_[TypeOf(id)].emplace_back(node.results[0]);
      } else {
        id = CopyOfInput(id);
      }
    } else if (in_vcc_[id] && (id != vcc_ || !(is_mask || is_plain_copy))) {
      id = stand_ins_[id];
    }
    if (is_mask) PlaceMask(node.operands[i], field);
    if (!kWide.contains(TypeOf(id)) || IsWideSource(graph_, node, i))
      node.operands[i].modifier = kLowHalf;
  }

  void LegalizeSources(Node& node) {
    const Opcode& opcode = OpcodeOf(*node.op);
    for (size_t i = 0; i < node.operands.size(); ++i) PlaceSource(node, i);
    // Each round mends one source.
    for (size_t round = 0; round < node.operands.size(); ++round) {
      const Occupants sources = OccupantsOf(graph_, node);
      const std::optional<Violation> violation = FindViolation(opcode, cpu_, sources, true);
      if (!violation) break;
      const size_t i = violation->source;
      const DType type = RegisterType(TypesOf(opcode.sources[i]).contains(kVector64),
                                      IsWideSource(graph_, node, i));
      const bool immediate = sources[i].kind == Occupant::Kind::kImmediate;
      node.operands[i] = {immediate ? Move(type, sources[i].number) : Copy(type, node.operands[i])};
    }
  }

  Graph& graph_;
  const Cpu& cpu_;
  // These three are by the values that the graph came with.
  const std::vector<bool> in_vcc_;
  std::vector<int> uses_;
  // The virtual register that holds an input, or what was in $scc or $vcc.
  std::vector<ValueId> stand_ins_;
  std::map<DType, std::vector<ValueId>> input_copies_;
  std::map<std::pair<ValueId, DType>, ValueId> moves_;
  ValueId scc_ = kAbsent;
  ValueId vcc_ = kAbsent;
};

// Drops each attribute that says no more than its absence, or that an edit has made impossible.
void DropIdleAttributes(Graph& graph) {
  const std::vector<bool> masks = MaskValues(graph);
  const std::vector<bool> in_vcc = ValuesInVcc(graph);
  for (Node& node : graph.nodes) {
    if (node.op == nullptr || node.attributes.empty()) continue;
    for (const char* flag : {kClampAttribute, kHighFirstAttribute}) {
      FlagOf(node, flag) ? node.Set(flag, int64_t{1}) : node.Erase(flag);
    }
    for (size_t i = 0; i < node.results.size(); ++i) {
      const ValueId id = node.results[i];
      const bool fits = TypeOfClass(ClassOf(node, i)) == graph[id].type.dtype && !masks[id] &&
                        kScalars.contains(graph[id].type.dtype);
      if (!fits && !in_vcc[id]) node.Erase(kClassAttributes[i]);
    }
  }
}

}  // namespace

absl::Status Legalize(Graph& graph, Random& random) {
  for (Node& node : graph.nodes) {
    if (node.op != nullptr && !CpuAt(graph.version).carries_out_in_e32)
      node.op = &RowOf(EncodableOn(CpuAt(graph.version), OpcodeOf(*node.op)));
    // A sequence and an undefined value need a virtual register.
    if (node.op != nullptr && ClassOf(node, 0) == kInVcc && node.op->name != kCopy &&
        OpcodeOf(*node.op).results[0] != Field::kMask) {
      node.Erase(kClassAttributes[0]);
    }
  }
  Legalizer(graph).Run();
  // An implicit result that nothing reads is dead, not observed.
  Prune(graph);
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  DropIdleAttributes(graph);
  const int kill_percent = random.Pick({0, 50, 100});
  for (Node& node : graph.nodes) {
    for (Operand& operand : node.operands)
      operand.encoding = random.Percent(kill_percent) ? kKilledIfLast : kUnmarked;
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::mir
