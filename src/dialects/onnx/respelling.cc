#include "dialects/onnx/respelling.h"

#include "dialects/onnx/dialect.h"
#include "graph/node_view.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Many operators once took as an attribute what they now take as an operand.
void MoveParameter(Graph& graph, Node& node, const AttributeRule& rule, int opset) {
  const bool is_attribute = rule.ExistsIn(opset);
  if (rule.operand == 0 || rule.ExistsIn(graph.version) == is_attribute) return;
  if (const Attribute* attribute = node.Find(rule.name); attribute != nullptr && !is_attribute) {
    Tensor parameter = TensorOf(attribute->value);
    const Type data = graph[node.operands[0].value].type;
    if (rule.name == "k") parameter = parameter.Resized({1});
    if (data.described() && rule.operand < node.op->operands.size() &&
        node.op->operands[rule.operand].types.At(opset).empty())
      parameter = parameter.As(data.dtype);
    node.operands.resize(std::max(node.operands.size(), rule.operand + 1));
    node.operands[rule.operand] = {graph.AddConstant(std::move(parameter))};
    node.Erase(rule.name);
  }
  if (!is_attribute || rule.operand >= node.operands.size() ||
      !node.operands[rule.operand].present())
    return;
  if (const SharedTensor& parameter = graph[node.operands[rule.operand].value].data.tensor) {
    if (parameter->size() > 0) node.Set(rule.name, AsAttribute(*parameter, rule.kind));
    node.operands[rule.operand] = {};
  }
}

// Split needs its result count spelled out since opset 18.
void CountResults(Node& node, int opset) {
  node.Erase("num_outputs");
  const bool has_sizes = node.operands.size() > 1 && node.operands[1].present();
  if (node.op->FindAttribute("num_outputs", opset) != nullptr && !has_sizes) {
    node.Set("num_outputs", static_cast<int64_t>(node.results.size()));
  }
}

absl::string_view DraftNeutralArithmetic(Draft& draft, DType dtype) {
  const absl::string_view name = draft.random().Pick({"Add", "Sub", "Mul", "Div"});
  const double neutral = name == "Add" || name == "Sub" ? 0 : 1;
  draft.TakeConstant(
      Tensor({dtype, Shape(draft.Percent(75) ? 0 : 1, 1)}, ElementOf(dtype, neutral)));
  return name;
}

absl::string_view DraftNoOpName(Draft& draft) {
  const Type x = draft.Take({.types = kAnyType});
  const int64_t choice = draft.random().Between(0, 11);
  if (choice <= 1) {
    draft.Set("to", x.dtype);
    return "Cast";
  }
  if (choice <= 3 && x.rank() > 0) {
    draft.Set("perm", Iota(x.rank()));
    return "Transpose";
  }
  if (choice == 4 && IsFloat(x.dtype)) return "Dropout";
  if (choice == 5 && IsFloat(x.dtype)) return DraftNeutralArithmetic(draft, x.dtype);
  if ((choice == 6 && draft.version() >= 8) || (choice == 7 && ElementCount(x.shape) > 0)) {
    draft.TakeConstant(Tensor::List(x.shape));
    return choice == 6 ? "Expand" : "Reshape";
  }
  return "Identity";
}

}  // namespace

void ConvertOpset(Graph& graph, int opset) {
  for (Node& node : graph.nodes) {
    if (node.op == nullptr || node.op->role >= Role::kOpen || node.op->is_call()) continue;
    const Operator& old = *node.op;
    const Operator* row = OnnxDialect().FindOperator(old.name, opset);
    // What only one runtime has in that opset is no conversion.
    if (row->extension == old.extension) node.op = row;
    for (const AttributeRule& rule : old.attributes) MoveParameter(graph, node, rule, opset);
    while (!node.operands.empty() && !node.operands.back().present()) node.operands.pop_back();
    CountResults(node, opset);
    // An attribute that a later opset added is off when it is 0.
    std::erase_if(node.attributes, [&](const Attribute& attribute) {
      const auto* number = std::get_if<int64_t>(&attribute.value);
      return number != nullptr && *number == 0 &&
             node.op->FindAttribute(attribute.name, opset) == nullptr;
    });
  }
  graph.version = opset;
}

void CountAxesFromFront(Graph& graph) {
  if (graph.version >= 11) return;
  for (Node& node : graph.nodes) {
    if (node.op == nullptr || node.op->extension || node.operands.empty() ||
        !node.operands[0].present())
      continue;
    const int64_t rank =
        graph[node.op->name == "Unsqueeze" || node.op->name == "OneHot" ? node.first_result()
                                                                        : node.operands[0].value]
            .type.rank();
    for (Attribute& attribute : node.attributes) {
      auto* axes = attribute.name == "axes" ? std::get_if<Ints>(&attribute.value) : nullptr;
      auto* axis = attribute.name == "axis" ? std::get_if<int64_t>(&attribute.value) : nullptr;
      for (int64_t& one :
           axes != nullptr ? absl::MakeSpan(*axes) : absl::MakeSpan(axis, axis != nullptr ? 1 : 0))
        one += one < 0 ? rank : 0;
    }
  }
}

const Operator& DraftOnnxNoOp(Draft& draft) {
  return *OnnxDialect().FindOperator(DraftNoOpName(draft), draft.version());
}

}  // namespace rwfuzz::onnx_dialect
