#include "dialects/mir/legality.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/blocks.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

using As = Occupant::Kind;

bool IsLiteral(Field field, int64_t number, bool cautious) {
  if (field.holds == Holds::kSigned16 || field.holds == Holds::kUnsigned16) return false;
  return field.holds == Holds::kLiteral || !IsInlineConstant(number, field, cautious);
}

// A double's literal is its high half.
bool FitsLiteral(const Opcode& opcode, Field field, int64_t number, bool cautious) {
  if (field.words == 1)
    return !cautious || !field.has_16_bits() || opcode.encoding == Encoding::kPacked ||
           (number > 64 && number <= INT16_MAX);
  if (cautious) return number >= 0 && number <= INT32_MAX && !field.is_real();
  return (number >= INT32_MIN && number <= UINT32_MAX) ||
         (field.is_real() && static_cast<uint32_t>(number) == 0);
}

// Empty if the immediate may stand in this field, whatever the other sources are.
absl::string_view ImmediateFault(const Opcode& opcode, Field field, const Cpu& cpu, int64_t number,
                                 bool cautious) {
  if (!field.takes_immediate() || opcode.encoding == Encoding::kSdwa) return "must be a register";
  if (field.holds == Holds::kSigned16)
    return number == static_cast<int16_t>(number) ? "" : "must fit 16 bits";
  if (field.holds == Holds::kUnsigned16)
    return number == static_cast<uint16_t>(number) ? "" : "must fit 16 bits";
  if (opcode.encoding == Encoding::kPseudo || field.holds == Holds::kLiteral ||
      !IsLiteral(field, number, cautious))
    return "";
  const bool is_long = opcode.encoding == Encoding::kE64 || opcode.encoding == Encoding::kPacked;
  if (opcode.encoding > Encoding::kE32 && !(is_long && cpu.Has(kSinceGfx10)))
    return "is a literal, which this encoding lacks on this CPU";
  return FitsLiteral(opcode, field, number, cautious) ? "" : "is a literal of more than 32 bits";
}

absl::string_view RegisterFault(const Opcode& opcode, Field field, As kind, bool cautious) {
  if (kind == As::kOther) return "";
  if (kind == As::kStackSlot) return cautious && !opcode.Is(kMove) ? "must be a register" : "";
  if (!field.takes_register()) return "must be an immediate";
  if (field.holds == Holds::kVector && kind == As::kScalar) return "must be a vector register";
  if (kind != As::kScalar && !field.takes_vectors()) return "must be scalar";
  if (!cautious || field.holds == Holds::kFree) return "";
  if (opcode.results[0].holds == Holds::kAccumulator && kind == As::kScalar)
    return "must be a vector register";
  return (kind == As::kAccumulator) != (field.holds == Holds::kAccumulator) ? "has the wrong bank"
                                                                            : "";
}

class Checker {
 public:
  explicit Checker(const Graph& graph)
      : graph_(graph),
        cpu_(CpuAt(graph.version)),
        blocks_(graph),
        homes_(HomesOf(graph)),
        kinds_(KindsOf(graph)),
        defined_in_(graph.values.size()) {}

  absl::Status Run() {
    for (const ValueId id : graph_.inputs) {
      if (graph_[id].source == Source::kInput && homes_[id]) continue;
      return Invalid(WordsOf(graph_[id].type) > 0 ? "it has too many inputs"
                                                  : "an input must be a register");
    }
    RWFUZZ_RETURN_IF_ERROR(blocks_.CheckEdges(graph_));
    for (int block = 0; block < blocks_.size(); ++block) RWFUZZ_RETURN_IF_ERROR(CheckBlock(block));
    const int last = blocks_.size() - 1;
    for (const ValueId id : ObservedOutputs(graph_)) {
      if (!IsAtHand(id, last) || !blocks_[last].falls_through ||
          !blocks_[last].successors.empty() || !blocks_.IsReached(last) ||
          kinds_[id] == As::kStackSlot)
        return Invalid("output '", graph_[id].name, "' is overwritten, or never reached");
    }
    return absl::OkStatus();
  }

