#include "dialects/mir/opcodes.h"

#include <bit>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace rwfuzz::mir {
namespace {

using Compute = Answer (*)(const Arguments&);
using X = const Arguments&;

constexpr uint64_t kWord = 0xffffffff;
// In place of the commuted opcode's name, where that is the opcode itself.
constexpr char kItself[] = "=";

int64_t Signed(uint64_t word) { return static_cast<int32_t>(word); }
uint64_t Unsigned(int64_t number) { return static_cast<uint64_t>(number); }
int64_t Signed24(uint64_t word) { return Signed(word << 8) >> 8; }
uint64_t Unsigned24(uint64_t word) { return word & 0xffffff; }
uint64_t LowBits(uint64_t count) { return (uint64_t{1} << (count & 31)) - 1; }

// Most scalar instructions set $scc if their result is not zero.
Answer Word(uint64_t value) { return {value & kWord, (value & kWord) != 0}; }
Answer Pair(uint64_t value) { return {value, value != 0}; }
Answer Flag(bool flag) { return {0, flag}; }
Answer Overflowing(int64_t exact) { return {Unsigned(exact), exact != Signed(exact)}; }
Answer Chosen(bool first, X x) { return {first ? x.a : x.b, first}; }

// A clamp saturates where the flag reports a carry or a borrow.
Answer Sum(uint64_t exact, bool clamp) {
  return {clamp ? std::min(exact, kWord) : exact, exact > kWord};
}
Answer Difference(uint64_t from, uint64_t amount, bool clamp) {
  return {clamp && amount > from ? 0 : from - amount, amount > from};
}

Answer Move(X x) { return {x.a}; }
Answer Add(X x) { return Sum(x.a + x.b + (x.c & 1), x.clamp); }
Answer Subtract(X x) { return Difference(x.a, x.b + (x.c & 1), x.clamp); }
Answer SubtractReversed(X x) { return Difference(x.b, x.a + (x.c & 1), x.clamp); }
Answer And(X x) { return Pair(x.a & x.b); }
Answer Or(X x) { return Pair(x.a | x.b); }
Answer Xor(X x) { return Pair(x.a ^ x.b); }
Answer Not(X x) { return Word(~x.a); }
Answer Multiply(X x) { return Word(x.a * x.b); }
Answer MultiplyHigh(X x) { return Word(x.a * x.b >> 32); }
Answer MultiplyHighSigned(X x) { return Word(Signed(x.a) * Signed(x.b) >> 32); }
Answer MinSigned(X x) { return Chosen(Signed(x.a) < Signed(x.b), x); }
Answer MinUnsigned(X x) { return Chosen(x.a < x.b, x); }
Answer MaxSigned(X x) { return Chosen(Signed(x.a) > Signed(x.b), x); }
Answer MaxUnsigned(X x) { return Chosen(x.a > x.b, x); }
Answer SelectByScc(X x) { return Chosen(x.c != 0, x); }
Answer SelectByMask(X x) { return Chosen((x.c & 1) == 0, x); }

Answer ReverseBits(X x) {
  uint64_t reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (x.a >> bit & 1) << (31 - bit);
  return {reversed};
}

template <typename Number, typename Relation>
Answer Compare(X x) {
  return Flag(Relation()(static_cast<Number>(x.a), static_cast<Number>(x.b)));
}

class Table {
 public:
  // `signature` is the results, a colon, and the layout.
  void Add(Encoding encoding, absl::string_view name, absl::string_view signature, Compute compute,
           absl::string_view commuted = "", absl::string_view family = "") {
    Opcode& opcode = opcodes_.emplace_back();
    opcode = {std::string(name), FamilyOf(family.empty() ? name : family), encoding};
    const size_t colon = signature.find(':');
    for (const char letter : signature.substr(0, colon)) opcode.results.push_back(Field{letter});
    for (const char letter : signature.substr(colon + 1)) {
      opcode.layout.push_back(Field{letter});
      if (letter != '0' && letter != 'C') opcode.sources.push_back(Field{letter});
    }
    opcode.compute = compute;
    opcode.is_move = compute == Move && name != "V_READFIRSTLANE_B32";
    commuted_.emplace_back(commuted == kItself ? name : commuted);
  }

  void Scalar(absl::string_view name, absl::string_view signature, Compute compute,
              absl::string_view commuted = "") {
    Add(Encoding::kScalar, name, signature, compute, commuted);
  }

