#include "dialects/mir/legalizer.h"

#include <map>

#include "dialects/mir/arranging.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/rows.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::mir {
namespace {

using As = Occupant::Kind;

// Of one type, so that all fit the registers that inputs get.
size_t MostInputs(const Type& type) { return WordsOf(type) > 2 ? 1 : 22 - 4 * WordsOf(type); }

class Legalizer {
 public:
  explicit Legalizer(Graph& graph)
      : graph_(graph),
        cpu_(CpuAt(graph.version)),
        blocks_(graph),
        homes_(HomesOf(graph)),
        kinds_(KindsOf(graph)),
        uses_(UseCounts(graph)),
        stand_ins_(graph.values.size(), kAbsent) {
    for (const ValueId id : ObservedOutputs(graph)) ++uses_[id];
  }

  void Run() {
    std::vector<Node> nodes = std::exchange(graph_.nodes, {});
    for (block_ = 0; block_ < blocks_.size(); ++block_) {
      holders_.Clear();
      for (size_t index = blocks_[block_].first; index < blocks_[block_].end; ++index) {
        Node& node = nodes[index];
        if (node.op != nullptr && !IsKind(node, Kind::kPhysical)) LegalizeSources(node);
        Append(node);
        if (node.op != nullptr && !IsTerminator(node))
          ForEachResult(node, [&](ValueId id) { Save(id); });
      }
    }
    const bool has_mode = !graph_.nodes.empty() && IsKind(graph_.nodes[0], Kind::kMode);
    graph_.nodes.insert(graph_.nodes.begin() + (has_mode ? 1 : 0), entry_.begin(), entry_.end());
    for (ValueId& output : graph_.outputs) {
      if (!graph_[output].hidden && stand_ins_[output] != kAbsent) output = stand_ins_[output];
    }
  }

 private:
  Type TypeOf(ValueId id) const { return graph_[id].type; }
  bool HasHome(ValueId id) const { return id < std::ssize(homes_) && homes_[id].has_value(); }
  // A new immediate is not listed before the next node is appended.
  As KindOf(ValueId id) const {
    return id < std::ssize(kinds_) ? kinds_[id] : KindOfType(TypeOf(id));
  }
  bool IsSlot(ValueId id) const { return KindOf(id) == As::kStackSlot; }

  void Append(const Node& node) {
    holders_.Define(graph_, node);
    while (kinds_.size() < graph_.values.size())
      kinds_.push_back(KindOfType(graph_.values[kinds_.size()].type));
    for (size_t i = 0; i < node.results.size(); ++i)
      kinds_[node.results[i]] = KindOfResult(graph_, node, i);
    graph_.nodes.push_back(node);
  }

  ValueId Emit(absl::string_view opcode, const Type& type, std::initializer_list<Operand> sources,
               absl::string_view home = "") {
    Node node = MakeNode(graph_, opcode, sources, type);
    if (!home.empty()) node.Set(kClassAttributes[0], std::string(home));
    Append(node);
    return node.results[0];
  }

  ValueId Move(const Type& type, int64_t number) {
    return Emit(MoveFor(type, number).name, type, {Immediate(graph_, number, WordsOf(type))});
  }

  // Physical registers are soon overwritten, so their values are saved. A stack slot is moved into
  // a register. Pruning drops what is not needed.
  void Save(ValueId id) {
    if (uses_[id] == 0) return;
    if (TypeOf(id).dtype == kScc) {
      stand_ins_[id] =
          Emit("S_CSELECT_B32", {}, {Immediate(graph_, -1), Immediate(graph_, 0), {id}});
    } else if (HasHome(id)) {
      stand_ins_[id] = Emit(kCopy, TypeOf(id), {{id}});
    } else if (IsSlot(id)) {
      stand_ins_[id] = Emit("S_MOV_B32", {}, {{id}});
    }
  }

