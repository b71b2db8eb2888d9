#include "dialects/onnx/function_writer.h"

#include <algorithm>

#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/revisions.h"

namespace rwfuzz::onnx_dialect {
namespace {

void ForEachNode(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes,
                 absl::FunctionRef<void(const onnx::NodeProto&)> visit) {
  for (const onnx::NodeProto& node : nodes) {
    visit(node);
    ForEachSubgraph(
        node, [&](const onnx::GraphProto& inner) { std::ranges::for_each(inner.node(), visit); });
  }
}

bool AreEqual(const google::protobuf::MessageLite& a, const google::protobuf::MessageLite& b) {
  return a.SerializeAsString() == b.SerializeAsString();
}

}  // namespace

void AddDomains(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes, Opsets& opsets) {
  ForEachNode(nodes, [&](const onnx::NodeProto& node) {
    if (IsDefaultDomain(node.domain())) return;
    int needed =
        node.domain() == kMachineLearningDomain && node.op_type() == "LabelEncoder" ? 2 : 1;
    for (const onnx::AttributeProto& attribute : node.attribute())
      needed = needed == 2 && attribute.name().ends_with("_tensor") ? 4 : needed;
    int& version = opsets[node.domain()];
    version = std::max(version, needed);
  });
}

FunctionWriter::FunctionWriter(const Graph& graph, const Region& region)
    : graph_(graph), region_(region) {
  if (const Native& rest = graph.nodes[region.open].native) proto_.MergeFromString(*rest);
  if (!proto_.has_name()) proto_.set_name("f");
  if (!proto_.has_domain()) proto_.set_domain(kLocalDomain);
  for (const ValueId id : ArgumentsOf(graph, region))
    proto_.add_input(id != kAbsent ? graph[id].name
                                   : absl::StrCat("omitted_", proto_.input_size()));
  for (const Operand& yield : YieldsOf(graph, region)) proto_.add_output(graph[yield.value].name);
}

std::string FunctionWriter::NameOfAbsent(const Operand& operand) const {
  const int place = operand.encoding - 1;
  const bool omitted =
      place >= 0 && place < proto_.input_size() && ArgumentsOf(graph_, region_)[place] == kAbsent;
  return omitted ? proto_.input(place) : "";
}

void FunctionWriter::Refer(const Node& node, onnx::NodeProto& proto) {
  for (onnx::AttributeProto& written : *proto.mutable_attribute()) {
    if (written.has_ref_attr_name()) attributes_.try_emplace(written.ref_attr_name());
    const Attribute* attribute = node.Find(written.name());
    if (attribute == nullptr || attribute->reference.empty()) continue;
    onnx::AttributeProto given = written;
    given.set_name(attribute->reference);
    if (!AreEqual(attributes_.try_emplace(given.name(), given).first->second, given)) continue;
    written.Clear();
    written.set_name(attribute->name);
    written.set_type(given.type());
    written.set_ref_attr_name(given.name());
  }
}

void FunctionWriter::Import(const Opsets& imported) {
  Opsets own = OpsetsOf(proto_.opset_import());
  Opsets needed;
  int version = own.contains("") ? own[""] : graph_.version;
  ForEachNode(proto_.node(), [&](const onnx::NodeProto& node) {
    const std::string domain = DomainOf(node.domain());
    if (domain.empty() && !IsUnchanged(node.op_type(), version, graph_.version))
      version = graph_.version;
    if (!domain.empty())
      needed[domain] = imported.contains(domain) ? imported.at(domain) : own[domain];
  });
  const Nesting nesting(graph_);
  for (size_t index = region_.open; index < region_.close; ++index) {
    if (graph_.nodes[index].version != 0 &&
        nesting[nesting[nesting.Around(index)].call].open == region_.open)
      version = graph_.nodes[index].version;
  }
  needed[""] = version;
  AddDomains(proto_.node(), needed);
  proto_.clear_opset_import();
  for (const auto& [domain, its_version] : needed) {
    onnx::OperatorSetIdProto& opset = *proto_.add_opset_import();
    opset.set_domain(domain);
    opset.set_version(its_version);
  }
}

void FunctionWriter::PassAttributes(onnx::NodeProto& call) {
  google::protobuf::RepeatedPtrField<onnx::AttributeProto> passed;
  for (const auto& [name, value] : attributes_) {
    const auto own = std::ranges::find(call.attribute(), name, &onnx::AttributeProto::name);
    const bool is_forwarded = own != call.attribute().end() && own->has_ref_attr_name();
    const Attribute* by_default =
        value.has_type() ? graph_.nodes[region_.open].Find(name) : nullptr;
    onnx::AttributeProto written_default;
    if (by_default != nullptr) EncodeAttribute(*by_default, written_default);
    if (written_default.type() != value.type() || !value.has_type()) {
      proto_.add_attribute(name);
    } else {
      AddField(kFunctionDefaults, written_default.SerializeAsString(), proto_);
    }
    const bool needs_value = !AreEqual(value, written_default);
    if (is_forwarded && !needs_value) {
      *passed.Add() = *own;
    } else if (value.has_type() && (needs_value || own != call.attribute().end())) {
      *passed.Add() = value;
    }
  }
  call.mutable_attribute()->Swap(&passed);
}

void FunctionWriter::Finish(const Opsets& imported, onnx::ModelProto& model,
                            onnx::NodeProto& call) && {
  Import(imported);
  PassAttributes(call);
  const std::string stem = proto_.name();
  const std::string overload = OverloadOf(kFunctionOverload, proto_);
  for (int number = 2;; ++number) {
    const auto namesake =
        std::ranges::find_if(model.functions(), [&](const onnx::FunctionProto& other) {
          return other.name() == proto_.name() && other.domain() == proto_.domain() &&
                 OverloadOf(kFunctionOverload, other) == overload;
        });
    const bool is_new = namesake == model.functions().end();
    if (is_new) *model.add_functions() = proto_;
    if (is_new || AreEqual(*namesake, proto_)) break;
    proto_.set_name(absl::StrCat(stem, number));
  }
  call.set_op_type(proto_.name());
  call.set_domain(proto_.domain());
  if (!overload.empty()) AddField(kNodeOverload, overload, call);
  while (call.input_size() > 0 && call.input(call.input_size() - 1).empty())
    call.mutable_input()->RemoveLast();
}

}  // namespace rwfuzz::onnx_dialect
