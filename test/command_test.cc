// The target `command`.
#include <gmock/gmock.h>

#include "base/text.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

class Command : public ScratchTest {
 protected:
  // The script gets {in} and {out}, and misbehaves only on a program with a sine.
  std::string Script(const std::string& misbehaviour) const {
    return ShellCommand(
               {"sh",
                WriteScratch("tool.sh",
                             absl::StrCat("cp \"$1\" \"$2\"\ngrep -q ' sine(' \"$1\" || exit 0\n",
                                          misbehaviour, "\n"))}) +
           " {in} {out}";
  }

  Json Checked(const std::string& misbehaviour) const {
    const Path file =
        WriteScratch("m.hlo", "ENTRY e { x = f32[2] parameter(0) ROOT y = f32[2] sine(x) }");
    return Json::parse(Rwfuzz({"check", "command", "--dialect", "hlo", "--command",
                               Script(misbehaviour), "--timeout", "0.2s", "--json", file})
                           .out);
  }

  Finished Search(std::vector<std::string> flags) const {
    flags.insert(flags.begin(),
                 {"run", "--time", "10m", "--jobs", "1", "--seed", "1", "--out", Scratch("out")});
    return Rwfuzz(flags);
  }

  // Waits until the process whose id the script wrote is gone, or a zombie.
  bool ChildEnds() const {
    return Execute(
               {"timeout", "20", "sh", "-c",
                R"sh(while grep -qs '^State:.[^Z]' "/proc/$(cat "$0")/status"; do sleep 0.1; done)sh",
                Scratch("pid")})
                   .status == 0 &&
           IsFile(Scratch("pid"));
  }
  std::string StartChild() const {
    return "sleep 600 & echo $! >" + ShellCommand({Scratch("pid")}) + "; wait";
  }
};

TEST_F(Command, ACopyGivesNoFindingInAnyDialect) {
  for (const char* dialect : {"onnx", "hlo", "mir", "tosa"}) {
    EXPECT_EQ(Search({"--dialect", dialect, "--command", "cp {in} {out}", "--runs", "400"}).status,
              0)
        << dialect;
  }
  EXPECT_EQ(ReadJson(Scratch("out/summary.json"))["targets"][0]["valid"], 1600);
  EXPECT_EQ(Search({"--command", "cat", "--runs", "20"}).status, 0);
}

TEST_F(Command, TellsHowItFailed) {
  const std::pair<const char*, const char*> cases[] = {
      {"kill -SEGV $$", "crash"},
      {"sh -c 'kill -ABRT $$'; exit $?", "crash"},
      {"echo 'a.cc:1:2: runtime error: shift' >&2", "crash"},
      {"echo 'fatal: runtime error: no sine' >&2; exit 1", "rejected"},
      {"rm \"$2\"", "rejected"},
      {"echo junk >\"$2\"", "invalid-output"},
      {"sed -i s/sine/cosine/ \"$2\"", "wrong-result"},
      {"while :; do :; done", "hang"}};
  for (const auto& [misbehaviour, kind] : cases)
    EXPECT_EQ(Checked(misbehaviour)["kind"], kind) << misbehaviour;
}

TEST_F(Command, ATimeoutEndsTheWholeGroup) {
  EXPECT_EQ(Checked(StartChild())["kind"], "hang");
  EXPECT_TRUE(ChildEnds());
}

TEST_F(Command, AChildThatLeftItsGroupEndsToo) {
  const std::string escape = "setsid sh -c 'echo $$ >\"$0\"; exec sleep 600' " +
                             ShellCommand({Scratch("pid")}) + " & until [ -s " +
                             ShellCommand({Scratch("pid")}) + " ]; do sleep 0.01; done";
  EXPECT_EQ(Checked(escape)["verdict"], "pass");
  EXPECT_TRUE(ChildEnds());
}

TEST_F(Command, OneThatPrintsWithoutEndGetsAVerdictInLittleMemory) {
  const Path file =
      WriteScratch("m.hlo", "ENTRY e { x = f32[2] parameter(0) ROOT y = f32[2] sine(x) }");
  for (const char* flood : {"yes", "yes >&2"}) {
    const std::string command = ShellCommand(
        {"sh", "-c", absl::StrCat("m=$(cat); case $m in *sine*) ", flood, ";; esac; echo \"$m\"")});
    const Finished check = Execute({"sh", "-c", R"(ulimit -v 1000000; exec "$@")", "sh",
                                    ProgramFolder() / "rwfuzz", "check", "command", "--dialect",
                                    "hlo", "--timeout", "1s", "--command", command, file});
    EXPECT_THAT(check.out, HasSubstr("finding: hang")) << flood << check.err;
  }
}

