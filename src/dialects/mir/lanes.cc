#include "dialects/mir/lanes.h"

#include <cmath>

namespace rwfuzz::mir {
namespace {

constexpr uint64_t LowMask(int width) { return ~uint64_t{0} >> (64 - width); }

DType RealType(Format format) {
  if (format == Format::kHalf) return DType::kF16;
  return format == Format::kSingle ? DType::kF32 : DType::kF64;
}

// The exponent and the quiet bit. The hardware's choice of the rest is not modelled.
uint64_t NanBits(Format format) {
  if (format == Format::kHalf) return 0x7e00;
  return format == Format::kSingle ? 0x7fc00000 : 0x7ff8000000000000;
}

bool IsQuietNan(Bits bits, Format format) {
  return (bits.value & ~bits.undefined & NanBits(format)) == NanBits(format);
}

// Where an SDWA selector's bits start, and how many they are.
std::pair<int, int> Selected(int64_t select) {
  if (select >= kWholeWord) return {0, 32};
  const auto place = static_cast<int>(select);
  return select >= kWord0 ? std::pair(16 * (place - kWord0), 16) : std::pair(8 * place, 8);
}

class Lane {
 public:
  Lane(const Operation& operation, uint64_t exec, int lane)
      : operation_(operation),
        opcode_(*operation.opcode),
        controls_(operation.controls),
        exec_(exec),
        lane_(lane) {}

  LaneResult Run(const Sources& sources) const {
    if (opcode_.encoding == Encoding::kPacked) return {Packed(sources)};
    Sources elements;
    for (size_t i = 0; i < opcode_.sources.size(); ++i) elements[i] = ElementOf(i, sources[i]);
    LaneResult result = Compute(elements);
    if (opcode_.Has(kResultSelect)) {
      result.value = PlacedBySdwa(result.value, sources[opcode_.sources.size()]);
    } else if (opcode_.results[0].has_16_bits()) {
      result.value = PlacedHalf(result.value);
    }
    return result;
  }

 private:
  int WidthOf(Field field) const {
    if (field.has_16_bits()) return 16;
    return opcode_.encoding == Encoding::kPacked ? 32 : 32 * field.WordsOn(*operation_.cpu);
  }

  Bits Signed(Bits bits, Field field, bool absolute, bool negated) const {
    const uint64_t sign = uint64_t{1} << (WidthOf(field) - 1);
    bits = bits & (LowMask(WidthOf(field)) & ~(absolute ? sign : 0));
    bits.value ^= negated ? sign : 0;
    return bits;
  }

  Bits ElementOf(size_t i, Bits bits) const {
    const Field field = opcode_.sources[i];
    int64_t modifiers = i <= kModifiers2 ? controls_[kModifiers0 + i] : 0;
    if (opcode_.encoding == Encoding::kSdwa && i < 2) {
      const auto [start, width] = Selected(controls_[kSelect0 + i]);
      bits = bits >> start & LowMask(width);
      if (modifiers != 0 && (opcode_.ModifiersOf(i) & kSignExtend) != 0) {
        bits = bits.SignExtended(width);
        modifiers = 0;
      }
    } else if ((modifiers & kLowFromHigh) != 0) {
      bits = bits >> 16;
    }
    if (opcode_.Is(kMixed) && (modifiers & kHighFromHigh) != 0) {
      const double half =
          Flushed(FromStorage(DType::kF16, bits.value & 0xffff).real(), Format::kHalf, false);
      bits = {ToStorage(DType::kF32, Element::Real(half)),
              (bits.undefined & 0xffff) != 0 ? UINT32_MAX : 0};
    }
    return Signed(bits, field, (modifiers & kAbsolute) != 0, (modifiers & kNegate) != 0);
  }

  Bits Packed(const Sources& sources) const {
    const int width = WidthOf(opcode_.results[0]);
    const bool moves = opcode_.results[0].format == Format::kBits;
    Bits result;
    for (const int half : {0, 1}) {
      Sources elements;
      for (size_t i = 0; i < opcode_.sources.size(); ++i) {
        const int64_t modifiers = controls_[kModifiers0 + i] >> (moves ? 0 : half);
        elements[i] = Signed(sources[i] >> ((modifiers & kLowFromHigh) != 0 ? width : 0),
                             opcode_.sources[i], false, (modifiers & kNegate) != 0);
      }
      result = result | (moves ? elements[half] : Compute(elements).value) << half * width;
    }
    return result;
  }

  Bits PlacedHalf(Bits half) const {
    const bool zeroes = operation_.cpu->Has(kGfx9) && !opcode_.Is(kKeepsHigh);
    if ((controls_[kModifiers0] & kHighFromHigh) != 0)
      return half << 16 | (Bits::Undefined() & 0xffff);
    return zeroes ? half : half | (Bits::Undefined() & 0xffff0000);
  }

  Bits PlacedBySdwa(Bits bits, Bits old) const {
    const auto [start, width] = Selected(controls_[kResultSelect]);
    bits = controls_[kResultRest] == kExtend ? bits.SignExtended(width) : bits & LowMask(width);
    bits = bits << start;
    return controls_[kResultRest] == kPreserve ? bits | (old & ~(LowMask(width) << start)) : bits;
  }

  // gfx12 has no such switches.
  bool IsIeee() const { return operation_.mode[FloatMode::kIeee] && !operation_.cpu->Has(kGfx12); }
  bool ClampsNans() const {
    return operation_.mode[FloatMode::kDx10Clamp] || operation_.cpu->Has(kGfx12);
  }

