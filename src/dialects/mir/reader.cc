#include "dialects/mir/reader.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/mir/decoding.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/opaque_text.h"
#include "dialects/mir/registers.h"
#include "dialects/mir/rows.h"
#include "dialects/mir/writer.h"
#include "dialects/text/notes.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::mir {
namespace {

bool IsVcc(absl::string_view name) { return name == "$vcc" || name == "$vcc_lo"; }

class FunctionReader {
 public:
  FunctionReader(const FunctionText& function, Registers registers, const Graph* original,
                 Graph& graph)
      : function_(function),
        registers_(std::move(registers)),
        original_(original),
        graph_(graph),
        cpu_(CpuAt(graph.version)) {}

  absl::Status Run() {
    const absl::Span<const InstructionText> instructions = function_.instructions;
    if (original_ != nullptr) AdoptInputs();
    for (const InstructionText& instruction : instructions.first(function_.tail)) {
      const std::optional<Decoded> decoded = Decode(instruction);
      if (decoded && IsIdleDebugValue(*decoded)) continue;
      if (decoded && IsModelled(*decoded)) {
        const absl::Status status = AddKnown(*decoded);
        if (!status.ok()) return Within(absl::StrCat("'", instruction.line, "'"), status);
      } else {
        AddOpaque({&instruction, 1}, instruction.opcode);
      }
    }
    const absl::Span<const InstructionText> tail = instructions.subspan(function_.tail);
    if (tail.size() == 1 && IsPlainEnd(tail[0])) return AddOutputs(tail[0]);
    if (tail.empty()) return absl::OkStatus();
    AddOpaque(tail, kTailName);
    if (original_ != nullptr) AddOpaqueOutputs();
    return absl::OkStatus();
  }

 private:
  ValueId AddValue(absl::string_view name, rwfuzz::Source source, DType type) {
    graph_.values.push_back({.name = std::string(name), .source = source, .type = {type}});
    if (source == Source::kInput) graph_.inputs.push_back(graph_.value_count() - 1);
    return graph_.value_count() - 1;
  }

  // A rewritten function has the original's inputs, in the registers that the writer gave them.
  void AdoptInputs() {
    const std::vector<std::string> names = InputRegisters(*original_);
    for (const ValueId id : original_->inputs) {
      values_[names[id]] = {
          AddValue((*original_)[id].name, Source::kInput, (*original_)[id].type.dtype)};
    }
  }

  // The key of a register in `values_`.
  static absl::string_view Key(const OperandText& operand) {
    return IsVcc(operand.name) ? "$vcc" : operand.name;
  }

  // kUnknown for a register that the graph cannot stand for here.
  DType TypeOf(const OperandText& operand) const {
    if (operand.is_virtual())
      return operand.defines || values_.contains(operand.name) ? registers_.TypeOf(operand.name)
                                                               : DType::kUnknown;
    if (operand.name == "$scc" || operand.name == cpu_.vcc() ||
        (operand.implicit && IsVcc(operand.name))) {
      if (!operand.defines && !values_.contains(Key(operand))) return DType::kUnknown;
      return operand.name == "$scc" ? kScc : cpu_.mask;
    }
    const std::optional<PhysicalRegister> physical = PhysicalRegister::Parse(operand.name);
    return physical && !operand.defines && !physical_written_ ? physical->type : DType::kUnknown;
  }

  // A pass that erases a definition leaves its debug uses behind.
  bool IsIdleDebugValue(const Decoded& decoded) const {
    if (decoded.opcode->name != kDebugValue) return false;
    const OperandText& source = *decoded.sources[0];
    return source.immediate || TypeOf(source) == DType::kUnknown || !source.subregister.empty();
  }

  bool IsModelled(const Decoded& decoded) const {
    const Opcode& opcode = *decoded.opcode;
    for (const OperandText* result : decoded.results) {
      if (TypeOf(*result) == DType::kUnknown || (result->name == "$scc" && !result->implicit))
        return false;
    }
    // The rows describe one lane, which is no longer sure to be active.
    if (exec_written_ && (absl::StartsWith(opcode.name, "V_") ||
                          std::ranges::any_of(decoded.results, [&](const OperandText* result) {
                            return kVectors.contains(TypeOf(*result));
                          }))) {
      return false;
    }
    for (size_t i = 0; i < decoded.sources.size(); ++i) {
      const OperandText& source = *decoded.sources[i];
      if (source.immediate) continue;
      if (TypeOf(source) == DType::kUnknown || (source.name == "$scc" && !source.implicit))
        return false;
      if (opcode.sources[i] == Field::kMask && !source.subregister.empty()) return false;
      // Selection leaves such copies for a later pass to mend. A rewrite must not make one.
      const bool to_scalar = opcode.results[0] == Field::kFree &&
                             kScalars.contains(TypeOf(*decoded.results[0])) &&
                             kVectors.contains(TypeOf(source));
      if (to_scalar && (original_ == nullptr || !IsPortable(*original_))) return false;
    }
    return true;
  }

