#include "runners/ort/feedback.h"

#include "absl/container/flat_hash_set.h"
#include "base/hash.h"
#include "dialects/onnx/arena.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::ort {
namespace {

// These fire around any half-precision node, whatever the optimizers proper do.
bool IsPlumbing(const std::string& transformer) {
  return transformer == "CastFloat16Transformer" ||
         transformer == "FuseFp16InitializerToFp32NodeTransformer";
}

}  // namespace

std::vector<uint32_t> FeaturesOf(const Graph& graph, const Outcome& outcome) {
  std::vector<uint32_t> features;
  google::protobuf::Arena arena(onnx_dialect::ModelArena());
  onnx::ModelProto& optimized = *onnx::ModelProto::default_instance().New(&arena);
  if (!optimized.ParseFromString(outcome.rewrite.output)) return features;
  absl::flat_hash_set<uint64_t> survivors;
  for (const onnx::NodeProto& node : optimized.graph().node()) {
    for (const std::string& output : node.output())
      survivors.insert(StableHash(node.op_type(), output));
  }
  // With several optimizers at work it is not known which changed a node, so they count as a set.
  uint64_t optimizers = 0;
  int count = 0;
  for (const std::string& name : outcome.acted) {
    if (IsPlumbing(name)) continue;
    optimizers += StableHash(name);
    ++count;
  }
  features.push_back(count <= 2 ? optimizers : 0);
  // Folding takes every operator of every type, and tells nothing by that.
  const bool folded = std::ranges::count(outcome.acted, "ConstantFolding") > 0;
  if (count > 1 || folded || (count == 0 && !outcome.acted.empty())) return features;
  for (const Node& node : graph.nodes) {
    if (node.op == nullptr || node.op->role >= Role::kOpen) continue;
    const Value& result = graph[node.first_result()];
    if (survivors.contains(StableHash(node.op_name(), result.name))) continue;
    features.push_back(
        StableHash(optimizers, node.op_name(), Name(result.type.dtype), result.type.rank()));
  }
  return features;
}

}  // namespace rwfuzz::ort
