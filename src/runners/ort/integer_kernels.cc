#include "runners/ort/integer_kernels.h"

#include <algorithm>

#include "graph/structure.h"

namespace rwfuzz::ort {
namespace {

// 2 * 255 * 64 still fits 16 bits.
constexpr int64_t kLargestSafeWeight = 64;

// Weights of a type that rwfuzz cannot read have 4 bits, and the other operand is then rounded too.
bool MayLosePrecision(const Graph& graph, absl::Span<const int> producers, ValueId id) {
  const Value& weights = graph[id];
  if (weights.type.known() && weights.type.dtype != DType::kI8) return false;
  const Tensor* known = nullptr;
  if (weights.source == Source::kConstant && !weights.overridable)
    known = weights.data.tensor.get();
  if (const int index = producers[id]; index != kNoNode) {
    for (const Attribute& attribute : graph.nodes[index].attributes) {
      const auto* literal = std::get_if<Literal>(&attribute.value);
      if (literal != nullptr) known = literal->tensor.get();
    }
  }
  return known == nullptr || std::ranges::any_of(*known, [](const Element& weight) {
           return std::abs(weight.integer()) > kLargestSafeWeight;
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

Origin OriginOfResults(const Graph& graph, const Node& node, absl::Span<const int> producers,
                       absl::Span<const Origin> origins) {
  if (node.op_name() == "DequantizeLinear" && !node.operands.empty() && node.operands[0].present())
    return {true, MayLosePrecision(graph, producers, node.operands[0].value)};
  Origin origin;
  ForEachOperand(node, [&](ValueId id) {
    origin.dequantized |= origins[id].dequantized;
    origin.wide_signed_weights |= origins[id].wide_signed_weights;
  });
  return origin;
}

}  // namespace

UnjudgedNodes ApproximatedProducts(const Graph& graph) {
  const auto has = [&](absl::string_view op) {
    return std::ranges::count(graph.nodes, op, &Node::op_name) > 0;
  };
  if (!has("DequantizeLinear") && !has("MatMulInteger")) return {};
  const bool quantizes = has("QuantizeLinear");
  const std::vector<int> producers = Producers(graph);
  std::vector<Origin> origins(graph.values.size());
  UnjudgedNodes approximated;
  for (const Node& node : graph.nodes) {
    const Origin origin = OriginOfResults(graph, node, producers, origins);
    ForEachResult(node, [&](ValueId id) { origins[id] = origin; });
    approximated.push_back(false);
    if (node.op == nullptr || node.operands.size() < 2) continue;
    const ValueId weights = node.operands[1].value;
    if (node.op_name() == "MatMulInteger")
      approximated.back() = MayLosePrecision(graph, producers, weights);
    if (!IsFloatProduct(node)) continue;
    const bool in_integers = origins[node.operands[0].value].dequantized;
    const bool narrow_weights = origins[weights].dequantized && !graph[weights].type.known();
    approximated.back() =
        narrow_weights || (in_integers && (origins[weights].wide_signed_weights ||
                                           (quantizes && !origins[weights].dequantized)));
  }
  return approximated;
}

}  // namespace rwfuzz::ort