  bool KeepsDenormals(Format format, bool in_output) const {
    const int input = format == Format::kSingle ? FloatMode::kSingleInputDenormals
                                                : FloatMode::kOtherInputDenormals;
    return !opcode_.Is(kFlushes) &&
           operation_.mode[static_cast<FloatMode::Key>(input + (in_output ? 1 : 0))];
  }

  static bool IsDenormal(double number, Format format) {
    return number != 0 && std::abs(number) < FormatOf(RealType(format)).smallest_normal;
  }

  double Flushed(double number, Format format, bool in_output) const {
    return IsDenormal(number, format) && !KeepsDenormals(format, in_output)
               ? std::copysign(0.0, number)
               : number;
  }

  Answer Ask(const Sources& elements) const {
    Arguments arguments = {.a = elements[0].value,
                           .b = elements[1].value,
                           .c = elements[2].value,
                           .d = elements[3].value,
                           .exec = exec_,
                           .lane = lane_,
                           .clamp = controls_[kClamp] != 0};
    const std::array reals = {&arguments.x, &arguments.y, &arguments.z};
    for (size_t i = 0; i < opcode_.sources.size(); ++i) {
      const Format format = opcode_.sources[i].format;
      if (!opcode_.sources[i].is_real()) continue;
      *reals[i] = Flushed(FromStorage(RealType(format), elements[i].value).real(), format, false);
      if (!std::isnan(*reals[i])) continue;
      arguments.signals |= IsIeee() && !IsQuietNan({elements[i].value}, format);
      // The host's own min and max would look at it too.
      *reals[i] = NAN;
    }
    return opcode_.compute(arguments);
  }

  Bits Rounded(double number, Format format) const {
    constexpr double kScales[] = {1, 2, 4, 0.5};
    const DType type = RealType(format);
    const uint64_t all = LowMask(8 * ByteWidth(type));
    uint64_t undefined = 0;
    number = Flushed(RoundTo(type, number), format, true);
    if (controls_[kOutputModifier] != 0 && (IsIeee() || KeepsDenormals(format, true))) {
      // The manuals say that the hardware then ignores it.
      undefined = all;
    } else if (controls_[kOutputModifier] != 0) {
      // It also makes +0 of -0.
      number =
          Flushed(RoundTo(type, number * kScales[controls_[kOutputModifier]]), format, true) + 0.0;
    }
    if (controls_[kClamp] != 0 && (!std::isnan(number) || ClampsNans()))
      number = number > 0 ? std::min(number, 1.0) : 0;
    if (std::isnan(number)) return {NanBits(format), undefined | (all & ~NanBits(format))};
    if (number == 0 && operation_.ignores_zero_signs) undefined |= all ^ all >> 1;
    // LLVM makes no promise for a mode that flushes only one way.
    if (IsDenormal(number, format) && !KeepsDenormals(format, false)) undefined = all;
    return {ToStorage(type, Element::Real(number)), undefined};
  }

  LaneResult Answered(const Sources& elements) const {
    const Answer answer = Ask(elements);
    const Field result = opcode_.results[0];
    return {.value = result.is_real() ? Rounded(answer.real, result.format)
                                      : Bits{answer.value & LowMask(WidthOf(result))},
            .flag = {answer.flag ? 1U : 0U},
            .exec = {answer.exec},
            .jumps = {answer.jumps ? 1U : 0U}};
  }

  // The sources that have undefined bits which may matter, one bit for each.
  unsigned Doubtful(const Sources& elements) const {
    const bool reads_numbers = opcode_.Is(kReadsMode) && opcode_.family != "PACK_B32_F16";
    unsigned doubtful = 0;
    for (size_t i = 0; i < opcode_.sources.size(); ++i) {
      const Field field = opcode_.sources[i];
      const bool is_nan = reads_numbers && field.is_real() && IsQuietNan(elements[i], field.format);
      if (elements[i].undefined != 0 && !is_nan) doubtful |= 1U << i;
    }
    return doubtful;
  }

  LaneResult Compute(const Sources& elements) const {
    LaneResult result = Answered(elements);
    const unsigned doubtful = Doubtful(elements);
    if (doubtful == 0) return result;
    if ((doubtful & ~opcode_.bitwise) != 0) {
      uint64_t any = 0;
      for (const Bits element : elements) any |= element.undefined;
      const bool spares_low_bits = opcode_.Is(kCarriesUp) && controls_[kClamp] == 0;
      result.value.undefined =
          LowMask(WidthOf(opcode_.results[0])) & (spares_low_bits ? any | -any : ~uint64_t{0});
      result.exec.undefined = kAllLanes;
    }
    // No bit of the result depends on two bits of one source, so all may be turned at once.
    for (unsigned turned = doubtful; turned != 0; turned = (turned - 1) & doubtful) {
      Sources others = elements;
      for (size_t i = 0; i < others.size(); ++i)
        others[i].value ^= (turned >> i & 1) != 0 ? others[i].undefined : 0;
      const LaneResult other = Answered(others);
      result.value.undefined |= other.value.value ^ result.value.value;
      result.exec.undefined |= other.exec.value ^ result.exec.value;
    }
    result.flag.undefined = result.value.undefined != 0 || opcode_.bitwise == 0 ? 1 : 0;
    result.jumps.undefined = result.exec.undefined != 0 ? 1 : 0;
    return result;
  }

  const Operation& operation_;
  const Opcode& opcode_;
  const Controls& controls_;
  const uint64_t exec_;
  const int lane_;
};

}  // namespace

LaneResult ComputeLane(const Operation& operation, const Sources& sources, uint64_t exec,
                       int lane) {
  return Lane(operation, exec, lane).Run(sources);
}

}  // namespace rwfuzz::mir
