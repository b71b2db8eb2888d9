// Folds whole instructions into the modifiers of others.
#pragma once

#include "dialects/mir/float_mode.h"
#include "rewriters/mir_operand_folding/ir.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::mir_folding {

// Takes sign changes into the instruction's sources, or gives its clamp or its scale to its
// source's definition. Returns whether it did either.
bool FoldModifiers(Instruction& instruction, mir::FloatMode mode, RewriteContext& context);

}  // namespace rwfuzz::mir_folding
