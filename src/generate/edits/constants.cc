// Edits to constants: their values, their shapes, and whether they are constants at all.
#include "absl/algorithm/container.h"
#include "generate/edits/edit.h"
#include "graph/reshaping.h"
#include "graph/structure.h"
#include "tensor/random_tensor.h"

namespace rwfuzz {
namespace {

ValueId PickConstant(Editor& editor) {
  return editor.PickValue([](const Value& value) {
    return value.source == Source::kConstant && value.data.tensor &&
           value.data.tensor->size() <= kMaxEvaluatedElements;
  });
}

bool ChangeConstantValue(Editor& editor) {
  const ValueId id = PickConstant(editor);
  if (id == kAbsent || editor.graph[id].data.tensor->size() == 0) return false;
  Random& random = editor.random;
  Tensor tensor = *editor.graph[id].data.tensor;
  const auto offset = static_cast<int64_t>(random.Index(tensor.size()));
  const double old = tensor.Number(offset);
  if (!ParameterValues(editor.graph)[id] && random.Percent(50)) {
    tensor = DrawConstantFor(editor.graph, tensor.type(), random);
  } else if (tensor.size() > 1 && random.Percent(25)) {
    std::swap(tensor[offset], tensor[static_cast<int64_t>(random.Index(tensor.size()))]);
  } else {
    tensor[offset] =
        ElementOf(tensor.dtype(), random.Pick<double>({0, 1, -1, -old, old + 1, old - 1, old * 2}));
  }
  editor.graph[id].data.tensor = Share(std::move(tensor));
  return true;
}

// Rewrites look for equal constants, which chance seldom makes.
bool RepeatConstant(Editor& editor) {
  const ValueId id = PickConstant(editor);
  if (id == kAbsent) return false;
  Value& changed = editor.graph[id];
  const ValueId model = editor.PickValue([&](const Value& value) {
    return &value != &changed && value.source == Source::kConstant && value.data.tensor &&
           value.data.tensor->type() == changed.data.tensor->type();
  });
  if (model == kAbsent) return false;
  changed.data.tensor = editor.graph[model].data.tensor;
  return true;
}

// Gives a constant or an input another shape that is likely to broadcast all the same.
bool ReshapeLeaf(Editor& editor) {
  Random& random = editor.random;
  const ValueId id =
      random.Percent(70)
          ? PickConstant(editor)
          : editor.PickValue([](const Value& value) { return value.source == Source::kInput; });
  if (id == kAbsent) return false;
  Value& leaf = editor.graph[id];
  Shape shape = leaf.type.shape;
  const Shape& other = random.PickFrom(editor.graph.values).type.shape;
  switch (random.Index(6)) {
    case 0:
      shape.insert(shape.begin(), random.Between(1, std::max<int64_t>(std::ssize(other), 1)), 1);
      break;
    case 1:
      shape.push_back(1);
      break;
    case 2:
      shape.assign(random.Between(0, 1), 1);
      break;
    case 3:
      if (!shape.empty()) shape[random.Index(shape.size())] = 1;
      break;
    default:
      shape.assign(other.begin() + random.Between(0, std::ssize(other) / 2), other.end());
      for (int64_t& size : shape) size = random.Percent(20) ? 1 : size;
  }
  if (!CheckShape(shape).ok() || ElementCount(shape) > kMaxGeneratedElements) return false;
  const bool was_splat = leaf.data.tensor && leaf.data.tensor->size() == 1;
  SetLeafType(leaf, {leaf.type.dtype, shape});
  // A rewrite that reads only the first element goes unnoticed on a splat.
  if (was_splat && ElementCount(shape) > 1 && random.Percent(50)) {
    Tensor varied = DrawTensor(leaf.type, ValueStyle::kPositive, random);
    varied[0] = (*leaf.data.tensor)[0];
    leaf.data.tensor = Share(std::move(varied));
  }
  return true;
}

bool ConstantToInput(Editor& editor) {
  const ValueId id = PickConstant(editor);
  if (id == kAbsent) return false;
  if (editor.scope.dialect.traits().overridable_constants && editor.random.Percent(25) &&
      !absl::c_linear_search(editor.graph.inputs, id)) {
    editor.graph[id].overridable = true;
    editor.graph.inputs.push_back(id);
  } else {
    MakeInput(editor.graph, id, editor.graph[id].data.tensor);
  }
  return true;
}

bool InputToConstant(Editor& editor) {
  const ValueId id = editor.PickValue([](const Value& value) {
    return value.source == Source::kInput &&
           ElementCount(value.type.shape) <= kMaxGeneratedElements;
  });
  if (id == kAbsent) return false;
  const Value& input = editor.graph[id];
  MakeConstant(editor.graph, id,
               input.data.tensor ? input.data.tensor
                                 : Share(DrawConstantFor(editor.graph, input.type, editor.random)));
  return true;
}

bool ConstantToNode(Editor& editor) {
  const ValueId id = PickConstant(editor);
  if (id == kAbsent) return false;
  Graph& graph = editor.graph;
  std::optional<Node> node = editor.scope.dialect.ConstantNode(graph[id].data);
  if (!node) return false;
  node->results = {graph.AddResult()};
  ReplaceOperands(graph, id, node->results[0]);
  graph.nodes.insert(graph.nodes.begin(), *std::move(node));
  return true;
}

bool ChangeEncoding(Editor& editor) {
  std::vector<Literal*> literals;
  for (Value& value : editor.graph.values) {
    if (value.source == Source::kConstant && value.data.tensor) literals.push_back(&value.data);
  }
  for (Node& node : editor.graph.nodes) {
    for (Attribute& attribute : node.attributes) {
      if (auto* literal = std::get_if<Literal>(&attribute.value)) literals.push_back(literal);
    }
  }
  if (literals.empty()) return false;
  uint8_t& encoding = editor.random.PickFrom(literals)->encoding;
  encoding = (encoding + 1) % editor.scope.dialect.traits().literal_encodings;
  return true;
}

}  // namespace

absl::Span<const Edit> ConstantEdits() {
  static constexpr Edit kEdits[] = {
      {"change-constant-value", 9, ChangeConstantValue},
      {"repeat-constant", 3, RepeatConstant},
      {"reshape-leaf", 12, ReshapeLeaf, &Traits::tensors},
      {"constant-to-input", 4, ConstantToInput},
      {"input-to-constant", 3, InputToConstant},
      {"constant-to-node", 2, ConstantToNode},
      {"change-encoding", 1, ChangeEncoding},
  };
  return kEdits;
}

}  // namespace rwfuzz
