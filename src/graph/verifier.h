// Checks a graph against its operators' rows, and gives every result its type.
//
// It proves SSA form and each row's rules. It cannot judge an opaque node, nor one that reads a
// value of unknown type or needs elements that only a run gives: their results are opaque.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// On failure, `failed_node` gets the index of the node at fault, or the number of nodes.
absl::Status Verify(Graph& graph, size_t* failed_node = nullptr);

// Checks one node, whose operands have their types already.
absl::Status VerifyNode(Graph& graph, size_t index);

}  // namespace rwfuzz