  Operand Use(const OperandText& operand) {
    const auto [entry, added] = values_.try_emplace(Key(operand));
    if (added) entry->second = {AddValue(operand.name, Source::kInput, TypeOf(operand))};
    Operand use = entry->second;
    if (operand.subregister == "sub1") use.modifier = kHighHalf;
    use.encoding = operand.killed ? kKilledIfLast : kUnmarked;
    return use;
  }

  absl::StatusOr<Operand> ReadSource(const OperandText& source, bool wide) {
    if (source.immediate) {
      const DType type = RegisterType(false, wide);
      if (!wide && (*source.immediate < INT32_MIN || *source.immediate > UINT32_MAX))
        return Invalid("an immediate has more than 32 bits");
      return Operand{graph_.AddConstant(Tensor({type}, Wrap(type, *source.immediate)))};
    }
    const bool is_pair = kWide.contains(TypeOf(source));
    if (!source.subregister.empty() && !is_pair)
      return Invalid("'", source.name, "' has no sub-registers");
    if ((is_pair && source.subregister.empty()) != wide)
      return Invalid("'", source.text, "' must have ", wide ? 64 : 32, " bits");
    return Use(source);
  }

  absl::Status AddKnown(const Decoded& decoded) {
    const Opcode& opcode = *decoded.opcode;
    Node node = {.op = &RowOf(opcode)};
    for (size_t i = 0; i < decoded.sources.size(); ++i) {
      const OperandText& sized_by =
          decoded.results.empty() ? *decoded.sources[i] : *decoded.results[0];
      const bool wide = opcode.sources[i] == Field::kFree ? kWide.contains(TypeOf(sized_by))
                                                          : IsWide(opcode.sources[i], cpu_);
      RWFUZZ_ASSIGN_OR_RETURN(node.operands.emplace_back(), ReadSource(*decoded.sources[i], wide));
    }
    if (opcode.results[0] == Field::kFree) node.Set(kTypeAttribute, TypeOf(*decoded.results[0]));
    if (decoded.clamp) node.Set(kClampAttribute, int64_t{1});
    if (decoded.high_first) node.Set(kHighFirstAttribute, int64_t{1});
    for (size_t i = 0; i < decoded.results.size(); ++i) {
      const OperandText& result = *decoded.results[i];
      node.results.push_back(
          result.is_virtual()
              ? AddValue(result.name, Source::kResult, {})
              : AddValue(absl::StrCat(result.name, ".", graph_.nodes.size()), Source::kResult, {}));
      values_[Key(result)] = {node.results.back()};
      if (!result.implicit)
        node.Set(kClassAttributes[i],
                 std::string(result.is_virtual() ? registers_.ClassOf(result.name) : kInVcc));
    }
    if (decoded.results.empty()) node.results.push_back(graph_.AddResult());
    graph_.nodes.push_back(std::move(node));
    RWFUZZ_RETURN_IF_ERROR(VerifyNode(graph_, graph_.nodes.size() - 1));
    for (size_t i = 0; i < decoded.results.size(); ++i) {
      if (graph_[graph_.nodes.back().results[i]].type.dtype != TypeOf(*decoded.results[i])) {
        return Invalid("'", decoded.results[i]->name, "' has the wrong class for ", cpu_.name);
      }
    }
    return absl::OkStatus();
  }

  uint64_t FrameMeaning() {
    if (!frame_meaning_) {
      const Frame frame = Frame::Around(function_);
      frame_meaning_ = StableHash(absl::StripAsciiWhitespace(frame.module), frame.header);
    }
    return *frame_meaning_;
  }

