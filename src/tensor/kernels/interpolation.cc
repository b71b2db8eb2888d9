#include "tensor/kernels/interpolation.h"

#include <algorithm>

namespace rwfuzz::kernels {
namespace {

constexpr double kLargestCoordinate = 1e12;
constexpr double kLargestError = 0.125;

double WeightAt(const Filter& filter, double distance) {
  const double a = filter.cubic_coefficient;
  if (!filter.cubic) return std::max(1 - distance, 0.0);
  if (distance <= 1) return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
  return distance < 2 ? a * (((distance - 5) * distance + 8) * distance - 4) : 0;
}

}  // namespace

Taps FilterTaps(const Filter& filter, double coordinate, double error) {
  if (!(std::abs(coordinate) < kLargestCoordinate && error < kLargestError))
    return {.slack = INFINITY};
  const double reach = (filter.cubic ? 2 : 1) / filter.narrowing + error;
  // A cubic's weights are also sums of terms that cancel.
  Taps taps = {.slack = error * (filter.cubic ? 8 * (1 + std::abs(filter.cubic_coefficient)) : 2)};
  for (auto index = static_cast<int64_t>(std::ceil(coordinate - reach));
       static_cast<double>(index) <= coordinate + reach; ++index)
    taps.taps.push_back({index, WeightAt(filter, std::abs(static_cast<double>(index) - coordinate) *
                                                     filter.narrowing)});
  return taps;
}

Taps NearestTap(double (*round)(double), double coordinate, double error) {
  if (!(std::abs(coordinate) < kLargestCoordinate) ||
      round(coordinate - error) != round(coordinate + error))
    return {.slack = INFINITY};
  return {{{static_cast<int64_t>(round(coordinate)), 1}}};
}

void Normalize(Taps& taps) {
  double total = 0;
  for (const Taps::Tap& tap : taps.taps) total += tap.weight;
  for (Taps::Tap& tap : taps.taps) tap.weight /= total;
  taps.slack = total > kLargestError
                   ? taps.slack * (1 + static_cast<double>(taps.taps.size())) / total
                   : INFINITY;
}

void DropOutside(int64_t size, Taps& taps) {
  const auto dropped = std::ranges::remove_if(
      taps.taps, [size](const Taps::Tap& tap) { return tap.index < 0 || tap.index >= size; });
  taps.taps.erase(dropped.begin(), dropped.end());
}

void Clamp(int64_t size, Taps& taps) {
  for (Taps::Tap& tap : taps.taps) tap.index = std::clamp<int64_t>(tap.index, 0, size - 1);
}

Element Sample(const Arithmetic& math, absl::Span<const Taps* const> axes, IntSpan shape,
               absl::FunctionRef<Element(int64_t)> element) {
  constexpr double kNegligible = 1e-9;
  Shape counts;
  double slack = 0;
  for (const Taps* axis : axes) {
    counts.push_back(std::ssize(axis->taps));
    slack += 2 * axis->slack;
  }
  if (std::isinf(slack)) return Element::Unknown();
  Accumulator sum(math);
  for (Odometer at(counts); !at.done(); at.Next()) {
    int64_t offset = 0;
    double weight = 1;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      offset = offset * shape[axis] + axes[axis]->taps[at.index()[axis]].index;
      weight *= axes[axis]->taps[at.index()[axis]].weight;
    }
    if (slack == 0 && weight == 1 && ElementCount(counts) == 1) return element(offset);
    if (std::abs(weight) < kNegligible) weight = 0;
    if (weight == 0 && !math.precision().bounded) continue;
    // The same blend may be written as one element plus a share of a difference.
    sum.Add(math.Mul({Element::Real(weight).bits, slack + math.unit(), 1}, element(offset)));
  }
  return sum.Total();
}

}  // namespace rwfuzz::kernels
