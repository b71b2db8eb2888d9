#include "targets/ort/integer_kernels.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "graph/node_view.h"

namespace rwfuzz::ort {
namespace {

// 2 * 255 * 64 still fits 16 bits.
constexpr int64_t kLargestSafeWeight = 64;

bool MaySaturate(const Tensor* weights) {
  return weights == nullptr || std::ranges::any_of(*weights, [](const Element& weight) {
           return std::abs(static_cast<double>(weight.integer())) + weight.error >
                  kLargestSafeWeight;
         });
}

bool IsFloatProduct(const Node& node) {
  return node.op_name() == "Conv" || node.op_name() == "Gemm" || node.op_name() == "MatMul";
}

// What a value is made of.
struct Origin {
  bool dequantized = false;
  bool wide_signed_weights = false;
};

Origin OriginOfResults(const Graph& graph, const Node& node, absl::Span<const Origin> origins) {
  if (node.op_name() == "DequantizeLinear") {
    const Value& source = graph[node.operands[0].value];
    const Tensor* constant =
        source.source == Source::kConstant ? source.data.tensor.get() : nullptr;
    return {true, source.type.dtype == DType::kI8 && MaySaturate(constant)};
  }
  Origin origin;
  ForEachOperand(node, [&](ValueId id) {
    origin.dequantized |= origins[id].dequantized;
    origin.wide_signed_weights |= origins[id].wide_signed_weights;
  });
  return origin;
}

}  // namespace

Allowance AllowIntegerKernels(const Graph& graph) {
  const auto has = [&](absl::string_view op) {
    return std::ranges::count(graph.nodes, op, &Node::op_name) > 0;
  };
  if (!has("DequantizeLinear") && !has("MatMulInteger")) return {};
  const bool quantizes = has("QuantizeLinear");
  std::vector<Origin> origins(graph.values.size());
  absl::flat_hash_set<const Node*> open;
  for (const Node& node : graph.nodes) {
    if (node.op == nullptr) continue;
    const Origin origin = OriginOfResults(graph, node, origins);
    ForEachResult(node, [&](ValueId id) { origins[id] = origin; });
    if (!IsFloatProduct(node) || !origins[node.operands[0].value].dequantized) continue;
    const Origin weights = origins[node.operands[1].value];
    if (weights.wide_signed_weights || (quantizes && !weights.dequantized)) open.insert(&node);
  }
  return [open](const Node& node, Evaluation& evaluation) {
    const bool saturates = node.op_name() == "MatMulInteger" && evaluation.dtype(1) == DType::kI8 &&
                           MaySaturate(&evaluation.operand(1));
    if (saturates || open.contains(&node))
      std::ranges::fill(evaluation.result(), Element::Unknown());
  };
}

}  // namespace rwfuzz::ort