  void AddOpaqueOperands(const InstructionText& instruction, Node& node, Opaque& opaque) {
    const auto read = [&](absl::string_view key, bool is_read) {
      const auto found = values_.find(key);
      if (found == values_.end()) return;
      node.operands.push_back({.value = found->second.value, .implicit = true});
      opaque.observed.push_back(is_read && ShowsItsOperands(instruction));
    };
    const auto reads_whole = [&](absl::string_view key) {
      return std::ranges::any_of(instruction.operands, [&](const OperandText& operand) {
        return Key(operand) == key && !operand.defines && !operand.unusual &&
               operand.subregister.empty();
      });
    };
    ForEachVirtualRegister(instruction.line,
                           [&](absl::string_view name) { read(name, reads_whole(name)); });
    for (const absl::string_view status : {"$scc", "$vcc"}) {
      if (!absl::StrContains(instruction.line, status)) continue;
      read(status, reads_whole(status));
      // Later readers are opaque too, and keep the definition alive through this one.
      values_.erase(status);
    }
  }

  void AddOpaqueResults(const InstructionText& instruction, Node& node) {
    // These change the lanes without saying so.
    exec_written_ |= absl::StartsWith(instruction.opcode, "V_CMPX");
    for (const OperandText& operand : instruction.operands) {
      if (!operand.defines) continue;
      physical_written_ |= !operand.is_virtual() && absl::StrContains(operand.name, "gpr");
      exec_written_ |= absl::StartsWith(operand.name, "$exec");
      if (!operand.is_virtual() || registers_.TypeOf(operand.name) == DType::kUnknown) continue;
      node.results.push_back(
          AddValue(operand.name, Source::kResult, registers_.TypeOf(operand.name)));
      values_[operand.name] = {node.results.back()};
    }
  }

  // Any unknown instruction may touch memory, a mode or a physical register.
  void AddOpaque(absl::Span<const InstructionText> instructions, absl::string_view name) {
    Node node = {.results = {AddValue("", Source::kResult, kNothing)}};
    graph_[node.results[0]].name = absl::StrCat("effect.", graph_.nodes.size());
    graph_[node.results[0]].hidden = true;
    graph_.outputs.push_back(node.results[0]);
    Opaque opaque = {.name = std::string(name), .has_regions = true, .has_effect = true};
    std::string text;
    Hasher meaning;
    for (const InstructionText& instruction : instructions) {
      absl::StrAppend(&text, absl::StartsWith(instruction.line, "bb.") ? "  " : "    ",
                      instruction.line, "\n");
      AddOpaqueOperands(instruction, node, opaque);
      if (name != kTailName) AddOpaqueResults(instruction, node);
      opaque_text_.Add(
          instruction, [&](absl::string_view used) { return values_.contains(used); }, meaning);
    }
    ForEachResult(node, [&](ValueId id) { graph_[id].opaque = true; });
    opaque.meaning = meaning.Add(FrameMeaning()).value();
    node.opaque = std::make_shared<Opaque>(std::move(opaque));
    node.native = std::make_shared<std::string>(std::move(text));
    graph_.nodes.push_back(std::move(node));
  }

  bool IsPlainEnd(const InstructionText& end) const {
    if (end.opcode != "S_ENDPGM" || end.unusual || end.operands.empty() ||
        end.operands[0].immediate != 0)
      return false;
    return std::all_of(
        end.operands.begin() + 1, end.operands.end(), [&](const OperandText& operand) {
          const bool is_half = operand.subregister == "sub0" || operand.subregister == "sub1";
          return operand.implicit && !operand.defines && !operand.unusual &&
                 TypeOf(operand) != DType::kUnknown &&
                 (operand.subregister.empty() || (is_half && kWide.contains(TypeOf(operand))));
        });
  }

