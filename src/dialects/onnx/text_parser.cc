#include "dialects/onnx/text_parser.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "dialects/onnx/external_data.h"
#include "dialects/onnx/keywords.h"
#include "dialects/onnx/lexer.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/subgraphs.h"
#include "graph/limits.h"

namespace rwfuzz::onnx_dialect {
namespace {

using google::protobuf::RepeatedPtrField;
using onnx::AttributeProto;
using onnx::TensorProto;

// Each kind of attribute value, and the list of them.
constexpr std::pair<AttributeProto::AttributeType, AttributeProto::AttributeType> kListTypes[] = {
    {AttributeProto::INT, AttributeProto::INTS},
    {AttributeProto::FLOAT, AttributeProto::FLOATS},
    {AttributeProto::STRING, AttributeProto::STRINGS},
    {AttributeProto::TENSOR, AttributeProto::TENSORS},
    {AttributeProto::GRAPH, AttributeProto::GRAPHS},
    {AttributeProto::TYPE_PROTO, AttributeProto::TYPE_PROTOS}};

class TextParser {
 public:
  explicit TextParser(absl::string_view text) : in_(text) {}

  absl::Status Parse(onnx::ModelProto& model) && {
    if (!in_.Sees("<")) {
      in_.Fail(R"(a header such as <ir_version: 10, opset_import: ["" : 21]>)");
      return Within("not an ONNX model", in_.status());
    }
    in_.List("<>", [&] { TakeModelProperty(model); });
    TakeGraph(*model.mutable_graph());
    while (!in_.AtEnd()) TakeFunction(*model.add_functions());
    return in_.status();
  }

 private:
  int64_t TakeInteger() { return in_.Number<int64_t>("an integer of 64 bits"); }
  float TakeFloat() { return in_.Number<float>("a number that fits a float"); }

  bool TakeKey(absl::string_view key) {
    if (in_.PeekWord() != key) return false;
    in_.Word();
    in_.Expect(":");
    return true;
  }

  void Nested(absl::FunctionRef<void()> take) {
    if (++depth_ <= kMaxSubgraphDepth) {
      take();
    } else {
      in_.Require(Invalid("sub-graphs or types are nested past the limit of ", kMaxSubgraphDepth,
                          " levels"));
    }
    --depth_;
  }

  void TakeEntries(RepeatedPtrField<onnx::StringStringEntryProto>& entries) {
    in_.List("[]", [&] {
      onnx::StringStringEntryProto& entry = *entries.Add();
      entry.set_key(in_.String());
      in_.Expect(":");
      entry.set_value(in_.String());
    });
  }

  // What the headers of a model and of a function share.
  template <typename Owner>
  void TakeProperty(Owner& owner) {
    if (TakeKey("domain")) return owner.set_domain(in_.String());
    if (TakeKey("doc_string")) return owner.set_doc_string(in_.String());
    if (!TakeKey("opset_import")) return in_.Fail("a property such as opset_import");
    in_.List("[]", [&] {
      onnx::OperatorSetIdProto& opset = *owner.add_opset_import();
      opset.set_domain(in_.String());
      in_.Expect(":");
      opset.set_version(TakeInteger());
    });
  }

  void TakeModelProperty(onnx::ModelProto& model) {
    if (TakeKey("ir_version")) return model.set_ir_version(TakeInteger());
    if (TakeKey("model_version")) return model.set_model_version(TakeInteger());
    if (TakeKey("producer_name")) return model.set_producer_name(in_.String());
    if (TakeKey("producer_version")) return model.set_producer_version(in_.String());
    if (TakeKey("metadata_props")) return TakeEntries(*model.mutable_metadata_props());
    TakeProperty(model);
  }

  int TakeElementType() {
    const std::optional<int> code = ElementTypeNamed(in_.PeekWord());
    if (!code) in_.Fail("a type");
    in_.Word();
    return code.value_or(0);
  }

  // A scalar's external data follows its element type as a shape would.
  bool SeesShape() const {
    Lexer ahead = in_;
    if (!ahead.Take("[")) return false;
    if (ahead.Sees("\"")) ahead.String();
    return !ahead.Sees(":");
  }

