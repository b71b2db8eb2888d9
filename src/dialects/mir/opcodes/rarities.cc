// Instructions that kernels and LLVM's tests hold now and then. They are read, but not generated.
#include "dialects/mir/opcodes/integers.h"
#include "dialects/mir/opcodes/reals.h"

namespace rwfuzz::mir {
namespace {

constexpr Options kRare = {.needs = kNowhere};
constexpr Options kRareLogic = {.bitwise = kEvery, .needs = kNowhere};

Answer WideField(uint64_t pair, uint64_t place, bool is_signed) {
  const uint64_t width = std::min<uint64_t>(place >> 16 & 127, 64);
  if (width == 0) return Pair(0);
  const uint64_t spare = 64 - width;
  return is_signed ? Pair(static_cast<int64_t>(pair) >> (place & 63) << spare >> spare)
                   : Pair(pair >> (place & 63) << spare >> spare);
}

void AddRareIntegers(Table& table) {
  table.Scalar("S_NAND_B64", "Sc:SS", [](X x) { return Pair(~(x.a & x.b)); }, kRareLogic);
  table.Scalar("S_NOR_B64", "Sc:SS", [](X x) { return Pair(~(x.a | x.b)); }, kRareLogic);
  table.Scalar("S_BFE_U64", "Sc:Ss", [](X x) { return WideField(x.a, x.b, false); }, kRare);
  table.Scalar("S_BFE_I64", "Sc:Ss", [](X x) { return WideField(x.a, x.b, true); }, kRare);
  table.Scalar(
      "S_ABSDIFF_I32", "sc:ss", [](X x) { return Word(std::abs(Signed(x.a - x.b))); }, kRare);
  table.Vector(
      "V_ALIGNBYTE_B32", "", "v:aaa", [](X x) { return Word((x.a << 32 | x.b) >> 8 * (x.c & 3)); },
      kRare);
  table.Vector(
      "V_SAD_U32", "", "v:aaa.",
      [](X x) { return Word(std::max(x.a, x.b) - std::min(x.a, x.b) + x.c); }, kRare);
  table.Add(Encoding::kPseudo, "V_CNDMASK_B64_PSEUDO", "V:AAm",
            [](X x) { return Chosen(x.c == 0, x); },
            {.bitwise = kFirst | kSecond, .traits = kReadsExec, .needs = kNowhere});
}

// Unlike min and max, these give a NaN for any NaN.
Answer Minimum(X x) { return Real(std::isunordered(x.x, x.y) ? NAN : Lesser(x.x, x.y)); }
Answer Maximum(X x) { return Real(std::isunordered(x.x, x.y) ? NAN : Greater(x.x, x.y)); }

void AddRareFloats(Table& table) {
  const auto real = [](absl::string_view formats, unsigned traits = 0) {
    return Options{.formats = formats, .traits = traits | kReadsMode, .needs = kNowhere};
  };
  table.Vector("V_MINIMUM_F32", "", "v:~a~a!^", Minimum, real("fff"));
  table.Vector("V_MAXIMUM_F32", "", "v:~a~a!^", Maximum, real("fff"));
  table.Vector("V_MINIMUM_F64", "", "V:~A~A!^", Minimum, real("ddd"));
  table.Vector("V_MAXIMUM_F64", "", "V:~A~A!^", Maximum, real("ddd"));
  table.Vector("V_FMA_F16", "", "v:~a~a~a!^", Fused, real("hhhh", kKeepsHigh));
}

}  // namespace

void AddRarities(Table& table) {
  AddRareIntegers(table);
  AddRareFloats(table);
}

}  // namespace rwfuzz::mir