 private:
  bool IsAtHand(ValueId id, int block) const {
    if (graph_[id].source != Source::kResult) return true;
    return homes_[id] ? holders_.In(*homes_[id]) == id : blocks_.Dominates(defined_in_[id], block);
  }

  absl::Status CheckBlock(int block) {
    holders_.Clear();
    Phase phase = Phase::kLabel;
    for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index) {
      const Node& node = graph_.nodes[index];
      absl::Status status = CheckNode(node, block);
      // None of these depends on the active lanes.
      const bool may_be_late = IsKind(node, Kind::kPhysical) || node.op == nullptr ||
                               (IsKind(node, Kind::kIncoming) && !IsVector(FreeTypeOf(node)));
      if (PhaseOf(node) < phase && !may_be_late) status = Invalid("it comes too late in its block");
      if (!status.ok())
        return Within(absl::StrCat("'", graph_[node.results[0]].name, " = ", node.op_name(), "'"),
                      status);
      phase = std::max(phase, PhaseOf(node));
      holders_.Define(graph_, node);
      ForEachResult(node, [&](ValueId id) { defined_in_[id] = block; });
    }
    return absl::OkStatus();
  }

  absl::Status CheckSource(const Node& node, size_t i) const {
    const ValueId id = node.operands[i].value;
    const Opcode& opcode = OpcodeOf(*node.op);
    const Field field = opcode.SourceAt(i);
    const int words = ReadPart(graph_, node, i).words;
    if (field.holds == Holds::kLabel && graph_[id].source != Source::kConstant)
      return Invalid("its label is no label");
    if (field.is_implicit() && homes_[id] != (field.is_mask() ? VccOf(cpu_) : kSccRegister))
      return Invalid(field.is_mask() ? "its mask is not in $vcc" : "its flag is not in $scc");
    if (field.is_mask() && words != cpu_.mask_words())
      return Invalid("its mask has the wrong width for ", cpu_.name);
    if (homes_[id] && words != homes_[id]->words)
      return Invalid("it reads half of a physical register");
    const bool is_copied = graph_[id].source == Source::kInput && homes_[id]->is_numbered();
    if (opcode.kind == Kind::kIncoming &&
        ((homes_[id] && !is_copied) || kinds_[id] == As::kStackSlot))
      return Invalid("a PHI takes only virtual registers");
    return absl::OkStatus();
  }

  absl::Status CheckNode(const Node& node, int block) const {
    for (size_t i = 0; i < node.operands.size(); ++i) {
      const ValueId id = node.operands[i].value;
      if (!IsAtHand(id, block))
        return Invalid("source ", i, homes_[id] ? " is overwritten by then" : " may be undefined");
      if (node.op != nullptr) RWFUZZ_RETURN_IF_ERROR(CheckSource(node, i));
    }
    if (node.op == nullptr) return absl::OkStatus();
    if (IsKind(node, Kind::kPhysical) && !homes_[node.results[0]])
      return Invalid("it names no register");
    if (const auto violation = FindViolation(OpcodeOf(*node.op), cpu_,
                                             OccupantsOf(graph_, node, kinds_, homes_), false))
      return Invalid("source ", violation->source, " ", violation->reason);
    return absl::OkStatus();
  }

  const Graph& graph_;
  const Cpu& cpu_;
  const Blocks blocks_;
  const Homes homes_;
  const OccupantKinds kinds_;
  std::vector<int> defined_in_;
  Holders holders_;
};

}  // namespace

Occupant::Kind KindOfType(const Type& type) {
  if (!kRegisters.contains(type.dtype)) return As::kOther;
  return IsVector(type) ? As::kVector : As::kScalar;
}

Occupant::Kind KindOfResult(const Graph& graph, const Node& node, size_t result) {
  const As kind = KindOfType(graph[node.results[result]].type);
  if (node.op == nullptr) return kind;
  const Opcode& opcode = OpcodeOf(*node.op);
  if (opcode.kind == Kind::kStackSlot) return As::kStackSlot;
  const bool accumulates = opcode.results[result].holds == Holds::kAccumulator ||
                           IsAccumulatorClass(ClassOf(node, result));
  return kind == As::kVector && accumulates ? As::kAccumulator : kind;
}

