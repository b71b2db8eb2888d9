// What a search starts from.
#pragma once

#include "campaign/corpus.h"
#include "generate/motifs.h"
#include "targets/target.h"

namespace rwfuzz {

// The programs below `folder` that are within the target's limits.
absl::StatusOr<std::vector<SharedGraph>> LoadSeeds(const Target& target, const Path& folder,
                                                   const Warning& warn);

// The folder with the corpus/ and dict/ that come with rwfuzz.
Path BundledData(const Path& program_folder);
// The seeds there. Empty if they are not installed.
absl::StatusOr<std::vector<SharedGraph>> LoadBundledSeeds(const Target& target,
                                                          absl::string_view name,
                                                          const Path& program_folder);

// The dialect's motifs. Those that the target rewrites are repeated until they make up half.
absl::StatusOr<std::vector<Motif>> MotifsFor(Target& target);

// The programs below `folder`, as motifs.
absl::StatusOr<std::vector<Motif>> OwnMotifsFor(const Target& target, const Path& folder,
                                                const Warning& warn);

}  // namespace rwfuzz
