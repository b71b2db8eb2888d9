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
    if (kFloatTypes.contains(value.type.dtype))
      bits = std::min(bits, FormatOf(value.type.dtype).precision);
  }
  return bits;
}

// Moves each float input by much more than rounding would, but not out of its neighbourhood.
NamedTensors Perturbed(const Graph& graph, NamedTensors inputs, int round) {
  Random random(1);
  for (const ValueId id : graph.inputs) {
    const auto input = inputs.find(graph[id].name);
    if (input == inputs.end() || graph[id].fixed || !kFloatTypes.contains(input->second->dtype()) ||
        !input->second->type().known())
      continue;
    const double step = std::ldexp(round == 0 ? 1.0 : -1.0, -CoarsestPrecision(graph) * 3 / 4);
    const Tensor& given = *input->second;
    input->second = Share(Tensor::Tabulated(given.type(), [&](int64_t i) {
      return ElementOf(given.dtype(), given[i].real() * (1 + random.Pick({step, -step})));
    }));
  }
  return inputs;
}

// How far the runs lie from `first` at most. An element that is not finite in all is unknown.
double Spread(absl::Span<const SharedTensor> runs, const Tensor& first,
              std::vector<bool>& unknown) {
  double spread = 0;
  for (const SharedTensor& run : runs) {
    for (int64_t i = 0; i < first.size(); ++i) {
      const double difference = std::abs(run->Number(i) - first.Number(i));
      const bool other_text = first.dtype() == DType::kString && (*run)[i].bits != first[i].bits;
      if (!std::isfinite(difference) || other_text) unknown[i] = true;
      if (!unknown[i]) spread = std::max(spread, difference);
    }
  }
  return spread;
}

SharedTensor WithBoundsOfItems(const Graph& graph, absl::Span<const SharedTensor> runs,
                               absl::Span<const SharedTensor> with_steps_off) {
  std::vector<SharedTensor> items;
  for (size_t i = 0; i < runs[0]->items().size(); ++i) {
    const auto items_of = [i](absl::Span<const SharedTensor> sequences) {
      std::vector<SharedTensor> picked;
      for (const SharedTensor& sequence : sequences) picked.push_back(sequence->items()[i]);
      return picked;
    };
    if (!items.emplace_back(WithObservedBounds(graph, items_of(runs), items_of(with_steps_off))))
      return nullptr;
  }
  return items.empty() ? runs[0] : Share(Tensor::Sequence(runs[0]->dtype(), std::move(items)));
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
  const Tensor& first = *runs[0];
  if (first.type().container()) return WithBoundsOfItems(graph, runs, with_steps_off);
  std::vector<bool> unknown(first.size());
  const double spread = Spread(runs, first, unknown);
  const double steps = Spread(with_steps_off, first, unknown);
  double largest = 0;
  for (int64_t i = 0; i < first.size(); ++i) {
    if (!unknown[i]) largest = std::max(largest, std::abs(first.Number(i)));
  }
  // An integer that moves for no known rounding stands near a jump, and its neighbours may too.
  double error = spread > steps ? INFINITY : kStepsFactor * steps;
  if (IsFloat(first.dtype())) {
    // A small move of the inputs may already have cost a whole step.
    error = std::max(kStepsFactor * steps, spread > steps ? kSpreadFactor * spread : 0) +
            std::ldexp(largest, -CoarsestPrecision(graph) / 2) +
            FormatOf(first.dtype()).smallest_normal;
  }
  Tensor bounded = first.Loosened(error);
  for (int64_t i = 0; i < first.size(); ++i) {
    if (unknown[i]) bounded[i].error = INFINITY;
  }
  return Share(std::move(bounded));
}

}  // namespace rwfuzz
