// What a compiler's maintainer can ask for, and what a finding gives them.
#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "runners/compilers.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Path OptimizersPython() { return InstalledCompilersFolder() / "optimizers/bin/python3"; }

class Maintainer : public ScratchTest {
 protected:
  // The folder of the finding that a campaign makes of one program.
  Path FindingOf(const Path& program, std::vector<std::string> arguments) {
    const std::string name = program.stem();
    WriteScratch(name + "/seeds/" + program.filename().string(), Must(ReadFile(program)));
    arguments.insert(arguments.begin(), "run");
    arguments.insert(arguments.end(), {"--corpus", Scratch(name + "/seeds"), "--runs", "1",
                                       "--jobs", "1", "--time", "10m", "--stop-on-finding",
                                       "--no-coverage", "--out", Scratch(name + "/out")});
    const Finished run = Rwfuzz(arguments);
    EXPECT_EQ(run.status, 1) << run.err;
    const std::string reproducer =
        ReadJson(Scratch(name + "/out/summary.json")).at("causes").at(0).at("reproducers").at(0);
    return (Scratch(name + "/out") / reproducer).parent_path();
  }

  static Path TestIn(const Path& folder) {
    return folder / ReadJson(folder / "finding.json").at("test").get<std::string>();
  }

  static int Pytest(const Path& folder) {
    const Finished run =
        Execute({OptimizersPython(), "-m", "pytest", "-p", "no:cacheprovider", TestIn(folder)});
    EXPECT_THAT(run.out, testing::ContainsRegex("1 (failed|passed)")) << run.err;
    return run.status;
  }

  // With the programs of one release of LLVM. lit does not quote its paths.
  static int Lit(const Path& folder, const std::string& release) {
    const TemporaryFolder suite = Must(TemporaryFolder::Create());
    const Path test = suite.path() / TestIn(folder).filename();
    EXPECT_TRUE(WriteFile(test, Must(ReadFile(TestIn(folder)))).ok());
    EXPECT_TRUE(
        WriteFile(suite.path() / "lit.cfg",
                  absl::StrCat("import lit.formats\nconfig.test_format = lit.formats.ShTest()\n"
                               "config.suffixes = ['.mir', '.mlir']\n"
                               "config.environment['PATH'] = '/usr/lib/llvm-",
                               release, "/bin:/usr/lib/llvm-19/bin:/usr/bin'\n"))
            .ok());
    const Finished run =
        Execute({"/usr/bin/python3", "/usr/lib/llvm-19/build/utils/lit/lit.py", "-v", test});
    EXPECT_THAT(run.out, testing::ContainsRegex("(FAIL|PASS): ")) << run.err;
    return run.status;
  }
};

class OrtMaintainer : public Maintainer {
 protected:
  void SetUp() override { SKIP_UNLESS(HasOrt() && IsFile(OptimizersPython()), "ONNX Runtime"); }

  static Finished Ort(const std::string& command, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {command, "ort", "--tool", OrtOptions().tool});
    return Rwfuzz(arguments);
  }
  Path OrtFinding(const Path& program, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"ort", "--tool", OrtOptions().tool});
    return FindingOf(program, flags);
  }
};

TEST_F(OrtMaintainer, OnlyReportsTheFaultsOfThosePasses) {
  ASSERT_EQ(Ort("run", {"--only", "DivMulFusion,GemmTransposeFusion", "--runs", "3000", "--time",
                        "10m", "--jobs", "1", "--seed", "1", "--out", Scratch("out")})
                .status,
            1);
  std::set<std::string> culprits;
  for (const Json& finding :
       ReadJson(Scratch("out/summary.json")).at("findings").get<std::vector<Json>>())
    culprits.insert(finding.at("culprit").at(0).get<std::string>());
  EXPECT_THAT(culprits, ElementsAre("DivMulFusion", "GemmTransposeFusion"));
}