  // Either signature may be empty.
  void Vector(absl::string_view name, absl::string_view e32, absl::string_view e64, Compute compute,
              absl::string_view commuted = "", absl::string_view family = "") {
    const auto add = [&](Encoding encoding, absl::string_view suffix, absl::string_view signature) {
      if (signature.empty()) return;
      const bool named = !commuted.empty() && commuted != kItself;
      Add(encoding, absl::StrCat(name, suffix), signature, compute,
          absl::StrCat(commuted, named ? suffix : ""), family);
    };
    add(Encoding::kE32, "_e32", e32);
    add(Encoding::kE64, "_e64", e64);
  }

  std::vector<Opcode> Finish() && {
    for (size_t i = 0; i < opcodes_.size(); ++i) {
      const auto twin = std::ranges::find(opcodes_, commuted_[i], &Opcode::name);
      if (twin != opcodes_.end()) opcodes_[i].commuted = &*twin;
    }
    return std::move(opcodes_);
  }

 private:
  // One fault often shows in both banks and both encodings, and with the sources reversed.
  static std::string FamilyOf(absl::string_view name) {
    if (absl::StartsWith(name, "S_") || absl::StartsWith(name, "V_")) name.remove_prefix(2);
    return absl::StrReplaceAll(name, {{"_e32", ""}, {"_e64", ""}, {"REV_", "_"}});
  }

