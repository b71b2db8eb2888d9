// Makes valid programs: new ones, and mutations of given ones.
#pragma once

#include <optional>
#include <vector>

#include "generate/motifs.h"
#include "generate/scope.h"

namespace rwfuzz {

class Generator {
 public:
  // `motifs`, and what `scope` refers to, must outlive the generator.
  Generator(const Scope& scope, absl::Span<const Motif> motifs) : scope_(scope), motifs_(motifs) {}

  // Random nodes, now and then around a motif, until about `nodes` of them are live.
  Graph Generate(size_t nodes);
  // A motif with zero to three edits, and perhaps a few nodes around it.
  Graph NearMiss();
  // A new program of either sort.
  Graph Fresh();

  // Appends random nodes until there are about `nodes`.
  void Grow(Graph& graph, size_t nodes);
  Graph Mutate(Graph graph);
  // A piece of `other` spliced into `graph`.
  Graph Cross(Graph graph, const Graph& other);

 private:
  int SomeVersion();
  std::optional<Graph> EditedMotif();

  void MaybeWrap(Graph& graph);
  bool MutateOnce(Graph& graph);
  Graph Finished(Graph graph);

  Scope scope_;
  absl::Span<const Motif> motifs_;
};

}  // namespace rwfuzz
