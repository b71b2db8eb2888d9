// What a model says of its operators outside the nodes that use them: the opsets that it imports,
// and its own functions.
#pragma once

#include <map>
#include <set>
#include <string>

#include "graph/graph.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

class Definitions {
 public:
  // The model must outlive this, and keep its functions and opsets.
  explicit Definitions(const onnx::ModelProto& model);

  // Adds to `opaque` what the node's own text leaves out: the opset of each operator in it, and
  // each function that it calls, however indirectly.
  void Complete(const onnx::NodeProto& node, Opaque& opaque);

  // Null unless the node calls one of the model's functions.
  const onnx::FunctionProto* Callee(const onnx::NodeProto& node) const;
  // The graph now holds a copy of it.
  void NoteCopy(const onnx::FunctionProto& function) { copied_.insert(&function); }
  // Those that the graph holds no copy of, and all that they or opaque nodes call.
  google::protobuf::RepeatedPtrField<onnx::FunctionProto> FunctionsToKeep();

 private:
  using Name = std::pair<std::string, std::string>;

  struct Function {
    const onnx::FunctionProto* proto = nullptr;
    uint64_t digest = 0;
  };

  const onnx::ModelProto& model_;
  // By domain and name. Overloads share those.
  std::multimap<Name, Function> functions_;
  std::set<const onnx::FunctionProto*> copied_;
  std::set<const onnx::FunctionProto*> called_by_name_;
};

}  // namespace rwfuzz::onnx_dialect
