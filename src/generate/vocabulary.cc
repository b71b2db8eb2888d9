#include "generate/vocabulary.h"

#include <algorithm>

#include "base/hash.h"

namespace rwfuzz {

uint64_t Vocabulary::PairOf(const Graph& graph, const Node& node) {
  Hasher hasher;
  hasher.Add(node.op_name());
  // Each type counts once and in order, so that optional operands seldom make a new pair.
  TypeSet seen;
  const auto add = [&](ValueId id) {
    const DType dtype = graph[id].type.dtype;
    if (!seen.contains(dtype)) hasher.Add(static_cast<uint64_t>(dtype));
    seen = seen | dtype;
  };
  ForEachOperand(node, add);
  ForEachResult(node, add);
  return hasher.value();
}

bool Vocabulary::Allows(const Graph& graph, const Node& node) const {
  if (refused_until_.empty()) return true;
  const auto refusal = refused_until_.find(PairOf(graph, node));
  return refusal == refused_until_.end() || graph.version > refusal->second;
}

void Vocabulary::Refuse(const Graph& graph, const Node& node) {
  int& until = refused_until_[PairOf(graph, node)];
  until = std::max(until, graph.version);
}

}  // namespace rwfuzz
