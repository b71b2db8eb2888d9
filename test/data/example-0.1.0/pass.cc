#include "pass.h"

#include <map>
#include <string>

namespace {

// Null for another operator, and for a Transpose that leaves its permutation out.
onnx::AttributeProto* PermutationOf(onnx::NodeProto& node) {
  if (node.op_type() != "Transpose" || !node.domain().empty()) return nullptr;
  for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
    if (attribute.name() == "perm") return &attribute;
  }
  return nullptr;
}

}  // namespace

void MergeTransposes(onnx::ModelProto& model) {
  std::map<std::string, onnx::NodeProto*> transposes;  // By result.
  for (onnx::NodeProto& node : *model.mutable_graph()->mutable_node()) {
    onnx::AttributeProto* permutation = PermutationOf(node);
    if (permutation == nullptr) continue;
    transposes[node.output(0)] = &node;
    const auto producer = transposes.find(node.input(0));
    if (producer == transposes.end()) continue;

    const auto first = PermutationOf(*producer->second)->ints();
    const auto second = permutation->ints();
    for (int axis = 0; axis < first.size(); ++axis) {
      permutation->set_ints(axis, second[first[axis]]);
    }
    node.set_input(0, producer->second->input(0));
  }
}
