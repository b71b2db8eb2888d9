#include "dialects/onnx/printer.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/onnx/external_data.h"
#include "dialects/onnx/keywords.h"
#include "dialects/onnx/lexer.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/tensor_proto.h"

namespace rwfuzz::onnx_dialect {
namespace {

using onnx::AttributeProto;
using onnx::TensorProto;

constexpr int64_t kMaxPrintedElements = 4096;

template <typename Range, typename Print>
std::string Joined(const Range& items, Print print, absl::string_view separator = ", ") {
  return absl::StrJoin(items, separator, [&](std::string* out, const auto& item) {
    absl::StrAppend(out, print(item));
  });
}

template <typename Range, typename Print>
std::string Bracketed(const Range& items, Print print) {
  return absl::StrCat("[", Joined(items, print), "]");
}

// Nothing for no entries.
std::string Angled(const std::vector<std::string>& entries, absl::string_view separator = ", ") {
  return entries.empty() ? "" : absl::StrCat("<", absl::StrJoin(entries, separator), ">");
}

bool IsPlainName(absl::string_view name) {
  return !name.empty() && !absl::ascii_isdigit(name.front()) &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

// Where no type may stand.
std::string Identifier(absl::string_view name) {
  return IsPlainName(name) ? std::string(name) : Quoted(name);
}

std::string DeclaredName(absl::string_view name) {
  return StartsType(name) ? Quoted(name) : Identifier(name);
}

template <typename Real>
std::string PrintReal(Real number) {
  // ONNX's parser takes a subnormal number for an underflow unless it is spelled exactly.
  if (std::fpclassify(number) == FP_SUBNORMAL) return absl::StrFormat("%.800g", number);
  return ToString(sizeof(Real) == 4 ? DType::kF32 : DType::kF64, Element::Real(number));
}

// A float attribute needs a point or an exponent to read back as a float.
std::string PrintFloatAttribute(float number) {
  const std::string text = PrintReal(number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string PrintEntry(const onnx::StringStringEntryProto& entry) {
  return absl::StrCat(Quoted(entry.key()), ": ", Quoted(entry.value()));
}

template <typename TensorType>
std::string PrintTensorType(const TensorType& type) {
  const auto print_size = [](const onnx::TensorShapeProto::Dimension& size) {
    if (size.has_dim_value()) return absl::StrCat(size.dim_value());
    return size.dim_param().empty() ? "?" : Identifier(size.dim_param());
  };
  if (type.has_shape() && type.shape().dim().empty()) return ElementTypeName(type.elem_type());
  return absl::StrCat(ElementTypeName(type.elem_type()), "[",
                      Joined(type.shape().dim(), print_size, ","), "]");
}

std::string PrintType(const onnx::TypeProto& type) {
  if (type.has_sequence_type())
    return absl::StrCat("seq(", PrintType(type.sequence_type().elem_type()), ")");
  if (type.has_optional_type())
    return absl::StrCat("optional(", PrintType(type.optional_type().elem_type()), ")");
  if (type.has_sparse_tensor_type())
    return absl::StrCat("sparse_tensor(", PrintTensorType(type.sparse_tensor_type()), ")");
  if (!type.has_map_type()) return PrintTensorType(type.tensor_type());
  return absl::StrCat("map(", ElementTypeName(type.map_type().key_type()), ", ",
                      PrintType(type.map_type().value_type()), ")");
}

std::string PrintValueInfo(const onnx::ValueInfoProto& info) {
  const std::string type = PrintType(info.type());
  if (absl::StartsWith(type, ElementTypeName(TensorProto::UNDEFINED)))
    return DeclaredName(info.name());
  return absl::StrCat(type, " ", Identifier(info.name()));
}

template <typename Real>
std::string ListRawReals(const std::string& bytes) {
  std::vector<Real> numbers(bytes.size() / sizeof(Real));
  if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(Real));
  return Joined(numbers, PrintReal<Real>);
}

// For an element type that nothing is computed in. Those of 8 bits and less are listed by the byte.
std::string ListForeignElements(const TensorProto& proto) {
  if (proto.raw_data().empty()) {
    return absl::StrCat(Joined(proto.string_data(), Quoted),
                        absl::StrJoin(proto.int32_data(), ", "),
                        Joined(proto.float_data(), PrintReal<float>),
                        Joined(proto.double_data(), PrintReal<double>));
  }
  if (proto.data_type() == TensorProto::COMPLEX64) return ListRawReals<float>(proto.raw_data());
  if (proto.data_type() == TensorProto::COMPLEX128) return ListRawReals<double>(proto.raw_data());
  return Joined(proto.raw_data(), [](char byte) { return int{static_cast<uint8_t>(byte)}; });
}

std::string PrintElements(const Tensor& tensor) {
  if (tensor.dtype() == DType::kF32) return "{" + ListRawReals<float>(tensor.ToBytes()) + "}";
  if (tensor.dtype() == DType::kF64) return "{" + ListRawReals<double>(tensor.ToBytes()) + "}";
  const std::string values = ListElements(tensor, tensor.size());
  if (!IsFloat(tensor.dtype())) return absl::StrCat("{", values, "}");
  // The syntax spells half-precision numbers as their bits.
  const Tensor bits = Tensor::FromBytes({DType::kU16, tensor.shape()}, tensor.ToBytes());
  return absl::StrCat("{", ListElements(bits, bits.size()), "}  # ", values, "\n  ");
}

std::string PrintValues(const TensorProto& proto) {
  if (proto.data_location() == TensorProto::EXTERNAL)
    return Bracketed(proto.external_data(), PrintEntry);
  const IntSpan sizes = proto.dims();
  if (CheckShape(sizes).ok() && ElementCount(sizes) <= kMaxPrintedElements) {
    if (!kAnyType.contains(DTypeFromCode(proto.data_type())))
      return absl::StrCat("{", ListForeignElements(proto), "}");
    if (const SharedTensor tensor = DecodeTensor(proto).value_or(Literal()).tensor)
      return PrintElements(*tensor);
  }
  TensorProto bare;
  LeaveValuesOut(bare);
  return PrintValues(bare);
}

std::string PrintTypeOf(const TensorProto& proto) {
  return ElementTypeName(proto.data_type()) +
         (proto.dims().empty() ? "" : ToString(IntSpan(proto.dims())));
}

std::string PrintInitializer(const TensorProto& proto) {
  return absl::StrCat(PrintTypeOf(proto), " ", Identifier(proto.name()), " = ", PrintValues(proto));
}

std::string PrintTensor(const TensorProto& proto) {
  const std::string values = PrintValues(proto);
  return absl::StrCat(PrintTypeOf(proto), values.front() == '[' ? " = " : " ", values);
}

// The syntax has no sparse tensors.
TensorProto DenseWithoutValues(const onnx::SparseTensorProto& sparse) {
  TensorProto dense = sparse.values();
  *dense.mutable_dims() = sparse.dims();
  LeaveValuesOut(dense);
  return dense;
}

std::string PrintGraph(const onnx::GraphProto& graph, const std::string& indent);

std::string PrintSubgraph(const onnx::GraphProto& graph, const std::string& indent) {
  // ONNX's parser would take such a name for a string, a type or a number.
  const std::string& name = graph.name();
  const bool misleads = DeclaredName(name) != name || absl::StartsWithIgnoreCase(name, "inf") ||
                        absl::StartsWithIgnoreCase(name, "nan");
  return (misleads ? "subgraph" : name) + PrintGraph(graph, indent);
}

std::string PrintAttributeValue(const AttributeProto& attribute, const std::string& indent) {
  const auto print_graph = [&](const auto& graph) { return PrintSubgraph(graph, indent); };
  const auto print_sparse = [](const auto& sparse) {
    return PrintTensor(DenseWithoutValues(sparse));
  };
  if (attribute.has_ref_attr_name()) return "@" + Identifier(attribute.ref_attr_name());
  switch (attribute.type()) {
    case AttributeProto::INT:
      return absl::StrCat(attribute.i());
    case AttributeProto::INTS:
      return ToString(IntSpan(attribute.ints()));
    case AttributeProto::FLOAT:
      return PrintFloatAttribute(attribute.f());
    case AttributeProto::FLOATS:
      return Bracketed(attribute.floats(), PrintFloatAttribute);
    case AttributeProto::STRING:
      return Quoted(attribute.s());
    case AttributeProto::STRINGS:
      return Bracketed(attribute.strings(), Quoted);
    case AttributeProto::TENSOR:
      return PrintTensor(attribute.t());
    case AttributeProto::TENSORS:
      return Bracketed(attribute.tensors(), PrintTensor);
    case AttributeProto::SPARSE_TENSOR:
      return print_sparse(attribute.sparse_tensor());
    case AttributeProto::SPARSE_TENSORS:
      return Bracketed(attribute.sparse_tensors(), print_sparse);
    case AttributeProto::GRAPH:
      return print_graph(attribute.g());
    case AttributeProto::GRAPHS:
      return Bracketed(attribute.graphs(), print_graph);
    case AttributeProto::TYPE_PROTO:
      return PrintType(attribute.tp());
    case AttributeProto::TYPE_PROTOS:
      return Bracketed(attribute.type_protos(), PrintType);
    default:
      return "...";
  }
}

std::string PrintAttribute(const AttributeProto& attribute, const std::string& indent) {
  const std::string value = PrintAttributeValue(attribute, indent);
  const bool hides_type = attribute.type() != AttributeProto::UNDEFINED &&
                          (attribute.has_ref_attr_name() || value == "[]");
  return absl::StrCat(Identifier(attribute.name()),
                      hides_type ? ": " + AttributeTypeName(attribute.type()) : "", " = ", value);
}

std::string PrintNode(const onnx::NodeProto& node, const std::string& indent) {
  std::string op = Identifier(node.op_type());
  if (!node.domain().empty()) {
    const std::vector<absl::string_view> parts = absl::StrSplit(node.domain(), '.');
    op = absl::StrCat(Joined(parts, Identifier, "."), ".", op);
  }
  for (const std::string& overload : EntriesOf(kNodeOverload, node)) {
    if (!overload.empty()) absl::StrAppend(&op, ":", Identifier(overload));
  }
  std::vector<std::string> attributes;
  for (const AttributeProto& attribute : node.attribute())
    attributes.push_back(PrintAttribute(attribute, indent));
  return absl::StrCat(indent, node.name().empty() ? "" : "[" + Identifier(node.name()) + "] ",
                      Joined(node.output(), Identifier), " = ", op, Angled(attributes), "(",
                      Joined(node.input(), Identifier), ")\n");
}

std::string PrintBody(const std::vector<std::string>& declarations,
                      const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes,
                      const std::string& indent) {
  std::string text = "\n" + indent;
  if (!declarations.empty())
    absl::StrAppend(&text, Angled(declarations, ",\n " + indent), "\n", indent);
  text += "{\n";
  for (const onnx::NodeProto& node : nodes) text += PrintNode(node, indent + "  ");
  return absl::StrCat(text, indent, "}");
}

// All but its name.
std::string PrintGraph(const onnx::GraphProto& graph, const std::string& indent) {
  std::vector<std::string> declarations;
  for (const TensorProto& tensor : graph.initializer())
    declarations.push_back(PrintInitializer(tensor));
  for (const onnx::SparseTensorProto& sparse : graph.sparse_initializer())
    declarations.push_back(PrintInitializer(DenseWithoutValues(sparse)));
  for (const onnx::ValueInfoProto& info : graph.value_info())
    declarations.push_back(PrintValueInfo(info));
  return absl::StrCat(" (", Joined(graph.input(), PrintValueInfo), ") => (",
                      Joined(graph.output(), PrintValueInfo), ")",
                      PrintBody(declarations, graph.node(), indent));
}

void AddProperty(absl::string_view key, const std::string& text, std::vector<std::string>& header) {
  if (!text.empty()) header.push_back(absl::StrCat(key, ": ", Quoted(text)));
}

// What the headers of a model and of a function share.
template <typename Owner>
void AddProperties(const Owner& owner, std::vector<std::string>& header) {
  header.push_back("opset_import: " + Bracketed(owner.opset_import(), [](const auto& opset) {
                     return absl::StrCat(Quoted(opset.domain()), " : ", opset.version());
                   }));
  AddProperty("domain", owner.domain(), header);
  AddProperty("doc_string", owner.doc_string(), header);
}

std::string PrintFunction(const onnx::FunctionProto& function) {
  std::vector<std::string> header;
  AddProperties(function, header);
  for (const std::string& overload : EntriesOf(kFunctionOverload, function))
    AddProperty("overload", overload, header);
  std::vector<std::string> attributes;
  for (const std::string& name : function.attribute()) attributes.push_back(Identifier(name));
  for (const std::string& bytes : EntriesOf(kFunctionDefaults, function)) {
    if (AttributeProto attribute; attribute.ParseFromString(bytes))
      attributes.push_back(PrintAttribute(attribute, ""));
  }
  std::vector<std::string> declarations;
  for (const std::string& bytes : EntriesOf(kFunctionValueInfo, function)) {
    if (onnx::ValueInfoProto info; info.ParseFromString(bytes))
      declarations.push_back(PrintValueInfo(info));
  }
  return absl::StrCat("\n", Angled(header), "\n", Identifier(function.name()), Angled(attributes),
                      " (", Joined(function.input(), DeclaredName), ") => (",
                      Joined(function.output(), DeclaredName), ")",
                      PrintBody(declarations, function.node(), ""), "\n");
}

}  // namespace

std::string PrintModel(const onnx::ModelProto& model) {
  std::vector<std::string> header = {absl::StrCat("ir_version: ", model.ir_version())};
  AddProperties(model, header);
  AddProperty("producer_name", model.producer_name(), header);
  AddProperty("producer_version", model.producer_version(), header);
  if (model.model_version() != 0)
    header.push_back(absl::StrCat("model_version: ", model.model_version()));
  if (!model.metadata_props().empty())
    header.push_back("metadata_props: " + Bracketed(model.metadata_props(), PrintEntry));
  return absl::StrCat(Angled(header), "\n", Identifier(model.graph().name()),
                      PrintGraph(model.graph(), ""), "\n",
                      Joined(model.functions(), PrintFunction, ""));
}

}  // namespace rwfuzz::onnx_dialect
