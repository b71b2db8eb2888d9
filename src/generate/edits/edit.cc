#include "generate/edits/edit.h"

#include "absl/algorithm/container.h"
#include "graph/node_view.h"
#include "graph/structure.h"

namespace rwfuzz {

std::optional<size_t> Editor::PickNode(absl::FunctionRef<bool(const Node&)> fits) {
  std::optional<size_t> chosen;
  size_t seen = 0;
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    if (node.op != nullptr && node.op->draw != nullptr && fits(node) && random.Index(++seen) == 0)
      chosen = index;
  }
  return chosen;
}

std::optional<size_t> Editor::PickNode() {
  return PickNode([](const Node& /*node*/) { return true; });
}

ValueId Editor::PickValue(absl::FunctionRef<bool(const Value&)> fits) {
  ValueId chosen = kAbsent;
  size_t seen = 0;
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    if (graph[id].type.known() && fits(graph[id]) && random.Index(++seen) == 0) chosen = id;
  }
  return chosen;
}

size_t Editor::PositionAfter(ValueId value) const { return Producers(graph)[value] + 1; }

void Editor::ReplaceNode(size_t index, Node node) {
  ForEachResult(graph.nodes[index], [&](ValueId result) {
    if (!absl::c_linear_search(node.results, result)) std::erase(graph.outputs, result);
  });
  graph.nodes[index] = std::move(node);
}

bool Editor::CanVaryResults(const Node& node) const {
  if (node.control() != nullptr) return false;
  if (node.results.size() > node.op->required_results) return true;
  if (graph[node.first_result()].opaque) return false;
  const auto stored = [this](ValueId id) { return graph[id].data.tensor.get(); };
  const absl::StatusOr<ResultTypes> types = node.op->infer(NodeView(graph, node, stored));
  return types.ok() && types->size() > node.results.size();
}

void Editor::VaryResults(size_t index) {
  Node node = graph.nodes[index];
  if (node.results.size() > 1 && random.Percent(50)) {
    node.results.pop_back();
  } else {
    if (random.Percent(15)) node.results.push_back(kAbsent);
    node.results.push_back(graph.AddResult());
    if (random.Percent(70)) graph.outputs.push_back(node.results.back());
  }
  ReplaceNode(index, std::move(node));
}

}  // namespace rwfuzz
