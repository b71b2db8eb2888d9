// A node's operator and attributes, to and from NodeProto. The callers deal with its values and
// its sub-graphs.
#pragma once

#include "dialects/onnx/definitions.h"
#include "dialects/onnx/subgraphs.h"
#include "graph/operator.h"

namespace rwfuzz::onnx_dialect {

inline constexpr char kMachineLearningDomain[] = "ai.onnx.ml";
// Of the functions that the generator makes.
inline constexpr char kLocalDomain[] = "local";

// Empty for one that has no counterpart in a Graph.
absl::StatusOr<std::optional<Attribute>> DecodeAttribute(const onnx::AttributeProto& proto,
                                                         const AttributeRule* rule);
void EncodeAttribute(const Attribute& attribute, onnx::AttributeProto& proto);

// Without a row if none describes the node in these opsets, or an attribute has no counterpart.
absl::StatusOr<Node> DecodeNode(const onnx::NodeProto& proto, const Opsets& opsets, int version);
void MakeOpaque(const onnx::NodeProto& proto, Definitions& definitions, Node& node);
// What is left of `proto` is for the node's native bytes.
void ClearWhatNodeSays(const Node& node, onnx::NodeProto& proto);
void EncodeNode(const Node& node, onnx::NodeProto& proto);

}  // namespace rwfuzz::onnx_dialect
