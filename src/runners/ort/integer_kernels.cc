#include "runners/ort/integer_kernels.h"

#include <algorithm>

#include "graph/regions.h"
#include "graph/structure.h"

namespace rwfuzz::ort {
namespace {

// 2 * 255 * 64 still fits 16 bits.
constexpr int64_t kLargestSafeWeight = 64;

bool MayLosePrecision(const Graph& graph, absl::Span<const int> producers, ValueId id) {
  const Value& weights = graph[id];
  if (weights.type.dtype != DType::kI8) return false;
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

// kAbsent unless the node multiplies bytes.
ValueId IntegerWeights(const Node& node) {
  constexpr std::pair<absl::string_view, size_t> kPlaces[] = {
      {"MatMulInteger", 1},
      {"ConvInteger", 1},
      {"QLinearMatMul", 3},
      {"QLinearConv", 3},
      {"com.microsoft.MatMulIntegerToFloat", 1},
      {"com.microsoft.DynamicQuantizeMatMul", 1},
      {"com.microsoft.QGemm", 3}};
  for (const auto& [name, place] : kPlaces) {
    if (node.op != nullptr && node.op->name == name) return node.operands[place].value;
  }
  return kAbsent;
}

// What a value is made of.
struct Origin {
  bool dequantized = false;
  bool wide_signed_weights = false;
  // Of 4 bits or fewer, beside which the other operand is rounded too.
  bool narrow = false;
};

Origin OriginOfResults(const Graph& graph, const Node& node, absl::Span<const int> producers,
                       absl::Span<const Origin> origins) {
  if (node.op_name() == "DequantizeLinear" && !node.operands.empty() && node.operands[0].present())
    return {true, MayLosePrecision(graph, producers, node.operands[0].value),
            kNarrowIntegers.contains(graph[node.operands[0].value].type.dtype)};
  Origin origin;
  ForEachOperand(node, [&](ValueId id) {
    origin.dequantized |= origins[id].dequantized;
    origin.narrow |= origins[id].narrow;
    origin.wide_signed_weights |= origins[id].wide_signed_weights;
  });
  return origin;
}

}  // namespace

UnjudgedNodes ApproximatedProducts(const Graph& graph) {
  const auto has = [&](absl::string_view op) {
    return std::ranges::count(graph.nodes, op, &Node::op_name) > 0;
  };
  if (!has("DequantizeLinear") && std::ranges::none_of(graph.nodes, [](const Node& node) {
        return IntegerWeights(node) != kAbsent;
      }))
    return {};
  const bool quantizes = has("QuantizeLinear");
  const std::vector<int> producers = Producers(graph);
  std::vector<Origin> origins(graph.values.size());
  const Nesting nesting(graph);
  UnjudgedNodes approximated;
  for (const Node& node : graph.nodes) {
    // A region's arguments come from its owner's operands.
    const Node& source = node.opens_region()
                             ? graph.nodes[nesting[nesting.Around(approximated.size())].owner]
                             : node;
    const Origin origin = OriginOfResults(graph, source, producers, origins);
    ForEachResult(node, [&](ValueId id) { origins[id] = origin; });
    approximated.push_back(false);
    if (node.op == nullptr || node.operands.size() < 2) continue;
    const ValueId weights = node.operands[1].value;
    if (IntegerWeights(node) != kAbsent)
      approximated.back() = MayLosePrecision(graph, producers, IntegerWeights(node));
    if (!IsFloatProduct(node)) continue;
    const bool in_integers = origins[node.operands[0].value].dequantized;

    approximated.back() =
        origins[weights].narrow || (in_integers && (origins[weights].wide_signed_weights ||
                                                    (quantizes && !origins[weights].dequantized)));
  }
  return approximated;
}

}  // namespace rwfuzz::ort
