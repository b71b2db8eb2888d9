#include "oracle/sensitivity.h"

#include <cfloat>

#include "base/random.h"

namespace rwfuzz {
namespace {

// The second mirrors the first, so that a value at a jump crosses it in one of them.
constexpr int kPerturbations = 2;
constexpr double kSpreadFactor = 8;
// Two roundings in a row may each be off, where the probes moved all by about one step.
constexpr double kStepsFactor = 2;

int CoarsestPrecision(const Graph& graph) {
  int bits = FLT_MANT_DIG;
  for (const Value& value : graph.values) {
    if (IsFloat(value.type.dtype)) bits = std::min(bits, FormatOf(value.type.dtype).precision);
  }
  return bits;
}

// Moves each float input by much more than rounding would, but not out of its neighbourhood.
NamedTensors Perturbed(const Graph& graph, NamedTensors inputs, int round) {
  Random random(1);
  for (const ValueId id : graph.inputs) {
    const auto input = inputs.find(graph[id].name);
    if (input == inputs.end() || graph[id].fixed || !IsFloat(graph[id].type.dtype)) continue;
    const double step = std::ldexp(round == 0 ? 1.0 : -1.0, -CoarsestPrecision(graph) * 3 / 4);
    Tensor moved = *input->second;
    for (Element& element : moved)
      element = ElementOf(moved.dtype(), element.real() * (1 + random.Pick({step, -step})));
    input->second = Share(std::move(moved));
  }
  return inputs;
}

// How far the runs lie from `bounded` at most. An element that is not finite in all is unknown.
double Spread(absl::Span<const SharedTensor> runs, Tensor& bounded) {
  double spread = 0;
  for (const SharedTensor& run : runs) {
    for (int64_t i = 0; i < bounded.size(); ++i) {
      const double difference = std::abs(run->Number(i) - bounded.Number(i));
      if (!std::isfinite(difference)) bounded[i].error = INFINITY;
      if (!bounded[i].unknown()) spread = std::max(spread, difference);
    }
  }
  return spread;
}

}  // namespace

std::vector<NamedTensors> WithPerturbations(const Graph& graph, const NamedTensors& inputs) {
  std::vector<NamedTensors> sets = {inputs};
  for (int round = 0; round < kPerturbations; ++round)
    sets.push_back(Perturbed(graph, inputs, round));
  return sets;
}

SharedTensor WithObservedBounds(const Graph& graph, absl::Span<const SharedTensor> runs,
                                absl::Span<const SharedTensor> with_steps_off) {
  for (const auto some : {runs, with_steps_off}) {
    for (const SharedTensor& run : some) {
      if (!run || !runs[0] || run->type() != runs[0]->type()) return nullptr;
    }
  }
  Tensor bounded = *runs[0];
  const double spread = Spread(runs, bounded);
  const double steps = Spread(with_steps_off, bounded);
  double largest = 0;
  for (int64_t i = 0; i < bounded.size(); ++i) {
    if (!bounded[i].unknown()) largest = std::max(largest, std::abs(bounded.Number(i)));
  }
  // An integer that moves for no known rounding stands near a jump, and its neighbours may too.
  double error = spread > steps ? INFINITY : kStepsFactor * steps;
  if (IsFloat(bounded.dtype())) {
    // A small move of the inputs may already have cost a whole step.
    error = std::max(kStepsFactor * steps, spread > steps ? kSpreadFactor * spread : 0) +
            std::ldexp(largest, -CoarsestPrecision(graph) / 2) +
            FormatOf(bounded.dtype()).smallest_normal;
  }
  for (Element& element : bounded) element.error = std::max(element.error, error);
  return Share(std::move(bounded));
}

}  // namespace rwfuzz
