// The generic edits. They mutate corpus programs, and turn a motif into a near miss.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "generate/builder.h"

namespace rwfuzz {

// A verified graph about to be edited, and ways to pick a place in it.
struct Editor {
  Editor(Graph& edited, const Scope& used)
      : graph(edited), scope(used), random(used.random), builder(edited, used) {}

  // The index of a node that has a row and that `fits` accepts.
  std::optional<size_t> PickNode(absl::FunctionRef<bool(const Node&)> fits);
  std::optional<size_t> PickNode();
  // A value of known type that `fits` accepts, or kAbsent.
  ValueId PickValue(absl::FunctionRef<bool(const Value&)> fits);
  // The first position at which a node may read `value`.
  size_t PositionAfter(ValueId value) const;
  // Puts `node` in place of the one at `index`, and drops the outputs that it no longer defines.
  void ReplaceNode(size_t index, Node node);

  // Whether the node has optional results, or any number of them.
  bool CanVaryResults(const Node& node) const;
  // Adds or drops the last result of a node.
  void VaryResults(size_t index);

  Graph& graph;
  const Scope& scope;
  Random& random;
  Builder builder;
};

struct Edit {
  absl::string_view name;
  double weight;
  // False if there was no place for the edit. Either way the graph may now be invalid.
  bool (*apply)(Editor&);
  // Optional: what a dialect must have for the edit to make sense.
  bool Traits::* needs = nullptr;
  // It only changes regions that are there.
  bool needs_region = false;
};

// Puts a run of nodes into a branch, a loop or a function.
bool WrapSomeNodes(Editor& editor);
// Changes an attribute's value a little.
void Nudge(AttributeValue& value, Random& random);

absl::Span<const Edit> AttributeEdits();
absl::Span<const Edit> ConstantEdits();
absl::Span<const Edit> NamingEdits();
absl::Span<const Edit> NodeEdits();
absl::Span<const Edit> RegionEdits();
absl::Span<const Edit> TypeEdits();
absl::Span<const Edit> WiringEdits();

}  // namespace rwfuzz
