#include "rewriters/mir_operand_folding/constants.h"

#include "rewriters/mir_operand_folding/pass.h"

namespace rwfuzz::mir_folding {
namespace {

constexpr uint32_t kAllOnes = UINT32_MAX;

Content Word(uint32_t bits) { return {.immediate = static_cast<int32_t>(bits)}; }

std::optional<uint32_t> Evaluate(const mir::Opcode& opcode, uint32_t a, uint32_t b) {
  const std::string& family = opcode.family;
  if (family == "AND_B32") return a & b;
  if (family == "OR_B32") return a | b;
  if (family == "XOR_B32") return a ^ b;
  if (family == "NOT_B32") return ~a;
  if (family == "ADD_U32" || family == "ADD_I32") return a + b;
  // A vector shift takes its amount first.
  if (opcode.is_vector()) std::swap(a, b);
  if (family == "LSHL_B32") return a << (b & 31);
  if (family == "LSHR_B32") return a >> (b & 31);
  return std::nullopt;
}

std::optional<Content> Simplify(const mir::Opcode& opcode, Content x, uint32_t constant,
                                const RewriteContext& context) {
  if (opcode.family == "AND_B32") {
    if (constant == 0) return Word(0);
    if (constant == kAllOnes) return x;
  }
  if (opcode.family == "OR_B32" && constant == kAllOnes)
    return context.Has(kOrAllOnes) ? x : Word(kAllOnes);
  if ((opcode.family == "OR_B32" || opcode.family == "XOR_B32") && constant == 0) return x;
  return std::nullopt;
}

}  // namespace

Content PartOf(Content whole, std::optional<mir::Part> part) {
  if (!part) return whole;
  if (whole.reg == nullptr) return Word(static_cast<uint64_t>(whole.immediate) >> 32 * part->first);
  return {whole.reg, mir::Part{whole.part.value_or(mir::Part()).first + part->first, part->words}};
}

std::optional<uint32_t> ConstantIn(Content content) {
  if (content.reg != nullptr) {
    const Instruction* move = content.reg->is_virtual() ? content.reg->definition : nullptr;
    if (move == nullptr || !move->opcode->Is(mir::kMove) ||
        !move->sources[0].content.is_immediate())
      return std::nullopt;
    content = PartOf(move->sources[0].content, content.part);
  }
  return content.is_immediate() ? std::optional<uint32_t>(content.immediate) : std::nullopt;
}

bool IsUnused(const Result& result) {
  if (result.reg == nullptr) return true;
  if (!result.reg->is_virtual()) return result.dead;
  for (const Use* use = result.reg->first_use; use != nullptr; use = use->next) {
    if (use->parent->opcode->kind != mir::Kind::kDebug) return false;
  }
  return !result.reg->pinned;
}

void BecomeCopyOf(Instruction& instruction, Content value) {
  for (Use& use : instruction.sources) {
    use.Set({});
    use.killed = false;
  }
  instruction.sources[0].Set(value);
  instruction.source_count = 1;
  instruction.results[1] = {};
  instruction.details = {};
  instruction.opcode = value.reg != nullptr
                           ? mir::FindOpcode(mir::kCopy)
                           : &mir::MoveFor(instruction.results[0].reg->type, value.immediate);
}

bool FoldConstants(Instruction& instruction, RewriteContext& context) {
  const absl::Span<Use> uses = instruction.uses();
  const Register* result = instruction.results[0].reg;
  const auto is_kept = [](const Use& use) { return !use.content.text.empty(); };
  if (uses.empty() || uses.size() > 2 || result == nullptr || !result->is_virtual() ||
      instruction.details.controls != instruction.opcode->DefaultControls() ||
      instruction.opcode->Is(mir::kSteers) || std::ranges::any_of(uses, is_kept))
    return false;
  const std::optional<uint32_t> a = ConstantIn(uses.front().content);
  const std::optional<uint32_t> b = ConstantIn(uses.back().content);
  std::optional<Content> value;
  if (a && b) {
    if (const std::optional<uint32_t> bits = Evaluate(*instruction.opcode, *a, *b))
      value = Word(*bits);
  } else if (a || b) {
    value = Simplify(*instruction.opcode, (a ? uses.back() : uses.front()).content, a ? *a : *b,
                     context);
  }
  if (!value) return false;
  // A move does not set $scc.
  if (!IsUnused(instruction.results[1])) {
    context.Note(kRefusedLiveFlag);
    return false;
  }
  context.Note(a && b ? kFoldedConstants : kFoldedIdentity);
  BecomeCopyOf(instruction, *value);
  return true;
}

}  // namespace rwfuzz::mir_folding