TEST_F(Command, GetsTheUsersOwnBytes) {
  const std::pair<const char*, std::string> programs[] = {
      {"hlo",
       "HloModule odd\nENTRY e {\n x = f32[2,3]{0,1} parameter(0)\n ROOT y = f32[2,3]{0,1} sine(x) "
       "// so\n}"},
      {"mir",
       "# mine\n---\nname: g\nbody: |\n  bb.0:\n    %7:vgpr_32 = COPY $vgpr1\n    S_ENDPGM 0, "
       "implicit %7\n...\n"},
      {"tosa", "func.func @g(%a: tensor<2xf32>) -> tensor<2xf32> {  return %a : tensor<2xf32> }"},
      {"onnx", Must(ReadFile(KnownFault("onnx/pad-maxpool.onnx")))}};
  for (const auto& [dialect, program] : programs) {
    const Finished check =
        Rwfuzz({"check", "command", "--dialect", dialect, "--command",
                ShellCommand({"tee", Scratch("seen")}), WriteScratch("program", program)});
    EXPECT_THAT(check.out, HasSubstr(": pass")) << dialect << check.err;
    EXPECT_EQ(Must(ReadFile(Scratch("seen"))), program) << dialect;
  }
}

TEST_F(Command, ARunChecksEachSeedAsCheckDoes) {
  // Only whole numbers, which a search's few input sets may lack, tell the two apart.
  WriteScratch("seeds/m.hlo", R"(// rwfuzz.seed 0
      ENTRY e { x = s32[40] parameter(0) c = s32[] constant(2147483647) b = s32[40] broadcast(c), dimensions={}
                ROOT y = pred[40] compare(x, b), direction=LT })");
  const Finished run = Search({"--dialect", "hlo", "--command", "sed s/=LT/=LE/", "--corpus",
                               Scratch("seeds"), "--runs", "1"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
}

TEST_F(Command, NothingOutlivesAKilledRun) {
  Execute(
      {"sh", "-c",
       R"(TMPDIR=. "$0" run --dialect hlo --command "$1" --timeout 10m --jobs 1 & until [ -s "$2" ]; do sleep 0.05; done; kill -9 $!)",
       ProgramFolder() / "rwfuzz", Script(StartChild()), Scratch("pid")});
  EXPECT_TRUE(ChildEnds());
}

TEST_F(Command, RejectionsWithOtherNumbersAndPathsAreOneFinding) {
  ASSERT_EQ(Search({"--dialect", "hlo", "--operators", "sine,add", "--runs", "60", "--command",
                    Script("echo \"$1: line $$: no sine\" >&2; exit 3")})
                .status,
            1);
  const Json findings = ReadJson(Scratch("out/summary.json"))["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["nodes"], 1);
  EXPECT_GT(findings[0]["hits"], 1);
}

TEST_F(Command, OneThatCannotWorkStopsTheRunWithItsOutput) {
  for (const auto& [command, message] :
       {std::pair{"no-such-tool {in}", "no-such-tool: No such file"},
        {"sh -c 'echo licence expired; exit 1' {out}", "licence expired"},
        {"echo junk", "its output is invalid"},
        {"cat {in} > {out}", "no shell"}}) {
    const Finished run = Search({"--command", command});
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_FALSE(IsFolder(Scratch("out")));
}

TEST_F(Command, NoWrongRewriterPassesWhereOnnxRuntimeShowsADifference) {
  SKIP_UNLESS(IsFile(OnnxPython()), "Python's onnx");
  const Finished comparison =
      Execute({OnnxPython(), "-B", SourceFolder() / "test/sample_rewriters.py",
               ProgramFolder() / "rwfuzz", "8"});
  EXPECT_EQ(comparison.status, 0) << comparison.out << comparison.err;
}

TEST_F(Command, APythonFunctionThatSwapsSubIsCaughtAndReducedToOneNode) {
  SKIP_UNLESS(IsFile(OnnxPython()), "Python's onnx");
  const Path script = WriteScratch("passes.py", R"(def swap(model):
    for node in model.graph.node:
        if node.op_type == "Sub":
            node.input.reverse()
    return model
)");
  EXPECT_THAT(Search({"--python", script.string() + ":nope", "--tool", OnnxPython()}).err,
              HasSubstr("has no attribute 'nope'"));
  ASSERT_EQ(Search({"--python", script.string() + ":swap", "--tool", OnnxPython(), "--runs", "2000",
                    "--stop-on-finding"})
                .status,
            1);
  const Json finding = ReadJson(Scratch("out/summary.json"))["findings"][0];
  EXPECT_EQ(finding["nodes"], 1);
  EXPECT_EQ(finding["signature"], "wrong-result | value | Sub");
}

}  // namespace
}  // namespace rwfuzz::test
