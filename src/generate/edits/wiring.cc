// Edits to who reads what.
#include "generate/edits/edit.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

bool SwapOperands(Editor& editor) {
  const auto index = editor.PickNode([](const Node& node) { return node.operands.size() > 1; });
  if (!index) return false;
  auto& operands = editor.graph.nodes[*index].operands;
  const size_t first = editor.random.Index(operands.size() - 1);
  std::swap(operands[first], operands[first + 1]);
  return true;
}

bool RewireOperand(Editor& editor) {
  const auto index = editor.PickNode([](const Node& node) { return !node.operands.empty(); });
  if (!index) return false;
  Graph& graph = editor.graph;
  auto& operands = graph.nodes[*index].operands;
  Operand& operand = operands[editor.random.Index(operands.size())];
  if (!operand.present() || !graph[operand.value].type.known()) return false;
  const Type type = graph[operand.value].type;
  const bool any_shape = editor.random.Percent(30);
  std::vector<ValueId> choices = ValuesBefore(graph, *index);
  std::erase_if(choices, [&](ValueId id) {
    return id == operand.value ||
           (any_shape ? graph[id].type.dtype != type.dtype : graph[id].type != type);
  });
  const bool fresh = choices.empty() || editor.random.Percent(20);
  operand.value = fresh ? graph.AddInput(type) : editor.random.PickFrom(choices);
  return true;
}

bool ExposeResult(Editor& editor) {
  const ValueId id =
      editor.PickValue([](const Value& value) { return value.source == Source::kResult; });
  if (id == kAbsent || IsOutput(editor.graph, id)) return false;
  editor.graph.outputs.push_back(id);
  return true;
}

bool ExposeLeaf(Editor& editor) {
  const ValueId id = editor.PickValue(
      [](const Value& value) { return value.source != Source::kResult && !value.local; });
  if (id == kAbsent || IsOutput(editor.graph, id)) return false;
  editor.graph.outputs.push_back(id);
  return true;
}

bool DropOutput(Editor& editor) {
  Graph& graph = editor.graph;
  if (graph.outputs.size() < 2) return false;
  graph.outputs.erase(graph.outputs.begin() +
                      editor.random.Between(0, std::ssize(graph.outputs) - 1));
  Prune(graph);
  return true;
}

bool HideOutput(Editor& editor) {
  Graph& graph = editor.graph;
  if (ObservedOutputs(graph).size() < 2) return false;
  return !std::exchange(graph[editor.random.PickFrom(graph.outputs)].hidden, true);
}

}  // namespace

absl::Span<const Edit> WiringEdits() {
  static constexpr Edit kEdits[] = {
      {"swap-operands", 8, SwapOperands}, {"rewire-operand", 6, RewireOperand},
      {"expose-result", 6, ExposeResult}, {"expose-leaf", 1, ExposeLeaf, &Traits::named_values},
      {"drop-output", 3, DropOutput},     {"hide-output", 3, HideOutput, &Traits::dead_code},
  };
  return kEdits;
}

}  // namespace rwfuzz