  // Without brackets it is a scalar, and with empty ones it has no rank.
  template <typename TensorType>
  void TakeTensorType(TensorType& type) {
    type.set_elem_type(TakeElementType());
    if (!SeesShape()) return type.mutable_shape()->Clear();
    in_.List("[]", [&] {
      onnx::TensorShapeProto::Dimension& size = *type.mutable_shape()->add_dim();
      if (in_.Take("?")) return;
      in_.SeesName() ? size.set_dim_param(in_.Name()) : size.set_dim_value(TakeInteger());
    });
  }

  void TakeType(onnx::TypeProto& type) {
    const absl::string_view word = in_.PeekWord();
    if (!StartsType(word) || ElementTypeNamed(word))
      return TakeTensorType(*type.mutable_tensor_type());
    in_.Word();
    in_.Expect("(");
    Nested([&] {
      if (word == "seq") return TakeType(*type.mutable_sequence_type()->mutable_elem_type());
      if (word == "optional") return TakeType(*type.mutable_optional_type()->mutable_elem_type());
      if (word == "sparse_tensor") return TakeTensorType(*type.mutable_sparse_tensor_type());
      type.mutable_map_type()->set_key_type(TakeElementType());
      in_.Expect(",");
      TakeType(*type.mutable_map_type()->mutable_value_type());
    });
    in_.Expect(")");
  }

  // The type may be missing, and a name may be spelled as a type is.
  onnx::ValueInfoProto TakeValueInfo() {
    onnx::ValueInfoProto info;
    Lexer ahead = in_;
    if (!ahead.Word().empty() && (ahead.Sees("([") || ahead.SeesName()))
      TakeType(*info.mutable_type());
    info.set_name(in_.Name());
    return info;
  }

  void TakeElement(TensorProto& tensor) {
    switch (tensor.data_type()) {
      case TensorProto::FLOAT:
      case TensorProto::COMPLEX64:
        return tensor.add_float_data(TakeFloat());
      case TensorProto::DOUBLE:
      case TensorProto::COMPLEX128:
        return tensor.add_double_data(in_.Number<double>("a number that fits a double"));
      case TensorProto::INT64:
        return tensor.add_int64_data(TakeInteger());
      case TensorProto::UINT32:
      case TensorProto::UINT64:
        return tensor.add_uint64_data(in_.Number<uint64_t>("an unsigned integer of 64 bits"));
      case TensorProto::STRING:
        return tensor.add_string_data(in_.String());
      default:
        return tensor.add_int32_data(
            in_.Number<int32_t>(absl::StrContains(ElementTypeName(tensor.data_type()), "float")
                                    ? "an integer that holds the float's bits"
                                    : "an integer of 32 bits"));
    }
  }

  // For most element types, ONNX's printer writes "..." or nothing in place of the values.
  void TakeValues(const onnx::TypeProto& type, TensorProto& tensor) {
    const auto& sizes = type.tensor_type().shape().dim();
    if (!type.tensor_type().has_shape() ||
        !std::ranges::all_of(sizes, [](const auto& size) { return size.has_dim_value(); }))
      return in_.Fail("no values for a type whose sizes are not all numbers");
    tensor.set_data_type(type.tensor_type().elem_type());
    for (const auto& size : sizes) tensor.add_dims(size.dim_value());
    if (in_.Sees("[")) {
      tensor.set_data_location(TensorProto::EXTERNAL);
      return TakeEntries(*tensor.mutable_external_data());
    }
    const bool empty = std::ranges::count(tensor.dims(), 0) > 0;
    // That printer forgets the opening brace of an empty list of strings.
    if (empty && tensor.data_type() == TensorProto::STRING && in_.Take("}")) return;
    bool left_out = !in_.Sees("{");
    if (left_out) {
      in_.Take("...");
    } else {
      in_.List("{}", [&] { in_.Take("...") ? void(left_out = true) : TakeElement(tensor); });
    }
    if (left_out && !empty) LeaveValuesOut(tensor);
  }

