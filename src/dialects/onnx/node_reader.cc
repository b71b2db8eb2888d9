#include "dialects/onnx/node_reader.h"

#include <algorithm>

#include "dialects/onnx/dialect.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/revisions.h"
#include "dialects/onnx/tensor_proto.h"
#include "dialects/onnx/value_proto.h"
#include "graph/regions.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Each call copies its function, and nested ones multiply. Past these limits calls stay opaque.
constexpr size_t kMaxCopiedBytes = size_t{1} << 25;
constexpr size_t kMaxScopes = 48;

bool HasSubgraph(const onnx::NodeProto& proto) {
  return std::ranges::any_of(proto.attribute(), [](const onnx::AttributeProto& attribute) {
    return attribute.has_g() || attribute.graphs_size() > 0;
  });
}

// ONNX Runtime gives a trip count and a condition the rank that the body declares.
bool SteersWithVectors(const onnx::NodeProto& proto) {
  if (proto.op_type() != "Loop") return false;
  const auto& inputs = proto.attribute(0).g().input();
  return std::any_of(inputs.begin(), inputs.begin() + std::min(inputs.size(), 2),
                     [](const onnx::ValueInfoProto& input) {
                       return input.type().tensor_type().shape().dim_size() > 0;
                     });
}

absl::Status ReadInitializer(onnx::TensorProto& tensor, Value& value) {
  tensor.clear_name();
  RWFUZZ_ASSIGN_OR_RETURN(value.type, CheckTensor(tensor));
  RWFUZZ_ASSIGN_OR_RETURN(value.data, TakeTensor(tensor));
  return absl::OkStatus();
}

// What its copy cannot say: its name, and the opsets that it imports.
Native FunctionRemainder(const onnx::FunctionProto& function) {
  onnx::FunctionProto rest;
  rest.set_name(function.name());
  rest.set_domain(function.domain());
  *rest.mutable_opset_import() = function.opset_import();
  if (const std::string overload = OverloadOf(kFunctionOverload, function); !overload.empty())
    AddField(kFunctionOverload, overload, rest);
  return BytesOf(rest);
}

void KeepIfDecodable(const onnx::AttributeProto& proto, Node& node) {
  if (auto attribute = DecodeAttribute(proto, nullptr).value_or(std::nullopt))
    node.attributes.push_back(*std::move(attribute));
}

// onnx.printer leaves out a function's defaults. Empty if the node can do without them.
std::string LackingAttribute(const Node& node, absl::Span<const onnx::AttributeProto> unbound,
                             int version) {
  if (node.op == nullptr) return "";
  for (const onnx::AttributeProto& attribute : unbound) {
    const AttributeRule* rule = node.op->FindAttribute(attribute.name(), version);
    if ((rule != nullptr && rule->required) ||
        (node.op->role == Role::kConstant && node.attributes.empty()))
      return attribute.name();
  }
  return "";
}

}  // namespace

NodeReader::NodeReader(const onnx::ModelProto& model, Opsets opsets, Graph& graph)
    : graph_(graph), definitions_(model), scopes_(1), frames_{{.opsets = std::move(opsets)}} {}

void NodeReader::NoteLaxity(absl::string_view text) {
  if (laxity_.empty()) laxity_ = std::string(text);
}

std::optional<Operand> NodeReader::Resolve(const std::string& name) const {
  for (size_t scope = scopes_.size(); scope-- > frames_.back().first_scope;) {
    if (const auto found = scopes_[scope].find(name); found != scopes_[scope].end())
      return found->second;
  }
  return std::nullopt;
}

absl::StatusOr<ValueId> NodeReader::Define(const std::string& name, Source source) {
  if (name.empty()) return Invalid("a value has no name");
  if (!scopes_.back().emplace(name, Operand{graph_.value_count()}).second)
    return Invalid("'", name, "' is defined twice");
  graph_.Reserve(name);
  graph_.values.push_back(
      {.name = name, .source = source, .local = source == Source::kConstant && scopes_.size() > 1});
  return graph_.value_count() - 1;
}

