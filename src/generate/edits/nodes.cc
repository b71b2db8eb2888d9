// Edits that add and remove nodes.
#include <algorithm>

#include "generate/edits/edit.h"
#include "graph/regions.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

ValueId PickData(Editor& editor) {
  const bool constants_too = editor.random.Percent(25);
  return editor.PickValue(
      [&](const Value& value) { return constants_too || value.source != Source::kConstant; });
}

// Makes the later readers of `from` read `to`, which the node at `position` defines. Now and then
// one reader keeps the old value.
void Divert(Editor& editor, ValueId from, ValueId to, size_t position) {
  Graph& graph = editor.graph;
  size_t first = position + 1;
  if (first < graph.nodes.size() && UseCounts(graph)[from] > 2 && editor.random.Percent(30)) {
    first = editor.random.Between(static_cast<int64_t>(first), std::ssize(graph.nodes) - 1);
  }
  ReplaceOperands(graph, from, to, first);
  std::ranges::replace(graph.outputs, from, to);
}

// Inserts the node that `add` makes between a value and its readers.
bool Interpose(Editor& editor, ValueId value, absl::FunctionRef<ValueId(size_t)> add) {
  if (value == kAbsent) return false;
  const size_t position = editor.PositionAfter(value);
  const ValueId result = add(position);
  if (result != kAbsent) Divert(editor, value, result, editor.PositionAfter(result) - 1);
  return result != kAbsent;
}

bool InsertAnyNode(Editor& editor) {
  const ValueId value = PickData(editor);
  return Interpose(editor, value, [&](size_t at) { return editor.builder.AddAny(at, value); });
}

bool InsertNoOp(Editor& editor) {
  const ValueId value = PickData(editor);
  return Interpose(editor, value, [&](size_t at) { return editor.builder.AddNoOp(at, value); });
}

bool InsertTranspose(Editor& editor) {
  const Operator* transpose = editor.scope.dialect.FindOperator(Role::kTranspose);
  if (transpose == nullptr) return false;
  const ValueId value = PickData(editor);
  return Interpose(editor, value,
                   [&](size_t at) { return editor.builder.Add(*transpose, at, value); });
}

bool AddUser(Editor& editor) {
  const ValueId value = PickData(editor);
  if (value == kAbsent) return false;
  const int64_t position = editor.random.Between(static_cast<int64_t>(editor.PositionAfter(value)),
                                                 std::ssize(editor.graph.nodes));
  return editor.builder.AddAny(position, value) != kAbsent;
}

bool ExtendOutput(Editor& editor) {
  if (editor.graph.outputs.empty()) return false;
  const ValueId output = editor.random.PickFrom(editor.graph.outputs);
  if (editor.builder.AddAny(editor.graph.nodes.size(), output) == kAbsent) return false;
  std::erase(editor.graph.outputs, output);
  return true;
}

bool DeleteNode(Editor& editor) {
  const auto index = editor.PickNode();
  if (!index) return false;
  Graph& graph = editor.graph;
  Node node = graph.nodes[*index];
  node.operands.resize(node.operand_count());
  const size_t start = node.control() != nullptr ? Nesting(graph).Start(graph, *index) : *index;
  graph.nodes.erase(graph.nodes.begin() + static_cast<ptrdiff_t>(start),
                    graph.nodes.begin() + static_cast<ptrdiff_t>(*index + 1));
  const std::vector<int> uses = UseCounts(graph);
  ForEachResult(node, [&](ValueId result) {
    const ValueId operand =
        node.operands.empty() ? kAbsent : editor.random.PickFrom(node.operands).value;
    if (operand != kAbsent && (uses[result] == 0 || graph[operand].type == graph[result].type)) {
      ReplaceUses(graph, result, operand);
    } else {
      MakeInput(graph, result, nullptr);
    }
  });
  return true;
}

// Copies a node and perhaps its successors, and may change one thing in the last copy.
bool CloneNodes(Editor& editor) {
  // Few operators have several results, and rewriters forget about them.
  std::optional<size_t> first;
  if (editor.random.Percent(40))
    first = editor.PickNode([&](const Node& node) { return editor.CanVaryResults(node); });
  if (!first) first = editor.PickNode();
  if (!first) return false;
  Graph& graph = editor.graph;
  const size_t end = std::min(graph.nodes.size(), *first + editor.random.Pick({1, 1, 1, 2, 3}));
  std::vector<Node> copies(graph.nodes.begin() + static_cast<ptrdiff_t>(*first),
                           graph.nodes.begin() + static_cast<ptrdiff_t>(end));
  std::map<ValueId, ValueId> twins;
  for (Node& copy : copies) {
    if (copy.op == nullptr || copy.op->draw == nullptr || copy.control() != nullptr) return false;
    copy.name.clear();
    for (Operand& operand : copy.operands) {
      if (twins.contains(operand.value)) operand.value = twins[operand.value];
    }
    for (ValueId& result : copy.results) {
      if (result == kAbsent) continue;
      const ValueId twin = graph.AddResult();
      twins[std::exchange(result, twin)] = twin;
    }
  }
  graph.nodes.insert(graph.nodes.begin() + static_cast<ptrdiff_t>(end), copies.begin(),
                     copies.end());
  const size_t last = end + copies.size() - 1;
  const ValueId original = graph.nodes[end - 1].first_result();
  const ValueId twin = twins[original];
  if (editor.CanVaryResults(graph.nodes[end - 1]) && editor.random.Percent(50)) {
    editor.VaryResults(last);
  } else if (editor.random.Percent(40)) {
    Node varied = editor.builder.Redrawn(graph.nodes[last], last, *graph.nodes[last].op);
    // The same parameters with other attributes or results are the nearest miss.
    if (editor.random.Percent(50)) varied.operands = graph.nodes[last].operands;
    editor.ReplaceNode(last, std::move(varied));
  } else if (editor.random.Percent(30)) {
    ReplaceOperands(graph, original, twin, last + 1);
  }
  // A rewriter may leave outputs alone, so give the copy a reader.
  if (editor.random.Percent(50) && Verify(graph).ok() && graph[twin].type.known()) {
    editor.builder.AddAny(graph.nodes.size(), twin);
  }
  return true;
}

}  // namespace

absl::Span<const Edit> NodeEdits() {
  static constexpr Edit kEdits[] = {
      {"insert-node", 8, InsertAnyNode},
      {"insert-no-op", 8, InsertNoOp},
      {"insert-transpose", 4, InsertTranspose, &Traits::tensors},
      {"add-user", 5, AddUser},
      {"extend-output", 4, ExtendOutput},
      {"delete-node", 6, DeleteNode},
      {"clone-nodes", 9, CloneNodes},
  };
  return kEdits;
}

}  // namespace rwfuzz
