// Edits to what a node does, with its data operands left in place.
#include <algorithm>

#include "generate/edits/edit.h"
#include "graph/structure.h"
#include "tensor/random_tensor.h"

namespace rwfuzz {
namespace {

struct Nudger {
  void operator()(int64_t& number) const {
    const bool small = number > -100 && number < 100;
    number = small ? random.Pick<int64_t>({1 - number, number + 1, number - 1, 0, -1}) : 0;
  }
  void operator()(double& number) const {
    number = RoundTo(DType::kF32, random.Pick<double>({0, 1, 0.5, 2, -number, number * 2}));
  }
  void operator()(std::string& /*text*/) const {}
  void operator()(std::vector<std::string>& list) const { random.Shuffle(list); }
  void operator()(Type& type) const { (*this)(type.dtype); }
  void operator()(DType& dtype) const { dtype = PickType(kAnyType, random); }
  void operator()(Ints& list) const {
    if (list.empty()) return;
    if (list.size() > 1 && random.Percent(50)) {
      random.Shuffle(list);
      if (random.Percent(25)) std::ranges::sort(list);
    } else {
      (*this)(list[random.Index(list.size())]);
    }
  }
  void operator()(std::vector<double>& list) const {
    if (!list.empty()) (*this)(list[random.Index(list.size())]);
  }
  void operator()(Literal& literal) const {
    literal.tensor = Share(DrawConstant(literal.tensor->type(), random));
  }

  Random& random;
};

// Copies one attribute of `model`, or its absence, to the node at `index` or to all of its kind.
void Spread(Editor& editor, size_t index, const Node& model, const std::string& name) {
  const bool all_alike = editor.random.Percent(40);
  for (size_t i = 0; i < editor.graph.nodes.size(); ++i) {
    Node& node = editor.graph.nodes[i];
    if (i != index && !(all_alike && node.op == model.op)) continue;
    if (const Attribute* attribute = model.Find(name)) {
      node.Set(name, attribute->value);
    } else {
      node.Erase(name);
    }
  }
}

bool NudgeAttribute(Editor& editor) {
  const auto index = editor.PickNode([](const Node& node) { return !node.attributes.empty(); });
  if (!index) return false;
  Node model = editor.graph.nodes[*index];
  Attribute& attribute = model.attributes[editor.random.Index(model.attributes.size())];
  Nudge(attribute.value, editor.random);
  Spread(editor, *index, model, attribute.name);
  return true;
}

bool RedrawAttribute(Editor& editor) {
  const auto index = editor.PickNode([](const Node& node) { return !node.op->attributes.empty(); });
  if (!index) return false;
  const Node& node = editor.graph.nodes[*index];
  const Node model = editor.builder.Redrawn(node, *index, *node.op);
  Spread(editor, *index, model, std::string(editor.random.PickFrom(node.op->attributes).name));
  return true;
}

bool SetModifier(Editor& editor) {
  const auto is_number = [](const AttributeRule& rule) { return rule.kind == AttributeKind::kInt; };
  const auto index = editor.PickNode([&](const Node& node) {
    return node.op->role == Role::kCompute && std::ranges::any_of(node.op->attributes, is_number);
  });
  if (!index) return false;
  Node& node = editor.graph.nodes[*index];
  std::vector<AttributeRule> rules;
  std::ranges::copy_if(node.op->attributes, std::back_inserter(rules), is_number);
  node.Set(editor.random.PickFrom(rules).name,
           editor.random.Pick<int64_t>({1, 1, 1, 2, 2, 3, 4, 5, 12}));
  return true;
}

// Also adds and drops optional operands and results.
bool RedrawNode(Editor& editor) {
  const auto index = editor.PickNode();
  if (!index) return false;
  const Node& node = editor.graph.nodes[*index];
  editor.ReplaceNode(*index, editor.builder.Redrawn(node, *index, *node.op));
  return true;
}

bool ReplaceOperator(Editor& editor) {
  const auto index = editor.PickNode();
  if (!index) return false;
  Node& node = editor.graph.nodes[*index];
  std::vector<const Operator*> alike;
  for (const Operator& op : editor.scope.dialect.operators()) {
    if (op.operands.size() == node.op->operands.size() && op.IsMadeIn(editor.graph.version) &&
        op.weight > 0 && op.draw != nullptr && op.control == node.op->control &&
        editor.scope.vocabulary.Has(op))
      alike.push_back(&op);
  }
  if (alike.empty()) return false;
  const Operator* op = editor.random.PickFrom(alike);
  if (op->infer == node.op->infer && op->required_results == node.op->required_results) {
    node.op = op;
  } else {
    editor.ReplaceNode(*index, editor.builder.Redrawn(node, *index, *op));
  }
  return true;
}

bool DropOptionalOperand(Editor& editor) {
  const auto index = editor.PickNode([](const Node& node) {
    return node.operands.size() > 1 && node.control() == nullptr &&
           node.op->operands.back().arity != Slot::Arity::kOne;
  });
  if (!index) return false;
  auto& operands = editor.graph.nodes[*index].operands;
  operands[editor.random.Between(1, std::ssize(operands) - 1)] = {};
  while (!operands.empty() && !operands.back().present()) operands.pop_back();
  return true;
}

bool ChangeResultCount(Editor& editor) {
  const auto index = editor.PickNode([&](const Node& node) { return editor.CanVaryResults(node); });
  if (index) editor.VaryResults(*index);
  return index.has_value();
}

}  // namespace

void Nudge(AttributeValue& value, Random& random) { std::visit(Nudger{random}, value); }

absl::Span<const Edit> AttributeEdits() {
  static constexpr Edit kEdits[] = {
      {"nudge-attribute", 8, NudgeAttribute},
      {"redraw-attribute", 10, RedrawAttribute},
      {"set-modifier", 14, SetModifier, &Traits::modifiers},
      {"redraw-node", 6, RedrawNode},
      {"replace-operator", 4, ReplaceOperator},
      {"drop-optional-operand", 3, DropOptionalOperand},
      {"change-result-count", 8, ChangeResultCount},
  };
  return kEdits;
}

}  // namespace rwfuzz