TEST_F(OrtMaintainer, IgnoreAndLevelTurnAPassOff) {
  const Path pad = KnownFault("onnx/pad-maxpool.onnx");
  EXPECT_EQ(Ort("check", {pad, "--ignore", "Pad_Fusion"}).status, 0);
  EXPECT_EQ(Ort("check", {pad, "--option", "optimization.disable_specified_optimizers=Pad_Fusion"})
                .status,
            0);
  const Path norm = KnownFault("onnx/rms-pow4.onnx");
  EXPECT_EQ(Ort("check", {norm, "--level", "basic"}).status, 0);
  EXPECT_EQ(Ort("check", {norm, "--level", "extended"}).status, 1);
}

TEST_F(OrtMaintainer, AnUnknownPassIsAnErrorThatListsTheKnown) {
  for (const char* flag : {"--only", "--ignore"}) {
    const Finished run = Ort("run", {flag, "PadFusion", "--out", Scratch("out")});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, AllOf(HasSubstr("'PadFusion'"), HasSubstr("Pad_Fusion"),
                               HasSubstr("GeluApproximation")));
  }
  EXPECT_FALSE(IsFolder(Scratch("out")));
  EXPECT_EQ(Ort("run", {"--option", "no-value"}).status, 2);
  EXPECT_THAT(Rwfuzz({"run", "onnx-cse", "--only", "a"}).err, HasSubstr("--only does not apply"));
}

TEST_F(OrtMaintainer, WhatAnOptionMayApproximateIsNotJudged) {
  const Path gelu =
      WriteScratch("gelu.onnx", Bytes(MotifNamed(OnnxDialect(), "bias-gelu-written-out")));
  EXPECT_THAT(Ort("check", {gelu}).out, HasSubstr(": pass"));
  EXPECT_THAT(Ort("check", {gelu, "--option", "optimization.enable_gelu_approximation=1"}).out,
              HasSubstr(": inconclusive"));
}

TEST_F(OrtMaintainer, AFindingKeepsItsOptionsInEveryFile) {
  const Path folder = OrtFinding(
      KnownFault("onnx/pad-maxpool.onnx"),
      {"--level", "basic", "--option", "session.disable_quant_qdq=1", "--ignore", "DivMulFusion"});
  const Json finding = ReadJson(folder / "finding.json");
  EXPECT_EQ(finding["level"], "basic");
  EXPECT_EQ(finding["options"], Json::array({"session.disable_quant_qdq=1"}));
  for (const char* file : {"replay.sh", "repro.py", "report.md"}) {
    EXPECT_THAT(Must(ReadFile(folder / file)),
                AllOf(HasSubstr("basic"), HasSubstr("session.disable_quant_qdq=1"),
                      HasSubstr("DivMulFusion")))
        << file;
  }
  EXPECT_EQ(Execute({folder / "replay.sh"}).status, 1);
  EXPECT_EQ(Pytest(folder), 1);
  EXPECT_THAT(
      Must(ReadFile(folder / "report.md")),
      AllOf(testing::StartsWith("# Pad_Fusion changes a program's result: Pad, MaxPool"),
            HasSubstr("### Describe the issue"),
            HasSubstr("### ONNX Runtime Installation\n\nReleased Package (in a conda environment)"),
            HasSubstr("### ONNX Runtime Version or Commit ID\n\n1.24.2")));
}

TEST_F(OrtMaintainer, ACrashHasAStackThatItsSignatureLacks) {
  const Path folder = OrtFinding(KnownFault("onnx/matmul-tr-cast.onnx"));
  EXPECT_THAT(Must(ReadFile(folder / "evidence.txt")),
              testing::ContainsRegex("#[0-9] onnxruntime::GraphTransformer::Apply "));
  EXPECT_EQ(ReadJson(folder / "finding.json")["signature"],
            "crash | MatmulTransposeFusion | killed by SIGSEGV");
}

TEST_F(OrtMaintainer, ARewritersTestPassesOnceItIsMended) {
  const Path rewriter =
      WriteScratch("mine.py",
                   "def swap(model):\n    for node in model.graph.node:\n"
                   "        if node.op_type == 'Sub':\n            node.input.reverse()\n");
  const Path model = WriteScratch(
      "sub.onnx", Bytes(Onnx("g (float[2] a, float[2] b) => (float[2] y) { y = Sub(a, b) }")));
  const Path folder =
      FindingOf(model, {"--python", rewriter.string() + ":swap", "--tool", OptimizersPython()});
  EXPECT_EQ(Pytest(folder), 1);
  WriteScratch("mine.py", "def swap(model):\n    model.graph.node[0].op_type = 'Add'\n");
  EXPECT_EQ(Pytest(folder), 1) << "another wrong program";
  WriteScratch("mine.py", "def swap(model):\n    pass\n");
  EXPECT_EQ(Pytest(folder), 0);
}

