// Folds instructions whose result follows from their constant sources.
#pragma once

#include "rewriters/mir_operand_folding/ir.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::mir_folding {

// Returns whether it turned the instruction into a move or a copy.
bool FoldConstants(Instruction& instruction, RewriteContext& context);

// Keeps the instruction's first result, which must be a virtual register, and nothing else.
void BecomeCopyOf(Instruction& instruction, Content value);
// What `part` reads of a register that holds `whole`.
Content PartOf(Content whole, std::optional<mir::Part> part);
// An immediate, or a register that an immediate was moved into.
std::optional<uint32_t> ConstantIn(Content content);
// Whether nothing but a debug instruction reads it. True for an absent result.
bool IsUnused(const Result& result);

}  // namespace rwfuzz::mir_folding
