// Walks the graphs nested in a node. Protobuf limits their depth, so recursion is safe here.
#pragma once

#include <algorithm>
#include <climits>
#include <map>

#include "absl/functional/function_ref.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Protobuf stops at 100 nested messages, and a sub-graph takes three.
inline constexpr int kMaxSubgraphDepth = 30;

inline void ForEachSubgraph(const onnx::NodeProto& node,
                            absl::FunctionRef<void(const onnx::GraphProto&)> visit) {
  const auto descend = [&](const onnx::GraphProto& graph) {
    visit(graph);
    for (const onnx::NodeProto& inner : graph.node()) ForEachSubgraph(inner, visit);
  };
  for (const onnx::AttributeProto& attribute : node.attribute()) {
    if (attribute.has_g()) descend(attribute.g());
    for (const onnx::GraphProto& graph : attribute.graphs()) descend(graph);
  }
}

inline bool IsDefaultDomain(const std::string& domain) {
  return domain.empty() || domain == "ai.onnx";
}

inline std::string DomainOf(const std::string& domain) {
  return IsDefaultDomain(domain) ? "" : domain;
}

// Versions by domain.
using Opsets = std::map<std::string, int>;

inline Opsets OpsetsOf(
    const google::protobuf::RepeatedPtrField<onnx::OperatorSetIdProto>& imports) {
  Opsets opsets;
  for (const onnx::OperatorSetIdProto& opset : imports)
    opsets[DomainOf(opset.domain())] =
        static_cast<int>(std::clamp<int64_t>(opset.version(), 0, INT_MAX));
  return opsets;
}

}  // namespace rwfuzz::onnx_dialect