  void TakeTensor(TensorProto& tensor) {
    onnx::TypeProto type;
    TakeType(type);
    if (in_.SeesName()) tensor.set_name(in_.Name());
    in_.Take("=");
    TakeValues(type, tensor);
  }

  // The kind of a value that comes without an annotation.
  AttributeProto::AttributeType KindAhead() {
    Lexer ahead = in_;
    if (StartsType(ahead.PeekWord())) {
      TextParser parser = *this;
      onnx::TypeProto type;
      parser.TakeType(type);
      return parser.in_.Sees(",]>") ? AttributeProto::TYPE_PROTO : AttributeProto::TENSOR;
    }
    if (ahead.SeesName()) {
      ahead.Name();
      if (ahead.Sees("(=")) return AttributeProto::GRAPH;
    }
    if (in_.Sees("\"")) return AttributeProto::STRING;
    const bool integral = std::ranges::none_of(
        in_.PeekNumber(), [](char c) { return c == '.' || absl::ascii_isalpha(c); });
    return integral ? AttributeProto::INT : AttributeProto::FLOAT;
  }

  // The attribute's only value, or the next of its list.
  void TakeAttributeValue(AttributeProto& attribute) {
    switch (attribute.type()) {
      case AttributeProto::INT:
        return attribute.set_i(TakeInteger());
      case AttributeProto::INTS:
        return attribute.add_ints(TakeInteger());
      case AttributeProto::FLOAT:
        return attribute.set_f(TakeFloat());
      case AttributeProto::FLOATS:
        return attribute.add_floats(TakeFloat());
      case AttributeProto::STRING:
        return attribute.set_s(in_.String());
      case AttributeProto::STRINGS:
        return attribute.add_strings(in_.String());
      case AttributeProto::TENSOR:
        return TakeTensor(*attribute.mutable_t());
      case AttributeProto::TENSORS:
        return TakeTensor(*attribute.add_tensors());
      case AttributeProto::GRAPH:
        return Nested([&] { TakeGraph(*attribute.mutable_g()); });
      case AttributeProto::GRAPHS:
        return Nested([&] { TakeGraph(*attribute.add_graphs()); });
      case AttributeProto::TYPE_PROTO:
        return Nested([&] { TakeType(*attribute.mutable_tp()); });
      case AttributeProto::TYPE_PROTOS:
        return Nested([&] { TakeType(*attribute.add_type_protos()); });
      default:
        // The syntax has no sparse tensors, and the printer writes nothing for one.
        return;
    }
  }

  // What follows the attribute's name.
  void TakeAttribute(AttributeProto& attribute) {
    if (in_.Take(":")) {
      attribute.set_type(AttributeTypeNamed(in_.PeekWord()));
      if (attribute.type() == AttributeProto::UNDEFINED) in_.Fail("an attribute's type");
      in_.Word();
    }
    in_.Expect("=");
    if (in_.Take("@")) return attribute.set_ref_attr_name(in_.Name());
    const bool is_list =
        attribute.has_type()
            ? std::ranges::count(kListTypes, attribute.type(),
                                 [](const auto& kinds) { return kinds.second; }) > 0
            : in_.Sees("[");
    if (!is_list) {
      if (!attribute.has_type()) attribute.set_type(KindAhead());
      return TakeAttributeValue(attribute);
    }
    const Lexer at_list = in_;
    in_.List("[]", [&] {
      if (!attribute.has_type()) {
        attribute.set_type(std::ranges::find(kListTypes, KindAhead(), [](const auto& kinds) {
                             return kinds.first;
                           })->second);
      }
      TakeAttributeValue(attribute);
    });
    if (attribute.has_type()) return;
    in_ = at_list;
    in_.Fail("a value, or a type such as ': ints' before an empty list");
  }

  void TakeAttributes(onnx::NodeProto& node) {
    if (!in_.Sees("<")) return;
    in_.List("<>", [&] {
      AttributeProto& attribute = *node.add_attribute();
      attribute.set_name(in_.Name());
      TakeAttribute(attribute);
    });
  }

  // An omitted one is "", or nothing before a comma.
  void TakeNames(RepeatedPtrField<std::string>& names) {
    while (in_.SeesName() || in_.Sees(",")) {
      names.Add(in_.Sees(",") ? "" : in_.Name());
      if (!in_.Take(",")) return;
    }
  }

