#include "dialects/mir/writer.h"

#include <set>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/decoding.h"
#include "dialects/mir/float_mode.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/rows.h"
#include "dialects/text/notes.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

constexpr int kNever = -1;
constexpr int kBeyondItsBlock = INT32_MAX;

class BodyWriter {
 public:
  explicit BodyWriter(const Graph& graph)
      : graph_(graph),
        frame_(Frame::Of(graph)),
        blocks_(graph),
        homes_(HomesOf(graph)),
        restrictions_(RestrictionsOf(graph)),
        producers_(Producers(graph)),
        last_uses_(graph.values.size(), kNever),
        has_opaque_(std::ranges::count(graph.nodes, nullptr, &Node::op) > 0) {
    for (int block = 0; block < blocks_.size(); ++block) NoteUses(block);
    for (const ValueId id : ObservedOutputs(graph)) last_uses_[id] = kBeyondItsBlock;
    NumberBlocks();
  }

  std::string Write(absl::string_view name) {
    std::string body;
    for (int block = 0; block < blocks_.size(); ++block) AppendBlock(block, body);
    // Registers get renumbered, so the observed values are told by their place here.
    if (blocks_[blocks_.size() - 1].falls_through) {
      body += "    S_ENDPGM 0";
      for (const ValueId id : ObservedOutputs(graph_))
        absl::StrAppend(&body, ", implicit ", Register(id, false));
      body += '\n';
    }
    return absl::StrCat("---\nname: ", name, "\n", frame_.header, FunctionInfo(), Stack(),
                        Declarations(), "body: |\n", body, "...\n");
  }

 private:
  // In SSA form only the first block has live-ins, and a PHI takes none.
  bool NeedsCopy(size_t user, ValueId id) const {
    const Node& node = graph_.nodes[user];
    return graph_[id].source == Source::kInput && homes_[id] && homes_[id]->is_numbered() &&
           node.op != nullptr && !IsKind(node, Kind::kPhysical) &&
           (user >= blocks_[0].end || IsKind(node, Kind::kIncoming));
  }
  const std::string& CopyOf(ValueId input) { return Numbered(homes_[input]->Name()); }

