// The MIR dialect, and its reference operand folding.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "dialects/mir/details.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/syntax.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/opaque.h"
#include "graph/verifier.h"
#include "rewriters/mir_operand_folding.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;
using testing::Not;

absl::StatusOr<Graph> ReadMir(absl::string_view body, absl::string_view cpu = "gfx900") {
  return MirDialect().Read(
      absl::StrCat("---\nname: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n    ", body,
                   "\n...\n"),
      {.version = Must(MirDialect().VersionNamed(cpu))});
}

// `definition` gives %9 from %1 and %2, which hold the two numbers.
std::string MirResult(absl::string_view definition, int64_t a, int64_t b) {
  const absl::string_view move =
      absl::StrContains(definition, "V_") ? ":vgpr_32 = V_MOV_B32_e32 " : ":sreg_32 = S_MOV_B32 ";
  const absl::string_view rest =
      absl::StrContains(definition, "V_") ? ", implicit $exec\n    " : "\n    ";
  const Graph graph = Must(ReadMir(absl::StrCat("%1", move, a, rest, "%2", move, b, rest,
                                                definition, "\n    S_ENDPGM 0, implicit %9")));
  const std::string first_lane = Results(graph).substr(0, Results(graph).find(','));
  int64_t number = 0;
  return absl::SimpleAtoi(first_lane, &number) ? absl::StrCat(static_cast<int32_t>(number))
                                               : first_lane;
}

// The outputs of a whole function's text, where $vgpr0 has 1, 2, 3 and 4.
std::string Lanes(absl::string_view body, absl::string_view header = "") {
  return Results(Must(
      MirDialect().Read(absl::StrCat("# rwfuzz.input $vgpr0 [4] = 1, 2, 3, 4\nname: f\n", header,
                                     "body: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n", body),
                        {})));
}

TEST(Mir, GeneratesShortCarriesOnlyWhereTheProcessorHasThem) {
  for (const absl::string_view cpu : {"gfx900", "gfx1010", "gfx1030", "gfx1031", "gfx1100"}) {
    const int version = Must(MirDialect().VersionNamed(cpu));
    std::string all;
    for (const Graph& graph : Evolved(MirDialect(), {version, version}, 1000))
      all += MirDialect().Print(graph);
    EXPECT_EQ(absl::StrContains(all, "_CO_U32_e32"), cpu == "gfx900") << cpu;
    EXPECT_TRUE(absl::StrContains(all, "_CO_U32_e64")) << cpu;
  }
}

TEST(Mir, ComputesWhatTheInstructionSetSays) {
  const std::tuple<const char*, int64_t, int64_t, const char*> cases[] = {
      {"%9:vgpr_32 = V_MUL_HI_U32_e64 %1, %2, implicit $exec", -1, 16, "15"},
      {"%9:vgpr_32 = V_MUL_HI_I32_e64 %1, %2, implicit $exec", -1, 16, "-1"},
      {"%9:vgpr_32 = V_SUBREV_U32_e32 %1, %2, implicit $exec", 3, 10, "7"},
      {"%9:vgpr_32 = V_SUB_U32_e64 %1, %2, 1, implicit $exec", 3, 10, "0"},
      {"%9:vgpr_32 = V_LSHLREV_B32_e32 %1, %2, implicit $exec", 33, 5, "10"},
      {"%9:vgpr_32 = V_ASHRREV_I32_e64 %1, %2, implicit $exec", 1, -8, "-4"},
      {"%9:vgpr_32 = V_MIN_U32_e32 %1, %2, implicit $exec", -1, 7, "7"},
      {"%9:sreg_32 = S_ANDN2_B32 %1, %2, implicit-def $scc", 7, 2, "5"},
      {"%3:sreg_32 = S_ADD_U32 %1, %2, implicit-def $scc\n    %9:sreg_32 = S_ADDC_U32 0, 0, "
       "implicit-def $scc, implicit $scc",
       -1, 1, "1"},
      {"%3:sreg_64 = REG_SEQUENCE %1, %subreg.sub1, %2, %subreg.sub0\n    %9:sreg_32 = COPY "
       "%3.sub1",
       4, 5, "4"},
  };
  for (const auto& [definition, a, b, expected] : cases)
    EXPECT_EQ(MirResult(definition, a, b), expected) << definition;
}

