#include "dialects/mir/operands.h"

#include <bitset>

#include "absl/strings/match.h"
#include "dialects/mir/opaque_text.h"

namespace rwfuzz::mir {
namespace {

int WordsRead(const Graph& graph, const Node& node, size_t operand, int available) {
  const Opcode& opcode = OpcodeOf(*node.op);
  const Field field = opcode.SourceAt(operand);
  if (field.holds != Holds::kFree) return field.WordsOn(CpuAt(graph.version));
  if (opcode.kind == Kind::kSequence) return PartOf(node, operand).words;
  const bool is_typed = opcode.kind == Kind::kCopy || opcode.kind == Kind::kIncoming;
  return is_typed ? WordsOf(FreeTypeOf(node)) : available;
}

void PlaceInputs(const Graph& graph, Homes& homes) {
  std::bitset<PhysicalRegister::kUnits> taken;
  const auto claim = [&](ValueId id, PhysicalRegister chosen) {
    for (int i = 0; i < chosen.words; ++i) taken[chosen.first + i] = true;
    homes[id] = chosen;
  };
  for (const ValueId id : graph.inputs) {
    const std::optional<PhysicalRegister> named = PhysicalRegister::Parse(graph[id].name);
    if (named && named->type() == graph[id].type) claim(id, *named);
  }
  for (const ValueId id : graph.inputs) {
    const int words = WordsOf(graph[id].type);
    const int bank = IsVector(graph[id].type) ? PhysicalRegister::kFirstVector : 0;
    // Pairs start at even registers, and tuples at every fourth. Legality leaves these spare.
    const int end = bank + (bank == 0 ? 88 : 224);
    for (int first = bank; words > 0 && !homes[id] && first + words <= end;
         first += words > 2 ? 4 : words) {
      bool is_free = true;
      for (int i = 0; i < words; ++i) is_free = is_free && !taken[first + i];
      if (is_free) claim(id, {first, words});
    }
  }
}

}  // namespace

Part ReadPart(const Graph& graph, const Node& node, size_t operand) {
  const int available = std::max(WordsOf(graph[node.operands[operand].value].type), 1);
  if (node.op == nullptr) return {0, available};
  const int words = std::min(WordsRead(graph, node, operand, available), available);
  const int first = node.operands[operand].modifier;
  return {first + words <= available ? first : 0, words};
}

int64_t ImmediateOf(const Graph& graph, const Node& node, size_t operand) {
  const Tensor& constant = *graph[node.operands[operand].value].data.tensor;
  const auto word = [&](int index) {
    return static_cast<uint32_t>(kWide.contains(constant.dtype()) ? constant[0].bits >> 32 * index
                                                                  : constant[index].bits);
  };
  const Part part = ReadPart(graph, node, operand);
  if (part.words == 1) return static_cast<int32_t>(word(part.first));
  return static_cast<int64_t>(word(part.first) | uint64_t{word(part.first + 1)} << 32);
}

Tensor ImmediateTensor(int64_t number, int words) {
  const Type type = RegisterType(false, words);
  return Tensor(type, Wrap(type.dtype, number));
}

std::optional<PhysicalRegister> HomeOf(const Graph& graph, const Node& node, size_t result) {
  const Value& value = graph[node.results[result]];
  const Cpu& cpu = CpuAt(graph.version);
  if (node.op == nullptr) {
    if (!value.name.starts_with('$')) return std::nullopt;
    return PhysicalRegister::Parse(absl::string_view(value.name).substr(0, value.name.find('.')));
  }
  if (value.type.dtype == kScc) return kSccRegister;
  if (OpcodeOf(*node.op).results[result].holds == Holds::kImplicitVcc) return VccOf(cpu);
  const absl::string_view name = ClassOf(node, result);
  if (!absl::StartsWith(name, "$")) return std::nullopt;
  // The generator calls it so in waves of either size.
  if (name == "$vcc" && value.type == cpu.mask()) return VccOf(cpu);
  const std::optional<PhysicalRegister> home = PhysicalRegister::Parse(name);
  return home && home->type() == value.type ? home : std::nullopt;
}

Homes HomesOf(const Graph& graph) {
  Homes homes(graph.values.size());
  PlaceInputs(graph, homes);
  for (const Node& node : graph.nodes) {
    for (size_t i = 0; i < node.results.size(); ++i)
      homes[node.results[i]] = HomeOf(graph, node, i);
  }
  return homes;
}

std::vector<Restriction> RestrictionsOf(const Graph& graph) {
  std::vector<Restriction> restrictions(graph.values.size());
  for (const Node& node : graph.nodes) {
    if (node.op == nullptr) continue;
    const Opcode& opcode = OpcodeOf(*node.op);
    for (size_t i = 0; i < node.operands.size(); ++i) {
      Restriction& restriction = restrictions[node.operands[i].value];
      const Holds holds = opcode.SourceAt(i).holds;
      if (holds == Holds::kBase) restriction = Restriction::kOnlyNumbered;
      if (holds == Holds::kMask) restriction = std::max(restriction, Restriction::kNoExec);
    }
    for (size_t i = 0; i < node.results.size(); ++i) {
      if (opcode.results[i].holds == Holds::kMask || opcode.kind == Kind::kOneLane ||
          opcode.kind == Kind::kLoad)
        restrictions[node.results[i]] = Restriction::kNoExec;
    }
  }
  return restrictions;
}

bool IsTerminator(const Node& node) {
  return node.op != nullptr ? OpcodeOf(*node.op).Is(kTerminator) : IsTerminator(node.opaque->name);
}

bool IsBarrier(const Node& node) {
  return node.op != nullptr ? OpcodeOf(*node.op).Is(kBarrier) : IsBarrier(node.opaque->name);
}

bool IsOrdered(const Graph& graph, const Node& node) {
  if (node.op == nullptr) return true;
  const Opcode& opcode = OpcodeOf(*node.op);
  if (opcode.Is(kSteers) || opcode.kind == Kind::kStore) return true;
  const std::optional<PhysicalRegister> home = HomeOf(graph, node, 0);
  return home && home != kSccRegister && home != VccOf(CpuAt(graph.version));
}

}  // namespace rwfuzz::mir
