#include "generate/splicing.h"

#include <algorithm>

#include "generate/editing.h"
#include "graph/binding.h"
#include "graph/known_values.h"
#include "graph/reshaping.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

constexpr int64_t kMaxExcerpt = 14;

// Tries to make the first input of a piece take values of type `wanted`.
bool AdaptFirstInput(Editor& editor, const Type& wanted) {
  Graph& piece = editor.graph;
  if (piece.inputs.empty() || piece[piece.inputs[0]].source != Source::kInput) return false;
  ReplaceElementType(piece, piece[piece.inputs[0]].type.dtype, wanted.dtype);
  const Type given = piece[piece.inputs[0]].type;
  if (given.rank() > 0 && wanted.rank() > 0 && given.shape.back() > 1 &&
      wanted.shape.back() <= 16) {
    ReplaceSize(piece, given.shape.back(), wanted.shape.back(), true);
  }
  const Type resized = piece[piece.inputs[0]].type;
  for (const ValueId input : piece.inputs) {
    if (piece[input].type == resized) SetLeafType(piece[input], wanted);
  }
  return true;
}

ValueId CopyValue(const Value& value, Graph& graph, int64_t symbol_suffix) {
  ValueId id = kAbsent;
  switch (value.source) {
    case Source::kResult:
      id = graph.AddResult();
      if (value.type.region) graph[id] = value;
      break;
    case Source::kConstant:
      id = graph.AddConstant(*value.data.tensor);
      break;
    case Source::kInput:
      id = graph.AddInput(value.type);
      graph[id].symbols = value.symbols;
      // One name must not stand for two sizes.
      for (std::string& symbol : graph[id].symbols) {
        if (!symbol.empty() && symbol != kUnnamedSymbol) {
          symbol = absl::StrCat("n", StableHash(symbol) % 1'000'000, "_", symbol_suffix);
        }
      }
  }
  graph[id].data = value.data;
  graph[id].local = value.local;
  graph[id].layout = value.layout;
  graph[id].declared = value.declared;
  return id;
}

}  // namespace

bool Splice(Editor& editor, Graph piece) {
  Graph& graph = editor.graph;
  ValueId joint = graph.outputs.empty() ? kAbsent : editor.random.PickFrom(graph.outputs);
  if (editor.random.Percent(30))
    joint = editor.PickValue([](const Value& value) { return value.source != Source::kConstant; });
  if (joint != kAbsent && graph[joint].type.known()) {
    TryEdit(piece, editor.scope,
            [&](Editor& adapter) { return AdaptFirstInput(adapter, graph[joint].type); });
  }
  if (piece.version > graph.version && !graph.surroundings)
    editor.scope.dialect.Convert(graph, piece.version);
  editor.scope.dialect.Convert(piece, graph.version);

  std::vector<ValueId> ids(piece.values.size(), kAbsent);
  for (const ValueId input : piece.inputs) {
    const Value& value = piece[input];
    if (value.source != Source::kInput || value.fixed) continue;
    if (joint != kAbsent && graph[joint].type == value.type) {
      if (editor.random.Percent(80)) std::erase(graph.outputs, joint);
      ids[input] = std::exchange(joint, kAbsent);
    } else if (editor.random.Percent(40)) {
      ids[input] = editor.PickValue([&](const Value& other) { return other.type == value.type; });
    }
  }
  const int64_t symbol_suffix = graph.next_number++;
  for (ValueId id = 0; id < piece.value_count(); ++id) {
    if (ids[id] == kAbsent) ids[id] = CopyValue(piece[id], graph, symbol_suffix);
  }
  for (Node& node : piece.nodes) {
    for (Operand& operand : node.operands)
      operand.value = operand.present() ? ids[operand.value] : kAbsent;
    for (ValueId& result : node.results) result = result != kAbsent ? ids[result] : kAbsent;
    node.name.clear();
    graph.nodes.push_back(std::move(node));
  }
  for (const ValueId output : piece.outputs) {
    if (piece[output].source == Source::kResult) graph.outputs.push_back(ids[output]);
  }
  return true;
}

bool KeepExcerpt(Editor& editor) {
  Graph& graph = editor.graph;
  if (graph.nodes.empty()) return false;
  const int64_t first = editor.random.Between(0, std::ssize(graph.nodes) - 1);
  const int64_t end =
      std::min(first + editor.random.Between(2, kMaxExcerpt), std::ssize(graph.nodes));
  const std::vector<int> producers = Producers(graph);
  std::map<ValueId, SharedTensor> cuts;
  KnownValues known(graph);
  for (int64_t index = first; index < end; ++index) {
    ForEachOperand(graph.nodes[index], [&](ValueId id) {
      if (producers[id] == kNoNode || producers[id] >= first) return;
      const Tensor* folded = known.Find(id);
      cuts[id] = folded != nullptr ? Share(*folded) : nullptr;
    });
  }
  for (auto& [id, folded] : cuts) (folded ? MakeConstant : MakeInput)(graph, id, folded);
  graph.nodes = {graph.nodes.begin() + first, graph.nodes.begin() + end};
  graph.outputs.clear();
  return true;
}

}  // namespace rwfuzz