TEST(Mir, EachLaneKeepsWhatItHadWhenItLeftALoop) {
  EXPECT_EQ(Lanes(R"(
    %1:sreg_32 = S_MOV_B32 0
    %2:sreg_64 = S_MOV_B64 0
  bb.1:
    %3:sreg_32 = PHI %1, %bb.0, %5, %bb.1
    %4:sreg_64 = PHI %2, %bb.0, %8, %bb.1
    %9:vgpr_32 = PHI %0, %bb.0, %10, %bb.1
    %5:sreg_32 = S_ADD_I32 %3, 1, implicit-def dead $scc
    %6:vgpr_32 = COPY %5
    %10:vgpr_32 = V_ADD_U32_e32 10, %9, implicit $exec
    %7:sreg_64 = V_CMP_GE_U32_e64 %5, %0, implicit $exec
    %8:sreg_64 = SI_IF_BREAK %7, %4, implicit-def dead $scc
    SI_LOOP %8, %bb.1, implicit-def $exec, implicit-def dead $scc, implicit $exec
  bb.2:
    SI_END_CF %8, implicit-def $exec, implicit-def dead $scc, implicit $exec
    S_ENDPGM 0, implicit %5, implicit %6, implicit %9)"),
            "4; 1, 2, 3, 4; 1, 12, 23, 34");
}

TEST(Mir, ABranchRunsInItsOwnLanesWhereverItsBlockIsWritten) {
  EXPECT_EQ(Lanes(R"(
    %1:sreg_64 = V_CMP_GT_U32_e64 %0, 2, implicit $exec
    %2:sreg_64 = SI_IF %1, %bb.1, implicit-def $exec, implicit-def dead $scc, implicit $exec
    S_BRANCH %bb.2
  bb.1:
    %4:vgpr_32 = PHI %0, %bb.0, %3, %bb.2
    %5:vgpr_32 = PHI undef %7:vgpr_32, %bb.0, %3, %bb.2
    %8:sreg_32 = PHI undef %9:sreg_32, %bb.0, %6, %bb.2
    SI_END_CF %2, implicit-def $exec, implicit-def dead $scc, implicit $exec
    S_ENDPGM 0, implicit %4, implicit %5, implicit %8
  bb.2:
    %3:vgpr_32 = V_MOV_B32_e32 9, implicit $exec
    %6:sreg_32 = V_READFIRSTLANE_B32 %0, implicit $exec
    S_BRANCH %bb.1)"),
            "1, 2, 9, 9; ?, ?, 9, 9; 3");
}

TEST(Mir, ALoadSeesTheBytesThatWereStored) {
  EXPECT_EQ(Lanes(R"(
    %1:vgpr_32 = V_MOV_B32_e32 %stack.0, implicit $exec
    %2:vgpr_32 = V_MOV_B32_e32 255, implicit $exec
    SCRATCH_STORE_DWORD %0, %1, 2, 0, implicit $exec, implicit $flat_scr
    SCRATCH_STORE_BYTE %2, %1, 3, 0, implicit $exec, implicit $flat_scr
    %3:vgpr_32 = SCRATCH_LOAD_DWORD %1, 2, 0, implicit $exec, implicit $flat_scr
    %4:vgpr_32 = SCRATCH_LOAD_SBYTE %1, 3, 0, implicit $exec, implicit $flat_scr
    %5:vgpr_32 = V_ADD_U32_e32 1, %4, implicit $exec
    S_ENDPGM 0, implicit %3, implicit %5)",
                  "stack:\n  - { id: 0, size: 8, alignment: 4 }\n"),
            "65281, 65282, 65283, 65284; 0, 0, 0, 0");
}

