#include "reduce/reduction.h"

#include <set>

#include "base/hash.h"
#include "generate/termination.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/region_edits.h"
#include "graph/reshaping.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {

namespace {

constexpr size_t kScreenedAtOnce = 40;

}  // namespace

bool Reduction::stopped() const {
  return (collected_ && collected_->size() >= kScreenedAtOnce) ||
         (options_.should_stop && options_.should_stop());
}

uint64_t Reduction::Identity(const Graph& graph) const {
  Hasher hasher;
  for (const ValueId id : graph.inputs) {
    for (const SharedTensor& stored : {graph[id].data.tensor, graph[id].override})
      hasher.Add(stored ? stored->Digest() : 0);
  }
  for (const ValueId id : graph.outputs) hasher.Add(graph[id].name);
  return hasher.Add(*dialect_.BytesToCompile(graph)).value();
}

bool Reduction::Keep(Graph candidate) {
  if (!options_.still_fails(candidate)) return false;
  graph_ = std::move(candidate);
  ++improvements_;
  if (options_.on_progress) options_.on_progress(graph_);
  return true;
}

bool Reduction::Try(absl::FunctionRef<void(Graph&)> change) {
  if (stopped()) return false;
  if (tried_.empty()) tried_.insert(Identity(graph_));
  Graph candidate = graph_;
  candidate.source = nullptr;
  change(candidate);
  Prune(candidate);
  const size_t nodes = candidate.nodes.size();
  CloseOver(dialect_, candidate);
  // A change that only this undoes would be made again and again.
  if (candidate.nodes.size() > nodes && candidate.nodes.size() >= graph_.nodes.size()) return false;
  if (candidate.nodes.size() > nodes) Prune(candidate);
  StoreInputs(candidate, DrawInputs(candidate, 0));
  if (!Verify(candidate).ok() || !IsSafeEdit(graph_, candidate) || !dialect_.Check(candidate).ok())
    return false;
  ForgetDeclarations(candidate);
  if (!tried_.insert(Identity(candidate)).second || !KeepsLoopsShort(graph_, candidate))
    return false;
  if (!collected_) return Keep(std::move(candidate));
  collected_->push_back(std::move(candidate));
  return false;
}

bool Reduction::TryAtOnce(absl::FunctionRef<void()> passes) {
  if (!options_.screen) return false;
  collected_.emplace();
  passes();
  std::vector<Graph> candidates = *std::exchange(collected_, std::nullopt);
  if (candidates.empty()) return false;
  const std::vector<bool> promising = options_.screen(candidates);
  std::set<std::pair<size_t, size_t>> by_size;
  for (size_t i = 0; i < promising.size(); ++i) {
    if (promising[i]) by_size.emplace(candidates[i].nodes.size(), i);
  }
  bool kept = false;
  for (const auto& [nodes, i] : by_size) {
    // A later step may come to the same program.
    if (kept) tried_.erase(Identity(candidates[i]));
    kept = kept || Keep(std::move(candidates[i]));
  }
  return true;
}

}  // namespace rwfuzz
