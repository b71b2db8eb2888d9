#include "rewriters/mir_operand_folding/pass.h"

#include <set>

#include "absl/algorithm/container.h"
#include "dialects/mir/text_flow.h"
#include "rewriters/mir_operand_folding/constants.h"
#include "rewriters/mir_operand_folding/modifiers.h"
#include "rewriters/mir_operand_folding/text.h"

namespace rwfuzz::mir_folding {
namespace {

using mir::Field;
using mir::Holds;

bool IsVector(const Register& reg) {
  return mir::IsVector(reg.type) || reg.name.starts_with("$vgpr") || reg.name.starts_with("$agpr");
}
bool IsDebugUse(const Use& use) { return use.parent->opcode->kind == mir::Kind::kDebug; }

std::vector<Use*> SnapshotUses(const Register& reg) {
  std::vector<Use*> uses;
  for (Use* use = reg.first_use; use != nullptr; use = use->next) uses.push_back(use);
  return uses;
}

// Both operands leave their lists, and join the other's at its end.
void Commute(Instruction& instruction) {
  Use& first = instruction.sources[0];
  Use& second = instruction.sources[1];
  const Content content = first.content;
  first.Set(second.content);
  second.Set(content);
  std::swap(first.killed, second.killed);
  mir::Controls& controls = instruction.details.controls;
  // One bit of the first source's is about the result.
  const bool is_packed = instruction.opcode->encoding == mir::Encoding::kPacked;
  const int64_t differing = (controls[mir::kModifiers0] ^ controls[mir::kModifiers1]) &
                            ~int64_t{is_packed ? 0 : mir::kHighFromHigh};
  controls[mir::kModifiers0] ^= differing;
  controls[mir::kModifiers1] ^= differing;
  instruction.opcode = instruction.opcode->commuted;
}

class Folder {
 public:
  Folder(Function& function, const mir::TextFlow& flow, const mir::Cpu& cpu, mir::FloatMode mode,
         RewriteContext& context)
      : function_(function), flow_(flow), cpu_(cpu), mode_(mode), context_(context) {}

  // One fold may free the bus for another, so the walk repeats until nothing changes.
  void Run() {
    do {
      changed_ = false;
      for (Instruction* next = function_.first(); next != nullptr;) {
        Instruction& instruction = *std::exchange(next, next->next);
        if (instruction.opcode == nullptr) continue;
        changed_ |= FoldConstants(instruction, context_);
        changed_ |= FoldModifiers(instruction, mode_, context_);
        if (instruction.opcode->Is(mir::kMove)) FoldMove(instruction);
        EraseIfDead(instruction);
      }
    } while (changed_);
  }

 private:
  void FoldMove(Instruction& move) {
    const Content source = move.sources[0].content;
    Register& result = *move.results[0].reg;
    // A physical register may hold something else by the time of a use.
    if (!result.is_virtual() ||
        (!source.is_immediate() && (source.reg == nullptr || !source.reg->is_virtual())))
      return;
    move_ = &move;
    for (Use* use : SnapshotUses(result)) {
      // An earlier commute may have put another operand in this place.
      if (use->content.reg != &result) continue;
      const Content value = PartOf(source, use->content.part);
      Instruction& user = *use->parent;
      const bool folded = FoldInto(*use, value);
      if (context_.Has(kSameHalfTwice) && folded && value.is_immediate())
        FoldAlike(user, result, value);
    }
  }

  // Whichever part of `reg` a scalar instruction's other source reads.
  void FoldAlike(Instruction& user, const Register& reg, Content value) {
    if (user.opcode->is_vector()) return;
    for (Use& other : user.uses()) {
      if (other.content.reg == &reg && other.content.part) FoldInto(other, value);
    }
  }

  // A lane that leaves a loop early keeps its copy of a scalar, while the scalar goes on changing.
  bool MayHaveChanged(const Use& use, Content value) const {
    const Register& copy = *use.content.reg;
    if (value.reg == nullptr || IsVector(*value.reg) || !IsVector(copy)) return false;
    const int home = copy.definition->block;
    return use.parent->block != home && flow_.Reaches(home, home) &&
           !context_.Has(kScalarPastLoopExit);
  }

