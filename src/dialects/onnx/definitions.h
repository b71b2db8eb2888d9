// What a model says of its operators outside the nodes that use them: the opsets that it imports,
// and its own functions.
#pragma once

#include <map>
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
  void Complete(const onnx::NodeProto& node, Opaque& opaque) const;

 private:
  using Name = std::pair<std::string, std::string>;

  struct Function {
    const onnx::FunctionProto* proto = nullptr;
    uint64_t digest = 0;
  };

  const onnx::ModelProto& model_;
  // By domain and name. Overloads share those.
  std::multimap<Name, Function> functions_;
};

}  // namespace rwfuzz::onnx_dialect
