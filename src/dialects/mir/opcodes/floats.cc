// Floats of 16, 32 and 64 bits, one to a register.
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/hash.h"
#include "dialects/mir/opcodes/integers.h"
#include "dialects/mir/opcodes/reals.h"

namespace rwfuzz::mir {
namespace {

// One type, as some processors name it.
struct Width {
  absl::string_view suffix;
  char format;
  unsigned needs = kEverywhere;
  unsigned e32_needs = kEverywhere;
};

constexpr Width kSingle = {"F32", 'f'};
constexpr Width kDouble = {"F64", 'd'};
constexpr Width kHalf = {"F16", 'h', kUpToGfx10};
// The short encoding has a register class of its own there.
constexpr Width kLaterHalf = {"F16_fake16", 'h', kSinceGfx11, kNowhere};

// The signatures are those for one word.
void AddFamily(Table& table, absl::string_view stem, Width width, absl::string_view e32,
               absl::string_view e64, Compute compute, Options options = {}) {
  const auto sized = [&](absl::string_view signature) {
    return width.format == 'd' ? absl::AsciiStrToUpper(signature) : std::string(signature);
  };
  const std::string formats(std::ranges::count_if(e64.empty() ? e32 : e64, absl::ascii_isalpha),
                            width.format);
  const std::string commuted = absl::StrCat("V_", options.commuted, "_", width.suffix);
  if (!options.commuted.empty() && options.commuted != kItself) options.commuted = commuted;
  options.formats = formats;
  options.traits |= kReadsMode;
  options.needs |= width.needs;
  options.e32_needs |= width.e32_needs;
  options.sdwa = options.sdwa && width.e32_needs == kEverywhere;
  table.Vector(absl::StrCat("V_", stem, "_", width.suffix), sized(e32), sized(e64), compute,
               options);
}

constexpr std::pair<absl::string_view, Compute> kSymmetricFunctions[] = {
    {"ADD", RealSum}, {"MUL", RealProduct}, {"MIN", RealMin}, {"MAX", RealMax}};

void AddBinary(Table& table) {
  constexpr char kE64[] = "v:~a~a!^";
  for (const auto& [stem, compute] : kSymmetricFunctions) {
    for (const Width width : {kSingle, kHalf, kLaterHalf})
      AddFamily(table, stem, width, "v:av", kE64, compute, {.commuted = kItself});
    AddFamily(table, stem, {"F64", 'd', kUpToGfx11}, "", kE64, compute, {.commuted = kItself});
    const bool chooses = compute == RealMin || compute == RealMax;
    AddFamily(table, stem, {chooses ? "NUM_F64" : "F64_pseudo", 'd', kGfx12}, "v:av", kE64, compute,
              {.commuted = kItself, .family = absl::StrCat(stem, "_F64")});
  }
  for (const Width width : {kSingle, kHalf, kLaterHalf}) {
    AddFamily(table, "SUB", width, "v:av", kE64, [](X x) { return Real(x.x - x.y); },
              {.commuted = "SUBREV"});
    AddFamily(table, "SUBREV", width, "v:av", kE64, [](X x) { return Real(x.y - x.x); },
              {.commuted = "SUB"});
  }
  AddFamily(table, "MUL_LEGACY", kSingle, "v:av", kE64,
            [](X x) { return Real(x.x == 0 || x.y == 0 ? 0 : x.x * x.y); },
            {.commuted = kItself, .needs = kUnfusedMad});
  const Compute scale = [](X x) { return Real(std::ldexp(x.x, static_cast<int>(Signed(x.b)))); };
  table.Vector("V_LDEXP_F32", "", "v:~a.a!^", scale, {.formats = "ff.", .traits = kReadsMode});
  table.Vector("V_LDEXP_F64", "", "V:~A.a!^", scale, {.formats = "dd.", .traits = kReadsMode});
}

// The hardware only comes near those after the roundings, but gives the same for the same operand.
constexpr std::pair<absl::string_view, Compute> kFunctions[] = {
    {"FLOOR", [](X x) { return Real(std::floor(x.x)); }},
    {"CEIL", [](X x) { return Real(std::ceil(x.x)); }},
    {"TRUNC", [](X x) { return Real(std::trunc(x.x)); }},
    {"RNDNE", [](X x) { return Real(std::nearbyint(x.x)); }},
    {"RCP", [](X x) { return Real(1 / x.x); }},
    {"SQRT", [](X x) { return Real(std::sqrt(x.x)); }},
    {"RSQ", [](X x) { return Real(1 / std::sqrt(x.x)); }},
    {"EXP", [](X x) { return Real(std::exp2(x.x)); }},
    {"LOG", [](X x) { return Real(std::log2(x.x)); }},
    {"SIN", [](X x) { return Real(std::sin(2 * std::numbers::pi * x.x)); }},
    {"COS", [](X x) { return Real(std::cos(2 * std::numbers::pi * x.x)); }},
};
// How many of them there are from the start.
constexpr size_t kRoundings = 4;
constexpr size_t kWithDoubles = 7;

void AddUnary(Table& table) {
  for (size_t i = 0; i < std::size(kFunctions); ++i) {
    const auto& [stem, compute] = kFunctions[i];
    for (const Width width : {kSingle, kHalf, kLaterHalf, kDouble}) {
      if (width.format != 'd' || i < kWithDoubles)
        AddFamily(table, stem, width, "v:a", "v:~a!^", compute);
    }
  }
  AddFamily(table, "RCP_IFLAG", kSingle, "v:a", "v:~a!^", [](X x) { return Real(1 / x.x); });
}

// Two roundings, and no denormal between them.
template <DType kType>
Answer Unfused(X x) {
  const double product = RoundTo(kType, x.x * x.y);
  const bool vanishes = std::abs(product) < FormatOf(kType).smallest_normal;
  return Real((vanishes ? std::copysign(0.0, product) : product) + x.z);
}

Answer Median(X x) {
  if (x.signals) return Real(NAN);
  if (std::isnan(x.x) || std::isnan(x.y) || std::isnan(x.z))
    return Real(Lesser(Lesser(x.x, x.y), x.z));
  return Real(Greater(Lesser(x.x, x.y), Lesser(Greater(x.x, x.y), x.z)));
}

// The accumulating form, which has its result's register as its last source, and the two forms
// with a literal.
void AddAccumulating(Table& table, absl::string_view mac, absl::string_view mad, Width width,
                     Compute compute, unsigned traits, unsigned literals_need) {
  const std::string family = absl::StrCat(mad, "_", width.suffix);
  AddFamily(table, mac, width, "v:avv", "v:~a~a~v!^", compute,
            {.commuted = kItself, .family = family, .traits = traits, .sdwa = false});
  if (width.format == 'd') return;
  const std::string formats(4, width.format);
  const Options options = {.formats = formats,
                           .family = family,
                           .traits = traits | kReadsMode,
                           .needs = width.needs | width.e32_needs | literals_need};
  table.Add(Encoding::kE32, absl::StrCat("V_", mad, "AK_", width.suffix), "v:avl", compute,
            options);
  table.Add(Encoding::kE32, absl::StrCat("V_", mad, "MK_", width.suffix), "v:alv", compute,
            options);
}

void AddTernary(Table& table) {
  constexpr char kE64[] = "v:~a~a~a!^";
  constexpr char kWithOpSel[] = "v:~a~a~a!^_";
  constexpr Options kSymmetric = {.commuted = kItself};
  AddFamily(table, "FMA", kSingle, "", kE64, FusedSingle, kSymmetric);
  AddFamily(table, "FMA", kDouble, "", kE64, Fused, kSymmetric);
  AddFamily(table, "MAD", {"F32", 'f', kUnfusedMad}, "", kE64, Unfused<DType::kF32>,
            {.commuted = kItself, .traits = kFlushes});
  AddFamily(table, "MAD", {"F16", 'h', kNowhere}, "", kE64, Unfused<DType::kF16>,
            {.commuted = kItself, .traits = kFlushes | kKeepsHigh});
  constexpr Options kSelects = {.commuted = kItself, .traits = kKeepsHigh | kHasOpSel};
  AddFamily(table, "FMA", {"F16_gfx9", 'h', kUpToGfx10}, "", kWithOpSel, Fused, kSelects);
  AddFamily(table, "FMA", {"F16_gfx9_fake16", 'h', kNowhere}, "", kWithOpSel, Fused, kSelects);
  AddAccumulating(table, "FMAC", "FMA", {"F32", 'f', kFusedMac}, FusedSingle, 0, kFusedLiterals);
  AddAccumulating(table, "FMAC", "FMA", {"F64", 'd', kPackedPairs}, Fused, 0, 0);
  AddAccumulating(table, "FMAC", "FMA", {"F16", 'h', kSinceGfx10 | kUpToGfx10}, Fused, kKeepsHigh,
                  0);
  AddAccumulating(table, "FMAC", "FMA", {"F16_fake16", 'h', kNowhere, kNowhere}, Fused, kKeepsHigh,
                  0);
  AddAccumulating(table, "MAC", "MAD", {"F32", 'f', kUnfusedMad}, Unfused<DType::kF32>, kFlushes,
                  0);
  AddAccumulating(table, "MAC", "MAD", {"F16", 'h', kGfx9}, Unfused<DType::kF16>,
                  kFlushes | kKeepsHigh, 0);
  AddFamily(table, "MED3", kSingle, "", kE64, Median, kSymmetric);
  AddFamily(
      table, "MIN3", kSingle, "", kE64,
      [](X x) { return Real(x.signals ? NAN : Lesser(Lesser(x.x, x.y), x.z)); }, kSymmetric);
  AddFamily(
      table, "MAX3", kSingle, "", kE64,
      [](X x) { return Real(x.signals ? NAN : Greater(Greater(x.x, x.y), x.z)); }, kSymmetric);
}

template <typename Number>
Answer Truncated(X x) {
  if (std::isnan(x.x)) return {0};
  return Word(static_cast<int64_t>(std::clamp<double>(x.x, std::numeric_limits<Number>::min(),
                                                      std::numeric_limits<Number>::max())));
}

template <typename Number, int kShift = 0>
Answer FromInteger(X x) {
  return Real(static_cast<Number>(x.a >> kShift));
}

Answer Same(X x) { return Real(x.x); }

void AddConversions(Table& table) {
  struct Conversion {
    absl::string_view name;
    absl::string_view formats;
    Compute compute;
    unsigned needs = kEverywhere;
    unsigned traits = kReadsMode;
  };
  constexpr Conversion kConversions[] = {
      {"F32_I32", "f.", FromInteger<int32_t>},
      {"F32_U32", "f.", FromInteger<uint32_t>},
      {"F64_I32", "d.", FromInteger<int32_t>},
      {"F64_U32", "d.", FromInteger<uint32_t>},
      {"F32_UBYTE0", "f.", FromInteger<uint8_t>, kEverywhere, 0},
      {"F32_UBYTE1", "f.", FromInteger<uint8_t, 8>, kEverywhere, 0},
      {"F32_UBYTE2", "f.", FromInteger<uint8_t, 16>, kEverywhere, 0},
      {"F32_UBYTE3", "f.", FromInteger<uint8_t, 24>, kEverywhere, 0},
      {"I32_F32", ".f", Truncated<int32_t>},
      {"U32_F32", ".f", Truncated<uint32_t>},
      {"I32_F64", ".d", Truncated<int32_t>},
      {"U32_F64", ".d", Truncated<uint32_t>},
      {"F32_F64", "fd", Same},
      {"F64_F32", "df", Same},
      {"F16_F32", "hf", Same, kUpToGfx10},
      {"F32_F16", "fh", Same, kUpToGfx10},
      {"F16_U16", "hw", FromInteger<uint16_t>, kUpToGfx10},
      {"F16_I16", "hw", FromInteger<int16_t>, kUpToGfx10},
      {"U16_F16", "wh", Truncated<uint16_t>, kUpToGfx10},
      {"I16_F16", "wh", Truncated<int16_t>, kUpToGfx10},
      {"F16_U16_fake16", "hw", FromInteger<uint16_t>, kNowhere},
      {"F16_I16_fake16", "hw", FromInteger<int16_t>, kNowhere},
      {"U16_F16_fake16", "wh", Truncated<uint16_t>, kNowhere},
      {"I16_F16_fake16", "wh", Truncated<int16_t>, kNowhere},
      {"F16_F32_fake16", "hf", Same, kNowhere},
      {"F32_F16_fake16", "fh", Same, kNowhere},
  };
  for (const Conversion& conversion : kConversions) {
    const Field to = {.format = Format{conversion.formats[0]}};
    const Field from = {.format = Format{conversion.formats[1]}};
    const absl::string_view result = to.format == Format::kDouble ? "V:" : "v:";
    const absl::string_view source = from.format == Format::kDouble ? "A" : "a";
    table.Vector(
        absl::StrCat("V_CVT_", conversion.name), absl::StrCat(result, source),
        absl::StrCat(result, from.is_real() ? "~" : "", source, to.is_real() ? "!^" : ".."),
        conversion.compute,
        {.formats = conversion.formats, .traits = conversion.traits, .needs = conversion.needs});
  }
}

// What a division is made of. The manuals' special cases are not modelled: each of the first two
// stands for some function of all its sources.
void AddDivisionSteps(Table& table) {
  const Compute some_function = [](X x) {
    const uint64_t mixed = StableHash(x.a, x.b, x.c);
    return Answer{.flag = mixed % 8 == 0, .real = 1 + static_cast<double>(mixed >> 40) / (1 << 24)};
  };
  const Compute scaled = [](X x) {
    return Real(std::ldexp(std::fma(x.x, x.y, x.z), x.d != 0 ? 32 : 0));
  };
  const Compute exponent = [](X x) {
    return Word(std::isfinite(x.x) && x.x != 0 ? std::ilogb(x.x) + 1 : 0);
  };
  const Compute fraction = [](X x) {
    return Real(std::isfinite(x.x) && x.x != 0 ? std::ldexp(x.x, -std::ilogb(x.x) - 1) : x.x);
  };
  for (const Width width : {kSingle, kDouble}) {
    const std::string formats(4, width.format);
    const auto add = [&](absl::string_view stem, absl::string_view signature, Compute compute) {
      const bool wide = width.format == 'd';
      table.Vector(
          absl::StrCat("V_DIV_", stem, "_", width.suffix), "",
          absl::StrReplaceAll(signature, {{"a", wide ? "A" : "a"}, {"v", wide ? "V" : "v"}}),
          compute, {.formats = formats, .traits = kReadsMode, .needs = kNowhere});
    };
    add("SCALE", "vm:~a~a~a!^", some_function);
    add("FIXUP", "v:~a~a~a!^", some_function);
    add("FMAS", "v:~a~a~a!^k", scaled);
    AddFamily(table, "FREXP_MANT", width, "v:a", "v:~a!^", fraction);
  }
  table.Vector("V_FREXP_EXP_I32_F32", "v:a", "v:~a.", exponent,
               {.formats = ".f", .traits = kReadsMode});
  for (const auto& [name, compute] : {std::pair<const char*, Compute>{"V_FMA_MIX_F32", FusedSingle},
                                      {"V_MAD_MIX_F32", Unfused<DType::kF32>}}) {
    table.Add(Encoding::kE64, name, "v:~a~a~a!__", compute,
              {.formats = "ffff", .traits = kReadsMode | kMixed, .needs = kNowhere});
  }
}

// gfx12 has them in the scalar unit too.
void AddScalarFloats(Table& table) {
  const auto add = [&](absl::string_view name, absl::string_view formats, Compute compute,
                       absl::string_view commuted = "") {
    table.Scalar(name, absl::string_view("s:ssg").substr(0, formats.size() + 1), compute,
                 {.formats = formats, .commuted = commuted, .traits = kReadsMode, .needs = kGfx12});
  };
  for (const Width width : {kSingle, kHalf}) {
    const auto of_width = [&](absl::string_view stem, size_t sources, Compute compute,
                              absl::string_view commuted = "") {
      add(absl::StrCat("S_", stem, "_", width.suffix), std::string(sources + 1, width.format),
          compute, commuted);
    };
    for (const auto& [stem, compute] : kSymmetricFunctions) of_width(stem, 2, compute, kItself);
    for (const auto& [stem, compute] : absl::MakeConstSpan(kFunctions).first(kRoundings))
      of_width(stem, 1, compute);
    of_width("SUB", 2, [](X x) { return Real(x.x - x.y); });
    of_width("FMAC", 3, width.format == 'f' ? FusedSingle : Fused, kItself);
  }
  add("S_CVT_F16_F32", "hf", Same);
  add("S_CVT_F32_F16", "fh", Same);
  add("S_CVT_F32_I32", "f.", FromInteger<int32_t>);
  add("S_CVT_F32_U32", "f.", FromInteger<uint32_t>);
  add("S_CVT_I32_F32", ".f", Truncated<int32_t>);
  add("S_CVT_U32_F32", ".f", Truncated<uint32_t>);
  for (const auto& [name, signature] :
       {std::pair{"S_FMAAK_F32", "s:ssl"}, {"S_FMAMK_F32", "s:sls"}})
    table.Scalar(
        name, signature, FusedSingle,
        {.formats = "ffff", .family = "FMAC_F32", .traits = kReadsMode, .needs = kNowhere});
}

}  // namespace

void AddFloats(Table& table) {
  AddBinary(table);
  AddUnary(table);
  AddTernary(table);
  AddConversions(table);
  AddDivisionSteps(table);
  AddScalarFloats(table);
}

}  // namespace rwfuzz::mir