OccupantKinds KindsOf(const Graph& graph) {
  OccupantKinds kinds;
  kinds.reserve(graph.values.size());
  for (const Value& value : graph.values) kinds.push_back(KindOfType(value.type));
  for (const Node& node : graph.nodes) {
    for (size_t i = 0; i < node.results.size(); ++i)
      kinds[node.results[i]] = KindOfResult(graph, node, i);
  }
  return kinds;
}

Occupants OccupantsOf(const Graph& graph, const Node& node, const OccupantKinds& kinds,
                      const Homes& homes) {
  Occupants sources;
  for (size_t i = 0; i < node.operands.size(); ++i) {
    const ValueId id = node.operands[i].value;
    const As kind = id < std::ssize(kinds) ? kinds[id] : KindOfType(graph[id].type);
    if (graph[id].source == Source::kConstant && kind != As::kOther) {
      sources.push_back({As::kImmediate, ImmediateOf(graph, node, i)});
    } else if (!homes.empty() && homes[id]) {
      sources.push_back(
          {homes[id]->first == PhysicalRegister::kNull ? As::kOther : kind, -1 - homes[id]->first});
    } else {
      sources.push_back({kind, NumberOfPart(id, ReadPart(graph, node, i))});
    }
  }
  return sources;
}

std::optional<Violation> FindViolation(const Opcode& opcode, const Cpu& cpu,
                                       const Occupants& sources, bool cautious) {
  const size_t bus_limit = opcode.Is(kNarrowBus) ? 1 : cpu.bus_limit();
  absl::InlinedVector<int64_t, 4> scalars;
  std::optional<int64_t> literal;
  // What nothing can replace is on the bus first: a literal of the encoding, and then a mask.
  absl::InlinedVector<size_t, 4> order;
  for (size_t i = sources.size(); i-- > 0;)
    order.insert(opcode.SourceAt(i).holds == Holds::kLiteral ? order.begin() : order.end(), i);
  for (const size_t i : order) {
    const auto [kind, number] = sources[i];
    Field field = opcode.SourceAt(i);
    // It may have the constants of either type.
    if (opcode.Is(kMixed)) field.format = Format::kHalf;
    const absl::string_view fault = kind == As::kImmediate
                                        ? ImmediateFault(opcode, field, cpu, number, cautious)
                                        : RegisterFault(opcode, field, kind, cautious);
    if (!fault.empty()) return Violation{i, fault};
    if (kind == As::kImmediate && IsLiteral(field, number, cautious)) {
      if (literal && (cautious || *literal != number)) return Violation{i, "is a second literal"};
      literal = number;
    }
    if (kind == As::kScalar && !absl::c_linear_search(scalars, number)) scalars.push_back(number);
    if (opcode.is_vector() && scalars.size() + (literal ? 1 : 0) > bus_limit)
      return Violation{i, "exceeds the limit of the constant bus"};
  }
  return std::nullopt;
}

ValueId Holders::In(PhysicalRegister physical) const {
  for (const auto& [home, id] : held_) {
    if (home == physical) return id;
  }
  return kAbsent;
}

void Holders::Overwrite(PhysicalRegister physical) {
  held_.erase(std::remove_if(held_.begin(), held_.end(),
                             [&](const auto& entry) { return entry.first.Overlaps(physical); }),
              held_.end());
}

void Holders::Define(const Graph& graph, const Node& node) {
  if (node.op != nullptr && OpcodeOf(*node.op).Is(kWritesExec))
    Overwrite({PhysicalRegister::kExec, 2});
  for (size_t i = 0; i < node.results.size(); ++i) {
    const std::optional<PhysicalRegister> home = HomeOf(graph, node, i);
    if (!home) continue;
    if (!IsKind(node, Kind::kPhysical)) Overwrite(*home);
    held_.insert(held_.begin(), {*home, node.results[i]});
  }
}

absl::Status CheckLegality(const Graph& graph) { return Checker(graph).Run(); }

}  // namespace rwfuzz::mir