absl::StatusOr<DeclaredType> NodeReader::Declare(ValueId id, onnx::ValueInfoProto& info) {
  absl::StatusOr<DeclaredType> declared = DecodeType(info.type());
  RWFUZZ_RETURN_IF_ERROR(Within(absl::StrCat("'", info.name(), "'"), declared.status()));
  Value& value = graph_[id];
  info.clear_name();
  // An input that is also an output keeps what it was first declared as.
  const bool is_settled =
      value.declaration || (value.source == Source::kInput && value.type.described());
  if (!is_settled) value.declaration = std::make_shared<std::string>(info.SerializeAsString());
  if (!declared->type.described()) return declared;
  // Runtimes take the shapes that a body declares for hints.
  const bool in_body = scopes_.size() > 1;
  declared_.emplace_back(id, *declared).second.ranked &= !in_body;
  // The verifier keeps this type if no row can infer one.
  if (value.source == Source::kResult && declared->IsStatic() && !value.type.described() &&
      !in_body) {
    value.type = declared->type;
    value.opaque = true;
  }
  return declared;
}

absl::Status NodeReader::ReadInitializers(onnx::GraphProto& proto) {
  for (onnx::TensorProto& tensor : *proto.mutable_initializer()) {
    RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(tensor.name(), Source::kConstant));
    if (const absl::Status status = ReadInitializer(tensor, graph_[id]); !status.ok())
      return Within(absl::StrCat("initializer '", graph_[id].name, "'"), status);
  }
  proto.clear_initializer();
  for (const onnx::SparseTensorProto& sparse : proto.sparse_initializer()) {
    RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(sparse.values().name(), Source::kConstant));
    graph_[id].data = {.encoding = kSparse, .native = BytesOf(sparse)};
  }
  return absl::OkStatus();
}

absl::Status NodeReader::ReadValueInfo(onnx::GraphProto& proto) {
  google::protobuf::RepeatedPtrField<onnx::ValueInfoProto> strays;
  for (onnx::ValueInfoProto& info : *proto.mutable_value_info()) {
    const auto own = scopes_.back().find(info.name());
    graph_.Reserve(info.name());
    if (own != scopes_.back().end())
      RWFUZZ_RETURN_IF_ERROR(Declare(own->second.value, info).status());
    if (own == scopes_.back().end() && scopes_.size() == 1) *strays.Add() = info;
  }
  proto.mutable_value_info()->Swap(&strays);
  return absl::OkStatus();
}

NodeReader::References NodeReader::BindAttributes(onnx::NodeProto& proto) const {
  References references;
  const Frame& frame = frames_.back();
  for (int i = proto.attribute_size(); frame.function != nullptr && i-- > 0;) {
    onnx::AttributeProto& attribute = *proto.mutable_attribute(i);
    if (attribute.ref_attr_name().empty()) continue;
    if (const auto given = frame.attributes.find(attribute.ref_attr_name());
        given != frame.attributes.end()) {
      const std::string name = attribute.name();
      references.bound[name] = given->first;
      (attribute = given->second).set_name(name);
    } else {
      references.unbound.push_back(attribute);
      proto.mutable_attribute()->DeleteSubrange(i, 1);
    }
  }
  return references;
}

void NodeReader::BindWithin(onnx::NodeProto& proto) const {
  for (onnx::AttributeProto& attribute : *proto.mutable_attribute()) {
    if (!attribute.has_g()) continue;
    for (onnx::NodeProto& inner : *attribute.mutable_g()->mutable_node()) {
      BindAttributes(inner);
      BindWithin(inner);
    }
  }
}

void NodeReader::Capture(const onnx::NodeProto& proto, Node& node) {
  const auto use = [&](const std::string& name) {
    graph_.Reserve(name);
    if (const ValueId id = Find(name); id != kAbsent)
      node.operands.push_back({.value = id, .implicit = true});
  };
  ForEachSubgraph(proto, [&](const onnx::GraphProto& inner) {
    for (const onnx::ValueInfoProto& input : inner.input()) graph_.Reserve(input.name());
    for (const onnx::TensorProto& tensor : inner.initializer()) graph_.Reserve(tensor.name());
    for (const onnx::NodeProto& other : inner.node()) {
      std::ranges::for_each(other.input(), use);
      for (const std::string& name : other.output()) graph_.Reserve(name);
    }
    for (const onnx::ValueInfoProto& output : inner.output()) use(output.name());
  });
}

