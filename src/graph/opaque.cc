#include "graph/opaque.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "base/hash.h"
#include "graph/fingerprint.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

// A constant of more elements holds weights, which do not decide validity.
constexpr int64_t kMaxParameterElements = 16;

bool IsOpaque(const Graph& graph, const Node& node) {
  return node.op == nullptr || std::ranges::any_of(node.results, [&](ValueId id) {
           return id != kAbsent && graph[id].opaque;
         });
}

uint64_t Usage(const Graph& graph, const Node& node) {
  Hasher hasher;
  hasher.Add(Meaning(node)).Add(node.operands.size());
  for (const Operand& operand : node.operands) {
    hasher.Add(operand.present() ? ToString(graph[operand.value].type) : "");
  }
  return hasher.value();
}

// The two nodes have the same usage.
bool KeepsParameters(const Graph& before, const Node& original, const Graph& after,
                     const Node& node) {
  for (size_t i = 0; i < node.operands.size(); ++i) {
    if (!node.operands[i].present()) continue;
    const Value& was = before[original.operands[i].value];
    const Value& is = after[node.operands[i].value];
    if (was.source == Source::kConstant && ElementCount(was.type.shape) <= kMaxParameterElements &&
        (is.source != Source::kConstant || Digest(is.data) != Digest(was.data))) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool IsPortable(const Graph& graph) {
  const auto described = [](const Value& value) {
    return (value.type.described() || value.type.region) && !value.opaque &&
           (value.source != Source::kConstant || value.data.tensor);
  };
  return std::ranges::all_of(graph.values, described) &&
         std::ranges::all_of(
             graph.nodes, [](const Node& node) { return node.op != nullptr && node.version == 0; });
}

bool IsSafeEdit(const Graph& before, const Graph& after) {
  const auto declarable = [&](ValueId id) { return IsDeclarable(after[id]); };
  if (after.nodes.empty() || !std::ranges::all_of(after.outputs, declarable) ||
      !std::ranges::all_of(after.inputs, declarable)) {
    return false;
  }
  absl::flat_hash_map<uint64_t, absl::InlinedVector<const Node*, 1>> originals;
  for (const Node& node : before.nodes) {
    if (IsOpaque(before, node)) originals[Usage(before, node)].push_back(&node);
  }
  return std::ranges::all_of(after.nodes, [&](const Node& node) {
    // What an edit adds to its function would be in the wrong version.
    if (node.version != 0) return false;
    if (!IsOpaque(after, node)) return true;
    return std::ranges::any_of(originals[Usage(after, node)], [&](const Node* original) {
      return KeepsParameters(before, *original, after, node);
    });
  });
}

}  // namespace rwfuzz
