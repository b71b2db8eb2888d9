#include "dialects/onnx/definitions.h"

#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/subgraphs.h"

namespace rwfuzz::onnx_dialect {
namespace {

bool DrawsRandomNumbers(const onnx::NodeProto& node) {
  const std::string& op = node.op_type();
  return absl::StartsWith(op, "Random") || op == "Multinomial" || op == "Bernoulli" ||
         (absl::EndsWith(op, "Dropout") && node.input_size() > 2);
}

}  // namespace

Definitions::Definitions(const onnx::ModelProto& model) : model_(model) {
  for (const onnx::FunctionProto& function : model.functions()) {
    functions_.emplace(Name(DomainOf(function.domain()), function.name()),
                       Function{&function, StableHash(function.SerializeAsString())});
  }
}

void Definitions::Complete(const onnx::NodeProto& node, Opaque& opaque) {
  std::set<Name> operators;
  std::set<std::string> domains;
  std::vector<const onnx::NodeProto*> pending = {&node};
  const auto note = [&](const onnx::NodeProto& used) {
    opaque.random = opaque.random || DrawsRandomNumbers(used);
    const Name name(DomainOf(used.domain()), used.op_type());
    domains.insert(name.first);
    if (!operators.insert(name).second) return;
    for (auto [entry, end] = functions_.equal_range(name); entry != end; ++entry) {
      opaque.has_regions = true;
      opaque.meaning += entry->second.digest;
      called_by_name_.insert(entry->second.proto);
      for (const onnx::NodeProto& inner : entry->second.proto->node()) pending.push_back(&inner);
    }
  };
  while (!pending.empty()) {
    const onnx::NodeProto& next = *pending.back();
    pending.pop_back();
    note(next);
    ForEachSubgraph(next, [&](const onnx::GraphProto& graph) {
      opaque.has_regions = true;
      for (const onnx::NodeProto& inner : graph.node()) note(inner);
    });
  }
  // The version of the default domain is the graph's own.
  domains.erase("");
  for (const onnx::OperatorSetIdProto& opset : model_.opset_import()) {
    if (const std::string domain = DomainOf(opset.domain()); domains.erase(domain) > 0)
      opaque.meaning += StableHash(domain, opset.version());
  }
}

const onnx::FunctionProto* Definitions::Callee(const onnx::NodeProto& node) const {
  if (functions_.empty()) return nullptr;
  for (auto [entry, end] = functions_.equal_range({DomainOf(node.domain()), node.op_type()});
       entry != end; ++entry) {
    if (OverloadOf(kFunctionOverload, *entry->second.proto) == OverloadOf(kNodeOverload, node))
      return entry->second.proto;
  }
  return nullptr;
}

google::protobuf::RepeatedPtrField<onnx::FunctionProto> Definitions::FunctionsToKeep() {
  Opaque ignored;
  for (const onnx::FunctionProto& function : model_.functions()) {
    if (copied_.contains(&function)) continue;
    for (const onnx::NodeProto& node : function.node()) Complete(node, ignored);
  }
  google::protobuf::RepeatedPtrField<onnx::FunctionProto> kept;
  for (const onnx::FunctionProto& function : model_.functions()) {
    if (!copied_.contains(&function) || called_by_name_.contains(&function)) *kept.Add() = function;
  }
  return kept;
}

}  // namespace rwfuzz::onnx_dialect
