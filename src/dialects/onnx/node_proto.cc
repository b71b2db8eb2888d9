#include "dialects/onnx/node_proto.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/onnx/dialect.h"
#include "dialects/onnx/subgraphs.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/fingerprint.h"

namespace rwfuzz::onnx_dialect {
namespace {

using onnx::AttributeProto;

// Later opsets so far only add element types and attributes to the operators that have rows.
constexpr int kLastUnderstoodOpset = 27;

// Empty for an attribute that makes its node opaque.
using MaybeValue = std::optional<AttributeValue>;

absl::StatusOr<MaybeValue> DecodeValue(const AttributeProto& proto, const AttributeRule* rule) {
  switch (proto.type()) {
    case AttributeProto::INT:
      if (rule == nullptr || rule->kind != AttributeKind::kType) return MaybeValue(proto.i());
      if (DTypeFromCode(proto.i()) == DType::kUnknown) return MaybeValue();
      return MaybeValue(DTypeFromCode(proto.i()));
    case AttributeProto::FLOAT:
      return MaybeValue(double{proto.f()});
    case AttributeProto::STRING:
      return MaybeValue(proto.s());
    case AttributeProto::INTS:
      return MaybeValue(Ints(proto.ints().begin(), proto.ints().end()));
    case AttributeProto::FLOATS:
      return MaybeValue(std::vector<double>(proto.floats().begin(), proto.floats().end()));
    case AttributeProto::TENSOR: {
      RWFUZZ_ASSIGN_OR_RETURN(Literal literal, DecodeTensor(proto.t()));
      return literal.tensor ? MaybeValue(std::move(literal)) : MaybeValue();
    }
    default:
      return MaybeValue();
  }
}

Native Remainder(const AttributeProto& proto) {
  if (!proto.has_doc_string() && proto.unknown_fields().empty()) return nullptr;
  AttributeProto rest;
  if (proto.has_doc_string()) rest.set_doc_string(proto.doc_string());
  rest.mutable_unknown_fields()->MergeFrom(proto.unknown_fields());
  return BytesOf(rest);
}

struct ValueEncoder {
  void operator()(int64_t number) const { Typed(AttributeProto::INT).set_i(number); }
  void operator()(DType dtype) const { Typed(AttributeProto::INT).set_i(CodeOf(dtype)); }
  void operator()(double number) const {
    Typed(AttributeProto::FLOAT).set_f(static_cast<float>(number));
  }
  void operator()(const std::string& text) const { Typed(AttributeProto::STRING).set_s(text); }
  void operator()(const Ints& list) const {
    Typed(AttributeProto::INTS).mutable_ints()->Add(list.begin(), list.end());
  }
  void operator()(const std::vector<double>& list) const {
    Typed(AttributeProto::FLOATS);
    for (const double number : list) proto.add_floats(static_cast<float>(number));
  }
  void operator()(const Literal& literal) const {
    EncodeTensor(literal, *Typed(AttributeProto::TENSOR).mutable_t());
  }

  AttributeProto& Typed(AttributeProto::AttributeType type) const {
    proto.set_type(type);
    return proto;
  }

  AttributeProto& proto;
};

const Operator* RowFor(const onnx::NodeProto& proto, int opset) {
  if (!IsDefaultDomain(proto.domain()) || opset > kLastUnderstoodOpset) return nullptr;
  const Operator* row = OnnxDialect().FindOperator(proto.op_type());
  if (row == nullptr || opset >= row->since) return row;
  // An older form of the operator, or the one that ONNX Runtime adds to every opset.
  const bool has_older_form =
      opset < OnnxDialect().versions().oldest || absl::EndsWith(proto.op_type(), "Normalization");
  return has_older_form ? nullptr : row;
}

Opaque DescribeOpaque(const onnx::NodeProto& proto, const Definitions& definitions) {
  Opaque opaque = {.name = IsDefaultDomain(proto.domain())
                               ? proto.op_type()
                               : absl::StrCat(proto.domain(), ".", proto.op_type())};
  definitions.Complete(proto, opaque);
  for (AttributeProto attribute : proto.attribute()) {
    attribute.clear_doc_string();
    uint64_t tensor = 0;
    if (attribute.has_t()) {
      attribute.mutable_t()->clear_name();
      tensor = Digest(DecodeTensor(attribute.t()).value_or(Literal()));
      attribute.clear_t();
    }
    opaque.meaning += StableHash(attribute.SerializeAsString(), tensor);
  }
  // A function's overload is a field that the installed protobuf classes may not know.
  constexpr int kOverloadField = 8;
  for (int i = 0; i < proto.unknown_fields().field_count(); ++i) {
    const google::protobuf::UnknownField& field = proto.unknown_fields().field(i);
    if (field.number() == kOverloadField && field.type() == field.TYPE_LENGTH_DELIMITED) {
      opaque.meaning += StableHash(field.length_delimited());
    }
  }
  return opaque;
}

}  // namespace

absl::StatusOr<Node> DecodeNode(onnx::NodeProto& proto, int opset, const Definitions& definitions) {
  if (proto.op_type().empty()) return Invalid("a node has no operator");
  Node node = {.op = RowFor(proto, opset), .name = proto.name()};
  const VersionRange modelled = OnnxDialect().versions();
  for (const AttributeProto& attribute : proto.attribute()) {
    const AttributeRule* rule =
        node.op != nullptr ? node.op->FindAttribute(attribute.name(), opset) : nullptr;
    absl::StatusOr<MaybeValue> value = DecodeValue(attribute, rule);
    if (!value.ok()) {
      return Within(absl::StrCat("attribute ", attribute.name(), " of ", proto.op_type()),
                    value.status());
    }
    const bool foreign = rule == nullptr && (opset < modelled.oldest || opset > modelled.newest);
    if (!*value || foreign || attribute.has_ref_attr_name()) node.op = nullptr;
    if (node.op == nullptr) continue;
    node.attributes.push_back({attribute.name(), **std::move(value), Remainder(attribute)});
  }
  if (node.op != nullptr) {
    proto.clear_op_type();
    proto.clear_attribute();
  } else {
    node.attributes.clear();
    node.opaque = std::make_shared<Opaque>(DescribeOpaque(proto, definitions));
  }
  proto.clear_input();
  proto.clear_output();
  if (!node.name.empty()) proto.clear_name();
  node.native = BytesOf(proto);
  return node;
}

void EncodeNode(const Node& node, onnx::NodeProto& proto) {
  if (node.native) proto.MergeFromString(*node.native);
  if (!node.name.empty()) proto.set_name(node.name);
  if (node.op == nullptr) return;
  proto.set_op_type(node.op->name.data(), node.op->name.size());
  for (const Attribute& attribute : node.attributes) {
    AttributeProto& written = *proto.add_attribute();
    if (attribute.native) written.MergeFromString(*attribute.native);
    written.set_name(attribute.name);
    std::visit(ValueEncoder{written}, attribute.value);
  }
}

}  // namespace rwfuzz::onnx_dialect
