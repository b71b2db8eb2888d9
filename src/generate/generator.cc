#include "generate/generator.h"

#include "generate/editing.h"
#include "generate/splicing.h"
#include "graph/opaque.h"
#include "graph/regions.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

// Larger programs run slower and show no more. Mutation cuts them down unless they came as seeds.
constexpr size_t kComfortableNodes = 32;
// A user's motif may be a whole model, of which a piece is taken.
constexpr size_t kLargestWholeMotif = 96;
// A rewriter may know a long pattern only in the version that it was exported in.
constexpr int kOwnVersionPercent = 60;

Graph Portable(Graph graph) {
  if (IsPortable(graph)) graph.surroundings = nullptr;
  return graph;
}

bool SpliceInto(Graph& graph, const Graph& piece, const Scope& scope) {
  return IsPortable(piece) &&
         TryEdit(graph, scope, [&](Editor& editor) { return Splice(editor, piece); });
}

}  // namespace

int Generator::SomeVersion() {
  VersionRange range = scope_.vocabulary.versions();
  const VersionRange usual = scope_.dialect.usual_versions();
  const VersionRange both = {std::max(range.oldest, usual.oldest),
                             std::min(range.newest, usual.newest)};
  const bool is_narrower = both.oldest > range.oldest || both.newest < range.newest;
  if (is_narrower && both.oldest <= both.newest && scope_.random.Percent(45)) range = both;
  return static_cast<int>(scope_.random.Between(range.oldest, range.newest));
}

void Generator::MaybeWrap(Graph& graph) {
  if (!scope_.dialect.traits().regions && !scope_.dialect.traits().blocks) return;
  for (int chance = 22; scope_.random.Percent(chance); chance = 25) {
    for (int attempt = 0; attempt < 4 && !TryEdit(graph, scope_, WrapSomeNodes);) ++attempt;
    if (scope_.random.Percent(60)) ApplySomeEdit(graph, scope_);
  }
}

Graph Generator::Finished(Graph graph) {
  graph.seed = scope_.random.Between(1, 999'999);
  return graph;
}

void Generator::Grow(Graph& graph, size_t nodes) {
  graph.source = nullptr;
  Builder builder(graph, scope_);
  const size_t brackets = graph.nodes.size() - NodeCount(graph);
  for (size_t attempts = 0; graph.nodes.size() < nodes + brackets && attempts < 4 * nodes;
       ++attempts) {
    builder.AddAny(graph.nodes.size());
  }
  ExposeUnusedNodes(graph);
  // The builder makes nothing that cannot be made legal, and the tests hold it to that.
  scope_.dialect.Legalize(graph, scope_.random).IgnoreError();
}

std::optional<Graph> Generator::EditedMotif() {
  if (motifs_.empty()) return std::nullopt;
  Graph graph = scope_.random.PickFrom(motifs_).graph;
  if (!MakeEditable(graph, scope_)) return std::nullopt;
  if (graph.nodes.size() > kLargestWholeMotif && !TryEdit(graph, scope_, KeepExcerpt))
    return std::nullopt;
  graph = Portable(std::move(graph));
  const auto in_version = [&](int version) {
    return TryEdit(graph, scope_, [&](Editor& editor) {
      // An opaque node may mean something else in another version.
      if (IsPortable(editor.graph)) scope_.dialect.Convert(editor.graph, version);
      return scope_.vocabulary.CheckLimits(editor.graph).ok();
    });
  };
  const VersionRange versions = scope_.vocabulary.versions();
  const int own = std::clamp(graph.version, versions.oldest, versions.newest);
  const bool keeps_version =
      graph.nodes.size() > kComfortableNodes && scope_.random.Percent(kOwnVersionPercent);
  if ((keeps_version || !in_version(SomeVersion())) && !in_version(own)) return std::nullopt;
  for (int edits = scope_.random.Pick({0, 1, 1, 1, 2, 2, 2, 3, 3}); edits > 0; --edits) {
    ApplySomeEdit(graph, scope_);
  }
  return graph;
}

Graph Generator::Generate(size_t nodes) {
  Graph graph = {.traits = &scope_.dialect.traits(), .version = SomeVersion()};
  for (Grow(graph, (nodes + 1) / 2); graph.nodes.empty(); Grow(graph, (nodes + 1) / 2)) {
    // An old version may have none of a target's operators.
    graph.version = SomeVersion();
  }
  if (const auto motif = scope_.random.Percent(40) ? EditedMotif() : std::nullopt;
      motif && graph.nodes.size() + motif->nodes.size() <= nodes) {
    SpliceInto(graph, *motif, scope_);
  }
  for (int edits = scope_.random.Pick({0, 1, 2, 3}); edits > 0 && graph.nodes.size() + 4 <= nodes;
       --edits) {
    ApplySomeEdit(graph, scope_);
  }
  if (nodes > 1) MaybeWrap(graph);
  Grow(graph, nodes);
  return Finished(std::move(graph));
}

Graph Generator::NearMiss() {
  std::optional<Graph> graph = EditedMotif();
  if (!graph) return Generate(scope_.random.Between(2, 8));
  if (scope_.random.Percent(25)) {
    // Many patterns need a producer before them, or another pattern.
    Graph host = scope_.random.Percent(50) ? EditedMotif().value_or(*graph)
                                           : Generate(scope_.random.Between(1, 2));
    if (SpliceInto(host, *graph, scope_)) graph = std::move(host);
  }
  if (scope_.random.Percent(25)) {
    // Others refuse to touch a graph output.
    TryEdit(*graph, scope_, [&](Editor& editor) {
      if (editor.graph.outputs.empty()) return false;
      const ValueId output = editor.graph.outputs.back();
      editor.graph.outputs.pop_back();
      return editor.builder.AddAny(editor.graph.nodes.size(), output) != kAbsent;
    });
  }
  MaybeWrap(*graph);
  return Finished(*std::move(graph));
}

Graph Generator::Fresh() {
  return scope_.random.Percent(75) ? NearMiss() : Generate(scope_.random.Between(2, 14));
}

bool Generator::MutateOnce(Graph& graph) {
  if (scope_.random.Percent(NodeCount(graph) > kComfortableNodes ? 40 : 3)) {
    return TryEdit(graph, scope_, KeepExcerpt);
  }
  if (scope_.random.Percent(8)) {
    const std::optional<Graph> motif = EditedMotif();
    return motif && SpliceInto(graph, *motif, scope_);
  }
  return ApplySomeEdit(graph, scope_);
}

Graph Generator::Mutate(Graph graph) {
  if (!MakeEditable(graph, scope_)) return Fresh();
  graph = Portable(std::move(graph));
  bool changed = false;
  for (int edits = scope_.random.Pick({1, 2, 2, 3, 3, 3, 4}); edits > 0; --edits) {
    changed |= MutateOnce(graph);
  }
  if (!changed) return Fresh();
  // A new seed is a mutation too: it changes every input value.
  return scope_.random.Percent(50) ? Finished(std::move(graph)) : graph;
}

Graph Generator::Cross(Graph graph, const Graph& other) {
  Graph piece = other;
  if (!MakeEditable(graph, scope_) || !MakeEditable(piece, scope_)) return Fresh();
  graph = Portable(std::move(graph));
  const bool cut = TryEdit(piece, scope_, KeepExcerpt);
  if (cut && SpliceInto(graph, piece, scope_)) return graph;
  return Mutate(std::move(graph));
}

}  // namespace rwfuzz