bool NodeReader::CanCopy(const onnx::FunctionProto& function, const onnx::NodeProto& call) {
  copied_bytes_ += function.ByteSizeLong();
  return copied_bytes_ <= kMaxCopiedBytes && scopes_.size() < kMaxScopes && !HasSubgraph(call) &&
         graph_.version >= OnnxDialect().FindOperator(kCallName)->since &&
         function.input_size() < UINT8_MAX;
}

absl::Status NodeReader::ReadCall(const onnx::FunctionProto& function, const onnx::NodeProto& proto,
                                  Node& call) {
  if (proto.input_size() > function.input_size()) return Invalid("too many operands");
  Frame frame = {&function, OpsetsOf(function.opset_import()), {}, scopes_.size()};
  frame.opsets.insert(frames_.front().opsets.begin(), frames_.front().opsets.end());
  Node opening = OpeningNode(graph_);
  opening.native = FunctionRemainder(function);
  for (const std::string& bytes : EntriesOf(kFunctionDefaults, function)) {
    onnx::AttributeProto by_default;
    if (!by_default.ParseFromString(bytes)) return Invalid("an attribute's default is damaged");
    KeepIfDecodable(frame.attributes[by_default.name()] = by_default, opening);
  }
  for (const onnx::AttributeProto& given : proto.attribute())
    KeepIfDecodable(frame.attributes[given.name()] = given, call);
  frames_.push_back(std::move(frame));
  scopes_.emplace_back();
  call.operands.resize(function.input_size());
  for (int i = 0; i < function.input_size(); ++i) {
    opening.results.push_back(kAbsent);
    if (call.operands[i].present()) {
      RWFUZZ_ASSIGN_OR_RETURN(opening.results.back(), Define(function.input(i), Source::kResult));
    } else {
      scopes_.back()[function.input(i)] = {.encoding = static_cast<uint8_t>(i + 1)};
    }
  }
  Node closing = ClosingNode(graph_, opening);
  graph_.nodes.push_back(std::move(opening));
  google::protobuf::RepeatedPtrField<onnx::NodeProto> nodes = function.node();
  RWFUZZ_RETURN_IF_ERROR(ReadNodes(nodes));
  for (const std::string& name : function.output()) {
    closing.operands.push_back({Find(name)});
    if (!closing.operands.back().present()) return Invalid("output '", name, "' is never defined");
  }
  scopes_.pop_back();
  frames_.pop_back();
  definitions_.NoteCopy(function);
  call.operands.push_back(RegionOperand(closing));
  graph_.nodes.push_back(std::move(closing));
  return absl::OkStatus();
}

absl::Status NodeReader::ReadBody(onnx::GraphProto& body, Node& owner) {
  scopes_.emplace_back();
  const size_t open = graph_.nodes.size();
  graph_.nodes.push_back(OpeningNode(graph_));
  RWFUZZ_RETURN_IF_ERROR(ReadInitializers(body));
  for (onnx::ValueInfoProto& info : *body.mutable_input()) {
    // Before IR 4, every initializer was listed as an input.
    if (scopes_.back().contains(info.name()) &&
        graph_[Find(info.name())].source == Source::kConstant)
      continue;
    RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(info.name(), Source::kResult));
    graph_.nodes[open].results.push_back(id);
    RWFUZZ_RETURN_IF_ERROR(Declare(id, info).status());
  }
  RWFUZZ_RETURN_IF_ERROR(ReadNodes(*body.mutable_node()));
  Node closing = ClosingNode(graph_, graph_.nodes[open]);
  for (onnx::ValueInfoProto& info : *body.mutable_output()) {
    const ValueId id = Find(info.name());
    if (id == kAbsent) return Invalid("output '", info.name(), "' is never defined");
    closing.operands.push_back({id});
    if (!scopes_.back().contains(info.name())) {
      NoteLaxity(
          absl::StrCat("a sub-graph's output '", info.name(), "' is none of its own values"));
    } else {
      RWFUZZ_RETURN_IF_ERROR(Declare(id, info).status());
    }
  }
  RWFUZZ_RETURN_IF_ERROR(ReadValueInfo(body));
  scopes_.pop_back();
  body.clear_node();
  body.clear_input();
  body.clear_output();
  graph_.nodes[open].native = BytesOf(body);
  owner.operands.push_back(RegionOperand(closing));
  graph_.nodes.push_back(std::move(closing));
  return absl::OkStatus();
}