  // Selection copies each argument to a virtual register, at the start.
  ValueId CopyOfInput(ValueId input) {
    const auto [entry, is_new] = copies_.try_emplace(input);
    if (!is_new) return entry->second;
    std::vector<ValueId>& copies = CopiesLike(input);
    if (copies.size() >= MostInputs(TypeOf(input)))
      return entry->second = copies[input % copies.size()];
    entry_.push_back(MakeNode(graph_, kCopy, {{input}}, TypeOf(input)));
    return entry->second = copies.emplace_back(entry_.back().results[0]);
  }

  std::vector<ValueId>& CopiesLike(ValueId input) {
    return copies_by_type_[{IsVector(TypeOf(input)), WordsOf(TypeOf(input))}];
  }

  // Whether the node can be that copy itself.
  bool AdoptAsCopy(const Node& node, ValueId input) {
    if (!is_at_start_ || node.op->name != kCopy || TypeOf(node.results[0]) != TypeOf(input) ||
        HasHome(node.results[0]) || kinds_[node.results[0]] == As::kAccumulator ||
        copies_.contains(input) || CopiesLike(input).size() >= MostInputs(TypeOf(input)))
      return false;
    copies_[input] = CopiesLike(input).emplace_back(node.results[0]);
    return true;
  }

  ValueId IntoScc(ValueId id) {
    if (id == holders_.In(kSccRegister)) return id;
    const bool is_saved = graph_[id].source == Source::kResult && stand_ins_[id] != kAbsent;
    const Operand tested = {is_saved ? stand_ins_[id]
                                     : CopyOfInput(graph_.AddInput(RegisterType(false, 1)))};
    return Emit(is_saved ? "S_CMP_LG_U32" : "S_BITCMP1_B32", {}, {tested, Immediate(graph_, 0)});
  }

  void PlaceConstant(Node& node, size_t i) {
    const Opcode& opcode = OpcodeOf(*node.op);
    const Field field = opcode.SourceAt(i);
    Operand& operand = node.operands[i];
    const ValueId id = operand.value;
    const uint8_t placement = graph_[id].data.encoding;
    if (field.holds == Holds::kLabel) {
      graph_[id].data = {Share(Tensor(TypeOf(id)))};
    } else if (!field.takes_register() ||
               (field.takes_immediate() && (placement == kInPlace || opcode.Is(kMove)))) {
      int64_t number = ImmediateOf(graph_, node, i);
      if (field.holds == Holds::kSigned16) number = static_cast<int16_t>(number);
      if (field.holds == Holds::kUnsigned16 ||
          (field.holds == Holds::kLiteral && field.has_16_bits()))
        number = static_cast<uint16_t>(number);
      operand = Immediate(graph_, number, field.words);
    } else if (WordsOf(TypeOf(id)) > 2) {
      operand.value = CopyOfInput(graph_.AddInput(TypeOf(id)));
    } else {
      const bool vector = placement == kInVectorMove && TakesVectors(node, i);
      auto& [move, block] = moves_.try_emplace({id, vector}, kAbsent, 0).first->second;
      if (move == kAbsent || !blocks_.HandsOn(block, block_, TypeOf(move)))
        std::tie(move, block) = std::pair(
            Move(RegisterType(vector, WordsOf(TypeOf(id))), (*graph_[id].data.tensor)[0].integer()),
            block_);
      operand.value = move;
    }
  }

  static bool TakesVectors(const Node& node, size_t i) {
    return OpcodeOf(*node.op).SourceAt(i).takes_vectors() &&
           (node.Find(kTypeAttribute) == nullptr || IsVector(FreeTypeOf(node)));
  }

  void PlaceMask(Operand& operand, Field field) {
    if (TypeOf(operand.value) != cpu_.mask()) {
      operand = {WordsOf(TypeOf(operand.value)) >= cpu_.mask_words()
                     ? Emit(kCopy, cpu_.mask(), {{operand.value}})
                     : Emit(kRegSequence, cpu_.mask(), {operand, operand})};
    }
    if (field.is_implicit() && operand.value != holders_.In(VccOf(cpu_)))
      operand.value = Emit(kCopy, cpu_.mask(), {operand}, "$vcc");
  }

