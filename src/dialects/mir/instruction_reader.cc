#include "dialects/mir/instruction_reader.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/frame.h"
#include "dialects/mir/rows.h"
#include "graph/opaque.h"
#include "graph/verifier.h"

namespace rwfuzz::mir {
namespace {

template <typename Units>
bool HasAnyOf(const Units& units, PhysicalRegister physical) {
  for (int i = 0; i < physical.words; ++i) {
    if (units[physical.first + i]) return true;
  }
  return false;
}

template <typename Units>
void Include(Units& units, PhysicalRegister physical) {
  for (int i = 0; i < physical.words; ++i) units[physical.first + i] = true;
}

Part PartNamedBy(const OperandText& operand, const Type& type) {
  return Part::Parse(operand.subregister).value_or(Part{0, std::max(WordsOf(type), 1)});
}

}  // namespace

InstructionReader::InstructionReader(const FunctionText& function, Registers registers,
                                     const Graph* original, Graph& graph)
    : function_(function),
      registers_(std::move(registers)),
      original_(original),
      graph_(graph),
      cpu_(CpuAt(graph.version)) {
  for (const InstructionText& instruction : function.instructions) {
    for (const OperandText& operand : instruction.operands) {
      const std::optional<PhysicalRegister> physical =
          operand.defines ? PhysicalOf(operand) : std::nullopt;
      if (physical) Include(ever_written_, *physical);
    }
  }
  is_straight_ = function.blocks.size() == 1 && !HasAnyOf(ever_written_, ExecOf(cpu_));
  has_stack_ = std::ranges::any_of(function.header, [](absl::string_view line) {
    return absl::StartsWith(line, "stack:") && !absl::EndsWith(line, "[]");
  });
  if (original == nullptr) return;
  // A rewritten function has the original's inputs, in the registers that the writer gave them.
  const Homes homes = HomesOf(*original);
  for (const ValueId id : original->inputs) {
    const ValueId own = AddValue((*original)[id].name, Source::kInput, (*original)[id].type);
    if (homes[id]) inputs_.emplace_back(*homes[id], own);
  }
  // Selection leaves such copies for a later pass to mend. A rewrite must not make the first.
  may_copy_to_scalars_ = !IsPortable(*original) ||
                         std::ranges::count(original->nodes, kCopyToScalar, &Node::op_name) > 0;
}

ValueId InstructionReader::AddValue(absl::string_view name, Source source, Type type) {
  graph_.values.push_back({.name = std::string(name), .source = source, .type = std::move(type)});
  if (source == Source::kInput) graph_.inputs.push_back(graph_.value_count() - 1);
  return graph_.value_count() - 1;
}

void InstructionReader::Append(Node node) {
  holders_.Define(graph_, node);
  if (IsKind(node, Kind::kUndefined)) undefined_.insert(node.results[0]);
  for (size_t i = 0; i < node.results.size() && !IsKind(node, Kind::kPhysical); ++i) {
    if (const auto home = HomeOf(graph_, node, i)) Include(written_, *home);
  }
  graph_.nodes.push_back(std::move(node));
}

ValueId InstructionReader::Emit(Node node) {
  Append(std::move(node));
  return graph_.nodes.back().results[0];
}

Operand InstructionReader::Label(int number) {
  const auto [entry, is_new] = labels_.try_emplace(number);
  if (is_new) graph_[entry->second = AddLabel(graph_)].name = absl::StrCat("bb.", number);
  return {.value = entry->second, .implicit = true};
}

void InstructionReader::EnterBlock(const BlockText& block) {
  holders_.Clear();
  written_ = ever_written_;
  is_in_first_block_ = false;
  Node node = MakeNode(graph_, kBlock, {Label(block.number)});
  if (!block.live_ins.empty()) node.Set(kLiveInsAttribute, absl::StrJoin(block.live_ins, ", "));
  Append(std::move(node));
}

std::optional<PhysicalRegister> InstructionReader::PhysicalOf(const OperandText& operand) const {
  if (operand.implicit && operand.name == "$vcc") return VccOf(cpu_);
  return operand.is_virtual() ? std::nullopt : PhysicalRegister::Parse(operand.name);
}

Type InstructionReader::TypeOf(const OperandText& operand) const {
  if (operand.is_virtual()) return registers_.TypeOf(operand.name);
  const std::optional<PhysicalRegister> physical = PhysicalOf(operand);
  return physical ? physical->type() : Type();
}

bool InstructionReader::IsAtHand(const OperandText& operand) const {
  return TypeOf(operand).known() && (!operand.is_virtual() || operand.defines ||
                                     operand.undefined || virtuals_.contains(operand.name));
}

// kAbsent where the function can have no such input.
ValueId InstructionReader::InputIn(PhysicalRegister physical) {
  if (physical.first >= PhysicalRegister::kExec && physical.first < PhysicalRegister::kSccUnit)
    return kAbsent;
  bool overlaps = false;
  for (const auto& [home, id] : inputs_) {
    if (home == physical) return id;
    overlaps = overlaps || home.Overlaps(physical);
  }
  if (original_ != nullptr && (overlaps || HasAnyOf(written_, physical))) return kAbsent;
  return inputs_.emplace_back(physical, AddValue(physical.Name(), Source::kInput, physical.type()))
      .second;
}

ValueId InstructionReader::ReadPhysical(PhysicalRegister physical) {
  if (const ValueId held = holders_.In(physical); held != kAbsent) return held;
  // In a later block the writer would copy an input.
  const bool is_fresh =
      !HasAnyOf(written_, physical) && (is_in_first_block_ || !physical.is_numbered());
  const ValueId input = is_fresh || physical.is_numbered() ? InputIn(physical) : kAbsent;
  if (input != kAbsent && is_fresh) return input;
  Node node = MakeNode(graph_, kPhysical, {}, physical.type());
  if (input != kAbsent) node.operands.push_back({.value = input, .implicit = true});
  node.Set(kClassAttributes[0], physical.Name());
  return Emit(std::move(node));
}

// Where the text will have it: before what stands for no instruction, and before the terminators.
ValueId InstructionReader::AddUndefined(const Type& type) {
  auto place = graph_.nodes.end();
  while (place != graph_.nodes.begin() &&
         (PhaseOf(place[-1]) >= Phase::kIncoming || IsKind(place[-1], Kind::kPhysical) ||
          IsKind(place[-1], Kind::kStackSlot)))
    --place;
  return graph_.nodes.insert(place, MakeNode(graph_, kImplicitDefinition, {}, type))->results[0];
}

Operand InstructionReader::Use(const OperandText& operand) {
  const Type type = TypeOf(operand);
  Operand use = {.modifier = static_cast<uint8_t>(PartNamedBy(operand, type).first),
                 .encoding = operand.killed ? kKilledIfLast : kUnmarked};
  const auto known = virtuals_.find(operand.name);
  if (const std::optional<PhysicalRegister> physical = PhysicalOf(operand)) {
    use.value = ReadPhysical(*physical);
  } else if (known != virtuals_.end() && !operand.undefined) {
    use.value = known->second;
  } else {
    const bool has_node = known != virtuals_.end() && undefined_.contains(known->second);
    use.value = has_node ? known->second : AddUndefined(type);
    use.encoding = kMarkedIfUndefined;
  }
  return use;
}

absl::StatusOr<Operand> InstructionReader::ReadSource(const OperandText& source, int words) {
  if (source.block) return Label(*source.block);
  if (source.slot) {
    if (!has_stack_) return Invalid("the function has no stack objects");
    Node node = MakeNode(graph_, kStackSlot, {});
    node.Set(kSlotAttribute, int64_t{*source.slot});
    return Operand{Emit(std::move(node))};
  }
  if (source.immediate) {
    if (words == 1 && (*source.immediate < INT32_MIN || *source.immediate > UINT32_MAX))
      return Invalid("an immediate has more than 32 bits");
    return Immediate(graph_, *source.immediate, std::min(words, 2));
  }
  const int whole = std::max(WordsOf(TypeOf(source)), 1);
  const Part part = PartNamedBy(source, TypeOf(source));
  if (!source.subregister.empty() && part.first + part.words > (whole > 1 ? whole : 0))
    return Invalid("'", source.name, "' has no sub-register ", source.subregister);
  if (part.words != words) return Invalid("'", source.text, "' must have ", 32 * words, " bits");
  return Use(source);
}

ValueId InstructionReader::AddWhole(const OperandText& operand, bool copies,
                                    std::optional<bool> vector) {
  const Operand use = Use(operand);
  const Type whole = TypeOf(operand);
  if (whole.dtype == kScc) return use.value;
  const Type type = RegisterType(vector.value_or(IsVector(whole)),
                                 std::min(PartNamedBy(operand, whole).words, WordsOf(whole)));
  if (!copies && type == whole) return use.value;
  return Emit(MakeNode(graph_, IsVector(whole) && !IsVector(type) ? kCopyToScalar : kCopy,
                       {{.value = use.value, .modifier = use.modifier}}, type));
}

int InstructionReader::WordsFor(const Decoded& decoded, size_t source) const {
  const Opcode& opcode = *decoded.opcode;
  if (opcode.kind == Kind::kSequence) return decoded.details.parts[source].words;
  if (opcode.SourceAt(source).holds != Holds::kFree) return opcode.SourceAt(source).WordsOn(cpu_);
  return WordsOf(TypeOf(decoded.results.empty() ? *decoded.sources[source] : *decoded.results[0]));
}

bool InstructionReader::CopiesToScalar(const Decoded& decoded) const {
  const auto is_vector = [&](const OperandText* source) { return IsVector(TypeOf(*source)); };
  return decoded.opcode->results[0].holds == Holds::kFree && !is_vector(decoded.results[0]) &&
         std::ranges::any_of(decoded.sources, is_vector);
}

bool InstructionReader::IsModelled(const Decoded& decoded) const {
  const Opcode& opcode = *decoded.opcode;
  const auto fits = [&](const OperandText* operand) {
    if (operand->name.empty()) return operand->slot.value_or(0) <= kLastSlot;
    const bool is_known = opcode.kind == Kind::kPhi
                              ? operand->is_virtual() && TypeOf(*operand).known()
                              : IsAtHand(*operand);
    return is_known && (operand->name != "$scc" || operand->implicit);
  };
  if (!std::ranges::all_of(decoded.results, fits) || !std::ranges::all_of(decoded.sources, fits) ||
      (opcode.kind == Kind::kObserve && decoded.sources.size() > kMostObserved))
    return false;
  return opcode.kind != Kind::kSequence || !may_copy_to_scalars_ || !CopiesToScalar(decoded);
}

void InstructionReader::Define(const OperandText& result, Node& node) {
  const std::optional<PhysicalRegister> physical = PhysicalOf(result);
  const std::string name = physical ? absl::StrCat(physical->Name(), ".", graph_.value_count())
                                    : std::string(result.name);
  node.results.push_back(AddValue(name, Source::kResult, TypeOf(result)));
  if (!physical) virtuals_[name] = node.results.back();
  if (node.op == nullptr || result.implicit) return;
  // The generator has one name for the mask register in waves of either size.
  const std::string home = physical == VccOf(cpu_) ? "$vcc" : std::string(result.name);
  node.Set(kClassAttributes[node.results.size() - 1],
           physical ? home : std::string(registers_.ClassOf(name)));
}

absl::Status InstructionReader::AddKnown(Decoded decoded) {
  const Opcode& opcode = *decoded.opcode;
  const bool crosses =
      opcode.kind == Kind::kCopy && may_copy_to_scalars_ && CopiesToScalar(decoded);
  Node node = {.op = &RowOf(crosses ? *FindOpcode(kCopyToScalar) : opcode)};
  if (opcode.name == kInsertSubregister)
    decoded.details.parts[0].words = WordsOf(TypeOf(*decoded.results[0]));
  for (size_t i = 0; i < decoded.sources.size(); ++i) {
    Operand operand;
    if (opcode.kind == Kind::kObserve) {
      operand = {AddWhole(*decoded.sources[i], false)};
    } else {
      RWFUZZ_ASSIGN_OR_RETURN(operand, ReadSource(*decoded.sources[i], WordsFor(decoded, i)));
    }
    node.operands.push_back(operand);
  }
  if (opcode.encoding != Encoding::kMemory) decoded.details.memory.clear();
  SetDetails(decoded.details, node);
  if (opcode.encoding == Encoding::kMemory &&
      (!HasFittingMemoryOperand(node) ||
       decoded.details.memory == PlainAccess(opcode, NumberOf(node, kInvariantAttribute) != 0)))
    node.Erase(kMemoryAttribute);
  if (opcode.results[0].holds == Holds::kFree) SetType(TypeOf(*decoded.results[0]), node);
  for (const OperandText* result : decoded.results) Define(*result, node);
  if (decoded.results.empty()) node.results.push_back(graph_.AddResult());
  Append(std::move(node));
  RWFUZZ_RETURN_IF_ERROR(VerifyNode(graph_, graph_.nodes.size() - 1));
  for (size_t i = 0; i < decoded.results.size(); ++i) {
    if (graph_[graph_.nodes.back().results[i]].type != TypeOf(*decoded.results[i]))
      return Invalid("'", decoded.results[i]->name, "' has the wrong class for ", cpu_.name);
  }
  return absl::OkStatus();
}

void InstructionReader::AddOpaqueOperands(const InstructionText& instruction, Node& node,
                                          Opaque& opaque) {
  for (const OperandText& operand : instruction.operands) {
    const std::optional<PhysicalRegister> physical = PhysicalOf(operand);
    ValueId id = operand.block ? Label(*operand.block).value : kAbsent;
    if (operand.defines || (physical && physical->Overlaps(ExecOf(cpu_)))) continue;
    if (physical) id = ReadPhysical(*physical);
    if (const auto known = virtuals_.find(operand.name); known != virtuals_.end())
      id = known->second;
    if (id == kAbsent) continue;
    node.operands.push_back({.value = id, .implicit = true});
    // Elsewhere a value's last state need not be what the instruction saw.
    opaque.observed.push_back(is_straight_ && ShowsItsOperands(instruction) && !operand.block &&
                              !operand.unusual && !operand.undefined &&
                              operand.subregister.empty());
  }
}

// Any unknown instruction may touch memory, a mode or a physical register.
void InstructionReader::AddOpaque(const InstructionText& instruction) {
  Node node;
  Opaque opaque = {.name = std::string(instruction.opcode.empty() ? "BUNDLE" : instruction.opcode),
                   .has_regions = true,
                   .has_effect = true};
  AddOpaqueOperands(instruction, node, opaque);
  node.results = {
      AddValue(absl::StrCat("effect.", graph_.nodes.size()), Source::kResult, {kNothing})};
  graph_[node.results[0]].hidden = true;
  graph_.outputs.push_back(node.results[0]);
  for (const OperandText& operand : instruction.operands) {
    if (operand.defines && TypeOf(operand).known()) Define(operand, node);
  }
  Hasher meaning;
  opaque_text_.Add(
      instruction, [&](absl::string_view used) { return virtuals_.contains(used); }, meaning);
  if (!frame_meaning_) {
    const Frame frame = Frame::Around(function_);
    frame_meaning_ = StableHash(absl::StripAsciiWhitespace(frame.module), frame.header);
  }
  ForEachResult(node, [&](ValueId id) { graph_[id].opaque = true; });
  opaque.meaning = meaning.Add(*frame_meaning_).value();
  node.opaque = std::make_shared<Opaque>(std::move(opaque));
  node.native = std::make_shared<std::string>(absl::StrCat("    ", instruction.line, "\n"));
  Append(std::move(node));
}

absl::Status InstructionReader::Add(const InstructionText& instruction,
                                    const std::optional<Decoded>& decoded) {
  // A pass that erases a definition leaves its debug uses behind.
  if (absl::StartsWith(instruction.line, "DBG_") &&
      std::ranges::none_of(instruction.operands, &OperandText::defines) &&
      (!decoded || !decoded->sources[0]->is_virtual() || !IsAtHand(*decoded->sources[0]) ||
       !decoded->sources[0]->subregister.empty() || instruction.operands.size() > 2))
    return absl::OkStatus();
  if (!decoded || !IsModelled(*decoded)) {
    AddOpaque(instruction);
    return absl::OkStatus();
  }
  const absl::Status status = AddKnown(*decoded);
  return status.ok() ? status : Within(absl::StrCat("'", instruction.line, "'"), status);
}

void InstructionReader::AddPhi(const Decoded& phi, Operand label) {
  Node node = {.op = &RowOf(*phi.opcode), .operands = {label}};
  SetType(TypeOf(*phi.results[0]), node);
  Define(*phi.results[0], node);
  Append(std::move(node));
}

absl::StatusOr<bool> InstructionReader::AddIncoming(const Decoded& phi, const OperandText& source,
                                                    Operand label, bool may_wait) {
  if (may_wait && !IsAtHand(source)) return false;
  if (!IsAtHand(source)) return Invalid("'", source.name, "' has no definition on the way to it");
  const Type type = TypeOf(*phi.results[0]);
  RWFUZZ_ASSIGN_OR_RETURN(const Operand value, ReadSource(source, WordsOf(type)));
  Append(MakeNode(graph_, kIncoming, {value, label}, type));
  return true;
}

}  // namespace rwfuzz::mir
