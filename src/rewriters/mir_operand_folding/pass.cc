#include "rewriters/mir_operand_folding/pass.h"

#include <set>

#include "absl/algorithm/container.h"
#include "rewriters/mir_operand_folding/constants.h"
#include "rewriters/mir_operand_folding/text.h"

namespace rwfuzz::mir_folding {
namespace {

using mir::Field;

bool IsVector(const Register& reg) {
  return mir::kVectors.contains(reg.type) || reg.name.starts_with("$vgpr");
}
bool IsDebugUse(const Use& use) { return use.parent->opcode->name == mir::kDebugValue; }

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
  instruction.opcode = instruction.opcode->commuted;
}

class Folder {
 public:
  Folder(Function& function, const mir::Cpu& cpu, RewriteContext& context)
      : function_(function), cpu_(cpu), context_(context) {}

  // One fold may free the bus for another, so the walk repeats until nothing changes.
  void Run() {
    do {
      changed_ = false;
      for (Instruction* next = function_.first(); next != nullptr;) {
        Instruction& instruction = *std::exchange(next, next->next);
        if (instruction.opcode == nullptr) continue;
        changed_ |= FoldConstants(instruction, context_);
        if (instruction.opcode->is_move) FoldMove(instruction);
        EraseIfDead(instruction);
      }
    } while (changed_);
  }

 private:
  void FoldMove(Instruction& move) {
    const Content source = move.sources[0].content;
    Register& result = *move.results[0].reg;
    // A physical register may hold something else by the time of a use.
    if (!result.is_virtual() || (source.reg != nullptr && !source.reg->is_virtual())) return;
    for (Use* use : SnapshotUses(result)) {
      // An earlier commute may have put another operand in this place.
      if (use->content.reg == &result) FoldInto(*use, HalfOf(source, use->content.half));
    }
  }

  // `value` is what `use` reads. Returns whether anything was folded.
  bool FoldInto(Use& use, Content value) {
    if (IsDebugUse(use)) return false;
    return use.parent->opcode->name == mir::kRegSequence ? FoldThroughSequence(use, value)
                                                         : TryFold(use, value);
  }

  bool FoldThroughSequence(Use& operand, Content value) {
    const Instruction& sequence = *operand.parent;
    Register& result = *sequence.results[0].reg;
    if (!result.is_virtual()) return false;
    // The sources are kept in the order of the halves, which need not be the written one.
    const bool by_position = context_.Has(kWrongSubregister) && sequence.high_first;
    const Content half = {&result,
                          static_cast<int>(by_position ? 1 - operand.index() : operand.index())};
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
    return folded;
  }

  bool TryFold(Use& use, Content value) {
    Instruction& user = *use.parent;
    const size_t index = use.index();
    // A mask must stay in a class without $exec.
    if (user.opcode->sources[index] == Field::kMask) return false;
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
    use.Set(value);
    use.killed = false;
    // The register now lives up to here.
    for (Use* other = value.reg != nullptr ? value.reg->first_use : nullptr; other != nullptr;
         other = other->next)
      other->killed = false;
    return changed_ = true;
  }

  bool Refuse(const char* guard) {
    context_.Note(guard);
    return false;
  }

  bool FitsField(const Instruction& user, size_t index, const Content& content) const {
    const Field field = user.opcode->sources[index];
    if (content.reg != nullptr)
      return field == Field::kVector
                 ? IsVector(*content.reg)
                 : !IsVector(*content.reg) || mir::TypesOf(field).contains(mir::kVector64);
    return mir::TakesImmediate(field);
  }

  // Whether `user` could be encoded with `value` as its source at `index`.
  bool IsLegal(Instruction& user, size_t index, Content value) {
    const mir::Opcode& opcode = *user.opcode;
    if (opcode.encoding == mir::Encoding::kPseudo) return true;
    absl::InlinedVector<Content, 3> on_bus;
    int literals = 0;
    for (const Use& use : user.uses()) {
      Content content = use.index() == index ? value : use.content;
      const Field field = opcode.sources[use.index()];
      if (!FitsField(user, use.index(), content)) return Refuse(kRefusedField);
      const bool wide = mir::IsWide(field, cpu_);
      if (!wide) content.immediate = static_cast<int32_t>(content.immediate);
      const bool free = content.reg != nullptr ? IsVector(*content.reg)
                                               : mir::IsInlineConstant(content.immediate, wide);
      if (free || (content.reg != nullptr && absl::c_linear_search(on_bus, content))) continue;
      on_bus.push_back(content);
      if (content.reg != nullptr) continue;
      const bool has_room = opcode.encoding != mir::Encoding::kE64 || cpu_.literals_in_e64;
      if (++literals > 1 || !has_room ||
          (wide && (content.immediate < 0 || content.immediate > INT32_MAX)))
        return Refuse(kRefusedLiteral);
    }
    if (opcode.encoding == mir::Encoding::kScalar || context_.Has(kIgnoreConstantBus)) return true;
    const int limit = opcode.results[0] == Field::kVectorPair ? 1 : cpu_.bus_limit;
    return std::ssize(on_bus) <= limit || Refuse(kRefusedBus);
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
  const mir::Cpu& cpu_;
  RewriteContext& context_;
  bool changed_ = false;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, Pool& pool,
                                    RewriteContext& context) {
  RWFUZZ_ASSIGN_OR_RETURN(const mir::FunctionText text, mir::ParseFunction(program));
  Function function(pool);
  RWFUZZ_RETURN_IF_ERROR(Build(text, function));
  Folder(function, mir::CpuAt(mir::FindCpu(mir::CpuNamedIn(program)).value_or(mir::kDefaultCpu)),
         context)
      .Run();
  return Print(program, text, function);
}

}  // namespace rwfuzz::mir_folding
