// The MIR dialect, and its reference operand folding.
#include <gmock/gmock.h>

#include "dialects/mir/dialect.h"
#include "graph/opaque.h"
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
  int64_t number = 0;
  return absl::SimpleAtoi(Results(graph), &number) ? absl::StrCat(static_cast<int32_t>(number))
                                                   : Results(graph);
}

TEST(Mir, GeneratesShortCarriesOnlyWhereTheProcessorHasThem) {
  for (const absl::string_view cpu : {"gfx900", "gfx1010", "gfx1030", "gfx1031", "gfx1100"}) {
    const int version = Must(MirDialect().VersionNamed(cpu));
    std::string all;
    for (const Graph& graph : Evolved(MirDialect(), {version, version}, 1000))
      all += MirDialect().Print(graph);
    for (const std::string opcode : {"V_ADD_CO_U32", "V_SUB_CO_U32", "V_SUBREV_CO_U32"}) {
      EXPECT_EQ(absl::StrContains(all, opcode + "_e32"), cpu == "gfx900") << cpu << " " << opcode;
      EXPECT_TRUE(absl::StrContains(all, opcode + "_e64")) << cpu << " " << opcode;
    }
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
    %8:vgpr_32 = V_RCP_F32_e32 %7, implicit $mode, implicit $exec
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
              testing::AllOf(HasSubstr("V_RCP_F32_e32"), HasSubstr("bb.1:")));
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

TEST(OperandFolding, FoldsAnOrWithAllOnesToAllOnes) {
  EXPECT_THAT(
      Folded("%1:sreg_32 = S_MOV_B32 -1\n    %9:vgpr_32 = V_OR_B32_e64 %0, %1, implicit $exec"),
      HasSubstr("V_MOV_B32_e32 -1"));
}

}  // namespace
}  // namespace rwfuzz::test