  // Whether the node may read the physical register itself.
  bool ReadsAtHome(const Node& node, size_t i) const {
    const ValueId id = node.operands[i].value;
    const Opcode& opcode = OpcodeOf(*node.op);
    if (holders_.In(*homes_[id]) != id || ReadPart(graph_, node, i).words != homes_[id]->words)
      return false;
    if (opcode.kind == Kind::kCopy || opcode.kind == Kind::kObserve) return true;
    if (homes_[id] == VccOf(cpu_)) return opcode.SourceAt(i).is_mask();
    return opcode.kind == Kind::kCompute && !opcode.SourceAt(i).is_mask() &&
           (opcode.SourceAt(i).takes_immediate() ||
            homes_[id]->first >= PhysicalRegister::kFirstVector);
  }

  void PlaceSource(Node& node, size_t i) {
    const Opcode& opcode = OpcodeOf(*node.op);
    const Field field = opcode.SourceAt(i);
    ValueId& id = node.operands[i].value;
    if (field.holds == Holds::kImplicitScc ||
        (TypeOf(id).dtype == kScc && opcode.kind == Kind::kObserve)) {
      id = IntoScc(id);
    } else if (graph_[id].source == Source::kConstant) {
      PlaceConstant(node, i);
    } else if (graph_[id].source == Source::kInput) {
      if (!AdoptAsCopy(node, id)) id = CopyOfInput(id);
    } else if (IsSlot(id)) {
      // A move takes the slot itself, if only the saving one is between them.
      const bool follows = graph_.nodes.back().results[0] == stand_ins_[id] && uses_[id] == 1;
      if (!follows || (opcode.name != "V_MOV_B32_e32" && opcode.name != "S_MOV_B32"))
        id = stand_ins_[id];
    } else if (HasHome(id) && stand_ins_[id] != kAbsent && !ReadsAtHome(node, i)) {
      id = stand_ins_[id];
    }
    if (field.is_mask()) PlaceMask(node.operands[i], field);
    // A tuple's pairs start at even registers.
    const Part part = ReadPart(graph_, node, i);
    node.operands[i].modifier = part.first - part.first % (part.words > 2 ? 4 : part.words);
    if (opcode.kind == Kind::kIncoming && IsVector(FreeTypeOf(node)) && KindOf(id) != As::kVector)
      node.operands[i] = {Emit(kCopy, FreeTypeOf(node), {node.operands[i]})};
  }

  void LegalizeSources(Node& node) {
    const Opcode& opcode = OpcodeOf(*node.op);
    is_at_start_ = is_at_start_ && (opcode.kind == Kind::kCopy || opcode.kind == Kind::kMode) &&
                   !HasHome(node.results[0]);
    for (size_t i = 0; i < node.operands.size(); ++i) PlaceSource(node, i);
    // Each round mends one source.
    for (size_t round = 0; round < node.operands.size(); ++round) {
      const Occupants sources = OccupantsOf(graph_, node, kinds_);
      const std::optional<Violation> violation = FindViolation(opcode, cpu_, sources, true);
      if (!violation) break;
      const size_t i = violation->source;
      const int words = ReadPart(graph_, node, i).words;
      const Type type = RegisterType(TakesVectors(node, i), words);
      const bool accumulates = opcode.SourceAt(i).holds == Holds::kAccumulator;
      node.operands[i] = {sources[i].kind == As::kImmediate
                              ? Move(type, sources[i].number)
                              : Emit(kCopy, type, {node.operands[i]},
                                     accumulates ? AccumulatorClass(words, cpu_) : "")};
    }
  }