  // The printer quotes no domain, and exporters put version numbers and dashes into theirs.
  std::string TakeOperatorPart() {
    std::string part = in_.Sees("\"") ? in_.String() : std::string(in_.Word("-"));
    if (part.empty()) in_.Fail("an operator");
    return part;
  }

  void TakeNode(onnx::NodeProto& node) {
    if (in_.Take("[")) {
      if (in_.SeesName()) node.set_name(in_.Name());
      in_.Expect("]");
    }
    TakeNames(*node.mutable_output());
    if (!in_.Take("=")) in_.Fail(node.output().empty() ? "a node or '}'" : "'='");
    node.set_op_type(TakeOperatorPart());
    while (in_.Take(".")) {
      absl::StrAppend(node.mutable_domain(), node.domain().empty() ? "" : ".", node.op_type());
      node.set_op_type(TakeOperatorPart());
    }
    if (in_.Take(":")) AddField(kNodeOverload, TakeOperatorPart(), node);
    TakeAttributes(node);
    in_.Expect("(");
    TakeNames(*node.mutable_input());
    in_.Expect(")");
    TakeAttributes(node);
  }

  void TakeNodes(RepeatedPtrField<onnx::NodeProto>& nodes) {
    in_.Expect("{");
    while (in_.status().ok() && !in_.Take("}")) {
      TakeNode(*nodes.Add());
      in_.Require(CheckNodeCount(nodes.size()));
    }
  }

  // False if no values follow the declaration.
  bool TakeInitializer(const onnx::ValueInfoProto& info, onnx::GraphProto& graph) {
    if (!in_.Take("=")) return false;
    TensorProto& tensor = *graph.add_initializer();
    tensor.set_name(info.name());
    TakeValues(info.type(), tensor);
    return true;
  }

  void TakeGraph(onnx::GraphProto& graph) {
    graph.set_name(in_.Name());
    if (!in_.Sees("="))
      in_.List("()", [&] { TakeInitializer(*graph.add_input() = TakeValueInfo(), graph); });
    in_.Expect("=>");
    in_.List("()", [&] { *graph.add_output() = TakeValueInfo(); });
    if (in_.Sees("<")) {
      in_.List("<>", [&] {
        onnx::ValueInfoProto info = TakeValueInfo();
        if (!TakeInitializer(info, graph)) *graph.add_value_info() = std::move(info);
      });
    }
    TakeNodes(*graph.mutable_node());
  }

  void TakeFormalAttribute(onnx::FunctionProto& function) {
    AttributeProto attribute;
    attribute.set_name(in_.Name());
    if (!in_.Sees(":=")) return function.add_attribute(attribute.name());
    TakeAttribute(attribute);
    AddField(kFunctionDefaults, attribute.SerializeAsString(), function);
  }

  void TakeFunction(onnx::FunctionProto& function) {
    const auto take_value = [&] {
      const onnx::ValueInfoProto info = TakeValueInfo();
      if (info.has_type()) AddField(kFunctionValueInfo, info.SerializeAsString(), function);
      return info.name();
    };
    if (in_.Sees("<")) {
      in_.List("<>", [&] {
        if (!TakeKey("overload")) return TakeProperty(function);
        AddField(kFunctionOverload, in_.String(), function);
      });
    }
    if (!in_.SeesName()) in_.Fail("a function or the end");
    function.set_name(in_.Name());
    if (in_.Sees("<")) in_.List("<>", [&] { TakeFormalAttribute(function); });
    in_.List("()", [&] { function.add_input(take_value()); });
    in_.Expect("=>");
    in_.List("()", [&] { function.add_output(take_value()); });
    if (in_.Sees("<")) in_.List("<>", [&] { take_value(); });
    TakeNodes(*function.mutable_node());
  }

  Lexer in_;
  int depth_ = 0;
};

}  // namespace

absl::Status ParseTextSyntax(absl::string_view text, onnx::ModelProto& model) {
  return TextParser(text).Parse(model);
}

}  // namespace rwfuzz::onnx_dialect
