// Copies, moves, control flow, and the rows that stand for no instruction.
#include "absl/strings/str_cat.h"
#include "dialects/mir/opcodes/integers.h"

namespace rwfuzz::mir {
namespace {

void AddStructure(Table& table) {
  const auto add = [&](absl::string_view name, absl::string_view signature, Kind kind,
                       unsigned traits = 0) {
    table.Add(Encoding::kPseudo, name, signature, nullptr, {.traits = traits, .kind = kind});
  };
  add(kCopy, "*:*", Kind::kCopy, kMove);
  add(kCopyToScalar, "*:*", Kind::kCopy, kVersioned);
  add(kRegSequence, "*:", Kind::kSequence);
  add(kInsertSubregister, "*:", Kind::kSequence);
  add(kImplicitDefinition, "*:", Kind::kUndefined);
  add(kDebugValue, "-:*", Kind::kDebug);
  add(kMode, "-:", Kind::kMode);
  add(kStackSlot, "s:", Kind::kStackSlot);
  add(kPhysical, "*:", Kind::kPhysical, kSteers);
  add(kBlock, "-:b", Kind::kBlock, kSteers);
  // A label of its own ties a PHI to what comes in.
  add(kPhi, "*:b", Kind::kPhi, kSteers);
  add(kIncoming, "-:*b", Kind::kIncoming, kSteers);
  add("S_NOP", "-:_", Kind::kObserve, kSteers);
  add(kEnd, "-:_", Kind::kObserve, kSteers | kTerminator | kBarrier);
  for (const char* name : {"SI_RETURN", "SI_RETURN_TO_EPILOG"})
    add(name, "-:", Kind::kObserve, kSteers | kTerminator | kBarrier);
}

void AddMoves(Table& table) {
  const Options move = {.bitwise = kFirst, .traits = kMove};
  const auto with = [&](unsigned traits, unsigned needs) {
    return Options{.bitwise = kFirst, .traits = traits, .needs = needs};
  };
  table.Scalar("S_MOV_B32", "s:s", Move, move);
  table.Scalar("S_MOV_B64", "S:S", Move, move);
  table.Scalar("S_MOVK_I32", "s:i", Move, move);
  table.Vector("V_MOV_B32", "v:a", "v:a", Move, move);
  table.Vector("V_MOV_B64", "V:A", "V:A", Move, with(kMove, kWideMoves));
  table.Add(Encoding::kPseudo, "S_MOV_B64_IMM_PSEUDO", "S:L", Move, move);
  table.Add(Encoding::kPseudo, "V_MOV_B64_PSEUDO", "V:A", Move,
            with(kMove | kReadsExec, kEverywhere));
  table.Add(Encoding::kPseudo, "AV_MOV_B32_IMM_PSEUDO", "v:l", Move, with(kReadsExec, kNowhere));
  table.Add(Encoding::kPseudo, "AV_MOV_B64_IMM_PSEUDO", "V:L", Move, with(kReadsExec, kNowhere));
  table.Vector("V_ACCVGPR_WRITE_B32", "", "x:a", Move, with(0, kAccumulators));
  table.Vector("V_ACCVGPR_READ_B32", "", "v:x", Move, with(0, kAccumulators));
  table.Add(Encoding::kE32, "V_ACCVGPR_MOV_B32", "x:x", Move, with(0, kNowhere));
  table.Add(Encoding::kE32, "V_READFIRSTLANE_B32", "s:v", nullptr, {.kind = Kind::kOneLane});
  table.Add(Encoding::kPseudo, "V_READLANE_B32", "s:vs", nullptr,
            {.needs = kNowhere, .kind = Kind::kOneLane});
}

Answer JumpIf(bool condition) { return {.jumps = condition}; }

void AddBranches(Table& table) {
  const auto add = [&](absl::string_view name, absl::string_view signature, unsigned traits,
                       Compute compute) {
    table.Scalar(name, signature, compute, {.traits = kSteers | kTerminator | traits});
  };
  add(kBranch, "-:b", kBarrier, [](X /*x*/) { return JumpIf(true); });
  add("S_CBRANCH_SCC0", "-:bc", 0, [](X x) { return JumpIf(x.b == 0); });
  add("S_CBRANCH_SCC1", "-:bc", 0, [](X x) { return JumpIf(x.b != 0); });
  add("S_CBRANCH_VCCZ", "-:bk", 0, [](X x) { return JumpIf(x.b == 0); });
  add("S_CBRANCH_VCCNZ", "-:bk", 0, [](X x) { return JumpIf(x.b != 0); });
  add("S_CBRANCH_EXECZ", "-:b", kReadsExec, [](X x) { return JumpIf(x.exec == 0); });
  add("S_CBRANCH_EXECNZ", "-:b", kReadsExec, [](X x) { return JumpIf(x.exec != 0); });
}

// The lanes that `mask` lacks wait in the result. With none left, the branch is skipped.
Answer Narrowed(uint64_t exec, uint64_t mask) {
  return {.value = exec & ~mask, .exec = exec & mask, .jumps = (exec & mask) == 0};
}

void AddDivergence(Table& table) {
  const auto add = [&](absl::string_view name, absl::string_view signature, unsigned traits,
                       Compute compute) {
    table.Scalar(name, signature, compute,
                 {.bitwise = kFirst | kSecond, .traits = kSteers | traits});
  };
  constexpr unsigned kOnExec = kReadsExec | kWritesExec;
  add(kIf, "mc:mb", kOnExec | kTerminator, [](X x) { return Narrowed(x.exec, x.a); });
  add(kElse, "mc:mb", kOnExec | kTerminator, [](X x) { return Narrowed(x.exec | x.a, x.a); });
  add(kEndIf, "c:m", kOnExec, [](X x) { return Answer{.exec = x.exec | x.a}; });
  add("SI_IF_BREAK", "mc:mm", 0, [](X x) { return Answer{(x.exec & x.a) | x.b}; });
  add("SI_LOOP", "c:mb", kOnExec | kTerminator,
      [](X x) { return Answer{.exec = x.exec & ~x.a, .jumps = (x.exec & ~x.a) != 0}; });
}

Answer Saved(X x, uint64_t exec) { return {.value = x.exec, .flag = exec != 0, .exec = exec}; }

void AddExecMasking(Table& table, absl::string_view suffix, absl::string_view word) {
  const Options saves = {.bitwise = kFirst, .traits = kSteers | kReadsExec | kWritesExec};
  const std::string unary = absl::StrCat(word, "c:", word);
  const auto name = [&](absl::string_view stem, absl::string_view end = "") {
    return absl::StrCat(stem, suffix, end);
  };
  table.Scalar(name("S_AND_SAVEEXEC"), unary, [](X x) { return Saved(x, x.a & x.exec); }, saves);
  table.Scalar(name("S_OR_SAVEEXEC"), unary, [](X x) { return Saved(x, x.a | x.exec); }, saves);
  table.Scalar(name("S_XOR_SAVEEXEC"), unary, [](X x) { return Saved(x, x.a ^ x.exec); }, saves);
  const Options ends = {.bitwise = kEvery, .traits = kSteers | kTerminator};
  const std::string binary = absl::StrCat(unary, word);
  table.Scalar(name("S_MOV", "_term"), absl::StrCat(word, ":", word), Move, ends);
  table.Scalar(name("S_AND", "_term"), binary, And, ends);
  table.Scalar(name("S_OR", "_term"), binary, Or, ends);
  table.Scalar(name("S_XOR", "_term"), binary, Xor, ends);
  table.Scalar(name("S_ANDN2", "_term"), binary, [](X x) { return Pair(x.a & ~x.b); }, ends);
}

}  // namespace

void AddPseudos(Table& table) {
  AddStructure(table);
  AddMoves(table);
  AddBranches(table);
  AddDivergence(table);
  AddExecMasking(table, "_B32", "s");
  AddExecMasking(table, "_B64", "S");
}

}  // namespace rwfuzz::mir
