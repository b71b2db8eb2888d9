#include "reduce/reduction.h"

#include "base/hash.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/reshaping.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {

bool Reduction::Try(absl::FunctionRef<void(Graph&)> change) {
  if (stopped()) return false;
  const auto identity = [this](const Graph& graph) {
    Hasher hasher;
    for (const ValueId id : graph.inputs)
      hasher.Add(graph[id].data.tensor ? graph[id].data.tensor->Digest() : 0);
    return hasher.Add(dialect_.Write(graph, StoredInputs::kOnlyFixed)).value();
  };
  if (tried_.empty()) tried_.insert(identity(graph_));
  Graph candidate = graph_;
  change(candidate);
  Prune(candidate);
  StoreInputs(candidate, DrawInputs(candidate, 0));
  if (!Verify(candidate).ok() || !IsSafeEdit(graph_, candidate)) return false;
  ForgetDeclarations(candidate);
  if (!tried_.insert(identity(candidate)).second || !options_.still_fails(candidate)) return false;
  graph_ = std::move(candidate);
  ++improvements_;
  if (options_.on_progress) options_.on_progress(graph_);
  return true;
}

}  // namespace rwfuzz
