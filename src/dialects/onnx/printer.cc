#include "dialects/onnx/printer.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dialects/onnx/subgraphs.h"
#include "dialects/onnx/tensor_proto.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr int64_t kMaxPrintedElements = 128;

template <typename Range, typename Print>
std::string Joined(const Range& items, Print print, absl::string_view separator = ", ") {
  return absl::StrJoin(items, separator, [&](std::string* out, const auto& item) {
    absl::StrAppend(out, print(item));
  });
}

std::string Quoted(const std::string& text) {
  return absl::StrCat("\"", absl::Utf8SafeCHexEscape(text), "\"");
}

std::string Identifier(const std::string& name) {
  const bool plain =
      name.empty() || (!absl::ascii_isdigit(name.front()) && std::ranges::all_of(name, [](char c) {
        return absl::ascii_isalnum(c) || c == '_';
      }));
  return plain ? name : Quoted(name);
}

std::string ElementTypeName(int code) {
  if (!onnx::TensorProto::DataType_IsValid(code)) return absl::StrCat("type", code);
  return absl::AsciiStrToLower(onnx::TensorProto::DataType_Name(code));
}

// A float attribute needs a point or an exponent to read back as a float.
std::string PrintFloat(float number) {
  const std::string text = ToString(DType::kF32, Element::Real(number));
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string PrintValueInfo(const onnx::ValueInfoProto& info) {
  const onnx::TypeProto::Tensor& tensor = info.type().tensor_type();
  if (!info.type().has_tensor_type()) return Identifier(info.name());
  std::string shape = Joined(
      tensor.shape().dim(),
      [](const auto& size) {
        if (size.has_dim_value()) return absl::StrCat(size.dim_value());
        return size.dim_param().empty() ? "?" : Identifier(size.dim_param());
      },
      ",");
  if (!shape.empty() || !tensor.has_shape()) shape = absl::StrCat("[", shape, "]");
  return absl::StrCat(ElementTypeName(tensor.elem_type()), shape, " ", Identifier(info.name()));
}

std::string PrintTensor(const onnx::TensorProto& proto, absl::string_view name) {
  const std::string head =
      absl::StrCat(ElementTypeName(proto.data_type()),
                   proto.dims().empty() ? "" : ToString(IntSpan(proto.dims())), name, " {");
  const SharedTensor tensor = DecodeTensor(proto).value_or(Literal()).tensor;
  if (!tensor) return head + "...}";
  const std::string values = ListElements(*tensor, kMaxPrintedElements);
  if (!IsFloat(tensor->dtype()) || ByteWidth(tensor->dtype()) > 2)
    return absl::StrCat(head, values, "}");
  // The syntax spells half-precision numbers as their bits.
  const Tensor bits = Tensor::FromBytes({DType::kU16, tensor->shape()}, tensor->ToBytes());
  return absl::StrCat(head, ListElements(bits, kMaxPrintedElements), "}  # ", values, "\n  ");
}

std::string PrintGraph(const onnx::GraphProto& graph);

std::string PrintAttributeValue(const onnx::AttributeProto& attribute) {
  switch (attribute.type()) {
    case onnx::AttributeProto::INT:
      return absl::StrCat(attribute.i());
    case onnx::AttributeProto::FLOAT:
      return PrintFloat(attribute.f());
    case onnx::AttributeProto::STRING:
      return Quoted(attribute.s());
    case onnx::AttributeProto::INTS:
      return ToString(IntSpan(attribute.ints()));
    case onnx::AttributeProto::FLOATS:
      return absl::StrCat("[", Joined(attribute.floats(), PrintFloat), "]");
    case onnx::AttributeProto::STRINGS:
      return absl::StrCat("[", Joined(attribute.strings(), Quoted), "]");
    case onnx::AttributeProto::TENSOR:
      return PrintTensor(attribute.t(), "");
    case onnx::AttributeProto::GRAPH:
      return absl::StrReplaceAll(PrintGraph(attribute.g()), {{"\n", "\n  "}});
    default:
      return "...";
  }
}

std::string PrintNode(const onnx::NodeProto& node) {
  std::string attributes = Joined(node.attribute(), [](const onnx::AttributeProto& attribute) {
    return absl::StrCat(Identifier(attribute.name()), " = ", PrintAttributeValue(attribute));
  });
  if (!attributes.empty()) attributes = absl::StrCat("<", attributes, ">");
  const std::string domain =
      IsDefaultDomain(node.domain()) ? "" : absl::CHexEscape(node.domain()) + ".";
  return absl::StrCat("  ", Joined(node.output(), Identifier), " = ", domain,
                      Identifier(node.op_type()), attributes, "(", Joined(node.input(), Identifier),
                      ")\n");
}

std::string PrintGraph(const onnx::GraphProto& graph) {
  std::string constants = Joined(
      graph.initializer(),
      [](const onnx::TensorProto& tensor) {
        return PrintTensor(tensor, absl::StrCat(" ", Identifier(tensor.name()), " ="));
      },
      ",\n ");
  if (!constants.empty()) constants = absl::StrCat("<", constants, ">\n");
  return absl::StrCat(Identifier(graph.name()), " (", Joined(graph.input(), PrintValueInfo),
                      ") => (", Joined(graph.output(), PrintValueInfo), ")\n", constants, "{\n",
                      Joined(graph.node(), PrintNode, ""), "}");
}

}  // namespace

std::string PrintModel(const onnx::ModelProto& model) {
  const std::string opsets =
      Joined(model.opset_import(), [](const onnx::OperatorSetIdProto& opset) {
        return absl::StrCat(Quoted(opset.domain()), " : ", opset.version());
      });
  return absl::StrCat("<ir_version: ", model.ir_version(), ", opset_import: [", opsets, "]>\n",
                      PrintGraph(model.graph()), "\n");
}

}  // namespace rwfuzz::onnx_dialect
