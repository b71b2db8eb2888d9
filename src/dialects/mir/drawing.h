// How the generator chooses an instruction's operands and controls.
#pragma once

#include "dialects/mir/isa.h"
#include "graph/draft.h"

namespace rwfuzz::mir {

void Draw(Draft& draft);
void DrawCopy(Draft& draft);
// How often an opcode comes, compared with others.
double WeightOf(const Opcode& opcode);

}  // namespace rwfuzz::mir