  // `value` is what `use` reads. Returns whether anything was folded.
  bool FoldInto(Use& use, Content value) {
    if (IsDebugUse(use)) return false;
    if (MayHaveChanged(use, value)) return Refuse(kRefusedLoopExit);
    return use.parent->opcode->name == mir::kRegSequence ? FoldThroughSequence(use, value)
                                                         : TryFold(use, value);
  }

  bool FoldThroughSequence(Use& operand, Content value) {
    const Instruction& sequence = *operand.parent;
    Register& result = *sequence.results[0].reg;
    if (!result.is_virtual()) return false;
    // The parts need not be written in their order.
    Content half = {&result, sequence.details.parts[operand.index()]};
    if (context_.Has(kWrongSubregister) && mir::WordsOf(result.type) == 2)
      half.part->first = static_cast<int>(operand.index());
    bool folded = false;
    const auto visit = [&](Use& use) {
      if (use.content != half) return;
      if (context_.Has(kStaticSeenSet)) {
        static std::set<const Instruction*> seen;
        if (!seen.insert(use.parent).second) return;
      }
      folded |= FoldInto(use, value);
    };
    if (context_.Has(kLiveUseList) || context_.Has(kStaticSeenSet)) {
      for (Use* next = result.first_use; next != nullptr;) visit(*std::exchange(next, next->next));
    } else {
      // Commuting an instruction relinks its operands, so walk a snapshot of the use list.
      for (Use* use : SnapshotUses(result)) visit(*use);
    }
    if (folded) context_.Note(kThroughSequence);
    if (context_.Has(kSplatAsWhole)) FoldSplat(sequence);
    return folded;
  }

  // Two equal words are the same 64-bit number only if they are 0 or -1.
  void FoldSplat(const Instruction& sequence) {
    const Register& pair = *sequence.results[0].reg;
    if (mir::WordsOf(pair.type) != 2 || sequence.source_count != 2) return;
    for (Use* use : SnapshotUses(pair)) {
      if (use->content.part || use->parent->opcode->encoding == mir::Encoding::kPseudo) continue;
      const std::optional<uint32_t> word = ConstantIn(sequence.sources[0].content);
      const std::optional<uint32_t> other = ConstantIn(sequence.sources[1].content);
      if (word && other && *word == *other && use->content.reg == &pair)
        TryFold(*use, {.immediate = static_cast<int32_t>(*word)});
    }
  }

  bool TryFold(Use& use, Content value) {
    Instruction& user = *use.parent;
    const size_t index = use.index();
    // A mask and an address must stay in their narrower classes.
    const Holds holds = user.opcode->sources[index].holds;
    if (holds == Holds::kMask || holds == Holds::kBase) return false;
    if (user.opcode->name == mir::kCopy && value.reg == nullptr) {
      if (!user.results[0].reg->is_virtual()) return false;
      context_.Note(kCopyToMove);
      BecomeCopyOf(user, value);
      return changed_ = true;
    }
    if (IsLegal(user, index, value)) return Replace(use, value);
    if (user.opcode->commuted == nullptr || index > 1) return false;
    Commute(user);
    if (IsLegal(user, 1 - index, value)) {
      context_.Note(kCommuted);
      return Replace(user.sources[1 - index], value);
    }
    Commute(user);
    return false;
  }

  bool Replace(Use& use, Content value) {
    context_.Note(value.reg != nullptr ? kFoldedCopy : kFoldedImmediate);
    if (use.parent->block != move_->block) context_.Note(kAcrossBlocks);
    use.Set(value);
    use.killed = false;
    if (value.reg != nullptr) ExtendLife(*value.reg);
    return changed_ = true;
  }

  bool Refuse(const char* guard) {
    context_.Note(guard);
    return false;
  }