  std::vector<Opcode> opcodes_;
  std::vector<std::string> commuted_;
};

void AddMoves(Table& table) {
  table.Add(Encoding::kPseudo, kCopy, "*:*", Move);
  table.Add(Encoding::kPseudo, kRegSequence, "*:rr", [](X x) { return Pair(x.a | x.b << 32); });
  table.Add(Encoding::kPseudo, kDebugValue, "-:*", nullptr);
  table.Add(Encoding::kPseudo, "IMPLICIT_DEF", "*:", nullptr);
  table.Add(Encoding::kPseudo, "S_MOV_B64_IMM_PSEUDO", "S:I", Move);
  table.Add(Encoding::kPseudo, "V_MOV_B64_PSEUDO", "V:A", Move);
  table.Add(Encoding::kE32, "V_READFIRSTLANE_B32", "s:v", Move);
  table.Scalar("S_MOV_B32", "s:s", Move);
  table.Scalar("S_MOV_B64", "S:S", Move);
  table.Vector("V_MOV_B32", "v:a", "v:a", Move);
}

void AddScalarArithmetic(Table& table) {
  table.Scalar("S_ADD_U32", "sc:ss", Add, kItself);
  table.Scalar("S_ADDC_U32", "sc:ssc", Add, kItself);
  table.Scalar("S_SUB_U32", "sc:ss", Subtract);
  table.Scalar("S_SUBB_U32", "sc:ssc", Subtract);
  table.Scalar(
      "S_ADD_I32", "sc:ss", [](X x) { return Overflowing(Signed(x.a) + Signed(x.b)); }, kItself);
  table.Scalar("S_SUB_I32", "sc:ss", [](X x) { return Overflowing(Signed(x.a) - Signed(x.b)); });
  table.Scalar("S_MUL_I32", "s:ss", Multiply, kItself);
  table.Scalar("S_MUL_HI_U32", "s:ss", MultiplyHigh, kItself);
  table.Scalar("S_MUL_HI_I32", "s:ss", MultiplyHighSigned, kItself);
  // These set $scc by which source they took, so the order matters.
  table.Scalar("S_MIN_I32", "sc:ss", MinSigned);
  table.Scalar("S_MIN_U32", "sc:ss", MinUnsigned);
  table.Scalar("S_MAX_I32", "sc:ss", MaxSigned);
  table.Scalar("S_MAX_U32", "sc:ss", MaxUnsigned);
  table.Scalar("S_ABS_I32", "sc:s", [](X x) { return Word(std::abs(Signed(x.a))); });
  table.Scalar("S_CSELECT_B32", "s:ssc", SelectByScc);
  table.Scalar("S_CSELECT_B64", "S:SSc", SelectByScc);
  table.Scalar("S_SEXT_I32_I16", "s:s", [](X x) { return Word(static_cast<int16_t>(x.a)); });
}

void AddScalarLogic(Table& table) {
  for (const auto& [suffix, signature] : {std::pair{"_B32", "sc:ss"}, {"_B64", "Sc:SS"}}) {
    table.Scalar(absl::StrCat("S_AND", suffix), signature, And, kItself);
    table.Scalar(absl::StrCat("S_OR", suffix), signature, Or, kItself);
    table.Scalar(absl::StrCat("S_XOR", suffix), signature, Xor, kItself);
    table.Scalar(absl::StrCat("S_ANDN2", suffix), signature, [](X x) { return Pair(x.a & ~x.b); });
  }
  table.Scalar("S_ORN2_B32", "sc:ss", [](X x) { return Word(x.a | ~x.b); });
  table.Scalar("S_NAND_B32", "sc:ss", [](X x) { return Word(~(x.a & x.b)); }, kItself);
  table.Scalar("S_NOR_B32", "sc:ss", [](X x) { return Word(~(x.a | x.b)); }, kItself);
  table.Scalar("S_XNOR_B32", "sc:ss", [](X x) { return Word(~(x.a ^ x.b)); }, kItself);
  table.Scalar("S_NOT_B32", "sc:s", Not);
  table.Scalar("S_NOT_B64", "Sc:S", [](X x) { return Pair(~x.a); });
  table.Scalar("S_BREV_B32", "s:s", ReverseBits);
  table.Scalar("S_BCNT1_I32_B32", "sc:s", [](X x) { return Word(std::popcount(x.a)); });
  table.Scalar("S_LSHL_B32", "sc:ss", [](X x) { return Word(x.a << (x.b & 31)); });
  table.Scalar("S_LSHR_B32", "sc:ss", [](X x) { return Word(x.a >> (x.b & 31)); });
  table.Scalar("S_ASHR_I32", "sc:ss", [](X x) { return Word(Signed(x.a) >> (x.b & 31)); });
  table.Scalar("S_LSHL_B64", "Sc:Ss", [](X x) { return Pair(x.a << (x.b & 63)); });
  table.Scalar("S_LSHR_B64", "Sc:Ss", [](X x) { return Pair(x.a >> (x.b & 63)); });
  table.Scalar("S_BITCMP0_B32", "c:ss", [](X x) { return Flag((x.a >> (x.b & 31) & 1) == 0); });
  table.Scalar("S_BITCMP1_B32", "c:ss", [](X x) { return Flag((x.a >> (x.b & 31) & 1) != 0); });
  table.Scalar("S_BITCMP0_B64", "c:Ss", [](X x) { return Flag((x.a >> (x.b & 63) & 1) == 0); });
  table.Scalar("S_BITCMP1_B64", "c:Ss", [](X x) { return Flag((x.a >> (x.b & 63) & 1) != 0); });
  table.Scalar("S_BFM_B32", "s:ss", [](X x) { return Word(LowBits(x.a) << (x.b & 31)); });
}

template <typename Number>
void AddComparisons(Table& table, absl::string_view type) {
  struct Relation {
    absl::string_view name;
    absl::string_view mirrored;
    Compute compute;
  };
  const Relation relations[] = {{"EQ", "EQ", Compare<Number, std::equal_to<>>},
                                {"NE", "NE", Compare<Number, std::not_equal_to<>>},
                                {"LT", "GT", Compare<Number, std::less<>>},
                                {"GT", "LT", Compare<Number, std::greater<>>},
                                {"LE", "GE", Compare<Number, std::less_equal<>>},
                                {"GE", "LE", Compare<Number, std::greater_equal<>>}};
  for (const Relation& relation : relations) {
    const auto name = [&](absl::string_view prefix, absl::string_view condition) {
      const bool scalar = prefix.front() == 'S';
      return absl::StrCat(prefix, scalar && condition == "NE" ? "LG" : condition, type);
    };
    table.Vector(name("V_CMP_", relation.name), "k:av", "m:aa", relation.compute,
                 name("V_CMP_", relation.mirrored), "CMP");
    table.Add(Encoding::kScalar, name("S_CMP_", relation.name), "c:ss", relation.compute,
              name("S_CMP_", relation.mirrored), "CMP");
    table.Add(Encoding::kScalar, name("S_CMPK_", relation.name),
              std::is_signed_v<Number> ? "c:gi" : "c:gu", relation.compute, "", "CMP");
  }
}

void AddVectorArithmetic(Table& table) {
  table.Vector("V_ADD_U32", "v:av", "v:aaC", Add, kItself);
  table.Vector("V_SUB_U32", "v:av", "v:aaC", Subtract, "V_SUBREV_U32");
  table.Vector("V_SUBREV_U32", "v:av", "v:aaC", SubtractReversed, "V_SUB_U32");
  table.Vector("V_ADD_CO_U32", "vk:av", "vm:aaC", Add, kItself);
  table.Vector("V_SUB_CO_U32", "vk:av", "vm:aaC", Subtract, "V_SUBREV_CO_U32");
  table.Vector("V_SUBREV_CO_U32", "vk:av", "vm:aaC", SubtractReversed, "V_SUB_CO_U32");
  table.Vector("V_ADDC_U32", "vk:avk", "vm:aamC", Add, kItself);
  table.Vector("V_SUBB_U32", "vk:avk", "vm:aamC", Subtract, "V_SUBBREV_U32");
  table.Vector("V_SUBBREV_U32", "vk:avk", "vm:aamC", SubtractReversed, "V_SUBB_U32");
  table.Vector("V_MIN_I32", "v:av", "v:aa", MinSigned, kItself);
  table.Vector("V_MIN_U32", "v:av", "v:aa", MinUnsigned, kItself);
  table.Vector("V_MAX_I32", "v:av", "v:aa", MaxSigned, kItself);
  table.Vector("V_MAX_U32", "v:av", "v:aa", MaxUnsigned, kItself);
  table.Vector(
      "V_MUL_U32_U24", "v:av", "v:aa0", [](X x) { return Word(Unsigned24(x.a) * Unsigned24(x.b)); },
      kItself);
  table.Vector(
      "V_MUL_I32_I24", "v:av", "v:aa0", [](X x) { return Word(Signed24(x.a) * Signed24(x.b)); },
      kItself);
  table.Vector("V_MUL_LO_U32", "", "v:aa", Multiply, kItself);
  table.Vector("V_MUL_HI_U32", "", "v:aa", MultiplyHigh, kItself);
  table.Vector("V_MUL_HI_I32", "", "v:aa", MultiplyHighSigned, kItself);
  table.Vector(
      "V_MAD_U32_U24", "", "v:aaa0",
      [](X x) { return Word(Unsigned24(x.a) * Unsigned24(x.b) + x.c); }, kItself);
  table.Vector("V_ADD3_U32", "", "v:aaa", [](X x) { return Word(x.a + x.b + x.c); }, kItself);
  table.Vector(
      "V_MIN3_U32", "", "v:aaa", [](X x) { return Word(std::min({x.a, x.b, x.c})); }, kItself);
  table.Vector(
      "V_MED3_I32", "", "v:aaa",
      [](X x) {
        const auto [low, high] = std::minmax({Signed(x.a), Signed(x.b)});
        return Word(std::clamp(Signed(x.c), low, high));
      },
      kItself);
  table.Vector("V_CNDMASK_B32", "v:avk", "v:0a0am", SelectByMask);
}

void AddVectorLogic(Table& table) {
  table.Vector("V_AND_B32", "v:av", "v:aa", And, kItself);
  table.Vector("V_OR_B32", "v:av", "v:aa", Or, kItself);
  table.Vector("V_XOR_B32", "v:av", "v:aa", Xor, kItself);
  table.Vector("V_NOT_B32", "v:a", "v:a", Not);
  table.Vector("V_BFREV_B32", "v:a", "v:a", ReverseBits);
  table.Vector("V_LSHLREV_B32", "v:av", "v:aa", [](X x) { return Word(x.b << (x.a & 31)); });
  table.Vector("V_LSHRREV_B32", "v:av", "v:aa", [](X x) { return Word(x.b >> (x.a & 31)); });
  table.Vector("V_ASHRREV_I32", "v:av", "v:aa",
               [](X x) { return Word(Signed(x.b) >> (x.a & 31)); });
  table.Vector("V_LSHLREV_B64", "", "V:aA", [](X x) { return Pair(x.b << (x.a & 63)); });
  table.Vector("V_LSHRREV_B64", "", "V:aA", [](X x) { return Pair(x.b >> (x.a & 63)); });
  table.Vector("V_OR3_B32", "", "v:aaa", [](X x) { return Word(x.a | x.b | x.c); }, kItself);
  table.Vector("V_AND_OR_B32", "", "v:aaa", [](X x) { return Word((x.a & x.b) | x.c); }, kItself);
  table.Vector("V_LSHL_OR_B32", "", "v:aaa", [](X x) { return Word(x.a << (x.b & 31) | x.c); });
  table.Vector("V_LSHL_ADD_U32", "", "v:aaa", [](X x) { return Word((x.a << (x.b & 31)) + x.c); });
  table.Vector("V_BFI_B32", "", "v:aaa", [](X x) { return Word((x.a & x.b) | (~x.a & x.c)); });
  table.Vector("V_BFE_U32", "", "v:aaa",
               [](X x) { return Word(x.a >> (x.b & 31) & LowBits(x.c)); });
  table.Vector("V_ALIGNBIT_B32", "", "v:aaa",
               [](X x) { return Word((x.a << 32 | x.b) >> (x.c & 31)); });
}

}  // namespace

std::vector<Opcode> MakeOpcodes() {
  Table table;
  AddMoves(table);
  AddScalarArithmetic(table);
  AddScalarLogic(table);
  AddVectorArithmetic(table);
  AddVectorLogic(table);
  AddComparisons<int32_t>(table, "_I32");
  AddComparisons<uint32_t>(table, "_U32");
  return std::move(table).Finish();
}

}  // namespace rwfuzz::mir
