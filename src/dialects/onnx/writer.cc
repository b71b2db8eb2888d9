#include "dialects/onnx/writer.h"

#include "dialects/onnx/metadata.h"
#include "dialects/onnx/node_proto.h"
#include "dialects/onnx/subgraphs.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/binding.h"

namespace rwfuzz::onnx_dialect {
namespace {

// The oldest that carries the opset, so that old runtimes take the model.
int IrVersionFor(int opset) {
  if (opset >= 21) return opset >= 23 ? std::min(opset - 12, 13) : 10;
  if (opset >= 19) return 9;
  return opset >= 15 ? 8 : 7;
}

void WriteHeader(const Graph& graph, onnx::ModelProto& model) {
  if (graph.surroundings) {
    model.MergeFromString(graph.surroundings->bytes);
  } else {
    model.set_ir_version(IrVersionFor(graph.version));
    model.mutable_graph()->set_name("g");
    model.add_opset_import()->set_domain("");
  }
  for (onnx::OperatorSetIdProto& opset : *model.mutable_opset_import()) {
    if (!IsDefaultDomain(opset.domain()) || opset.version() == graph.version) continue;
    opset.set_version(graph.version);
    model.set_ir_version(std::max<int64_t>(model.ir_version(), IrVersionFor(graph.version)));
  }
}

// Before IR 4, every initializer was listed as an input, and none could be overridden.
void SettleIrVersion(const Graph& graph, onnx::ModelProto& model) {
  if (model.ir_version() >= 4) return;
  const auto listed_constants = std::ranges::count_if(graph.inputs, [&](ValueId id) {
    return graph[id].source == Source::kConstant && !graph[id].overridable;
  });
  if (listed_constants == std::ranges::count(graph.values, Source::kConstant, &Value::source))
    return;
  model.set_ir_version(4);
  // Nor did a model before IR 3 name its opset.
  if (model.opset_import().empty()) model.add_opset_import()->set_version(graph.version);
}

void Declare(const Value& value, bool dynamic, onnx::ValueInfoProto& info) {
  info.set_name(value.name);
  if (value.declaration) {
    info.MergeFromString(*value.declaration);
    return;
  }
  // Only a runtime that infers types itself is ever asked for such a value.
  if (!value.type.known()) return;
  onnx::TypeProto::Tensor& tensor = *info.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(CodeOf(value.type.dtype));
  onnx::TensorShapeProto& shape = *tensor.mutable_shape();
  for (size_t axis = 0; axis < value.type.shape.size(); ++axis) {
    onnx::TensorShapeProto::Dimension& dimension = *shape.add_dim();
    const bool symbolic = axis < value.symbols.size() && !value.symbols[axis].empty();
    if (!symbolic && !dynamic) dimension.set_dim_value(value.type.shape[axis]);
    if (symbolic && value.symbols[axis] != kUnnamedSymbol)
      dimension.set_dim_param(value.symbols[axis]);
  }
}

void WriteNode(const Graph& graph, const Node& node, onnx::NodeProto& proto) {
  EncodeNode(node, proto);
  for (const Operand& operand : node.operands) {
    if (!operand.implicit) proto.add_input(operand.present() ? graph[operand.value].name : "");
  }
  for (const ValueId result : node.results)
    proto.add_output(result != kAbsent ? graph[result].name : "");
}

}  // namespace

void WriteModel(const Graph& graph, StoredInputs stored, onnx::ModelProto& model) {
  WriteHeader(graph, model);
  onnx::GraphProto& proto = *model.mutable_graph();
  for (const Node& node : graph.nodes) WriteNode(graph, node, *proto.add_node());
  std::vector<bool> listed(graph.values.size());
  SettleIrVersion(graph, model);
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if (input.source == Source::kConstant && !input.overridable && model.ir_version() >= 4)
      continue;
    Declare(input, false, *proto.add_input());
    listed[id] = true;
  }
  const std::vector<bool> dynamic = DynamicValues(graph);
  for (const ValueId id : graph.outputs) {
    Declare(graph[id], dynamic[id], *proto.add_output());
    listed[id] = true;
  }
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    const Value& value = graph[id];
    if (value.declaration && !listed[id]) Declare(value, false, *proto.add_value_info());
    if (value.source != Source::kConstant || value.data.encoding == kSparse) continue;
    onnx::TensorProto& initializer = *proto.add_initializer();
    EncodeTensor(value.data, initializer);
    initializer.set_name(value.name);
  }
  AddMetadata(graph, stored, model);
}

}  // namespace rwfuzz::onnx_dialect
