#include "dialects/mir/legality.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/rows.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

using Kind = Occupant::Kind;

// Empty if the immediate may stand in this field, whatever the other sources are.
absl::string_view ImmediateFault(const Opcode& opcode, Field field, const Cpu& cpu, int64_t number,
                                 bool cautious) {
  if (!TakesImmediate(field)) return "must be a register";
  if (field == Field::kSigned16)
    return number == static_cast<int16_t>(number) ? "" : "must fit 16 bits";
  if (field == Field::kUnsigned16)
    return number == static_cast<uint16_t>(number) ? "" : "must fit 16 bits";
  if (opcode.encoding == Encoding::kPseudo || IsInlineConstant(number, IsWide(field, cpu)))
    return "";
  if (opcode.encoding == Encoding::kE64 && !cpu.literals_in_e64)
    return "is a literal, which this encoding lacks on this CPU";
  const bool fits =
      cautious ? number >= 0 && number <= INT32_MAX : number >= INT32_MIN && number <= UINT32_MAX;
  return fits || !IsWide(field, cpu) ? "" : "is a literal of more than 32 bits";
}

absl::string_view RegisterFault(Field field, Kind kind) {
  if (!TakesRegister(field)) return "must be an immediate";
  if (field == Field::kVector && kind != Kind::kVector) return "must be a vector register";
  return kind == Kind::kVector && !TypesOf(field).contains(kVector64) ? "must be scalar" : "";
}

// Follows what $scc and $vcc hold along the block.
class Holders {
 public:
  explicit Holders(const Graph& graph) : graph_(graph), in_vcc_(ValuesInVcc(graph)) {}

  bool in_vcc(ValueId id) const { return in_vcc_[id]; }
  bool IsGone(ValueId id) const {
    return (graph_[id].type.dtype == kScc && id != scc_) || (in_vcc_[id] && id != vcc_);
  }
  void Define(ValueId id) {
    if (graph_[id].type.dtype == kScc) scc_ = id;
    if (in_vcc_[id]) vcc_ = id;
  }

 private:
  const Graph& graph_;
  std::vector<bool> in_vcc_;
  ValueId scc_ = kAbsent;
  ValueId vcc_ = kAbsent;
};

absl::Status CheckInstruction(const Graph& graph, const Node& node, const Holders& holders) {
  const Opcode& opcode = OpcodeOf(*node.op);
  const Cpu& cpu = CpuAt(graph.version);
  for (size_t i = 0; i < node.operands.size(); ++i) {
    const ValueId id = node.operands[i].value;
    const Field field = opcode.sources[i];
    if (holders.IsGone(id)) return Invalid("source ", i, " is overwritten by then");
    if (field == Field::kImplicitVcc && !holders.in_vcc(id))
      return Invalid("its mask is not in $vcc");
    if (field == Field::kMask && graph[id].type.dtype != cpu.mask)
      return Invalid("its mask has the wrong width for ", cpu.name);
    const bool physical = holders.in_vcc(id) || graph[id].source == Source::kInput;
    if (physical && IsWideSource(graph, node, i) != kWide.contains(graph[id].type.dtype))
      return Invalid("it reads half of a physical register");
  }
  if (const auto violation = FindViolation(opcode, cpu, OccupantsOf(graph, node), false)) {
    return Invalid("source ", violation->source, " ", violation->reason);
  }
  return absl::OkStatus();
}

}  // namespace

Occupant OccupantOf(const Graph& graph, const Node& node, size_t operand) {
  const Operand& use = node.operands[operand];
  const DType type = graph[use.value].type.dtype;
  if (type == kScc) return {Kind::kScc};
  if (graph[use.value].source == Source::kConstant)
    return {Kind::kImmediate, ImmediateOf(graph, node, operand)};
  const bool half = kWide.contains(type) && !IsWideSource(graph, node, operand);
  return {kVectors.contains(type) ? Kind::kVector : Kind::kScalar,
          half ? HalfOf(use.value * 4, use.modifier) : use.value * 4};
}

