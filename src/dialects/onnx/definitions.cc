#include "dialects/onnx/definitions.h"

#include <set>

#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/onnx/subgraphs.h"

namespace rwfuzz::onnx_dialect {
namespace {

std::string DomainOf(const std::string& domain) { return IsDefaultDomain(domain) ? "" : domain; }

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

void Definitions::Complete(const onnx::NodeProto& node, Opaque& opaque) const {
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

}  // namespace rwfuzz::onnx_dialect
