// The vector unit's integers of 32 and 64 bits.
#include "dialects/mir/opcodes/integers.h"

namespace rwfuzz::mir {
namespace {

constexpr Options kSwaps = {.commuted = kItself};

int64_t Signed24(uint64_t word) { return Signed(word << 8) >> 8; }
uint64_t Unsigned24(uint64_t word) { return word & 0xffffff; }

template <typename Number>
Answer Middle(X x) {
  const auto [low, high] = std::minmax({static_cast<Number>(x.a), static_cast<Number>(x.b)});
  return Word(std::clamp(static_cast<Number>(x.c), low, high));
}

Answer MultiplyAddWide(X x) { return {x.a * x.b + x.c, x.a * x.b + x.c < x.c}; }

// Each byte of the third source chooses one of the eight of the others, a sign, or a constant.
Answer Permute(X x) {
  const uint64_t bytes = x.a << 32 | x.b;
  uint64_t word = 0;
  for (int place = 0; place < 32; place += 8) {
    const uint64_t choice = x.c >> place & 0xff;
    uint64_t byte = choice == 12 ? 0 : 0xff;
    if (choice < 8) byte = bytes >> 8 * choice & 0xff;
    if (choice >= 8 && choice < 12) byte *= bytes >> (16 * (choice - 8) + 15) & 1;
    word |= byte << place;
  }
  return Word(word);
}

void AddSums(Table& table) {
  table.Vector("V_ADD_U32", "v:av", "v:aa!", Sum, kSwaps);
  table.Vector("V_SUB_U32", "v:av", "v:aa!", Subtract, {.commuted = "V_SUBREV_U32"});
  table.Vector("V_SUBREV_U32", "v:av", "v:aa!", SubtractReversed, {.commuted = "V_SUB_U32"});
  const auto carrying = [](absl::string_view commuted) {
    return Options{.commuted = commuted, .e32_needs = kGfx9};
  };
  table.Vector("V_ADD_CO_U32", "vk:av", "vm:aa!", Sum, carrying(kItself));
  table.Vector("V_SUB_CO_U32", "vk:av", "vm:aa!", Subtract, carrying("V_SUBREV_CO_U32"));
  table.Vector("V_SUBREV_CO_U32", "vk:av", "vm:aa!", SubtractReversed, carrying("V_SUB_CO_U32"));
  table.Vector("V_ADDC_U32", "vk:avk", "vm:aam!", Sum, kSwaps);
  table.Vector("V_SUBB_U32", "vk:avk", "vm:aam!", Subtract, {.commuted = "V_SUBBREV_U32"});
  table.Vector("V_SUBBREV_U32", "vk:avk", "vm:aam!", SubtractReversed, {.commuted = "V_SUBB_U32"});
  table.Vector("V_ADD_I32", "", "v:aa!", SumSigned, kSwaps);
  table.Vector("V_SUB_I32", "", "v:aa!", SubtractSigned);
  table.Vector("V_ADD3_U32", "", "v:aaa", [](X x) { return Word(x.a + x.b + x.c); }, kSwaps);
  table.Vector("V_XAD_U32", "", "v:aaa", [](X x) { return Word((x.a ^ x.b) + x.c); }, kSwaps);
  table.Vector("V_LSHL_ADD_U32", "", "v:aaa", [](X x) { return Word((x.a << (x.b & 31)) + x.c); });
  table.Vector(
      "V_ADD_LSHL_U32", "", "v:aaa", [](X x) { return Word((x.a + x.b) << (x.c & 31)); }, kSwaps);
  table.Vector("V_LSHL_ADD_U64", "", "V:AaA", [](X x) { return Pair((x.a << (x.b & 7)) + x.c); },
               {.needs = kWideMoves});
}

void AddProducts(Table& table) {
  const Compute unsigned24 = [](X x) { return Word(Unsigned24(x.a) * Unsigned24(x.b) + x.c); };
  const Compute signed24 = [](X x) { return Word(Signed24(x.a) * Signed24(x.b) + Signed(x.c)); };
  table.Vector("V_MUL_U32_U24", "v:av", "v:aa.", unsigned24, kSwaps);
  table.Vector("V_MUL_I32_I24", "v:av", "v:aa.", signed24, kSwaps);
  table.Vector("V_MAD_U32_U24", "", "v:aaa.", unsigned24, kSwaps);
  table.Vector("V_MAD_I32_I24", "", "v:aaa.", signed24, kSwaps);
  table.Vector(
      "V_MUL_HI_U32_U24", "v:av", "v:aa",
      [](X x) { return Word(Unsigned24(x.a) * Unsigned24(x.b) >> 32); }, kSwaps);
  table.Vector(
      "V_MUL_HI_I32_I24", "v:av", "v:aa",
      [](X x) { return Word(Signed24(x.a) * Signed24(x.b) >> 32); }, kSwaps);
  table.Vector("V_MUL_LO_U32", "", "v:aa", Multiply, kSwaps);
  table.Vector("V_MUL_HI_U32", "", "v:aa", MultiplyHigh, kSwaps);
  table.Vector("V_MUL_HI_I32", "", "v:aa", MultiplyHighSigned, kSwaps);
  table.Vector("V_MAD_U64_U32", "", "Vm:aaA.", MultiplyAddWide,
               {.commuted = kItself, .needs = kUpToGfx10});
  table.Vector("V_MAD_U64_U32_gfx11", "", "Vm:aaA.", MultiplyAddWide,
               {.family = "MAD_U64_U32", .needs = kNowhere});
  table.Vector("V_MAD_I64_I32", "", "Vm:aaA.",
               [](X x) {
                 const absl::int128 sum =
                     absl::int128(Signed(x.a) * Signed(x.b)) + static_cast<int64_t>(x.c);
                 return Answer{absl::Int128Low64(sum), sum < 0};
               },
               {.commuted = kItself, .needs = kUpToGfx10});
}

void AddChoices(Table& table) {
  table.Vector("V_MIN_I32", "v:av", "v:aa", MinSigned, kSwaps);
  table.Vector("V_MIN_U32", "v:av", "v:aa", MinUnsigned, kSwaps);
  table.Vector("V_MAX_I32", "v:av", "v:aa", MaxSigned, kSwaps);
  table.Vector("V_MAX_U32", "v:av", "v:aa", MaxUnsigned, kSwaps);
  table.Vector(
      "V_MIN3_U32", "", "v:aaa", [](X x) { return Word(std::min({x.a, x.b, x.c})); }, kSwaps);
  table.Vector(
      "V_MAX3_U32", "", "v:aaa", [](X x) { return Word(std::max({x.a, x.b, x.c})); }, kSwaps);
  table.Vector(
      "V_MIN3_I32", "", "v:aaa",
      [](X x) { return Word(std::min({Signed(x.a), Signed(x.b), Signed(x.c)})); }, kSwaps);
  table.Vector(
      "V_MAX3_I32", "", "v:aaa",
      [](X x) { return Word(std::max({Signed(x.a), Signed(x.b), Signed(x.c)})); }, kSwaps);
  table.Vector("V_MED3_I32", "", "v:aaa", Middle<int32_t>, kSwaps);
  table.Vector("V_MED3_U32", "", "v:aaa", Middle<uint32_t>, kSwaps);
  table.Vector("V_CNDMASK_B32", "v:avk", "v:~a~am", [](X x) { return Chosen(x.c == 0, x); },
               {.bitwise = kFirst | kSecond});
}

void AddLogicOfLanes(Table& table) {
  constexpr Options kSymmetric = {.commuted = kItself, .bitwise = kEvery};
  table.Vector("V_AND_B32", "v:av", "v:aa", And, kSymmetric);
  table.Vector("V_OR_B32", "v:av", "v:aa", Or, kSymmetric);
  table.Vector("V_XOR_B32", "v:av", "v:aa", Xor, kSymmetric);
  table.Vector("V_XNOR_B32", "v:av", "v:aa", Xnor,
               {.commuted = kItself, .bitwise = kEvery, .needs = kFusedMac});
  table.Vector("V_NOT_B32", "v:a", "v:a", Not, {.bitwise = kEvery});
  table.Vector("V_OR3_B32", "", "v:aaa", [](X x) { return Word(x.a | x.b | x.c); }, kSymmetric);
  table.Vector("V_XOR3_B32", "", "v:aaa", [](X x) { return Word(x.a ^ x.b ^ x.c); },
               {.commuted = kItself, .bitwise = kEvery, .needs = kSinceGfx10});
  table.Vector(
      "V_AND_OR_B32", "", "v:aaa", [](X x) { return Word((x.a & x.b) | x.c); }, kSymmetric);
  table.Vector("V_BFI_B32", "", "v:aaa", [](X x) { return Word((x.a & x.b) | (~x.a & x.c)); },
               {.bitwise = kEvery});
  table.Vector("V_PERM_B32", "", "v:aaa", Permute, {.bitwise = kFirst | kSecond});
  table.Vector("V_BCNT_U32_B32", "", "v:aa", [](X x) { return Word(std::popcount(x.a) + x.b); });
  // The bits of the lanes below. The high half has none of this machine's.
  table.Vector("V_MBCNT_LO_U32_B32", "", "v:aa",
               [](X x) { return Word(std::popcount(x.a & LowBits(x.lane)) + x.b); });
  table.Vector("V_MBCNT_HI_U32_B32", "", "v:aa", [](X x) { return Word(x.b); },
               {.needs = kNowhere});
  table.Vector("V_FFBH_U32", "v:a", "v:a", LeadingZeros);
  table.Vector("V_FFBL_B32", "v:a", "v:a", TrailingZeros);
}

void AddShifts(Table& table) {
  constexpr Options kShifts = {.bitwise = kSecond};
  table.Vector(
      "V_LSHLREV_B32", "v:av", "v:aa", [](X x) { return Word(x.b << (x.a & 31)); }, kShifts);
  table.Vector(
      "V_LSHRREV_B32", "v:av", "v:aa", [](X x) { return Word(x.b >> (x.a & 31)); }, kShifts);
  table.Vector(
      "V_ASHRREV_I32", "v:av", "v:aa", [](X x) { return Word(Signed(x.b) >> (x.a & 31)); },
      kShifts);
  const auto wide = [](unsigned needs) {
    return Options{.bitwise = kSecond, .traits = kNarrowBus, .needs = needs};
  };
  const Compute left = [](X x) { return Pair(x.b << (x.a & 63)); };
  table.Vector("V_LSHLREV_B64", "", "V:aA", left, wide(kUpToGfx11));
  table.Vector("V_LSHLREV_B64_pseudo", "V:aV", "V:aA", left, wide(kGfx12));
  table.Vector(
      "V_LSHRREV_B64", "", "V:aA", [](X x) { return Pair(x.b >> (x.a & 63)); }, wide(kEverywhere));
  table.Vector(
      "V_ASHRREV_I64", "", "V:aA",
      [](X x) { return Pair(static_cast<int64_t>(x.b) >> (x.a & 63)); }, wide(kEverywhere));
  table.Vector("V_LSHL_OR_B32", "", "v:aaa", [](X x) { return Word(x.a << (x.b & 31) | x.c); },
               {.bitwise = kFirst | kThird});
  table.Vector("V_BFREV_B32", "v:a", "v:a", ReverseBits, {.bitwise = kFirst});
  table.Vector("V_BFM_B32", "", "v:aa", BitMask);
  table.Vector("V_BFE_U32", "", "v:aaa", [](X x) { return UnsignedField(x.a, x.b, x.c & 31); },
               {.bitwise = kFirst});
  table.Vector("V_BFE_I32", "", "v:aaa", [](X x) { return SignedField(x.a, x.b, x.c & 31); },
               {.bitwise = kFirst});
  const Compute align = [](X x) { return Word((x.a << 32 | x.b) >> (x.c & 31)); };
  table.Vector("V_ALIGNBIT_B32", "", "v:aaa", align, {.bitwise = kFirst | kSecond});
  for (const auto& [name, needs] :
       {std::pair{"V_ALIGNBIT_B32_opsel", kUpToGfx10}, {"V_ALIGNBIT_B32_fake16", kSinceGfx11}}) {
    table.Vector(name, "", "v:.a.a.a._", align,
                 {.bitwise = kFirst | kSecond, .traits = kVersioned, .needs = needs});
  }
}

}  // namespace

void AddVectorIntegers(Table& table) {
  AddSums(table);
  AddProducts(table);
  AddChoices(table);
  AddLogicOfLanes(table);
  AddShifts(table);
}

}  // namespace rwfuzz::mir
