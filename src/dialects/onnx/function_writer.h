// Turns the copies of functions that calls own back into a model's functions.
#pragma once

#include "dialects/onnx/node_proto.h"
#include "graph/regions.h"

namespace rwfuzz::onnx_dialect {

// One function, while its nodes are written.
class FunctionWriter {
 public:
  FunctionWriter(const Graph& graph, const Region& region);

  google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes() { return *proto_.mutable_node(); }
  // What an absent operand is called: nothing, or a parameter that this call omits.
  std::string NameOfAbsent(const Operand& operand) const;
  // Spells the node's attributes as references where they ask for it and their values agree.
  void Refer(const Node& node, onnx::NodeProto& proto);
  // Adds the function to the model unless an equal one is there, and makes `call` call it.
  void Finish(const Opsets& imported, onnx::ModelProto& model, onnx::NodeProto& call) &&;

 private:
  void Import(const Opsets& imported);
  void PassAttributes(onnx::NodeProto& call);

  const Graph& graph_;
  const Region& region_;
  onnx::FunctionProto proto_;
  // By the function's name for each. One without a type is never given.
  std::map<std::string, onnx::AttributeProto> attributes_;
};

// Adds the domains of these nodes and of their sub-graphs, each in the version that they need.
void AddDomains(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes, Opsets& opsets);

}  // namespace rwfuzz::onnx_dialect
