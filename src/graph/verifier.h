// Checks a graph against its operators' rows, and gives every result its type.
//
// It proves SSA form, scopes and each row's rules. It cannot judge an opaque node, nor one that
// reads a value of unknown type or needs elements that only a run gives: their results are opaque.
// So are those of a node that was opaque, and whose sizes are wrong in a region that may never run.
#pragma once

#include "graph/node_view.h"

namespace rwfuzz {

// On failure, `failed_node` gets the index of the node at fault, or the number of nodes.
absl::Status Verify(Graph& graph, size_t* failed_node = nullptr);

// Checks one node without regions, whose operands have their types already.
absl::Status VerifyNode(Graph& graph, size_t index);

// The same rules, for the types that a run gives.
absl::StatusOr<ResultTypes> InferTypes(const NodeView& view);

}  // namespace rwfuzz
