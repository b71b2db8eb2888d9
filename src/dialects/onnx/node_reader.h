// Reads nodes into a graph, with their sub-graphs and the functions that they call.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "dialects/onnx/node_proto.h"
#include "graph/binding.h"

namespace rwfuzz::onnx_dialect {

class NodeReader {
 public:
  // The graph must have its version.
  NodeReader(const onnx::ModelProto& model, Opsets opsets, Graph& graph);

  // In the innermost scope.
  absl::StatusOr<ValueId> Define(const std::string& name, Source source);
  ValueId Find(const std::string& name) const { return Resolve(name).value_or(Operand()).value; }
  absl::StatusOr<DeclaredType> Declare(ValueId id, onnx::ValueInfoProto& info);

  // These take what they read out of the message.
  absl::Status ReadInitializers(onnx::GraphProto& proto);
  absl::Status ReadNodes(google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes);
  absl::Status ReadValueInfo(onnx::GraphProto& proto);

  Definitions& definitions() { return definitions_; }
  Declarations declared() const { return declared_; }
  // The first thing that ONNX's checker refuses, though it has a clear meaning.
  const std::string& laxity() const { return laxity_; }

 private:
  using AttributeProtos = std::map<std::string, onnx::AttributeProto>;

  // The model itself, or a function that is being copied.
  struct Frame {
    const onnx::FunctionProto* function = nullptr;
    Opsets opsets;
    AttributeProtos attributes;
    size_t first_scope = 0;
  };

  // A function's attributes in one node.
  struct References {
    std::map<std::string, std::string> bound;
    std::vector<onnx::AttributeProto> unbound;
  };

  // A parameter that the call omits is absent, with its place plus one as the encoding.
  std::optional<Operand> Resolve(const std::string& name) const;
  References BindAttributes(onnx::NodeProto& proto) const;
  void BindWithin(onnx::NodeProto& proto) const;
  void Capture(const onnx::NodeProto& proto, Node& node);
  bool CanCopy(const onnx::FunctionProto& function, const onnx::NodeProto& call);
  absl::Status ReadNode(onnx::NodeProto& proto);
  absl::Status ReadRegions(onnx::NodeProto& proto, Node& owner);
  absl::Status ReadBody(onnx::GraphProto& body, Node& owner);
  absl::Status ReadCall(const onnx::FunctionProto& function, const onnx::NodeProto& proto,
                        Node& call);
  absl::Status ReadResults(const onnx::NodeProto& proto, Node& node);
  void NoteLaxity(absl::string_view text);

  Graph& graph_;
  Definitions definitions_;
  std::vector<absl::flat_hash_map<std::string, Operand>> scopes_;
  std::vector<Frame> frames_;
  std::vector<std::pair<ValueId, DeclaredType>> declared_;
  std::string laxity_;
  size_t copied_bytes_ = 0;
};

}  // namespace rwfuzz::onnx_dialect
