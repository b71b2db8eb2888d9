#include "judge/changes.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_map.h"
#include "base/hash.h"

namespace rwfuzz {
namespace {

// A long list of operands would have a pattern of its own in most programs.
constexpr size_t kTellingOperands = 4;

// By its type, and by its form. One kind for both would keep a program of every pairing.
std::array<uint64_t, 2> KindsOf(const Graph& graph, const Node& node) {
  Hasher type;
  Hasher form;
  type.Add(node.op_name()).Add("type");
  form.Add(node.op_name()).Add("form");
  size_t seen = 0;
  ForEachOperand(node, [&](ValueId id) {
    if (node.closes_region() || ++seen > kTellingOperands) return;
    const Value& value = graph[id];
    form.Add(value.source == Source::kConstant ? 1 : 0);
    if (seen > 1) return;
    type.Add(Name(value.type.dtype));
    form.Add(std::min<int64_t>(value.type.rank(), 2));
  });
  return {type.value(), form.value()};
}

}  // namespace

std::vector<uint32_t> ChangeFeatures(const Graph& before, const Graph& after) {
  absl::flat_hash_map<uint64_t, int> growth;
  for (const auto& [graph, sign] : {std::pair{&before, -1}, {&after, 1}}) {
    for (const Node& node : graph->nodes) {
      for (const uint64_t kind : KindsOf(*graph, node)) growth[kind] += sign;
    }
  }
  std::vector<uint32_t> features;
  for (const auto& [kind, change] : growth) {
    if (change != 0) features.push_back(StableHash(kind, change > 0 ? 1 : 0));
  }
  // A hash map has another order in each process, and a seed must repeat a search.
  std::ranges::sort(features);
  return features;
}

}  // namespace rwfuzz
