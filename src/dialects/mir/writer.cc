#include "dialects/mir/writer.h"

#include <bitset>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/mir/decoding.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/rows.h"
#include "dialects/text/notes.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

constexpr int kNever = -1;

bool IsTail(const Node& node) { return node.opaque && node.opaque->name == kTailName; }

class BodyWriter {
 public:
  explicit BodyWriter(const Graph& graph)
      : graph_(graph),
        cpu_(CpuAt(graph.version)),
        registers_(InputRegisters(graph)),
        in_vcc_(ValuesInVcc(graph)),
        masks_(MaskValues(graph)),
        last_uses_(graph.values.size(), kNever) {
    for (int index = 0; index < std::ssize(graph.nodes); ++index) {
      const Node& node = graph.nodes[index];
      has_opaque_ |= node.op == nullptr;
      if (node.op != nullptr && node.op->role == Role::kNote) continue;
      ForEachOperand(node, [&](ValueId id) {
        last_uses_[id] = std::max(last_uses_[id], IsTail(node) ? INT32_MAX : index);
      });
    }
    for (const ValueId id : ObservedOutputs(graph)) last_uses_[id] = INT32_MAX;
  }

  std::string Write(const Frame& frame, absl::string_view name) {
    const std::string body = Instructions();
    std::vector<absl::string_view> live_ins(frame.live_ins.begin(), frame.live_ins.end());
    for (const ValueId id : graph_.inputs) {
      if (!absl::c_linear_search(live_ins, registers_[id])) live_ins.emplace_back(registers_[id]);
    }
    return absl::StrCat(
        "---\nname: ", name, "\n", frame.header, Declarations(frame), "body: |\n", frame.label,
        live_ins.empty() ? "" : absl::StrCat("    liveins: ", absl::StrJoin(live_ins, ", "), "\n"),
        body, "...\n");
  }

 private:
  // Registers are numbered as they first appear.
  const std::string& Numbered(const std::string& name) {
    std::string& number = numbers_[name];
    if (number.empty()) number = absl::StrCat("%", numbers_.size() - 1);
    return number;
  }

  std::string Register(ValueId id, bool implicit) {
    if (graph_[id].type.dtype == kScc) return "$scc";
    if (in_vcc_[id]) return std::string(implicit ? "$vcc" : cpu_.vcc());
    if (graph_[id].source == Source::kInput) return registers_[id];
    // Only opaque text depends on the names.
    return Numbered(has_opaque_ ? graph_[id].name : absl::StrCat(id));
  }

  std::string Result(const Node& node, size_t i) {
    const ValueId id = node.results[i];
    const DType type = graph_[id].type.dtype;
    std::string name = Register(id, IsImplicit(OpcodeOf(*node.op).results[i]));
    // An opaque instruction may read a physical register unseen.
    if (name.front() == '$') return last_uses_[id] == kNever ? "dead " + name : name;
    const absl::string_view chosen = ClassOf(node, i);
    defined_.insert(name);
    return absl::StrCat(
        name, ":", TypeOfClass(chosen) == type ? chosen : DefaultClass(type, masks_[id], cpu_));
  }

  std::string SourceAt(int index, size_t i) {
    const Node& node = graph_.nodes[index];
    const Operand& operand = node.operands[i];
    const Value& value = graph_[operand.value];
    if (value.source == Source::kConstant) return absl::StrCat(ImmediateOf(graph_, node, i));
    std::string name = Register(operand.value, IsImplicit(OpcodeOf(*node.op).sources[i]));
    const bool half = kWide.contains(value.type.dtype) && !IsWideSource(graph_, node, i);
    if (name.front() == '$') return name;
    const bool killed = operand.encoding == kKilledIfLast && last_uses_[operand.value] == index;
    return absl::StrCat(killed ? "killed " : "", name,
                        !half                          ? ""
                        : operand.modifier == kLowHalf ? ".sub0"
                                                       : ".sub1");
  }

  void AppendKnown(int index, std::string& text) {
    const Node& node = graph_.nodes[index];
    Spelling spelling = {.opcode = &OpcodeOf(*node.op),
                         .clamp = FlagOf(node, kClampAttribute),
                         .high_first = FlagOf(node, kHighFirstAttribute)};
    for (size_t i = 0; i < node.results.size() && node.op->role != Role::kNote; ++i)
      spelling.results.push_back(Result(node, i));
    for (size_t i = 0; i < node.operands.size(); ++i)
      spelling.sources.push_back(SourceAt(index, i));
    AppendInstruction(spelling, text);
  }

