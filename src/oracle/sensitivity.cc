#include "oracle/sensitivity.h"

#include <cfloat>

#include "absl/strings/match.h"
#include "base/random.h"

namespace rwfuzz {
namespace {

constexpr int kPerturbations = 2;

int CoarsestPrecision(const Graph& graph) {
  int bits = FLT_MANT_DIG;
  for (const Value& value : graph.values) {
    if (IsFloat(value.type.dtype)) bits = std::min(bits, FormatOf(value.type.dtype).precision);
  }
  // Quantized kernels may differ by a step wherever they round.
  const auto quantizes = [](const Node& node) {
    return absl::StrContains(node.op_name(), "QuantizeLinear");
  };
  return std::ranges::any_of(graph.nodes, quantizes) ? 6 : bits;
}

// Moves each float input by much more than rounding would, but not out of its neighbourhood.
NamedTensors Perturbed(const Graph& graph, NamedTensors inputs, int round) {
  Random random(round);
  for (const ValueId id : graph.inputs) {
    const auto input = inputs.find(graph[id].name);
    if (input == inputs.end() || graph[id].fixed || !IsFloat(graph[id].type.dtype)) continue;
    const double step = std::ldexp(1.0, -CoarsestPrecision(graph) * 3 / 4);
    Tensor moved = *input->second;
    for (Element& element : moved)
      element = ElementOf(moved.dtype(), element.real() * (1 + random.Pick({step, -step})));
    input->second = Share(std::move(moved));
  }
  return inputs;
}

}  // namespace

std::vector<NamedTensors> WithPerturbations(const Graph& graph, const NamedTensors& inputs) {
  std::vector<NamedTensors> sets = {inputs};
  for (int round = 0; round < kPerturbations; ++round)
    sets.push_back(Perturbed(graph, inputs, round));
  return sets;
}

SharedTensor WithObservedBounds(const Graph& graph, absl::Span<const SharedTensor> runs) {
  for (const SharedTensor& run : runs) {
    if (!run || run->type() != runs[0]->type()) return nullptr;
  }
  Tensor bounded = *runs[0];
  double spread = 0;
  double largest = 0;
  for (int64_t i = 0; i < bounded.size(); ++i) {
    for (const SharedTensor& run : runs) {
      const double difference = std::abs(run->Number(i) - bounded.Number(i));
      if (!std::isfinite(difference)) bounded[i].error = INFINITY;
      if (bounded[i].unknown()) continue;
      spread = std::max(spread, difference);
      largest = std::max(largest, std::abs(bounded.Number(i)));
    }
  }
  // An integer that moves at all stands near a jump, and its neighbours may too.
  double error = spread > 0 ? INFINITY : 0;
  if (IsFloat(bounded.dtype()))
    error = 8 * spread + std::ldexp(largest, -CoarsestPrecision(graph) / 2) +
            FormatOf(bounded.dtype()).smallest_normal;
  for (Element& element : bounded) element.error = std::max(element.error, error);
  return Share(std::move(bounded));
}

}  // namespace rwfuzz
