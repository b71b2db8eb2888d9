// An operator row for each opcode. A row checks widths, and that no vector goes into a scalar
// instruction. What a COPY or a move could mend is left to legality.h.
//
// An input is a physical register, and a constant is an immediate operand or a label.
#pragma once

#include "dialects/mir/operands.h"

namespace rwfuzz::mir {

// An instruction past these limits is opaque.
inline constexpr size_t kMostObserved = 32;
inline constexpr int kLastSlot = 999;

std::vector<Operator> AllRows();
const Operator& RowOf(const Opcode& opcode);

// A node with new results of the right types. `type` is for an opcode that leaves that free.
Node MakeNode(Graph& graph, absl::string_view opcode, absl::Span<const Operand> operands,
              const Type& type = {});
Operand Immediate(Graph& graph, int64_t number, int words = 1);

// The class that a virtual result has unless its node names another.
std::string DefaultClassOf(const Graph& graph, const Node& node, size_t result,
                           Restriction restriction);

}  // namespace rwfuzz::mir
