// Between MIR text and the pass's own IR.
#pragma once

#include "rewriters/mir_operand_folding/ir.h"

namespace rwfuzz::mir_folding {

// Fills the empty `function`, which then points into the text.
absl::Status Build(const mir::FunctionText& text, Function& function);
// `program` with the instructions of `function` in place of those in `text`.
std::string Print(absl::string_view program, const mir::FunctionText& text,
                  const Function& function);

}  // namespace rwfuzz::mir_folding
