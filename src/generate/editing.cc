#include "generate/editing.h"

#include <algorithm>

#include "generate/termination.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/region_edits.h"
#include "graph/reshaping.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

constexpr int kEditAttempts = 16;
constexpr int kRepairs = 2;
constexpr int kMaxNesting = 3;
// An edit may fill a constant of any size that the graph has, and each run computes them all.
constexpr int64_t kComfortableElements = 1 << 18;
constexpr int64_t kMaxEditedElements = 1 << 22;
constexpr int64_t kFirstSubstituteSize = 5;

int64_t LargestTensor(const Graph& graph) {
  int64_t largest = 0;
  for (const Value& value : graph.values)
    largest = std::max(largest, ElementCount(value.type.shape));
  return largest;
}

int DeepestNesting(const Graph& graph) {
  int depth = 0;
  int deepest = 0;
  for (const Node& node : graph.nodes) {
    depth += DepthStep(node);
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

bool IsAcceptable(const Graph& before, const Graph& after, const Scope& scope) {
  const auto allowed = [&](const Node& node) { return scope.vocabulary.Allows(after, node); };
  return std::ranges::all_of(after.nodes, allowed) &&
         DeepestNesting(after) <= std::max(kMaxNesting, DeepestNesting(before)) &&
         LargestTensor(after) <=
             std::max(scope.vocabulary.most_elements(), LargestTensor(before)) &&
         IsSafeEdit(before, after) && KeepsLoopsShort(before, after);
}

// A later node often needs no more than other attributes to fit again, such as a permutation of
// the new rank.
bool VerifyWithRepairs(Editor& editor) {
  size_t failed = 0;
  for (int repairs = editor.random.Percent(50) ? kRepairs : 0;; --repairs) {
    CloseOver(editor.scope.dialect, editor.graph);
    if (Verify(editor.graph, &failed).ok()) return true;
    if (repairs == 0 || failed >= editor.graph.nodes.size()) return false;
    const Node& node = editor.graph.nodes[failed];
    if (node.op == nullptr || node.op->draw == nullptr || !node.op->ExistsIn(editor.graph.version))
      return false;
    const Node repaired = editor.builder.Redrawn(node, failed, *node.op);
    // A repair that drops the first operand would cut the pattern in two.
    if (!repaired.operands.empty() && !node.operands.empty() &&
        repaired.operands[0].value != node.operands[0].value)
      return false;
    editor.ReplaceNode(failed, repaired);
  }
}

}  // namespace

absl::Span<const Edit> AllEdits() {
  static const auto* const kAll = [] {
    auto* all = new std::vector<Edit>;
    for (const auto group : {AttributeEdits, ConstantEdits, NamingEdits, NodeEdits, RegionEdits,
                             TypeEdits, WiringEdits}) {
      all->insert(all->end(), group().begin(), group().end());
    }
    return all;
  }();
  return *kAll;
}

bool MakeEditable(Graph& graph, const Scope& scope) {
  if (graph.nodes.empty()) return false;
  const auto drawn_elements = [](const Value& value) {
    return value.source == Source::kConstant ? 0 : ElementCount(value.type.shape);
  };
  // Each size gives way to a small one of its own, so that sizes which differ go on doing so.
  for (int64_t small = kFirstSubstituteSize;; ++small) {
    const Value& largest = *std::ranges::max_element(graph.values, {}, drawn_elements);
    if (drawn_elements(largest) <= kComfortableElements) return true;
    const int64_t size = *std::ranges::max_element(largest.type.shape);
    Graph shrunk = graph;
    shrunk.source = nullptr;
    ReplaceSize(shrunk, size, small, true);
    ForgetDeclarations(shrunk);
    if (size <= small || !Verify(shrunk).ok() || !IsSafeEdit(graph, shrunk) ||
        !scope.dialect.Check(shrunk).ok()) {
      return drawn_elements(largest) <= kMaxEditedElements;
    }
    graph = std::move(shrunk);
  }
}

bool TryEdit(Graph& graph, const Scope& scope, absl::FunctionRef<bool(Editor&)> edit) {
  Graph edited = graph;
  edited.source = nullptr;
  Editor editor(edited, scope);
  if (!edit(editor) || !VerifyWithRepairs(editor)) return false;
  ExposeUnusedNodes(edited);
  if (!scope.dialect.Legalize(edited, scope.random).ok()) return false;
  Prune(edited);
  ForgetInputs(edited);
  ForgetDeclarations(edited);
  if (!IsAcceptable(graph, edited, scope)) return false;
  graph = std::move(edited);
  return true;
}

bool ApplySomeEdit(Graph& graph, const Scope& scope) {
  const bool has_regions = HasRegions(graph);
  absl::InlinedVector<double, 48> weights;
  for (const Edit& edit : AllEdits()) {
    const bool possible = (edit.needs == nullptr || scope.dialect.traits().*edit.needs) &&
                          (!edit.needs_region || has_regions);
    weights.push_back(possible ? edit.weight : 0);
  }
  for (int attempt = 0; attempt < kEditAttempts; ++attempt) {
    if (TryEdit(graph, scope, AllEdits()[scope.random.WeightedIndex(weights)].apply)) return true;
  }
  return false;
}

}  // namespace rwfuzz
