// Between the attributes of a row and their spelling in the text.
#pragma once

#include "dialects/hlo/syntax.h"

namespace rwfuzz::hlo {

// Fills in the attributes of `node`, which has its row, less those that name computations. `result`
// is the declared type of its first result, and `operand` the type of its first operand.
// Undetermined() means that the row does not cover them.
absl::Status ReadAttributes(const InstructionText& instruction, const Type& result,
                            const Type& operand, Node& node);

// The same ones, each with a comma before it.
std::string AttributesText(const Graph& graph, const Node& node);

}  // namespace rwfuzz::hlo