  void NoteUses(int block) {
    for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index) {
      const Node& node = graph_.nodes[index];
      if (IsKind(node, Kind::kPhysical)) read_unseen_.push_back(*homes_[node.results[0]]);
      if (IsKind(node, Kind::kStackSlot)) slots_.insert(NumberOf(node, kSlotAttribute));
      if (IsKind(node, Kind::kIncoming))
        incoming_[LabelOf(graph_, node)].emplace_back(index, block);
      ForEachOperand(node, [&](ValueId id) {
        if (NeedsCopy(index, id)) late_inputs_.insert(id);
        if (IsKind(node, Kind::kDebug)) return;
        const bool is_local = producers_[id] >= static_cast<int>(blocks_[block].first) &&
                              !IsKind(node, Kind::kIncoming);
        last_uses_[id] =
            std::max(last_uses_[id], is_local ? static_cast<int>(index) : kBeyondItsBlock);
      });
    }
  }

  // Opaque text names blocks by the numbers that they came with.
  void NumberBlocks() {
    std::set<int> taken;
    block_numbers_.assign(blocks_.size(), kNever);
    for (int block = 1; has_opaque_ && block < blocks_.size(); ++block) {
      absl::string_view name = graph_[blocks_[block].label].name;
      if (absl::ConsumePrefix(&name, "bb.") && absl::SimpleAtoi(name, &block_numbers_[block]))
        taken.insert(block_numbers_[block]);
    }
    int next = 0;
    for (int& number : block_numbers_) {
      while (taken.contains(next)) ++next;
      if (number == kNever) number = next++;
    }
  }

  std::string BlockName(int block) const { return absl::StrCat("%bb.", block_numbers_[block]); }

  // Registers are numbered as they first appear.
  const std::string& Numbered(const std::string& name) {
    std::string& number = numbers_[name];
    if (number.empty()) number = absl::StrCat("%", numbers_.size() - 1);
    return number;
  }

  std::string Register(ValueId id, bool implicit) {
    if (homes_[id]) return implicit && homes_[id] != kSccRegister ? "$vcc" : homes_[id]->Name();
    // Only opaque text depends on the names.
    return Numbered(has_opaque_ ? graph_[id].name : absl::StrCat(id));
  }

  bool IsDead(ValueId id) const {
    const auto overlaps = [&](PhysicalRegister other) { return other.Overlaps(*homes_[id]); };
    return last_uses_[id] == kNever && !overlaps(ExecOf(CpuAt(graph_.version))) &&
           std::ranges::none_of(read_unseen_, overlaps);
  }

  std::string Result(const Node& node, size_t i) {
    const ValueId id = node.results[i];
    std::string name = Register(id, OpcodeOf(*node.op).results[i].is_implicit());
    if (homes_[id]) return IsDead(id) ? "dead " + name : name;
    defined_.insert(name);
    const absl::string_view chosen = ClassOf(node, i);
    if (TypeOfClass(chosen) == graph_[id].type) return absl::StrCat(name, ":", chosen);
    return absl::StrCat(name, ":", DefaultClassOf(graph_, node, i, restrictions_[id]));
  }

  std::string SourceAt(size_t index, size_t i) {
    const Node& node = graph_.nodes[index];
    const Operand& operand = node.operands[i];
    const ValueId id = operand.value;
    if (graph_[id].type.dtype == kNothing) return BlockName(blocks_.Labelled(id));
    if (graph_[id].source == Source::kConstant) return absl::StrCat(ImmediateOf(graph_, node, i));
    if (NeedsCopy(index, id)) return CopyOf(id);
    if (homes_[id]) return Register(id, OpcodeOf(*node.op).SourceAt(i).is_implicit());
    const Node& producer = graph_.nodes[producers_[id]];
    if (IsKind(producer, Kind::kStackSlot))
      return absl::StrCat("%stack.", NumberOf(producer, kSlotAttribute));
    absl::string_view flag;
    if (operand.encoding == kKilledIfLast && std::cmp_equal(last_uses_[id], index))
      flag = "killed ";
    if (operand.encoding == kMarkedIfUndefined && IsKind(producer, Kind::kUndefined))
      flag = "undef ";
    const Part part = ReadPart(graph_, node, i);
    return absl::StrCat(flag, Register(id, false),
                        part.words < WordsOf(graph_[id].type) ? "." + part.Name() : "");
  }

  // The file's own text, unless it names what is no longer there.
  std::string AccessOf(const Node& node) const {
    const absl::string_view own = TextOf(node, kMemoryAttribute);
    const bool invariant = NumberOf(node, kInvariantAttribute) != 0;
    const bool stands_alone = own.find_first_of("%!@") == absl::string_view::npos;
    return HasFittingMemoryOperand(node) && (stands_alone || graph_.surroundings)
               ? std::string(own)
               : PlainAccess(OpcodeOf(*node.op), invariant);
  }

  void AppendKnown(size_t index, std::string& text) {
    const Node& node = graph_.nodes[index];
    Spelling spelling = {.opcode = &OpcodeOf(*node.op), .details = DetailsOf(node)};
    if (spelling.opcode->kind >= Kind::kBlock && spelling.opcode->kind != Kind::kPhi) return;
    if (spelling.opcode->encoding == Encoding::kMemory) spelling.details.memory = AccessOf(node);
    for (size_t i = 0; i < node.results.size() && node.op->role != Role::kNote; ++i)
      spelling.results.push_back(Result(node, i));
    if (IsKind(node, Kind::kPhi)) {
      for (const auto& [incoming, block] : incoming_[node.operands[0].value])
        spelling.sources.insert(spelling.sources.end(), {SourceAt(incoming, 0), BlockName(block)});
    } else {
      for (size_t i = 0; i < node.operands.size(); ++i)
        spelling.sources.push_back(SourceAt(index, i));
    }
    AppendInstruction(spelling, text);
  }

  void AppendOpaque(size_t index, std::string& text) {
    const Node& node = graph_.nodes[index];
    absl::string_view rest = *node.native;
    ForEachVirtualRegister(*node.native, [&](absl::string_view name) {
      absl::string_view before = rest.substr(0, name.data() - rest.data());
      rest.remove_prefix(before.size() + name.size());
      // An edit may have added a later use.
      const bool outlives = std::ranges::any_of(node.operands, [&](const Operand& operand) {
        return graph_[operand.value].name == name &&
               std::cmp_greater(last_uses_[operand.value], index);
      });
      if (outlives && (absl::EndsWith(before, " killed ") || absl::EndsWith(before, ",killed ")))
        absl::ConsumeSuffix(&before, "killed ");
      absl::StrAppend(&text, before, Numbered(std::string(name)));
    });
    absl::StrAppend(&text, rest);
  }

  std::vector<std::string> LiveIns(int block) const {
    if (block > 0)
      return absl::StrSplit(TextOf(graph_.nodes[blocks_[block].first], kLiveInsAttribute), ", ",
                            absl::SkipEmpty());
    std::vector<std::string> names = frame_.live_ins;
    for (const ValueId id : graph_.inputs) {
      if (homes_[id] && !absl::c_linear_search(names, homes_[id]->Name()))
        names.push_back(homes_[id]->Name());
    }
    return names;
  }

  // llc works out the successors.
  void AppendBlock(int block, std::string& text) {
    absl::StrAppend(&text, block > 0 ? "\n" : "", "  bb.", block_numbers_[block], ":\n");
    if (const std::vector<std::string> names = LiveIns(block); !names.empty())
      absl::StrAppend(&text, "    liveins: ", absl::StrJoin(names, ", "), "\n");
    for (const ValueId id : block == 0 ? std::exchange(late_inputs_, {}) : std::set<ValueId>()) {
      absl::StrAppend(&text, "    ", CopyOf(id), ":",
                      DefaultClass(graph_[id].type, restrictions_[id], CpuAt(graph_.version)),
                      " = COPY ", homes_[id]->Name(), "\n");
    }
    for (size_t index = blocks_[block].first; index < blocks_[block].end; ++index)
      graph_.nodes[index].op != nullptr ? AppendKnown(index, text) : AppendOpaque(index, text);
  }

  // With this key the module's attributes no longer count.
  std::string FunctionInfo() const {
    const FloatMode mode = FloatMode::Of(graph_);
    const std::string keys = frame_.info.value_or("") + (mode.is_default() ? "" : mode.Spelled());
    if (!keys.empty()) return absl::StrCat(kFunctionInfoKey, "\n", keys);
    return frame_.info ? absl::StrCat(kFunctionInfoKey, " {}\n") : "";
  }

  // llc numbers the slots anew, so none may be missing.
  std::string Stack() const {
    if (slots_.empty() || frame_.has_stack) return "";
    std::string text = "stack:\n";
    for (int64_t slot = 0; slot <= *slots_.rbegin(); ++slot)
      absl::StrAppend(&text, "  - { id: ", slot, ", size: 512, alignment: 4 }\n");
    return text;
  }

  // For the registers that only opaque instructions define.
  std::string Declarations() {
    std::string text;
    if (!has_opaque_) return text;
    for (const auto& [name, register_class] : frame_.classes) {
      const auto number = numbers_.find(name);
      if (number == numbers_.end() || !defined_.insert(number->second).second) continue;
      absl::StrAppend(&text, "  - { id: ", number->second.substr(1), ", class: ", register_class,
                      " }\n");
    }
    return text.empty() ? "" : "registers:\n" + text;
  }

  const Graph& graph_;
  const Frame& frame_;
  const Blocks blocks_;
  const Homes homes_;
  const std::vector<Restriction> restrictions_;
  const std::vector<int> producers_;
  std::vector<int> last_uses_;
  const bool has_opaque_;
  std::vector<int> block_numbers_;
  // By a PHI's label: the nodes that give it a value, and their blocks.
  absl::flat_hash_map<ValueId, std::vector<std::pair<size_t, int>>> incoming_;
  // Those that are read where no operand leads back to the definition.
  std::vector<PhysicalRegister> read_unseen_;
  std::set<ValueId> late_inputs_;
  std::set<int64_t> slots_;
  absl::flat_hash_map<std::string, std::string> numbers_;
  absl::flat_hash_set<std::string> defined_;
};

}  // namespace

std::string WriteFunction(const Graph& graph, absl::string_view name) {
  return BodyWriter(graph).Write(name);
}

std::string RunLine(int version, absl::string_view passes) {
  return absl::StrCat("# RUN: llc -mtriple=amdgcn ", absl::StrJoin(CpuAt(version).Flags(), " "),
                      " -run-pass=", passes, " -verify-machineinstrs -o - %s\n");
}

std::string WriteProgram(const Graph& graph, StoredInputs stored, absl::string_view passes) {
  const Frame& frame = Frame::Of(graph);
  const Homes homes = HomesOf(graph);
  const auto name_of = [&](ValueId id) { return homes[id] ? homes[id]->Name() : graph[id].name; };
  return absl::StrCat(RunLine(graph.version, passes), Notes::Write(graph, stored, "#", name_of),
                      frame.module, frame.module.empty() ? "" : "...\n",
                      WriteFunction(graph, frame.name));
}

}  // namespace rwfuzz::mir