Occupants OccupantsOf(const Graph& graph, const Node& node) {
  Occupants sources;
  for (size_t i = 0; i < node.operands.size(); ++i) sources.push_back(OccupantOf(graph, node, i));
  return sources;
}

std::optional<Violation> FindViolation(const Opcode& opcode, const Cpu& cpu,
                                       const Occupants& sources, bool cautious) {
  const bool on_bus = opcode.encoding == Encoding::kE32 || opcode.encoding == Encoding::kE64;
  // Shifts of 64 bits keep the old limit on every CPU.
  const size_t bus_limit = opcode.results[0] == Field::kVectorPair ? 1 : cpu.bus_limit;
  absl::InlinedVector<int64_t, 4> scalars;
  std::optional<int64_t> literal;
  // Backwards, so that a mask, which nothing can replace, is on the bus first.
  for (size_t i = sources.size(); i-- > 0;) {
    const auto [kind, number] = sources[i];
    const Field field = opcode.sources[i];
    const absl::string_view fault = kind == Kind::kImmediate
                                        ? ImmediateFault(opcode, field, cpu, number, cautious)
                                        : RegisterFault(field, kind);
    if (!fault.empty()) return Violation{i, fault};
    if (kind == Kind::kImmediate && !IsInlineConstant(number, IsWide(field, cpu))) {
      if (literal && (cautious || *literal != number)) return Violation{i, "is a second literal"};
      literal = number;
    }
    if (kind == Kind::kScalar && !absl::c_linear_search(scalars, number)) scalars.push_back(number);
    if (on_bus && scalars.size() + (literal ? 1 : 0) > bus_limit)
      return Violation{i, "exceeds the limit of the constant bus"};
  }
  return std::nullopt;
}

std::vector<bool> ValuesInVcc(const Graph& graph) {
  std::vector<bool> in_vcc(graph.values.size());
  for (const Node& node : graph.nodes) {
    for (size_t i = 0; node.op != nullptr && i < node.results.size(); ++i) {
      const bool asked = ClassOf(node, i) == kInVcc &&
                         graph[node.results[i]].type.dtype == CpuAt(graph.version).mask;
      in_vcc[node.results[i]] = asked || OpcodeOf(*node.op).results[i] == Field::kImplicitVcc;
    }
  }
  return in_vcc;
}

std::vector<bool> MaskValues(const Graph& graph) {
  std::vector<bool> masks(graph.values.size());
  for (const Node& node : graph.nodes) {
    if (node.op == nullptr) continue;
    const Opcode& opcode = OpcodeOf(*node.op);
    for (size_t i = 0; i < node.operands.size(); ++i) {
      if (opcode.sources[i] == Field::kMask) masks[node.operands[i].value] = true;
    }
    for (size_t i = 0; i < node.results.size(); ++i) {
      masks[node.results[i]] = opcode.results[i] == Field::kMask ||
                               (opcode.reads_exec() && opcode.results[i] == Field::kScalar);
    }
  }
  return masks;
}

absl::Status CheckLegality(const Graph& graph) {
  int inputs[2] = {};
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if (input.source != Source::kInput || !kRegisters.contains(input.type.dtype))
      return Invalid("an input must be a register");
    if (PhysicalRegister::Parse(input.name)) continue;
    if (++inputs[kVectors.contains(input.type.dtype) ? 1 : 0] > kMaxInputsPerBank)
      return Invalid("it has too many inputs");
  }
  Holders holders(graph);
  for (const Node& node : graph.nodes) {
    if (node.op != nullptr) {
      const absl::Status status = CheckInstruction(graph, node, holders);
      if (!status.ok())
        return Within(absl::StrCat("'", graph[node.results[0]].name, " = ", node.op_name(), "'"),
                      status);
    }
    ForEachResult(node, [&](ValueId id) { holders.Define(id); });
  }
  for (const ValueId id : graph.outputs) {
    if (!graph[id].hidden && holders.IsGone(id))
      return Invalid("output '", graph[id].name, "' is overwritten");
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::mir
