#include "campaign/seeds.h"

#include "graph/verifier.h"

namespace rwfuzz {

absl::StatusOr<std::vector<SharedGraph>> LoadSeeds(const Target& target, const Path& folder,
                                                   const Warning& warn) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> graphs,
                          target.dialect().LoadFolder(folder, target.chosen_version(), warn));
  std::vector<SharedGraph> seeds;
  for (Graph& graph : graphs) {
    if (target.vocabulary().CheckLimits(graph).ok() && target.dialect().Check(graph).ok())
      seeds.push_back(std::make_shared<Graph>(std::move(graph)));
  }
  if (warn && seeds.size() < graphs.size()) {
    warn(absl::StrCat(folder.string(), ": skipping ", graphs.size() - seeds.size(), " of ",
                      graphs.size(), " programs, which the target does not take"));
  }
  return seeds;
}

absl::StatusOr<std::vector<SharedGraph>> LoadBundledSeeds(const Target& target,
                                                          const Path& program_folder) {
  // From a build's bin/, and from an installation's libexec/rwfuzz/.
  for (const char* data : {"../share/rwfuzz", "../../share/rwfuzz"}) {
    const Path folder = program_folder / data / "corpus" / std::string(target.dialect().name());
    if (!IsFolder(folder)) continue;
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<SharedGraph> seeds, LoadSeeds(target, folder, nullptr));
    // They serve every target of the dialect, and some take more than this one.
    std::erase_if(seeds, [&](const SharedGraph& seed) {
      return seed->version > target.vocabulary().versions().newest;
    });
    return seeds;
  }
  return std::vector<SharedGraph>();
}

absl::StatusOr<std::vector<Motif>> MotifsFor(Target& target) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Motif> motifs, LoadMotifs(target.dialect()));
  DropMotifsOutside(target.vocabulary(), motifs);
  if (target.is_slow()) return motifs;
  std::vector<Graph> graphs;
  std::vector<size_t> origins;
  const VersionRange versions = target.vocabulary().versions();
  for (size_t i = 0; i < motifs.size(); ++i) {
    Graph graph = motifs[i].graph;
    target.dialect().Convert(graph, std::clamp(graph.version, versions.oldest, versions.newest));
    if (!Verify(graph).ok() || !target.dialect().Check(graph).ok()) continue;
    graphs.push_back(std::move(graph));
    origins.push_back(i);
  }
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Trial> trials, target.TestBatch(graphs));
  std::vector<size_t> rewritten;
  for (size_t i = 0; i < trials.size(); ++i) {
    if (trials[i].fired) rewritten.push_back(origins[i]);
  }
  const size_t others = motifs.size() - rewritten.size();
  for (size_t count = rewritten.size(); count > 0 && count < others; ++count) {
    motifs.push_back(motifs[rewritten[count % rewritten.size()]]);
  }
  return motifs;
}

absl::StatusOr<std::vector<Motif>> OwnMotifsFor(const Target& target, const Path& folder,
                                                const Warning& warn) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Motif> motifs,
                          LoadMotifs(target.dialect(), folder, target.chosen_version(), warn));
  const size_t given = motifs.size();
  DropMotifsOutside(target.vocabulary(), motifs);
  if (warn && motifs.size() < given) {
    warn(absl::StrCat(folder.string(), ": skipping ", given - motifs.size(), " of ", given,
                      " motifs, which are outside the target's limits"));
  }
  return motifs;
}

}  // namespace rwfuzz
