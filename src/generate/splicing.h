// Joins graphs, and cuts pieces out of them.
#pragma once

#include "generate/edits/edit.h"

namespace rwfuzz {

// Appends `piece`, which has no opaque node. Its inputs read the graph's values where they fit.
bool Splice(Editor& editor, Graph piece);

// Keeps a short run of nodes, with inputs for what they read from the rest.
bool KeepExcerpt(Editor& editor);

}  // namespace rwfuzz
