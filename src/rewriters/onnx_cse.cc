#include "rewriters/onnx_cse.h"

#include "absl/container/flat_hash_map.h"
#include "base/hash.h"
#include "dialects/onnx/dialect.h"
#include "graph/fingerprint.h"
#include "rewriters/graph_checks.h"
#include "rewriters/onnx_cse/pass.h"

namespace rwfuzz {
namespace {

// The pass cannot know whether a Dropout with a training mode is in training.
bool MustBeMerged(const Node& node) {
  if (node.op == nullptr) return false;
  return node.op->is_random == nullptr || (node.op->name == "Dropout" && node.operands.size() <= 2);
}

uint64_t Computation(const Node& node) {
  Hasher hasher;
  hasher.Add(Meaning(node));
  for (const Operand& operand : node.operands) hasher.Add(operand.value);
  // Meaning takes all NaNs for one.
  for (const Attribute& attribute : node.attributes) {
    if (const auto* literal = std::get_if<Literal>(&attribute.value))
      hasher.Add(literal->tensor->ToBytes());
  }
  return hasher.value();
}

// Shares no code with the pass. Two equal nodes may only stay if one value would need two names.
absl::Status CheckNoDuplicateIsLeft(const Graph& graph) {
  std::vector<bool> named(graph.values.size());
  for (const ValueId output : graph.outputs) named[output] = true;
  for (const Node& node : graph.nodes) {
    for (const Operand& operand : node.operands) {
      if (operand.implicit) named[operand.value] = true;
    }
  }
  absl::flat_hash_map<uint64_t, std::vector<const Node*>> seen;
  for (const Node& node : graph.nodes) {
    if (!MustBeMerged(node)) continue;
    std::vector<const Node*>& equals = seen[Computation(node)];
    for (const Node* earlier : equals) {
      bool needs_both = false;
      for (size_t i = 0; i < node.results.size(); ++i) {
        needs_both |=
            node.results[i] != kAbsent && named[node.results[i]] && named[earlier->results[i]];
      }
      if (!needs_both)
        return Invalid("'", node.op_name(), " ", graph[node.results[0]].name, "' is a duplicate");
    }
    equals.push_back(&node);
  }
  return absl::OkStatus();
}

}  // namespace

Rewriter OnnxCse() {
  namespace cse = onnx_cse;
  return {
      .name = "onnx-cse",
      .dialect = "onnx",
      .rewrite = cse::Rewrite,
      .exact = true,
      .idempotent = true,
      .postcondition = OnGraphs(OnnxDialect(), CheckNoDuplicateIsLeft),
      .rules = {cse::kMerged, cse::kRenamed, cse::kRefusedRandom, cse::kRefusedUnknown,
                cse::kRefusedResults, cse::kRefusedAttributes, cse::kRefusedPinned},
      .defects = {{cse::kMisalignedRead,
                   "reads a one-element tensor attribute through a typed pointer"},
                  {cse::kIgnoreAttribute, "compares attributes other than tensors by name alone"},
                  {cse::kIgnoreOutputCount, "merges nodes whatever results they have"},
                  {cse::kMergeRandom, "merges random operators"}},
  };
}

}  // namespace rwfuzz
