#include "graph/error_caps.h"

#include <algorithm>

#include "graph/node_view.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

constexpr int kDeepGraph = 24;
constexpr double kMaxGain = 32;
// The largest error among fewer elements says too little about another evaluation's.
constexpr int64_t kSampleSize = 16;
constexpr double kObservedErrorFactor = 64;

}  // namespace

void CapErrors(const Tensor& plain, Precision precision, Tensor& bounded) {
  if (!IsFloat(bounded.dtype()) || bounded.size() < kSampleSize || plain.type() != bounded.type())
    return;
  double observed = 0;
  double largest = 0;
  for (int64_t i = 0; i < bounded.size(); ++i) {
    if (bounded[i].unknown() || std::isinf(bounded[i].real())) continue;
    const double difference = std::abs(plain[i].real() - bounded[i].real());
    if (!std::isfinite(difference)) return;
    observed = std::max(observed, difference);
    largest = std::max(largest, std::abs(bounded[i].real()));
  }
  // A tensor that cancels to nothing shows no error at all, though another order would.
  if (observed == 0 && largest == 0) return;
  const int bits = std::min(FormatOf(bounded.dtype()).precision, precision.max_bits);
  // One evaluation may be lucky, so no element is held to more than half of its type's digits.
  const double cap = std::max(kObservedErrorFactor * (observed + std::ldexp(largest, -bits)),
                              std::ldexp(largest, -bits / 2));
  for (Element& element : bounded) {
    if (element.unknown() || std::isinf(element.real())) continue;
    element.error = std::min(element.error, cap);
    element.magnitude = std::min(element.magnitude, 4 * largest);
  }
}

// A sum of n terms has a worst-case error about sqrt(n) times its usual one, and along a chain of
// sums these factors multiply.
bool HasExplodingBounds(const Graph& graph) {
  std::vector<double> gains(graph.values.size(), 1);
  const auto unknown = [](ValueId /*id*/) -> const Tensor* { return nullptr; };
  for (const Node& node : graph.nodes) {
    double gain = 1;
    ForEachOperand(node, [&](ValueId id) { gain = std::max(gain, gains[id]); });
    if (node.op != nullptr && node.op->work_per_element != nullptr &&
        !graph[node.first_result()].opaque) {
      gain *=
          std::sqrt(static_cast<double>(node.op->work_per_element(NodeView(graph, node, unknown))));
    }
    if (gain > kMaxGain) return true;
    ForEachResult(node, [&](ValueId id) { gains[id] = gain; });
  }
  return Depth(graph) > kDeepGraph;
}

}  // namespace rwfuzz