TEST(Mir, TheModeDecidesDenormalsAndOutputModifiers) {
  constexpr char kBody[] = R"(
    %1:vgpr_32 = V_ADD_F32_e64 0, %0, 0, 0, 0, 0, implicit $mode, implicit $exec
    %2:vgpr_32 = V_CVT_F32_U32_e64 %0, 0, 2, implicit $mode, implicit $exec
    %3:vgpr_32 = V_CVT_U32_F32_e32 %2, implicit $mode, implicit $exec
    S_ENDPGM 0, implicit %1, implicit %3)";
  EXPECT_EQ(Lanes(kBody), "1, 2, 3, 4; ?, ?, ?, ?");
  EXPECT_EQ(Lanes(kBody,
                  "machineFunctionInfo:\n  mode:\n    ieee: false\n    fp32-input-denormals: "
                  "false\n    fp32-output-denormals: false\n"),
            "0, 0, 0, 0; 4, 8, 12, 16");
}

TEST(Mir, UndefinedBitsSpoilOnlyWhatDependsOnThem) {
  EXPECT_EQ(Lanes(R"(
    %1:vgpr_32 = IMPLICIT_DEF
    %2:vgpr_32 = V_LSHL_OR_B32_e64 %1, 16, %0, implicit $exec
    %3:vgpr_32 = V_MUL_LO_U32_e64 %2, 3, implicit $exec
    %4:vgpr_32 = V_AND_B32_e32 65535, %3, implicit $exec
    %5:vgpr_32 = V_MIN_U32_e32 7, %3, implicit $exec
    S_ENDPGM 0, implicit %4, implicit %5)"),
            "3, 6, 9, 12; ?, ?, ?, ?");
}

TEST(Mir, OneStoredNumberIsForEveryLane) {
  EXPECT_EQ(
      Results(Must(MirDialect().Read(
          absl::StrCat("# rwfuzz.input $vgpr0 [] = 5\n", MirDialect().trivial_program()), {}))),
      "5, 5, 5, 5");
}

TEST(Mir, RefusesBrokenControlFlow) {
  const std::pair<const char*, const char*> cases[] = {
      {"S_BRANCH %bb.7", "a block that is not there"},
      {"S_BRANCH %bb.1\n  bb.1:\n  bb.1:", "defined twice"},
      {"S_CBRANCH_EXECZ %bb.2, implicit $exec\n  bb.1:\n  bb.2:\n    %1:vgpr_32 = PHI %0, %bb.1",
       "one value from each predecessor"},
      {"S_CBRANCH_EXECZ %bb.2, implicit $exec\n  bb.1:\n    %1:vgpr_32 = COPY %0\n  bb.2:\n    "
       "S_NOP 0, implicit %1",
       "may be undefined"}};
  for (const auto& [body, message] : cases)
    EXPECT_THAT(ReadMir(body).status().ToString(), HasSubstr(message)) << body;
}

TEST(Mir, TakesTheProcessorAndThePassesOfARunLine) {
  constexpr char kFile[] = R"(# RUN: llc -mtriple=amdgcn -mcpu gfx1030 -mattr=+wavefrontsize64 \
# RUN:   -run-pass si-fold-operands,machine-cse -run-pass=peephole-opt %s -o - | FileCheck %s
name: f
)";
  EXPECT_EQ(mir::CpuNamedIn(kFile), "gfx1030-wave64");
  EXPECT_THAT(mir::PassesNamedIn(kFile),
              testing::ElementsAre("si-fold-operands", "machine-cse", "peephole-opt"));
}

TEST(Mir, GeneratesEveryShapeOfControlFlowAndItsLoopsEnd) {
  int endless = 0;
  std::string all;
  for (const Graph& graph : Evolved(MirDialect(), MirDialect().versions(), 2000)) {
    all += MirDialect().Print(graph);
    endless += EndsWithin(graph, DrawInputs(graph, 0), kMaxTrips) ? 0 : 1;
  }
  // An edit may make a count depend on an input.
  EXPECT_LE(endless, 40);
  for (const char* part : {"SI_IF ", "SI_ELSE", "SI_LOOP", "S_CBRANCH_SCC0", "S_CBRANCH_VCCZ",
                           "S_AND_B64_term", " PHI ", "%stack.0", "ieee: false", "_sdwa"})
    EXPECT_TRUE(absl::StrContains(all, part)) << part;
}