TEST_F(OrtMaintainer, ReductionHoldsTheCauseAndKeepsWhatItMeets) {
  for (const auto& [name, function, op] : {std::tuple{"slim-concat-output", "slim", "Concat"},
                                           {"script-convbn-training", "script_optimize", "Conv"}}) {
    const Path out = Scratch(absl::StrCat(name, ".onnx"));
    const Finished reduce =
        Rwfuzz({"reduce", "command", "--tool", OptimizersPython(), "--python",
                KnownFault(absl::StrCat("reports/rewriters.py:", function)),
                KnownFault(absl::StrCat("reports/onnx/", name, ".onnx")), "--out", out});
    EXPECT_THAT(Body(LoadOne(OnnxDialect(), out)), testing::ContainsRegex(absl::StrCat(op, "[<(]")))
        << reduce.err;
    EXPECT_THAT(Body(LoadOne(OnnxDialect(), Path(out).replace_extension("other-1.onnx"))),
                Not(HasSubstr(op)));
  }
}

TEST_F(Maintainer, AProgramsTextSaysWhichEncodingTheFaultNeeds) {
  const Path folder = SourceFolder() / "test/regressions";
  const std::vector<Path> all = ListEntries(folder);
  const auto stored = std::ranges::find_if(
      all, [](const Path& path) { return absl::StrContains(path.native(), "misaligned-read"); });
  ASSERT_NE(stored, all.end());
  EXPECT_THAT(
      Must(ReadFile(FindingOf(*stored / "model.onnx", {"onnx-cse", "--defect", "misaligned-read"}) /
                    "model.onnxtxt")),
      testing::ContainsRegex("^# It fails only when .* is stored as raw bytes"));
}

TEST_F(Maintainer, XlaTakesFlagsAndLeavesPassesOut) {
  SKIP_UNLESS(HasXla(), "jaxlib");
  const auto check = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"check", "xla", "--tool", XlaOptions().tool,
                                 KnownFault("reports/hlo/while-one-trip-lost.hlo")});
    return Rwfuzz(flags);
  };
  EXPECT_EQ(check({"--ignore", "simplify-while-loops"}).status, 0);
  EXPECT_EQ(check({"--option", "xla_disable_hlo_passes=simplify-while-loops"}).status, 0);
  const Finished unknown = check({"--option", "xla_no_such_flag=1"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("xla_no_such_flag"));
}

class LlvmMaintainer : public Maintainer {
 protected:
  void SetUp() override {
    for (const char* program :
         {"llc-19", "llc-22", "mlir-opt-19", "mlir-opt-22", "FileCheck-19", "git"}) {
      SKIP_UNLESS(HasProgram(program), program);
    }
  }

  // LLVM 22 has mended it.
  Path Expansion() {
    return FindingOf(KnownFault("reports/mlir/ceildiv-expand-lowest.mlir"),
                     {"mlir-opt", "--tool", "mlir-opt-19", "--passes", "arith-expand"});
  }
};

TEST_F(LlvmMaintainer, ALitTestFailsUntilTheFaultIsMended) {
  const Path crash = FindingOf(KnownFault("reports/mir/shrink-dead-compare.mir"),
                               {"llc", "--tool", "llc-19", "--cpu", "gfx1030", "--passes",
                                "si-shrink-instructions", "--option", "amdgpu-dpp-combine=0"});
  EXPECT_THAT(Must(ReadFile(TestIn(crash))), HasSubstr("--amdgpu-dpp-combine=0"));
  for (const Path& folder : {crash, Expansion()}) {
    EXPECT_EQ(Lit(folder, "19"), 1) << folder;
    EXPECT_EQ(Lit(folder, "22"), 0) << folder;
  }
  EXPECT_EQ(Lit(FindingOf(KnownFault("reports/mir/sdwa-high-of-high.mir"),
                          {"llc", "--tool", "llc-22", "--passes", "si-peephole-sdwa"}),
                "22"),
            1);
}

