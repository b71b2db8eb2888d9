// The patterns that the generator edits and splices in.
#pragma once

#include "generate/vocabulary.h"

namespace rwfuzz {

struct Motif {
  std::string name;
  Graph graph;
};

// The dialect's own motifs. Fails only if one of the project's files is invalid.
absl::StatusOr<std::vector<Motif>> LoadMotifs(const Dialect& dialect);
// A user's: every program below `folder`. Fails if there is none.
absl::StatusOr<std::vector<Motif>> LoadMotifs(const Dialect& dialect, const Path& folder,
                                              std::optional<int> version, const Warning& warn);

void DropMotifsOutside(const Vocabulary& vocabulary, std::vector<Motif>& motifs);
// Adds `favoured`, repeated until they are at least as many as `motifs` were.
void Favour(absl::Span<const Motif> favoured, std::vector<Motif>& motifs);

}  // namespace rwfuzz