TEST(Mir, KnowsWhatEachProcessorEncodes) {
  for (const char* body : {"%1:vgpr_32 = V_MUL_HI_U32_e64 %0, 123456, implicit $exec",
                           "%2:sreg_32 = COPY $sgpr0\n    %3:sreg_32 = COPY $sgpr1\n    %1:vgpr_32 "
                           "= V_AND_B32_e64 %2, %3, implicit $exec"}) {
    const std::string function = absl::StrCat(body, "\n    S_ENDPGM 0, implicit %1");
    EXPECT_FALSE(ReadMir(function, "gfx900").ok()) << body;
    EXPECT_EQ(ReadMir(function, "gfx1031").status(), absl::OkStatus());
  }
  EXPECT_FALSE(
      ReadMir("%1:vgpr_32 = V_AND_B32_e32 %0, 1, implicit $exec\n    S_ENDPGM 0, implicit %1")
          .ok());
}

TEST(Mir, NoEditGivesATupleAWidthThatHasNoClass) {
  const Graph triple = Must(
      ReadMir("%1:vreg_96 = REG_SEQUENCE %0, %subreg.sub0, %0, %subreg.sub1, %0, %subreg.sub2\n"
              "    S_ENDPGM 0, implicit %1"));
  for (const int64_t words : {7, 12, 13, 16, 17, 31, 32}) {
    Graph graph = triple;
    Node& sequence =
        *std::ranges::find(graph.nodes, absl::string_view("REG_SEQUENCE"), &Node::op_name);
    sequence.Set(mir::kWordsAttribute, words);
    graph[sequence.results[0]].type = mir::RegisterType(true, static_cast<int>(words));
    EXPECT_EQ(Verify(graph).ok(), words != 13 && words != 17 && words != 31) << words;
  }
}

TEST(Mir, ARegisterHasOneClass) {
  EXPECT_THAT(std::string(ReadMir("S_ENDPGM 0, implicit %0:sreg_32").status().message()),
              HasSubstr("'%0' has two classes, vgpr_32 and sreg_32"));
}

TEST(Mir, AnAtomicLoadKeepsItsOrdering) {
  const std::string access = "(load acquire (s32), addrspace 1)";
  const Graph graph =
      Must(ReadMir(absl::StrCat("%1:vreg_64 = COPY $vgpr2_vgpr3\n"
                                "    %2:vgpr_32 = GLOBAL_LOAD_DWORD %1, 0, 0, implicit $exec :: ",
                                access, "\n    S_ENDPGM 0, implicit %2")));
  EXPECT_THAT(MirDialect().Print(graph), HasSubstr(access));
}

TEST(Mir, AStaleKillIsInvalid) {
  EXPECT_THAT(ReadMir("%1:vgpr_32 = COPY killed %0\n    S_ENDPGM 0, implicit %0, implicit %1")
                  .status()
                  .ToString(),
              HasSubstr("killed"));
}

TEST(Mir, ReadsATestOfLlvmsKindAndKeepsWhatItDoesNotKnow) {
  const std::vector<std::string> functions =
      MirDialect().Split(R"(# RUN: llc -mtriple=amdgcn -mcpu=gfx1031 %s
--- |
  define void @a() { ret void }
  define void @b() { ret void }
...
---
name:            a
registers:
  - { id: 0, class: vgpr_32 }
body:             |
  bb.0:
    ; CHECK: nothing
    %0 = COPY $vgpr0
    S_ENDPGM 0, implicit %0
...
---
name:            b
body:             |
  bb.0:
    %7:vgpr_32 = COPY $vgpr0
    %8:vgpr_32 = V_FRACT_F32_e32 %7, implicit $mode, implicit $exec
    S_BRANCH %bb.1

  bb.1:
    S_ENDPGM 0, implicit %8
...
)");
  ASSERT_EQ(functions.size(), 2);
  const Graph plain = Must(MirDialect().Read(functions[0], {}));
  EXPECT_EQ(MirDialect().CpuOf(plain), "gfx1031");
  EXPECT_EQ(plain.outputs.size(), 1);
  const Graph branching = Must(MirDialect().Read(functions[1], {}));
  EXPECT_FALSE(IsPortable(branching));
  EXPECT_THAT(MirDialect().Print(branching),
              testing::AllOf(HasSubstr("V_FRACT_F32_e32"), HasSubstr("bb.1:")));
}

