// The source of all randomness. The standard distributions differ between libraries, and a seed
// must give the same input values everywhere.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "base/hash.h"

namespace rwfuzz {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(Scramble(seed)) {}

  uint64_t Bits() { return Scramble(state_ += 0x9e3779b97f4a7c15); }
  // In [0, count). The count must be positive.
  size_t Index(size_t count) { return Bits() % count; }
  // In [low, high].
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(Index(high - low + 1));
  }
  // In [0, 1).
  double Fraction() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }
  bool Percent(int chance) { return Between(0, 99) < chance; }

  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Index(choices.size())];
  }

  template <typename Range>
  const auto& PickFrom(const Range& choices) {
    return choices[Index(std::size(choices))];
  }

  // An index drawn in proportion to `weights`, of which at least one must be positive.
  template <typename Range>
  size_t WeightedIndex(const Range& weights) {
    double total = 0;
    for (const double weight : weights) total += weight;
    double rest = Fraction() * total;
    size_t chosen = 0;
    for (size_t i = 0; i < std::size(weights) && rest >= 0; ++i) {
      if (weights[i] > 0) chosen = i;
      rest -= weights[i];
    }
    return chosen;
  }

  template <typename Range>
  void Shuffle(Range& items) {
    for (size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[Index(i)]);
  }

 private:
  uint64_t state_;
};

}  // namespace rwfuzz
