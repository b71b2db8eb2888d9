#include "tensor/element.h"

#include <array>
#include <charconv>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "tensor/narrow_floats.h"
#include "tensor/strings.h"

namespace rwfuzz {
namespace {

constexpr int kDoubleFractionBits = 52;

// Hardware conversions quieten signalling NaNs, so NaNs are moved between formats by hand.
uint64_t NarrowNan(DType type, uint64_t bits) {
  const int fraction_bits = FormatOf(type).precision - 1;
  const int sign_bit = 8 * ByteWidth(type) - 1;
  const uint64_t fraction_mask = (uint64_t{1} << fraction_bits) - 1;
  uint64_t fraction = (bits >> (kDoubleFractionBits - fraction_bits)) & fraction_mask;
  if (fraction == 0) fraction = uint64_t{1} << (fraction_bits - 1);
  const uint64_t exponent = ((uint64_t{1} << sign_bit) - 1) & ~fraction_mask;
  return (bits >> 63 << sign_bit) | exponent | fraction;
}

Element WidenNan(DType type, uint64_t storage) {
  const int fraction_bits = FormatOf(type).precision - 1;
  const uint64_t sign = storage >> (8 * ByteWidth(type) - 1) << 63;
  const uint64_t fraction = storage & ((uint64_t{1} << fraction_bits) - 1);
  const uint64_t exponent = uint64_t{0x7ff} << kDoubleFractionBits;
  return {sign | exponent | fraction << (kDoubleFractionBits - fraction_bits), 0, NAN};
}

// Shifted this far and scaled so, a float's exponent and fraction are a half's.
constexpr int kHalfShift = 13;
constexpr float kHalfScale = 0x1p112F;
constexpr float kSmallestNormalHalf = 0x1p-14F;
constexpr float kSmallestHalf = 0x1p-24F;
constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kHalfInfinity = 0x7c00;

// `value` is one that a half can hold, and no NaN.
uint32_t HalfBits(float value) {
  const uint32_t sign = std::signbit(value) ? kHalfSign : 0;
  const float size = std::fabs(value);
  if (std::isinf(size)) return sign | kHalfInfinity;
  if (size < kSmallestNormalHalf) return sign | static_cast<uint32_t>(size / kSmallestHalf);
  return sign | std::bit_cast<uint32_t>(size / kHalfScale) >> kHalfShift;
}

float HalfValue(uint32_t bits) {
  const uint32_t rest = bits & (kHalfSign - 1);
  float size = rest == kHalfInfinity ? INFINITY : NAN;
  if ((rest & kHalfInfinity) == 0) {
    size = static_cast<float>(rest) * kSmallestHalf;
  } else if (rest < kHalfInfinity) {
    size = std::bit_cast<float>(rest << kHalfShift) * kHalfScale;
  }
  return (bits & kHalfSign) != 0 ? -size : size;
}

template <typename Float>
std::string Shortest(Float value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace

Element ElementOf(DType type, double number) {
  if (IsFloat(type)) return Element::Real(RoundTo(type, number));
  if (type == DType::kBool) return Element::Bool(number != 0);
  if (type == DType::kString) return TextElement(absl::StrCat(number));
  if (std::isnan(number)) return {};
  if (number <= static_cast<double>(LowestInteger(type))) return Wrap(type, LowestInteger(type));
  if (number >= static_cast<double>(HighestInteger(type))) return Wrap(type, HighestInteger(type));
  return Wrap(type, absl::int128(std::nearbyint(number)));
}

Element Wrap(DType type, absl::int128 number) {
  if (type == DType::kBool) return Element::Bool(number != 0);
  if (type == DType::kString) return ElementOf(type, static_cast<double>(number));
  const int unused = 64 - BitWidth(type);
  const uint64_t raised = absl::Int128Low64(number) << unused;
  return IsSigned(type) ? Element::Integer(static_cast<int64_t>(raised) >> unused)
                        : Element{.bits = raised >> unused};
}

double ToDouble(DType type, const Element& element) {
  if (IsFloat(type)) return element.real();
  if (type == DType::kString) return static_cast<double>(TextOf(element).size());
  return IsSigned(type) ? static_cast<double>(element.integer())
                        : static_cast<double>(element.bits);
}

absl::int128 ToInteger(DType type, const Element& element) {
  return IsSigned(type) ? absl::int128(element.integer()) : absl::int128(element.bits);
}

uint64_t ToStorage(DType type, const Element& element) {
  if (ByteWidth(type) == 8) return element.bits;
  if (!IsFloat(type)) return element.bits & ((uint64_t{1} << BitWidth(type)) - 1);
  if (kNarrowFloats.contains(type)) return NarrowCode(type, element.real());
  if (std::isnan(element.real())) return NarrowNan(type, element.bits);
  const auto value = static_cast<float>(RoundTo(type, element.real()));
  if (type == DType::kF16) return HalfBits(value);
  return std::bit_cast<uint32_t>(value) >> (type == DType::kBF16 ? 16 : 0);
}

Element FromStorage(DType type, uint64_t storage) {
  if (!IsFloat(type)) return Wrap(type, storage);
  if (type == DType::kF64) return Element::Real(std::bit_cast<double>(storage));
  if (kNarrowFloats.contains(type)) return Element::Real(NarrowValue(type, storage));
  const auto word = static_cast<uint32_t>(storage);
  const float value = type == DType::kF16
                          ? HalfValue(word)
                          : std::bit_cast<float>(word << (type == DType::kBF16 ? 16 : 0));
  return std::isnan(value) ? WidenNan(type, storage) : Element::Real(value);
}

bool SameValue(DType type, const Element& a, const Element& b) {
  return a.bits == b.bits || (IsFloat(type) && std::isnan(a.real()) && std::isnan(b.real()));
}

std::optional<Element> ParseElement(DType type, absl::string_view text) {
  if (text == "true" || text == "false") return ElementOf(type, text == "true" ? 1 : 0);
  if (IsFloat(type)) {
    double real = 0;
    return absl::SimpleAtod(text, &real) ? std::optional(ElementOf(type, real)) : std::nullopt;
  }
  absl::int128 whole = 0;
  const absl::int128 range = absl::int128(1) << (8 * ByteWidth(type));
  if (!absl::SimpleAtoi(text, &whole) || whole >= range || whole < -range / 2) return std::nullopt;
  return Wrap(type, whole);
}

std::string ToString(DType type, const Element& element) {
  if (type == DType::kString) return absl::StrCat("\"", absl::CEscape(TextOf(element)), "\"");
  if (!IsFloat(type)) {
    return IsSigned(type) ? absl::StrCat(element.integer()) : absl::StrCat(element.bits);
  }
  if (type == DType::kF64) return Shortest(element.real());
  return Shortest(static_cast<float>(RoundTo(DType::kF32, element.real())));
}

}  // namespace rwfuzz
