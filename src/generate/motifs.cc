#include "generate/motifs.h"

#include "base/status.h"
#include "graph/opaque.h"

namespace rwfuzz {

absl::StatusOr<std::vector<Motif>> LoadMotifs(const Dialect& dialect) {
  std::vector<Motif> motifs;
  for (const EmbeddedFile& file : dialect.motifs()) {
    absl::StatusOr<Graph> graph = dialect.Read(file.contents, {});
    RWFUZZ_RETURN_IF_ERROR(Within(file.name, graph.status()));
    if (!IsPortable(*graph)) return Invalid(file.name, ": a motif must have no opaque value");
    graph->surroundings = nullptr;
    motifs.push_back({Path(std::string(file.name)).stem(), *std::move(graph)});
  }
  return motifs;
}

absl::StatusOr<std::vector<Motif>> LoadMotifs(const Dialect& dialect, const Path& folder,
                                              std::optional<int> version, const Warning& warn) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> graphs, dialect.LoadFolder(folder, version, warn));
  std::vector<Motif> motifs;
  for (Graph& graph : graphs) {
    if (IsPortable(graph)) graph.surroundings = nullptr;
    motifs.push_back({.graph = std::move(graph)});
  }
  if (motifs.empty())
    return absl::NotFoundError(
        absl::StrCat(folder.string(), " holds no ", dialect.name(), " program"));
  return motifs;
}

void DropMotifsOutside(const Vocabulary& vocabulary, std::vector<Motif>& motifs) {
  std::erase_if(motifs, [&](const Motif& motif) { return !vocabulary.Covers(motif.graph); });
}

void Favour(absl::Span<const Motif> favoured, std::vector<Motif>& motifs) {
  const size_t count = favoured.empty() ? 0 : std::max(favoured.size(), motifs.size());
  for (size_t i = 0; i < count; ++i) motifs.push_back(favoured[i % favoured.size()]);
}

}  // namespace rwfuzz
