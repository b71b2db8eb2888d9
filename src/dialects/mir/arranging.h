// The part of legalizing that moves nodes and outputs, and leaves their operands' banks alone.
#pragma once

#include "graph/graph.h"

namespace rwfuzz::mir {

// Gives each node its place in its block, as a reader would.
void SortBlocks(Graph& graph);

// Makes the control flow whole, or takes it out. Then each operand has a definition on every path
// to it, each output can be seen at the end, and what steers the lanes is kept from pruning.
void Arrange(Graph& graph);

}  // namespace rwfuzz::mir
