#include "dialects/onnx/respelling.h"

#include "dialects/onnx/dialect.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Most reductions took their axes as an attribute before opset 18, and as an operand since.
void MoveAxes(Graph& graph, Node& node, int opset) {
  const bool was_attribute = node.op->FindAttribute("axes", graph.version) != nullptr;
  const bool is_attribute = node.op->FindAttribute("axes", opset) != nullptr;
  if (const Attribute* axes = node.Find("axes"); axes != nullptr && !is_attribute) {
    node.operands.push_back({graph.AddConstant(Tensor::List(std::get<Ints>(axes->value)))});
    node.Erase("axes");
  }
  if (!is_attribute || was_attribute || node.operands.size() != 2 || !node.operands[1].present())
    return;
  if (const SharedTensor& axes = graph[node.operands[1].value].data.tensor) {
    if (axes->size() > 0) node.Set("axes", axes->ToInts());
    node.operands.pop_back();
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
  if (choice == 6 || (choice == 7 && ElementCount(x.shape) > 0)) {
    draft.TakeConstant(Tensor::List(x.shape));
    return choice == 6 ? "Expand" : "Reshape";
  }
  return "Identity";
}

}  // namespace

void ConvertOpset(Graph& graph, int opset) {
  for (Node& node : graph.nodes) {
    if (node.op == nullptr) continue;
    MoveAxes(graph, node, opset);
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

const Operator& DraftOnnxNoOp(Draft& draft) {
  return *OnnxDialect().FindOperator(DraftNoOpName(draft));
}

}  // namespace rwfuzz::onnx_dialect