  Graph& graph_;
  const Cpu& cpu_;
  // These are by the blocks and the values that the graph came with.
  const Blocks blocks_;
  const Homes homes_;
  OccupantKinds kinds_;
  std::vector<int> uses_;
  // The virtual register that holds what was in a physical one.
  std::vector<ValueId> stand_ins_;
  // The copies of inputs: those that were missing, all by input, and all by bank and width.
  std::vector<Node> entry_;
  std::map<ValueId, ValueId> copies_;
  std::map<std::pair<bool, int>, std::vector<ValueId>> copies_by_type_;
  // By constant and bank: the last move, and its block.
  std::map<std::pair<ValueId, bool>, std::pair<ValueId, int>> moves_;
  Holders holders_;
  int block_ = 0;
  bool is_at_start_ = true;
};

// Of the classes that a result may be given, those that fit it and its uses.
std::string FittingClass(const Graph& graph, const Node& node, size_t i, Restriction restriction) {
  const Cpu& cpu = CpuAt(graph.version);
  const Opcode& opcode = OpcodeOf(*node.op);
  const Type& type = graph[node.results[i]].type;
  const std::string chosen(ClassOf(node, i));
  if (chosen.starts_with('$')) {
    // A sequence, a PHI and an undefined value need a virtual register.
    const std::optional<PhysicalRegister> home = HomeOf(graph, node, i);
    const bool fits = opcode.name == kCopy || opcode.kind == Kind::kPhysical ||
                      (home == VccOf(cpu) && opcode.results[i].is_mask()) ||
                      (home == ExecOf(cpu) && opcode.encoding == Encoding::kScalar);
    return home && fits ? chosen : "";
  }
  if (IsAccumulatorClass(chosen)) {
    const bool fits =
        IsVector(type) && cpu.Has(kAccumulators) && opcode.results[i].holds == Holds::kFree;
    return fits && opcode.kind != Kind::kPhi ? AccumulatorClass(WordsOf(type), cpu) : "";
  }
  const bool fits = TypeOfClass(chosen) == type && !IsVector(type) &&
                    restriction == Restriction::kNone &&
                    chosen != DefaultClassOf(graph, node, i, restriction);
  return fits ? chosen : "";
}

// Drops each attribute that says no more than its absence, or that an edit has made impossible.
void DropIdleAttributes(Graph& graph) {
  const std::vector<Restriction> restrictions = RestrictionsOf(graph);
  for (Node& node : graph.nodes) {
    if (node.op == nullptr || node.attributes.empty()) continue;
    const Opcode& opcode = OpcodeOf(*node.op);
    Details details = DetailsOf(node);
    details.controls[kOffset] = std::max<int64_t>(details.controls[kOffset], 0);
    // LLVM's versions disagree on the bit that extends a sign.
    for (size_t i = 0; opcode.encoding == Encoding::kSdwa && i < opcode.sources.size(); ++i) {
      if (!opcode.sources[i].is_real()) details.controls[kModifiers0 + i] = 0;
    }
    SetDetails(details, node);
    NumberOf(node, kInvariantAttribute) != 0 ? node.Set(kInvariantAttribute, int64_t{1})
                                             : node.Erase(kInvariantAttribute);
    if (opcode.kind == Kind::kStackSlot) node.Set(kSlotAttribute, NumberOf(node, kSlotAttribute));
    if (node.Find(kWordsAttribute) != nullptr && WordsOf(FreeTypeOf(node)) <= 2)
      node.Erase(kWordsAttribute);
    for (size_t i = 0; i < node.results.size(); ++i) {
      if (ClassOf(node, i).empty()) continue;
      const std::string fitting = FittingClass(graph, node, i, restrictions[node.results[i]]);
      fitting.empty() ? node.Erase(kClassAttributes[i]) : node.Set(kClassAttributes[i], fitting);
    }
  }
}

}  // namespace

absl::Status Legalize(Graph& graph, Random& random) {
  DropIdleAttributes(graph);
  Arrange(graph);
  Legalizer(graph).Run();
  SortBlocks(graph);
  // An implicit result that nothing reads is dead, not observed.
  Prune(graph);
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  DropIdleAttributes(graph);
  const int kill_percent = random.Pick({0, 50, 100});
  for (Node& node : graph.nodes) {
    for (Operand& operand : node.operands) {
      operand.encoding = random.Percent(kill_percent) ? kKilledIfLast : kUnmarked;
      if (random.Percent(10)) operand.encoding = kMarkedIfUndefined;
    }
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::mir
