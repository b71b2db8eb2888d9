#include "judge/changes.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "base/hash.h"

namespace rwfuzz {
namespace {

uint64_t KindOf(const Graph& graph, const Node& node) {
  Hasher hasher;
  hasher.Add(node.op_name());
  ForEachOperand(node, [&](ValueId id) {
    if (node.closes_region()) return;
    const Value& value = graph[id];
    hasher.Add(value.source == Source::kConstant ? 1 : 0);
    if (id == node.operands[0].value)
      hasher.Add(Name(value.type.dtype)).Add(std::min<int64_t>(value.type.rank(), 2));
  });
  return hasher.value();
}

}  // namespace

std::vector<uint32_t> ChangeFeatures(const Graph& before, const Graph& after) {
  absl::flat_hash_map<uint64_t, int> growth;
  for (const Node& node : before.nodes) --growth[KindOf(before, node)];
  for (const Node& node : after.nodes) ++growth[KindOf(after, node)];
  std::vector<uint32_t> features;
  for (const auto& [kind, change] : growth) {
    if (change != 0) features.push_back(StableHash(kind, change > 0 ? 1 : 0));
  }
  // A hash map has another order in each process, and a seed must repeat a search.
  std::ranges::sort(features);
  return features;
}

}  // namespace rwfuzz
