#include "campaign/seeds.h"

#include "absl/strings/match.h"
#include "graph/verifier.h"
#include "targets/registry.h"

namespace rwfuzz {

namespace {

void AddThoseTaken(const Target& target, std::vector<Graph> graphs,
                   std::vector<SharedGraph>& seeds) {
  for (Graph& graph : graphs) {
    if (target.vocabulary().CheckLimits(graph).ok() && target.dialect().Check(graph).ok())
      seeds.push_back(std::make_shared<Graph>(std::move(graph)));
  }
}

// Such seeds would draw any other search towards that rewriter's patterns.
bool IsGrownForAnother(const Path& file, absl::string_view name) {
  return std::ranges::any_of(AllTargets(), [&](const TargetEntry& entry) {
    return entry.name != name && absl::StartsWith(file.filename().native(), entry.name);
  });
}

}  // namespace

absl::StatusOr<std::vector<SharedGraph>> LoadSeeds(const Target& target, const Path& folder,
                                                   const Warning& warn) {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> graphs,
                          target.dialect().LoadFolder(folder, target.chosen_version(), warn));
  const size_t given = graphs.size();
  std::vector<SharedGraph> seeds;
  AddThoseTaken(target, std::move(graphs), seeds);
  if (seeds.size() < given)
    warn(absl::StrCat(folder.string(), ": skipping ", given - seeds.size(), " of ", given,
                      " programs, which the target does not take"));
  return seeds;
}

Path BundledData(const Path& program_folder) {
  // From a build's bin/, or from an installation's libexec/rwfuzz/.
  const Path built = program_folder / "../share/rwfuzz";
  return IsFolder(built) ? built : program_folder / "../../share/rwfuzz";
}

absl::StatusOr<std::vector<SharedGraph>> LoadBundledSeeds(const Target& target,
                                                          absl::string_view name,
                                                          const Path& program_folder) {
  const Dialect& dialect = target.dialect();
  std::vector<SharedGraph> seeds;
  const Path folder = BundledData(program_folder) / "corpus" / std::string(dialect.name());
  if (!IsFolder(folder)) return seeds;
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Path> files, dialect.ListPrograms(folder));
  for (const Path& file : files) {
    // One may not suit the processor that the user chose.
    if (!IsGrownForAnother(file, name))
      AddThoseTaken(target,
                    dialect.Load(file, target.chosen_version()).value_or(std::vector<Graph>()),
                    seeds);
  }
  return seeds;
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
  if (motifs.size() < given) {
    warn(absl::StrCat(folder.string(), ": skipping ", given - motifs.size(), " of ", given,
                      " motifs, which are outside the target's limits"));
  }
  return motifs;
}

}  // namespace rwfuzz