absl::Status NodeReader::ReadRegions(onnx::NodeProto& proto, Node& owner) {
  const Control& control = *owner.control();
  owner.operands.resize(std::max(owner.operands.size(), control.steering_operands));
  for (const absl::string_view name : control.regions) {
    for (onnx::AttributeProto& attribute : *proto.mutable_attribute()) {
      if (attribute.name() == name && attribute.has_g())
        RWFUZZ_RETURN_IF_ERROR(ReadBody(*attribute.mutable_g(), owner));
    }
  }
  return absl::OkStatus();
}

absl::Status NodeReader::ReadResults(const onnx::NodeProto& proto, Node& node) {
  const bool may_never_run = scopes_.size() > frames_.size();
  for (const std::string& name : proto.output()) {
    node.results.push_back(kAbsent);
    if (name.empty()) continue;
    if (scopes_.size() > 1 && Resolve(name))
      NoteLaxity(absl::StrCat("'", name, "' is defined in a sub-graph, and around it"));
    RWFUZZ_ASSIGN_OR_RETURN(node.results.back(), Define(name, Source::kResult));
    graph_[node.results.back()].opaque = may_never_run;
  }
  return absl::OkStatus();
}

absl::Status NodeReader::ReadNode(onnx::NodeProto& proto) {
  const Opsets& opsets = frames_.back().opsets;
  if (!opsets.contains(DomainOf(proto.domain())))
    return Invalid(proto.op_type(), " is in domain '", proto.domain(), "', which is not imported");
  References references = BindAttributes(proto);
  const int version = opsets.contains("") ? opsets.at("") : graph_.version;
  RWFUZZ_ASSIGN_OR_RETURN(Node node, DecodeNode(proto, opsets, version));
  for (const std::string& name : proto.input()) {
    const std::optional<Operand> operand = name.empty() ? Operand() : Resolve(name);
    if (!operand)
      return Invalid("a '", proto.op_type(), "' node uses '", name,
                     "', which is not defined before it");
    node.operands.push_back(*operand);
  }
  const onnx::FunctionProto* callee = node.op == nullptr ? definitions_.Callee(proto) : nullptr;
  if (callee != nullptr && std::ranges::find(frames_, callee, &Frame::function) != frames_.end())
    return Invalid("the function '", callee->name(), "' calls itself");
  if (const std::string lacking = LackingAttribute(node, references.unbound, version);
      !lacking.empty()) {
    NoteLaxity(absl::StrCat("no call gives the attribute ", lacking, " of ", proto.op_type()));
    node.op = nullptr;
  }
  if (callee != nullptr && CanCopy(*callee, proto)) {
    node.op = OnnxDialect().FindOperator(kCallName);
    node.attributes.clear();
    RWFUZZ_RETURN_IF_ERROR(
        Within(absl::StrCat("function '", callee->name(), "'"), ReadCall(*callee, proto, node)));
    proto.mutable_unknown_fields()->DeleteByNumber(kNodeOverload.number);
  } else if (node.op == nullptr || SteersWithVectors(proto)) {
    BindWithin(proto);
    MakeOpaque(proto, definitions_, node);
    Capture(proto, node);
  } else if (node.control() != nullptr) {
    RWFUZZ_RETURN_IF_ERROR(ReadRegions(proto, node));
  }
  if (version != graph_.version && IsDefaultDomain(proto.domain()) &&
      !IsUnchanged(proto.op_type(), version, graph_.version))
    node.version = version;
  RWFUZZ_RETURN_IF_ERROR(ReadResults(proto, node));
  for (Attribute& attribute : node.attributes) {
    if (references.bound.contains(attribute.name))
      attribute.reference = references.bound[attribute.name];
  }
  ClearWhatNodeSays(node, proto);
  for (onnx::AttributeProto& unbound : references.unbound)
    *proto.add_attribute() = std::move(unbound);
  node.native = BytesOf(proto);
  graph_.nodes.push_back(std::move(node));
  return absl::OkStatus();
}

absl::Status NodeReader::ReadNodes(google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes) {
  for (onnx::NodeProto& proto : nodes) RWFUZZ_RETURN_IF_ERROR(ReadNode(proto));
  return absl::OkStatus();
}

}  // namespace rwfuzz::onnx_dialect
