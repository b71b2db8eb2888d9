// The scalar unit's arithmetic and logic.
#include "absl/strings/str_cat.h"
#include "dialects/mir/opcodes/integers.h"

namespace rwfuzz::mir {
namespace {

constexpr Options kCommutes = {.commuted = kItself};
constexpr Options kRoutesFirst = {.bitwise = kFirst};

template <int kShift>
Answer ShiftedSum(X x) {
  return Sum({.a = x.a << kShift, .b = x.b});
}

void AddArithmetic(Table& table) {
  table.Scalar("S_LSHL1_ADD_U32", "sc:ss", ShiftedSum<1>);
  table.Scalar("S_LSHL2_ADD_U32", "sc:ss", ShiftedSum<2>);
  table.Scalar("S_LSHL3_ADD_U32", "sc:ss", ShiftedSum<3>);
  table.Scalar("S_LSHL4_ADD_U32", "sc:ss", ShiftedSum<4>);
  for (const char* name : {"S_MUL_U64_U32_PSEUDO", "S_MUL_I64_I32_PSEUDO"})
    table.Scalar(name, "S:SS", [](X x) { return Pair(x.a * x.b); }, {.needs = kNowhere});
  table.Scalar("S_ADD_U32", "sc:ss", Sum, kCommutes);
  table.Scalar("S_ADDC_U32", "sc:ssc", Sum, kCommutes);
  table.Scalar("S_SUB_U32", "sc:ss", Subtract);
  table.Scalar("S_SUBB_U32", "sc:ssc", Subtract);
  table.Scalar("S_ADD_I32", "sc:ss", SumSigned, kCommutes);
  table.Scalar("S_SUB_I32", "sc:ss", SubtractSigned);
  table.Scalar("S_MUL_I32", "s:ss", Multiply, kCommutes);
  table.Scalar("S_MUL_HI_U32", "s:ss", MultiplyHigh, kCommutes);
  table.Scalar("S_MUL_HI_I32", "s:ss", MultiplyHighSigned, kCommutes);
  // These set $scc by which source they took, so the order matters.
  table.Scalar("S_MIN_I32", "sc:ss", MinSigned);
  table.Scalar("S_MIN_U32", "sc:ss", MinUnsigned);
  table.Scalar("S_MAX_I32", "sc:ss", MaxSigned);
  table.Scalar("S_MAX_U32", "sc:ss", MaxUnsigned);
  table.Scalar("S_ABS_I32", "sc:s", [](X x) { return Word(std::abs(Signed(x.a))); });
  const Compute select = [](X x) { return Chosen(x.c != 0, x); };
  table.Scalar("S_CSELECT_B32", "s:ssc", select, {.bitwise = kFirst | kSecond});
  table.Scalar("S_CSELECT_B64", "S:SSc", select, {.bitwise = kFirst | kSecond});
  table.Scalar("S_SEXT_I32_I16", "s:s", [](X x) { return Word(Signed16(x.a)); }, kRoutesFirst);
  table.Scalar("S_SEXT_I32_I8", "s:s", [](X x) { return SignedField(x.a, 0, 8); }, kRoutesFirst);
  table.Scalar("S_ADD_U64", "S:SS", [](X x) { return Pair(x.a + x.b); },
               {.commuted = kItself, .needs = kGfx12});
  table.Scalar("S_SUB_U64", "S:SS", [](X x) { return Pair(x.a - x.b); }, {.needs = kGfx12});
  table.Scalar("S_MUL_U64", "S:SS", [](X x) { return Pair(x.a * x.b); },
               {.commuted = kItself, .needs = kGfx12});
}

void AddLogic(Table& table) {
  constexpr Options kSymmetric = {.commuted = kItself, .bitwise = kEvery};
  constexpr Options kOrdered = {.bitwise = kEvery};
  for (const auto& [suffix, signature] : {std::pair{"_B32", "sc:ss"}, {"_B64", "Sc:SS"}}) {
    table.Scalar(absl::StrCat("S_AND", suffix), signature, And, kSymmetric);
    table.Scalar(absl::StrCat("S_OR", suffix), signature, Or, kSymmetric);
    table.Scalar(absl::StrCat("S_XOR", suffix), signature, Xor, kSymmetric);
    table.Scalar(
        absl::StrCat("S_ANDN2", suffix), signature, [](X x) { return Pair(x.a & ~x.b); }, kOrdered);
  }
  table.Scalar("S_ORN2_B32", "sc:ss", [](X x) { return Word(x.a | ~x.b); }, kOrdered);
  table.Scalar("S_ORN2_B64", "Sc:SS", [](X x) { return Pair(x.a | ~x.b); }, kOrdered);
  table.Scalar("S_NAND_B32", "sc:ss", [](X x) { return Word(~(x.a & x.b)); }, kSymmetric);
  table.Scalar("S_NOR_B32", "sc:ss", [](X x) { return Word(~(x.a | x.b)); }, kSymmetric);
  table.Scalar("S_XNOR_B32", "sc:ss", Xnor, kSymmetric);
  table.Scalar("S_XNOR_B64", "Sc:SS", [](X x) { return Pair(~(x.a ^ x.b)); }, kSymmetric);
  table.Scalar("S_NOT_B32", "sc:s", Not, kOrdered);
  table.Scalar("S_NOT_B64", "Sc:S", [](X x) { return Pair(~x.a); }, kOrdered);
  table.Scalar(
      "S_PACK_LL_B32_B16", "s:ss", [](X x) { return Word((x.a & 0xffff) | x.b << 16); }, kOrdered);
  table.Scalar(
      "S_PACK_LH_B32_B16", "s:ss", [](X x) { return Word((x.a & 0xffff) | (x.b & 0xffff0000)); },
      kOrdered);
  table.Scalar(
      "S_PACK_HH_B32_B16", "s:ss", [](X x) { return Word(x.a >> 16 | (x.b & 0xffff0000)); },
      kOrdered);
}

void AddBitFields(Table& table) {
  table.Scalar("S_BREV_B32", "s:s", ReverseBits, kRoutesFirst);
  table.Scalar("S_BCNT1_I32_B32", "sc:s", [](X x) { return Word(std::popcount(x.a)); });
  table.Scalar("S_BCNT1_I32_B64", "sc:S", [](X x) { return Word(std::popcount(x.a)); });
  table.Scalar("S_FLBIT_I32_B32", "s:s", LeadingZeros);
  table.Scalar("S_FF1_I32_B32", "s:s", TrailingZeros);
  table.Scalar("S_FF1_I32_B64", "s:S", TrailingZeros);
  table.Scalar("S_LSHL_B32", "sc:ss", [](X x) { return Word(x.a << (x.b & 31)); }, kRoutesFirst);
  table.Scalar("S_LSHR_B32", "sc:ss", [](X x) { return Word(x.a >> (x.b & 31)); }, kRoutesFirst);
  table.Scalar(
      "S_ASHR_I32", "sc:ss", [](X x) { return Word(Signed(x.a) >> (x.b & 31)); }, kRoutesFirst);
  table.Scalar("S_LSHL_B64", "Sc:Ss", [](X x) { return Pair(x.a << (x.b & 63)); }, kRoutesFirst);
  table.Scalar("S_LSHR_B64", "Sc:Ss", [](X x) { return Pair(x.a >> (x.b & 63)); }, kRoutesFirst);
  table.Scalar(
      "S_ASHR_I64", "Sc:Ss", [](X x) { return Pair(static_cast<int64_t>(x.a) >> (x.b & 63)); },
      kRoutesFirst);
  table.Scalar("S_BITCMP0_B32", "c:ss", [](X x) { return Flag((x.a >> (x.b & 31) & 1) == 0); });
  table.Scalar("S_BITCMP1_B32", "c:ss", [](X x) { return Flag((x.a >> (x.b & 31) & 1) != 0); });
  table.Scalar("S_BITCMP0_B64", "c:Ss", [](X x) { return Flag((x.a >> (x.b & 63) & 1) == 0); });
  table.Scalar("S_BITCMP1_B64", "c:Ss", [](X x) { return Flag((x.a >> (x.b & 63) & 1) != 0); });
  table.Scalar("S_BFM_B32", "s:ss", BitMask);
  table.Scalar(
      "S_BFE_U32", "sc:ss", [](X x) { return UnsignedField(x.a, x.b, x.b >> 16 & 127); },
      kRoutesFirst);
  table.Scalar(
      "S_BFE_I32", "sc:ss", [](X x) { return SignedField(x.a, x.b, x.b >> 16 & 127); },
      kRoutesFirst);
  // Shrinking makes these, with the result's own register as their last source.
  constexpr Options kOnlyRead = {.needs = kNowhere};
  table.Scalar(
      "S_BITSET0_B32", "s:sg", [](X x) { return Word(x.b & ~(1U << (x.a & 31))); }, kOnlyRead);
  table.Scalar(
      "S_BITSET1_B32", "s:sg", [](X x) { return Word(x.b | 1U << (x.a & 31)); }, kOnlyRead);
  table.Scalar("S_ADDK_I32", "sc:gi", SumSigned, kOnlyRead);
  table.Scalar("S_MULK_I32", "s:gi", Multiply, kOnlyRead);
}

}  // namespace

void AddScalars(Table& table) {
  AddArithmetic(table);
  AddLogic(table);
  AddBitFields(table);
}

}  // namespace rwfuzz::mir
