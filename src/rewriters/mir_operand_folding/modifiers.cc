#include "rewriters/mir_operand_folding/modifiers.h"

#include "absl/strings/match.h"
#include "rewriters/mir_operand_folding/constants.h"
#include "rewriters/mir_operand_folding/pass.h"

namespace rwfuzz::mir_folding {
namespace {

constexpr uint32_t kSign = 0x80000000;

// Of a whole virtual register, if it is in the user's block.
Instruction* DefinitionOf(const Use& use) {
  const Register* reg = use.content.reg;
  if (reg == nullptr || !reg->is_virtual() || use.content.part || reg->definition == nullptr)
    return nullptr;
  return reg->definition->block == use.parent->block ? reg->definition : nullptr;
}

// x ^ sign and x & ~sign.
bool FoldSign(Use& use, RewriteContext& context) {
  Instruction* bitwise = DefinitionOf(use);
  if (bitwise == nullptr || !bitwise->opcode->is_vector() ||
      bitwise->opcode->encoding == mir::Encoding::kSdwa)
    return false;
  const bool negates = bitwise->opcode->family == "XOR_B32";
  if (!negates && bitwise->opcode->family != "AND_B32") return false;
  for (const int side : {0, 1}) {
    const Content number = bitwise->sources[1 - side].content;
    if (ConstantIn(bitwise->sources[side].content) != (negates ? kSign : ~kSign) ||
        number.reg == nullptr || !mir::IsVector(number.reg->type))
      continue;
    int64_t& modifiers = use.parent->details.controls[mir::kModifiers0 + use.index()];
    // The absolute value is taken first, and undoes a negation.
    if (!negates) modifiers |= mir::kAbsolute;
    if (negates && (modifiers & mir::kAbsolute) == 0) modifiers ^= mir::kNegate;
    use.Set(number);
    ExtendLife(*number.reg);
    context.Note(kFoldedSign);
    return true;
  }
  return false;
}

// The definition of the source, if that may take over `user`'s work in its output modifiers.
Instruction* SoleFloatSource(const Use& use, RewriteContext& context) {
  Instruction* definition = DefinitionOf(use);
  if (definition == nullptr || use.content.reg->pinned) return nullptr;
  for (const Use* other = use.content.reg->first_use; other != nullptr; other = other->next) {
    if (other->parent != use.parent) return nullptr;
  }
  const mir::Opcode& opcode = *definition->opcode;
  if (opcode.encoding == mir::Encoding::kE64 && opcode.Has(mir::kOutputModifier) &&
      opcode.results[0].format == mir::Format::kSingle)
    return definition;
  context.Note(kRefusedModifier);
  return nullptr;
}

// max(x, x) with a clamp.
bool FoldClamp(Instruction& max, RewriteContext& context) {
  const mir::Controls& controls = max.details.controls;
  if (controls[mir::kClamp] == 0 || max.sources[0].content != max.sources[1].content) return false;
  const bool first = controls[mir::kModifiers0] != 0;
  const bool second = controls[mir::kModifiers1] != 0;
  const bool is_modified = context.Has(kClampOverNegation) ? first && second : first || second;
  if (is_modified || controls[mir::kOutputModifier] != 0) {
    context.Note(kRefusedModifier);
    return false;
  }
  Instruction* definition = SoleFloatSource(max.sources[0], context);
  if (definition == nullptr) return false;
  definition->details.controls[mir::kClamp] = 1;
  context.Note(kFoldedClamp);
  BecomeCopyOf(max, max.sources[0].content);
  return true;
}

// Times 2, 4 or 0.5. An omod loses the sign of a zero, and works in only one mode.
bool FoldScale(Instruction& product, mir::FloatMode mode, RewriteContext& context) {
  constexpr uint32_t kScales[] = {0x40000000, 0x40800000, 0x3f000000};
  if (mode[mir::FloatMode::kIeee] || mode[mir::FloatMode::kSingleOutputDenormals] ||
      !absl::StrContains(product.details.flags, "nsz") ||
      product.details.controls != product.opcode->DefaultControls())
    return false;
  for (const int side : {0, 1}) {
    const auto* scale = std::ranges::find(kScales, ConstantIn(product.sources[side].content));
    const Use& scaled = product.sources[1 - side];
    Instruction* definition =
        scale != std::end(kScales) ? SoleFloatSource(scaled, context) : nullptr;
    if (definition == nullptr || definition->details.controls[mir::kClamp] != 0 ||
        definition->details.controls[mir::kOutputModifier] != 0)
      continue;
    definition->details.controls[mir::kOutputModifier] = 1 + (scale - kScales);
    context.Note(kFoldedScale);
    BecomeCopyOf(product, scaled.content);
    return true;
  }
  return false;
}

}  // namespace

bool FoldModifiers(Instruction& instruction, mir::FloatMode mode, RewriteContext& context) {
  const mir::Opcode& opcode = *instruction.opcode;
  if (opcode.encoding != mir::Encoding::kE64) return false;
  bool folded = false;
  for (Use& use : instruction.uses()) {
    if (opcode.sources[use.index()].format == mir::Format::kSingle)
      folded |= FoldSign(use, context);
  }
  if (!instruction.results[0].reg->is_virtual()) return folded;
  if (opcode.family == "MAX_F32") folded |= FoldClamp(instruction, context);
  if (opcode.family == "MUL_F32") folded |= FoldScale(instruction, mode, context);
  return folded;
}

}  // namespace rwfuzz::mir_folding
