#include "dialects/onnx/node_proto.h"

#include <algorithm>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/onnx/dialect.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/tensor_proto.h"
#include "dialects/onnx/value_proto.h"
#include "graph/fingerprint.h"

namespace rwfuzz::onnx_dialect {
namespace {

using onnx::AttributeProto;

// Nothing is known of what a later one changes.
constexpr int kLastUnderstoodOpset = 27;

// Empty for an attribute that makes its node opaque.
using MaybeValue = std::optional<AttributeValue>;

absl::StatusOr<MaybeValue> DecodeAttributeValue(const AttributeProto& proto,
                                                const AttributeRule* rule) {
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
    case AttributeProto::STRINGS:
      return MaybeValue(std::vector<std::string>(proto.strings().begin(), proto.strings().end()));
    case AttributeProto::TYPE_PROTO: {
      RWFUZZ_ASSIGN_OR_RETURN(DeclaredType declared, DecodeType(proto.tp()));
      Type& type = declared.type;
      if (!std::ranges::all_of(declared.symbols, &std::string::empty)) type.sizes = Sizes::kOpen;
      if (type.sizes == Sizes::kOpen) std::ranges::fill(type.shape, 1);
      if (!declared.ranked) type.sizes = Sizes::kUnranked;
      if (type.sequence) type.length = kOpenLength;
      return type.described() ? MaybeValue(type) : MaybeValue();
    }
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
  void operator()(const std::vector<std::string>& list) const {
    Typed(AttributeProto::STRINGS).mutable_strings()->Add(list.begin(), list.end());
  }
  void operator()(const Type& type) const {
    EncodeType(type, {}, false, *Typed(AttributeProto::TYPE_PROTO).mutable_tp());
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

std::string FullName(const onnx::NodeProto& proto) {
  return IsDefaultDomain(proto.domain()) ? proto.op_type()
                                         : absl::StrCat(proto.domain(), ".", proto.op_type());
}

const Operator* RowFor(const onnx::NodeProto& proto, const Opsets& opsets, int version) {
  if (version > kLastUnderstoodOpset || absl::StrContains(proto.op_type(), '.') ||
      proto.op_type() == kCallName)
    return nullptr;
  // The first LabelEncoder was another operator.
  if (proto.domain() == kMachineLearningDomain && opsets.at(proto.domain()) < 2) return nullptr;
  const Operator* row = OnnxDialect().FindOperator(FullName(proto), version);
  if (row == nullptr || row->ExistsIn(version)) return row;
  // The verifier refuses the rest. These may be an older form, or one that a runtime has kept.
  return version < OnnxDialect().versions().oldest || version > row->until || row->extension
             ? nullptr
             : row;
}

bool HasItsRegions(const onnx::NodeProto& proto, const Control& control) {
  return std::ranges::all_of(control.regions, [&](absl::string_view name) {
    return std::ranges::count_if(proto.attribute(), [&](const AttributeProto& attribute) {
             return attribute.name() == name && attribute.has_g();
           }) == 1;
  });
}

Opaque DescribeOpaque(const onnx::NodeProto& proto, Definitions& definitions) {
  Opaque opaque = {.name = FullName(proto)};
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
  if (const std::string overload = OverloadOf(kNodeOverload, proto); !overload.empty())
    opaque.meaning += StableHash(overload);
  return opaque;
}

}  // namespace

absl::StatusOr<std::optional<Attribute>> DecodeAttribute(const AttributeProto& proto,
                                                         const AttributeRule* rule) {
  RWFUZZ_ASSIGN_OR_RETURN(MaybeValue value, DecodeAttributeValue(proto, rule));
  if (!value || proto.has_ref_attr_name()) return std::nullopt;
  return Attribute{proto.name(), *std::move(value), Remainder(proto)};
}

void EncodeAttribute(const Attribute& attribute, AttributeProto& proto) {
  if (attribute.native) proto.MergeFromString(*attribute.native);
  proto.set_name(attribute.name);
  std::visit(ValueEncoder{proto}, attribute.value);
}

absl::StatusOr<Node> DecodeNode(const onnx::NodeProto& proto, const Opsets& opsets, int version) {
  if (proto.op_type().empty()) return Invalid("a node has no operator");
  Node node = {.op = RowFor(proto, opsets, version), .name = proto.name()};
  if (node.control() != nullptr && !HasItsRegions(proto, *node.control()))
    return Invalid("a '", proto.op_type(), "' node lacks a sub-graph");
  const bool may_have_others =
      version < OnnxDialect().versions().oldest || !IsDefaultDomain(proto.domain());
  for (const AttributeProto& attribute : proto.attribute()) {
    if (node.control() != nullptr &&
        absl::c_linear_search(node.control()->regions, attribute.name()))
      continue;
    const AttributeRule* rule =
        node.op != nullptr ? node.op->FindAttribute(attribute.name(), version) : nullptr;
    absl::StatusOr<std::optional<Attribute>> decoded = DecodeAttribute(attribute, rule);
    if (!decoded.ok())
      return Within(absl::StrCat("attribute ", attribute.name(), " of ", proto.op_type()),
                    decoded.status());
    if (node.op == nullptr) continue;
    if (!*decoded || (rule == nullptr && (may_have_others || node.op->extension)))
      node.op = nullptr;
    if (node.op != nullptr) node.attributes.push_back(**std::move(decoded));
  }
  return node;
}

void MakeOpaque(const onnx::NodeProto& proto, Definitions& definitions, Node& node) {
  node.op = nullptr;
  node.attributes.clear();
  node.opaque = std::make_shared<Opaque>(DescribeOpaque(proto, definitions));
}

void ClearWhatNodeSays(const Node& node, onnx::NodeProto& proto) {
  if (node.op != nullptr) {
    proto.clear_op_type();
    proto.clear_attribute();
    if (!IsDefaultDomain(proto.domain())) proto.clear_domain();
  }
  proto.clear_input();
  proto.clear_output();
  if (!node.name.empty()) proto.clear_name();
}

void EncodeNode(const Node& node, onnx::NodeProto& proto) {
  if (node.native) proto.MergeFromString(*node.native);
  if (!node.name.empty()) proto.set_name(node.name);
  if (node.op == nullptr) return;
  const size_t dot = node.op->name.rfind('.');
  proto.set_op_type(std::string(node.op->name.substr(dot + 1)));
  if (dot != absl::string_view::npos) proto.set_domain(std::string(node.op->name.substr(0, dot)));
  for (const Attribute& attribute : node.attributes)
    EncodeAttribute(attribute, *proto.add_attribute());
}

}  // namespace rwfuzz::onnx_dialect