std::string Folded(absl::string_view body, absl::string_view cpu = "gfx900") {
  return RewriteWith(MirOperandFolding(),
                     Must(ReadMir(absl::StrCat(body, "\n    S_ENDPGM 0, implicit %9"), cpu)))
      .text;
}

TEST(OperandFolding, CommutesToLetAnImmediateIn) {
  EXPECT_THAT(Folded("%1:vgpr_32 = V_MOV_B32_e32 12345, implicit $exec\n    %9:vgpr_32 = "
                     "V_SUB_U32_e32 %0, %1, implicit $exec"),
              testing::AllOf(HasSubstr("V_SUBREV_U32_e32 12345, %0"), Not(HasSubstr("V_MOV_B32"))));
}

TEST(OperandFolding, LooksThroughASequenceWhereTheProcessorTakesTheLiteral) {
  constexpr char kBody[] = R"(%1:sreg_32 = S_MOV_B32 0
    %2:sreg_32 = S_MOV_B32 123456
    %3:sreg_64 = REG_SEQUENCE %1, %subreg.sub0, %2, %subreg.sub1
    %9:vgpr_32 = V_MUL_HI_U32_e64 %0, %3.sub1, implicit $exec)";
  EXPECT_THAT(Folded(kBody, "gfx1031"), HasSubstr("V_MUL_HI_U32_e64 %0, 123456"));
  EXPECT_THAT(Folded(kBody, "gfx900"), HasSubstr("S_MOV_B32 123456"));
}

TEST(OperandFolding, FoldsIntoModifiers) {
  const auto folded = [](absl::string_view motif) {
    return RewriteWith(MirOperandFolding(), MotifNamed(MirDialect(), motif)).text;
  };
  EXPECT_THAT(folded("sign-bits"), HasSubstr("V_MUL_F32_e64 1, %0, 2, %1, 0, 0"));
  EXPECT_THAT(folded("saturate"), HasSubstr("V_ADD_F32_e64 0, %0, 0, %1, 1, 0"));
  EXPECT_THAT(folded("scale-by-two"), HasSubstr("V_ADD_F32_e64 0, %0, 0, %1, 0, 1"));
}

TEST(OperandFolding, FoldsAcrossBlocksButNoScalarOutOfALoop) {
  const auto rules = [](absl::string_view motif) {
    return RewriteWith(MirOperandFolding(), MotifNamed(MirDialect(), motif)).rules;
  };
  EXPECT_THAT(rules("used-in-one-branch"), testing::Contains("folded across blocks"));
  EXPECT_THAT(rules("divergent-loop"), testing::Contains("refused: loop exit"));
}

TEST(OperandFolding, FoldsNoScalarOutOfALoopThroughASequence) {
  const std::string loop = MirDialect().Print(MotifNamed(MirDialect(), "divergent-loop"));
  const std::string sequenced = absl::StrReplaceAll(
      loop,
      {{"%9:vgpr_32 = COPY %6",
        "%20:sreg_32 = COPY %6\n    %9:vreg_64 = REG_SEQUENCE %20, %subreg.sub0, %0, %subreg.sub1"},
       {"V_ADD_U32_e64 %9,", "V_ADD_U32_e64 %9.sub0,"}});
  EXPECT_THAT(RewriteWith(MirOperandFolding(), Must(MirDialect().Read(sequenced, {}))).text,
              HasSubstr("V_ADD_U32_e64 %10.sub0,"));
}

TEST(OperandFolding, FoldsAnOrWithAllOnesToAllOnes) {
  EXPECT_THAT(
      Folded("%1:sreg_32 = S_MOV_B32 -1\n    %9:vgpr_32 = V_OR_B32_e64 %0, %1, implicit $exec"),
      HasSubstr("V_MOV_B32_e32 -1"));
}

}  // namespace
}  // namespace rwfuzz::test