  void AppendOpaque(int index, std::string& text) {
    const Node& node = graph_.nodes[index];
    absl::string_view rest = *node.native;
    ForEachVirtualRegister(*node.native, [&](absl::string_view name) {
      absl::string_view before = rest.substr(0, name.data() - rest.data());
      rest.remove_prefix(before.size() + name.size());
      // An edit may have added a later use.
      const bool outlives =
          !IsTail(node) && std::ranges::any_of(node.operands, [&](const Operand& operand) {
            return graph_[operand.value].name == name && last_uses_[operand.value] > index;
          });
      if (outlives && (absl::EndsWith(before, " killed ") || absl::EndsWith(before, ",killed ")))
        absl::ConsumeSuffix(&before, "killed ");
      absl::StrAppend(&text, before, Numbered(std::string(name)));
    });
    absl::StrAppend(&text, rest);
  }

  std::string Instructions() {
    std::string text;
    int tail = kNever;
    for (int index = 0; index < std::ssize(graph_.nodes); ++index) {
      if (IsTail(graph_.nodes[index])) {
        tail = index;
      } else {
        graph_.nodes[index].op != nullptr ? AppendKnown(index, text) : AppendOpaque(index, text);
      }
    }
    if (tail != kNever) {
      AppendOpaque(tail, text);
      return text;
    }
    // Registers get renumbered, so the observed values are told by their place here.
    text += "    S_ENDPGM 0";
    for (const ValueId id : ObservedOutputs(graph_))
      absl::StrAppend(&text, ", implicit ", Register(id, false));
    return text + "\n";
  }

  // For the registers that only opaque instructions define.
  std::string Declarations(const Frame& frame) {
    std::string text;
    if (!has_opaque_) return text;
    for (const auto& [name, register_class] : frame.classes) {
      const auto number = numbers_.find(name);
      if (number == numbers_.end() || !defined_.insert(number->second).second) continue;
      absl::StrAppend(&text, "  - { id: ", number->second.substr(1), ", class: ", register_class,
                      " }\n");
    }
    return text.empty() ? "" : "registers:\n" + text;
  }

  const Graph& graph_;
  const Cpu& cpu_;
  const std::vector<std::string> registers_;
  const std::vector<bool> in_vcc_;
  const std::vector<bool> masks_;
  std::vector<int> last_uses_;
  bool has_opaque_ = false;
  absl::flat_hash_map<std::string, std::string> numbers_;
  absl::flat_hash_set<std::string> defined_;
};

}  // namespace

std::vector<std::string> InputRegisters(const Graph& graph) {
  std::vector<std::string> names(graph.values.size());
  std::bitset<512> taken[2];
  const auto claim = [&](ValueId id, PhysicalRegister chosen) {
    auto& bank = taken[kVectors.contains(chosen.type) ? 1 : 0];
    const int last = chosen.number + (kWide.contains(chosen.type) ? 1 : 0);
    if (graph[id].name != chosen.Name() && (bank[chosen.number] || bank[last])) return;
    bank[chosen.number] = bank[last] = true;
    names[id] = chosen.Name();
  };
  for (const ValueId id : graph.inputs) {
    const std::optional<PhysicalRegister> named = PhysicalRegister::Parse(graph[id].name);
    if (named && named->type == graph[id].type.dtype) claim(id, *named);
  }
  for (const ValueId id : graph.inputs) {
    const DType type = graph[id].type.dtype;
    for (int number = 0; names[id].empty(); number += kWide.contains(type) ? 2 : 1)
      claim(id, {type, number});
  }
  return names;
}

std::string WriteFunction(const Graph& graph, absl::string_view name) {
  return BodyWriter(graph).Write(Frame::Of(graph), name);
}

std::string RunLine(int version, absl::string_view passes) {
  return absl::StrCat("# RUN: llc -mtriple=amdgcn -mcpu=", CpuAt(version).name,
                      " -run-pass=", passes, " -verify-machineinstrs -o - %s\n");
}

std::string WriteProgram(const Graph& graph, StoredInputs stored, absl::string_view passes) {
  const Frame& frame = Frame::Of(graph);
  const std::vector<std::string> registers = InputRegisters(graph);
  return absl::StrCat(RunLine(graph.version, passes),
                      Notes::Write(graph, stored, "#", [&](ValueId id) { return registers[id]; }),
                      frame.module, frame.module.empty() ? "" : "...\n",
                      BodyWriter(graph).Write(frame, frame.name));
}

}  // namespace rwfuzz::mir
