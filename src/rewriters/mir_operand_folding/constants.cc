#include "rewriters/mir_operand_folding/constants.h"

#include "rewriters/mir_operand_folding/pass.h"

namespace rwfuzz::mir_folding {
namespace {

constexpr uint32_t kAllOnes = UINT32_MAX;

// An immediate, or a register that an immediate was moved into.
std::optional<uint32_t> ConstantIn(Content content) {
  if (content.reg != nullptr) {
    const Instruction* move = content.reg->is_virtual() ? content.reg->definition : nullptr;
    if (move == nullptr || !move->opcode->is_move || move->sources[0].content.reg != nullptr)
      return std::nullopt;
    content = HalfOf(move->sources[0].content, content.half);
  }
  return static_cast<uint32_t>(content.immediate);
}

Content Word(uint32_t bits) { return {.immediate = static_cast<int32_t>(bits)}; }

std::optional<uint32_t> Evaluate(const mir::Opcode& opcode, uint32_t a, uint32_t b) {
  const std::string& family = opcode.family;
  if (family == "AND_B32") return a & b;
  if (family == "OR_B32") return a | b;
  if (family == "XOR_B32") return a ^ b;
  if (family == "NOT_B32") return ~a;
  if (family == "ADD_U32" || family == "ADD_I32") return a + b;
  // A vector shift takes its amount first.
  if (opcode.reads_exec()) std::swap(a, b);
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

Content HalfOf(Content whole, int half) {
  if (half == kWhole) return whole;
  if (whole.reg != nullptr) return {whole.reg, half};
  return Word(static_cast<uint64_t>(whole.immediate) >> 32 * half);
}

bool IsUnused(const Result& result) {
  if (result.reg == nullptr) return true;
  if (!result.reg->is_virtual()) return result.dead;
  for (const Use* use = result.reg->first_use; use != nullptr; use = use->next) {
    if (use->parent->opcode->name != mir::kDebugValue) return false;
  }
  return !result.reg->pinned;
}

void BecomeCopyOf(Instruction& instruction, Content value) {
  for (Use& use : instruction.sources) {
    use.Set({});
    use.killed = false;
  }
  instruction.sources[0].Set(value);
  instruction.results[1] = {};
  instruction.opcode = value.reg != nullptr
                           ? mir::FindOpcode(mir::kCopy)
                           : &mir::MoveFor(instruction.results[0].reg->type, value.immediate);
}

bool FoldConstants(Instruction& instruction, RewriteContext& context) {
  const absl::Span<Use> uses = instruction.uses();
  const Register* result = instruction.results[0].reg;
  if (uses.empty() || uses.size() > 2 || instruction.clamp || result == nullptr ||
      !result->is_virtual())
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
