// Applies an edit to a copy of a graph, and keeps the copy only if it is valid.
#pragma once

#include "generate/edits/edit.h"

namespace rwfuzz {

absl::Span<const Edit> AllEdits();

// `graph` must be verified, and stays so. It is unchanged if the result is false.
bool TryEdit(Graph& graph, const Scope& scope, absl::FunctionRef<bool(Editor&)> edit);

// Tries edits until one changes the graph. False if none of several did.
bool ApplySomeEdit(Graph& graph, const Scope& scope);

// Shrinks the huge tensors that a user's program may have. False if it has no node, or if they are
// tied to their sizes.
bool MakeEditable(Graph& graph, const Scope& scope);

}  // namespace rwfuzz
