// Integers of 16 bits, and two numbers to a register.
#include "absl/strings/str_cat.h"
#include "dialects/mir/opcodes/integers.h"
#include "dialects/mir/opcodes/reals.h"

namespace rwfuzz::mir {
namespace {

struct Short {
  absl::string_view stem;
  Compute compute;
  absl::string_view commuted;
  bool clamps = false;
  uint8_t bitwise = 0;
};

constexpr Short kShorts[] = {
    {"ADD_U16", [](X x) { return Saturated<uint16_t>(Signed(x.a + x.b), x.clamp); }, kItself, true},
    {"SUB_U16", Subtract, "", true},
    {"MUL_LO_U16", Multiply, kItself},
    {"MIN_U16", MinUnsigned, kItself},
    {"MAX_U16", MaxUnsigned, kItself},
    {"MIN_I16", [](X x) { return Chosen(Signed16(x.a) < Signed16(x.b), x); }, kItself},
    {"MAX_I16", [](X x) { return Chosen(Signed16(x.a) > Signed16(x.b), x); }, kItself},
    {"LSHLREV_B16", [](X x) { return Word(x.b << (x.a & 15)); }, "", false, kSecond},
    {"LSHRREV_B16", [](X x) { return Word(x.b >> (x.a & 15)); }, "", false, kSecond},
    {"ASHRREV_I16", [](X x) { return Word(Signed16(x.b) >> (x.a & 15)); }, "", false, kSecond},
};

Answer ShortSum(X x) { return Saturated<int16_t>(Signed16(x.a) + Signed16(x.b), x.clamp); }
Answer ShortDifference(X x) { return Saturated<int16_t>(Signed16(x.a) - Signed16(x.b), x.clamp); }
Answer ShortMad(X x) { return Saturated<uint16_t>(static_cast<int64_t>(x.a * x.b + x.c), x.clamp); }

void AddShorts(Table& table) {
  for (const Short& row : kShorts) {
    const std::string name = absl::StrCat("V_", row.stem);
    Options options = {
        .formats = "www", .commuted = row.commuted, .bitwise = row.bitwise, .needs = kGfx9};
    table.Vector(name, "v:av", row.clamps ? "v:aa!" : "v:aa", row.compute, options);
    if (row.clamps) continue;
    options.needs = kSinceGfx11;
    options.traits = kVersioned;
    table.Vector(name + "_fake16", "", "v:aa", row.compute, options);
    options.needs = kSinceGfx10 | kUpToGfx10;
    options.traits |= kHasOpSel;
    table.Vector(name + "_opsel", "", "v:~a~a._", row.compute, options);
  }
  table.Vector("V_SUBREV_U16", "v:av", "v:aa!", SubtractReversed,
               {.formats = "www", .commuted = "V_SUB_U16", .needs = kGfx9});
  const auto selecting = [&](absl::string_view name, Compute compute, unsigned needs) {
    Options options = {.formats = "www", .traits = kHasOpSel | kKeepsHigh, .needs = needs};
    table.Vector(name, "", "v:~a~a!_", compute, options);
    options.needs = kSinceGfx11;
    options.traits |= kVersioned;
    table.Vector(absl::StrCat(name, "_fake16"), "", "v:~a~a!_", compute, options);
  };
  selecting("V_ADD_NC_U16", kShorts[0].compute, kSinceGfx10 | kUpToGfx10);
  selecting("V_SUB_NC_U16", Subtract, kSinceGfx10 | kUpToGfx10);
  selecting("V_ADD_I16", ShortSum, kUpToGfx10);
  selecting("V_SUB_I16", ShortDifference, kUpToGfx10);
  table.Vector("V_MAD_U16", "", "v:aaa!", ShortMad,
               {.formats = "wwww", .commuted = kItself, .traits = kKeepsHigh, .needs = kNowhere});
  table.Vector("V_MAD_U16_gfx9", "", "v:~a~a~a!_", ShortMad,
               {.formats = "wwww", .traits = kKeepsHigh | kHasOpSel, .needs = kUpToGfx10});
  const Compute pack = [](X x) { return Word(x.a | x.b << 16); };
  table.Vector("V_PACK_B32_F16", "", "v:~a~a._", pack,
               {.formats = ".hh", .traits = kHasOpSel | kReadsMode, .needs = kUpToGfx10});
  table.Vector(
      "V_PACK_B32_F16_fake16", "", "v:~a~a._", pack,
      {.formats = ".hh", .traits = kHasOpSel | kReadsMode | kVersioned, .needs = kSinceGfx11});
}

void AddPacked(Table& table) {
  const auto add = [&](absl::string_view stem, absl::string_view signature, Compute compute,
                       const Options& options) {
    table.Add(Encoding::kPacked, absl::StrCat("V_PK_", stem), absl::StrCat(signature, "____"),
              compute, options);
  };
  for (const Short& row : kShorts) {
    add(row.stem, row.clamps ? "v:~a~a!" : "v:~a~a.", row.compute,
        {.formats = "www", .commuted = row.commuted, .bitwise = row.bitwise});
  }
  add("ADD_I16", "v:~a~a!", ShortSum, {.formats = "www", .commuted = kItself});
  add("SUB_I16", "v:~a~a!", ShortDifference, {.formats = "www"});
  add("MAD_U16", "v:~a~a~a!", ShortMad, {.formats = "wwww", .commuted = kItself});
  const auto real = [](absl::string_view formats, unsigned needs = kEverywhere) {
    return Options{.formats = formats, .commuted = kItself, .traits = kReadsMode, .needs = needs};
  };
  add("ADD_F16", "v:~a~a!", RealSum, real("hhh"));
  add("MUL_F16", "v:~a~a!", RealProduct, real("hhh"));
  add("MIN_F16", "v:~a~a!", RealMin, real("hhh"));
  add("MAX_F16", "v:~a~a!", RealMax, real("hhh"));
  add("FMA_F16", "v:~a~a~a!", Fused, real("hhhh"));
  add("ADD_F32", "V:~A~A!", RealSum, real("fff", kPackedPairs));
  add("MUL_F32", "V:~A~A!", RealProduct, real("fff", kPackedPairs));
  add("FMA_F32", "V:~A~A~A!", FusedSingle, real("ffff", kPackedPairs));
  // Each source gives one half, which lanes.cc puts first.
  add("MOV_B32", "V:~A~A.", Move, {.bitwise = kEvery, .needs = kPackedPairs});
}

}  // namespace

void AddSubWords(Table& table) {
  AddShorts(table);
  AddPacked(table);
}

}  // namespace rwfuzz::mir