  // An output is a whole result, listed once, with the original's name and bank. A COPY makes it
  // so.
  absl::Status AddOutputs(const InstructionText& end) {
    const std::vector<ValueId> wanted =
        original_ != nullptr ? ObservedOutputs(*original_) : std::vector<ValueId>();
    absl::flat_hash_set<ValueId> listed;
    for (size_t i = 0; i + 1 < end.operands.size(); ++i) {
      const OperandText& operand = end.operands[i + 1];
      const Operand use = Use(operand);
      const bool wide = kWide.contains(TypeOf(operand)) && operand.subregister.empty();
      DType type =
          TypeOf(operand) == kScc ? kScc : RegisterType(kVectors.contains(TypeOf(operand)), wide);
      if (i < wanted.size() && (*original_)[wanted[i]].type.dtype == RegisterType(true, wide))
        type = RegisterType(true, wide);
      ValueId output = use.value;
      if (graph_[output].source != Source::kResult || graph_[output].type.dtype != type ||
          !listed.insert(output).second) {
        output = graph_.AddResult();
        graph_.nodes.push_back({.op = &RowOf(*FindOpcode(kCopy)),
                                .operands = {{.value = use.value, .modifier = use.modifier}},
                                .results = {output}});
        graph_.nodes.back().Set(kTypeAttribute, type);
      }
      if (i < wanted.size()) graph_[output].name = (*original_)[wanted[i]].name;
      graph_.outputs.push_back(output);
    }
    return absl::OkStatus();
  }

  // The end is unknown here, as it was not in the original. The outputs are still there, but not
  // their values.
  void AddOpaqueOutputs() {
    for (const ValueId id : ObservedOutputs(*original_)) {
      graph_.outputs.push_back(
          AddValue((*original_)[id].name, Source::kResult, (*original_)[id].type.dtype));
      graph_[graph_.outputs.back()].opaque = true;
      graph_.nodes.back().results.push_back(graph_.outputs.back());
    }
  }

  const FunctionText& function_;
  const Registers registers_;
  const Graph* original_;
  Graph& graph_;
  const Cpu& cpu_;
  // What each register holds at this point.
  absl::flat_hash_map<std::string, Operand> values_;
  bool physical_written_ = false;
  bool exec_written_ = false;
  OpaqueText opaque_text_;
  // A hash of the module and the header, which say what stack objects and globals are.
  std::optional<uint64_t> frame_meaning_;
};

void DropDefaultClasses(Graph& graph) {
  const std::vector<bool> masks = MaskValues(graph);
  for (Node& node : graph.nodes) {
    for (size_t i = 0; node.op != nullptr && i < node.results.size(); ++i) {
      const ValueId id = node.results[i];
      if (ClassOf(node, i) == DefaultClass(graph[id].type.dtype, masks[id], CpuAt(graph.version)))
        node.Erase(kClassAttributes[i]);
    }
  }
}

void KeepDeadCode(Graph& graph) {
  const size_t observed = graph.outputs.size();
  ExposeUnusedNodes(graph);
  for (size_t i = observed; i < graph.outputs.size(); ++i) graph[graph.outputs[i]].hidden = true;
}

absl::StatusOr<int> OwnCpu(absl::string_view program) {
  const absl::string_view name = CpuNamedIn(program);
  if (name.empty()) return kDefaultCpu;
  const absl::StatusOr<int> cpu = FindCpu(name);
  if (cpu.ok()) return *cpu;
  return Invalid(cpu.status().message(), "; --cpu reads the file as one of these");
}

absl::Status ReadBody(const FunctionText& function, const ReadOptions& options, Graph& graph) {
  RWFUZZ_ASSIGN_OR_RETURN(Registers registers, Registers::Survey(function));
  RWFUZZ_RETURN_IF_ERROR(
      FunctionReader(function, std::move(registers), options.original, graph).Run());
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  DropDefaultClasses(graph);
  KeepDeadCode(graph);
  return CheckLegality(graph);
}

}  // namespace

absl::StatusOr<Graph> ReadProgram(absl::string_view program, const ReadOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const FunctionText function, ParseFunction(program));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "#"));
  Graph graph = {.traits = &MirDialect().traits(),
                 .seed = notes.seed(),
                 .source = SourceText(program, options)};
  if (options.original != nullptr) {
    graph.version = options.original->version;
    graph.next_number = options.original->next_number;
  } else {
    RWFUZZ_ASSIGN_OR_RETURN(graph.version, options.version ? *options.version : OwnCpu(program));
    graph.surroundings = std::make_shared<Frame>(Frame::Around(function));
  }
  absl::Status status = ReadBody(function, options, graph);
  if (!status.ok() && options.original != nullptr) return status;
  if (!status.ok())
    return Within(absl::StrCat("function '", function.name, "' for ", CpuAt(graph.version).name),
                  status);
  for (const ValueId id : graph.inputs)
    RWFUZZ_RETURN_IF_ERROR(notes.Fill(graph[id].name, graph[id]));
  return graph;
}

}  // namespace rwfuzz::mir
