// A node's operator and attributes, to and from NodeProto. The callers deal with its values.
#pragma once

#include "dialects/onnx/definitions.h"
#include "graph/graph.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Takes what it understands out of `proto`, and keeps the rest as the node's native bytes. The node
// is opaque if no row describes it in this opset, or an attribute has no counterpart in a Graph.
absl::StatusOr<Node> DecodeNode(onnx::NodeProto& proto, int opset, const Definitions& definitions);
void EncodeNode(const Node& node, onnx::NodeProto& proto);

}  // namespace rwfuzz::onnx_dialect