TEST_F(LlvmMaintainer, OnlyAndIgnoreChooseAmongTheTurns) {
  const auto turns = [&](const char* flag, const char* names) {
    const Path out = Scratch(flag + 2);
    const Finished run = Rwfuzz({"run", "llc", "--tool", "llc-22", flag, names, "--runs", "1",
                                 "--jobs", "1", "--no-coverage", "--out", out});
    EXPECT_LE(run.status, 1) << run.err;
    return ReadJson(out / "summary.json")["targets"][0]["passes"].get<std::vector<std::string>>();
  };
  EXPECT_THAT(turns("--only", "machine-sink,machine-cse"),
              ElementsAre("machine-cse", "machine-sink"));
  EXPECT_THAT(turns("--ignore", "machine-cse"),
              AllOf(testing::SizeIs(8), Not(testing::Contains("machine-cse"))));
  EXPECT_THAT(Rwfuzz({"run", "mlir-opt", "--tool", "mlir-opt-22", "--only", "fold"}).err,
              AllOf(HasSubstr("'fold'"), HasSubstr("sccp")));
  EXPECT_EQ(Rwfuzz({"check", "llc", "--tool", "llc-22", "--option", "no-such-flag=1",
                    KnownFault("reports/mir/loop-exit-copy.mir")})
                .status,
            2);
}

TEST_F(LlvmMaintainer, CompareIsAGateAndGoesIntoTheReport) {
  const Path finding = Expansion();
  const Path campaign = finding.parent_path().parent_path();
  const Finished mended =
      Rwfuzz({"compare", campaign, "--tool", "mlir-opt-19", "--tool", "mlir-opt-22", "--json"});
  EXPECT_EQ(mended.status, 0) << mended.err;
  const Json row = Json::parse(mended.out)["causes"][0];
  EXPECT_EQ(row["results"], Json::array({"fails", "right"}));
  EXPECT_THAT(row["fixed_in"].get<std::string>(), testing::StartsWith("22."));
  EXPECT_THAT(Must(ReadFile(campaign / "report.html")),
              AllOf(HasSubstr("id=\"builds\""), HasSubstr(">right<")));

  const Finished broken =
      Rwfuzz({"compare", finding, "--tool", "mlir-opt-22", "--tool", "mlir-opt-19"});
  EXPECT_EQ(broken.status, 1) << broken.err;
  EXPECT_THAT(broken.out, testing::ContainsRegex("right +fails +19[.0-9]+ +arith-expand"));
  EXPECT_EQ(Rwfuzz({"compare", finding, "--tool", "mlir-opt-19", "--tool", "mlir-opt-19"}).status,
            0);
  EXPECT_EQ(Rwfuzz({"compare", finding, "--tool", "mlir-opt-19", "--tool", "llc-22"}).status, 2);
}

TEST_F(LlvmMaintainer, ReplayLetsGitBisectSkipABuildThatDoesNotWork) {
  const Path replay = Expansion() / "replay.sh";
  EXPECT_EQ(Execute({replay, "--tool", "/nonexistent"}).status, 2);
  const Path script = WriteScratch("bisect.sh", R"sh(set -e
mkdir "$1" && cd "$1" && git init -q
number=0
for tool in mlir-opt-22 mlir-opt-22 mlir-opt-22 unbuilt mlir-opt-22 mlir-opt-19 mlir-opt-19; do
  ln -sf "/usr/bin/$tool" opt && git add opt
  git -c user.name=test -c user.email=test commit -q --allow-empty -m "commit $((number += 1))"
done
git bisect start HEAD HEAD~6
git bisect run "$2" --tool ./opt
git log -1 --format='first bad: %s' refs/bisect/bad)sh");
  const Finished bisect = Execute({"bash", script, Scratch("repository"), replay});
  EXPECT_THAT(bisect.out, HasSubstr("first bad: commit 6")) << bisect.err;
}

}  // namespace
}  // namespace rwfuzz::test