  bool FitsField(const Instruction& user, size_t index, const Content& content) const {
    const Field field = user.opcode->sources[index];
    if (content.reg != nullptr) {
      return field.takes_register() &&
             (IsVector(*content.reg) ? field.takes_vectors() : field.holds != Holds::kVector);
    }
    // The manuals leave open what an immediate has in its other half.
    const bool selects =
        index <= mir::kModifiers2 && user.details.controls[index] >= mir::kLowFromHigh;
    return field.takes_immediate() && content.is_immediate() &&
           user.opcode->encoding != mir::Encoding::kSdwa &&
           (!selects || (user.opcode->encoding == mir::Encoding::kPacked && field.words == 1));
  }

  bool HasRoomForLiteral(const mir::Opcode& opcode, Field field, int64_t number) const {
    if (field.holds == Holds::kLiteral) return true;
    const bool is_long =
        opcode.encoding == mir::Encoding::kE64 || opcode.encoding == mir::Encoding::kPacked;
    if (opcode.encoding > mir::Encoding::kE32 && !(is_long && cpu_.Has(mir::kSinceGfx10)))
      return false;
    if (field.has_16_bits() && opcode.encoding != mir::Encoding::kPacked)
      return number > 64 && number <= INT16_MAX;
    return field.words == 1 || (number >= 0 && number <= INT32_MAX && !field.is_real());
  }

  // Whether `user` could be encoded with `value` as its source at `index`.
  bool IsLegal(Instruction& user, size_t index, Content value) {
    const mir::Opcode& opcode = *user.opcode;
    if (opcode.encoding == mir::Encoding::kPseudo) return opcode.Is(mir::kMove);
    absl::InlinedVector<Content, 3> on_bus;
    int literals = 0;
    for (const Use& use : user.uses()) {
      Content content = use.index() == index ? value : use.content;
      const Field field = opcode.sources[use.index()];
      if (!FitsField(user, use.index(), content)) return Refuse(kRefusedField);
      if (field.words == 1) content.immediate = static_cast<int32_t>(content.immediate);
      const bool is_inline =
          field.holds != Holds::kLiteral &&
          (!field.takes_register() || mir::IsInlineConstant(content.immediate, field));
      const bool free = content.reg != nullptr ? IsVector(*content.reg) : is_inline;
      if (free || (content.reg != nullptr && absl::c_linear_search(on_bus, content))) continue;
      on_bus.push_back(content);
      if (content.reg == nullptr &&
          (++literals > 1 || !HasRoomForLiteral(opcode, field, content.immediate)))
        return Refuse(kRefusedLiteral);
    }
    if (!opcode.is_vector() || context_.Has(kIgnoreConstantBus)) return true;
    return std::ssize(on_bus) <= (opcode.Is(mir::kNarrowBus) ? 1 : cpu_.bus_limit()) ||
           Refuse(kRefusedBus);
  }

  void EraseIfDead(Instruction& instruction) {
    if (instruction.results[0].reg == nullptr ||
        !std::ranges::all_of(instruction.results, IsUnused))
      return;
    for (const Result& result : instruction.results) {
      if (result.reg == nullptr || !result.reg->is_virtual()) continue;
      for (Use* debug_use : SnapshotUses(*result.reg))
        debug_use->Set({&function_.RegisterNamed("$noreg")});
    }
    context_.Note(kErased);
    function_.Erase(&instruction);
    changed_ = true;
  }

  Function& function_;
  const mir::TextFlow& flow_;
  const mir::Cpu& cpu_;
  const mir::FloatMode mode_;
  RewriteContext& context_;
  // The one whose source is being folded.
  const Instruction* move_ = nullptr;
  bool changed_ = false;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, Pool& pool,
                                    RewriteContext& context) {
  RWFUZZ_ASSIGN_OR_RETURN(const mir::FunctionText text, mir::ParseFunction(program));
  Function function(pool);
  RWFUZZ_RETURN_IF_ERROR(Build(text, function));
  RWFUZZ_ASSIGN_OR_RETURN(const mir::TextFlow flow, mir::TextFlow::Of(text));
  const int cpu = mir::FindCpu(mir::CpuNamedIn(program)).value_or(mir::kDefaultCpu);
  Folder(function, flow, mir::CpuAt(cpu), mir::FloatMode::In(text), context).Run();
  return Print(program, text, function);
}

}  // namespace rwfuzz::mir_folding
