#include "tensor/dtype.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "base/random.h"

namespace rwfuzz {
namespace {

struct TypeFacts {
  absl::string_view name;
  int bytes;
  double weight;
};

const TypeFacts& FactsOf(DType type) {
  static constexpr TypeFacts kFacts[] = {
      {"?", 0, 0},   {"bool", 1, 2}, {"i8", 1, 1.5}, {"i16", 2, 1}, {"i32", 4, 3},
      {"i64", 8, 3}, {"u8", 1, 1.5}, {"u16", 2, 1},  {"u32", 4, 1}, {"u64", 8, 1},
      {"f16", 2, 3}, {"bf16", 2, 1}, {"f32", 4, 12}, {"f64", 8, 3},
  };
  return kFacts[static_cast<int>(type)];
}

}  // namespace

absl::string_view Name(DType type) { return FactsOf(type).name; }

int ByteWidth(DType type) { return FactsOf(type).bytes; }

FloatFormat FormatOf(DType type) {
  switch (type) {
    case DType::kF16:
      return {11, 0x1p-14, 65504};
    case DType::kBF16:
      return {8, FLT_MIN, 0x1.fep127};
    case DType::kF32:
      return {FLT_MANT_DIG, FLT_MIN, FLT_MAX};
    default:
      return {DBL_MANT_DIG, DBL_MIN, DBL_MAX};
  }
}

absl::int128 LowestInteger(DType type) { return IsSigned(type) ? -HighestInteger(type) - 1 : 0; }

absl::int128 HighestInteger(DType type) {
  if (type == DType::kBool) return 1;
  return (absl::int128{1} << (8 * ByteWidth(type) - (IsSigned(type) ? 1 : 0))) - 1;
}

double RoundTo(DType type, double value) {
  if (type == DType::kF64 || !std::isfinite(value) || value == 0) return value;
  const FloatFormat format = FormatOf(type);
  if (type == DType::kF32 && std::abs(value) <= format.largest) return static_cast<float>(value);
  // Going through float would round twice.
  const int exponent = std::ilogb(std::max(std::abs(value), format.smallest_normal));
  const double spacing = std::ldexp(1.0, exponent - format.precision + 1);
  const double rounded = std::nearbyint(value / spacing) * spacing;
  return std::abs(rounded) > format.largest ? std::copysign(INFINITY, value) : rounded;
}

DType PickType(TypeSet types, Random& random) {
  std::array<double, std::size(kAllDTypes)> weights{};
  std::ranges::transform(kAllDTypes, weights.begin(), [types](DType type) {
    return types.contains(type) ? FactsOf(type).weight : 0;
  });
  return kAllDTypes[random.WeightedIndex(weights)];
}

}  // namespace rwfuzz
