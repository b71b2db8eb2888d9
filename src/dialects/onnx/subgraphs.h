// Walks the graphs nested in a node. Protobuf limits their depth, so recursion is safe here.
#pragma once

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

}  // namespace rwfuzz::onnx_dialect
