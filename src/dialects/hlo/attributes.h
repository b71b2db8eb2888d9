// Between the attributes of a row and their spelling in the text.
#pragma once

#include "dialects/hlo/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::hlo {

// Fills in the attributes of `node`, which has its row. `result` is its first result's declared
// type, and `rank` that of its first operand. Undetermined() means that the row does not cover
// them.
absl::Status ReadAttributes(const InstructionText& instruction, const ModuleText& module,
                            const Type& result, int64_t rank, Node& node);

// Each with a comma before it. `reducer` names the computation for to_apply.
std::string AttributesText(const Node& node, absl::string_view reducer);

}  // namespace rwfuzz::hlo
