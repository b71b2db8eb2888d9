// The dialect mlir against mlir-opt and mlir-runner.
#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "campaign/target.h"
#include "dialects/mlir/dialect.h"
#include "dialects/mlir/files.h"
#include "dialects/mlir/types.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "judge/expectation.h"
#include "oracle/rewrite_oracle.h"
#include "rewriters/tosa_index_hardening.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

class MlirOpt : public ScratchTest {
 protected:
  void SetUp() override {
    for (const char* program : {"mlir-opt-19", "mlir-opt-22", "mlir-runner-22"}) {
      SKIP_UNLESS(HasProgram(program), program);
    }
  }

  std::vector<Graph> Generated(const std::string& version, int count,
                               std::vector<std::string> flags = {}) const {
    const Path folder = Scratch("gen" + version);
    flags.insert(flags.begin(), {"gen", "mlir", "--mlir-version", version, "--count",
                                 absl::StrCat(count), "--out", folder});
    EXPECT_EQ(Rwfuzz(flags).status, 0);
    return Must(
        MlirDialect().LoadFolder(folder, Must(MlirDialect().VersionNamed(version)), nullptr));
  }

  Finished Printed(const std::string& version, absl::Span<const Graph> graphs,
                   const std::string& flag) const {
    std::string file;
    for (size_t i = 0; i < graphs.size(); ++i)
      file += absl::StrReplaceAll(*MlirDialect().BytesToCompile(graphs[i]),
                                  {{"@f", absl::StrCat("@f", i)}});
    return Execute({"mlir-opt-" + version, flag, WriteScratch("all.mlir", file)});
  }

  // The verdict with its detail.
  std::string Checked(absl::string_view program, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"check", "mlir-opt", WriteScratch("f.mlir", program)});
    const Finished check = Rwfuzz(flags);
    return check.out + check.err;
  }

  // An mlir-opt that edits what it prints, if its arguments hold `pass`.
  Path Tampering(const std::string& pass, const std::string& edit) const {
    const Path script =
        WriteScratch("my-opt", absl::StrCat("#!/bin/sh\ncase \"$*\" in\n*", pass,
                                            "*) mlir-opt-22 \"$@\" | sed '", edit,
                                            "' ;;\n*) exec mlir-opt-22 \"$@\" ;;\nesac\n"));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return script;
  }
};

TEST_F(MlirOpt, VerifiesGeneratedFunctionsAndMutants) {
  for (const std::string version : {"19", "22"}) {
    const int number = Must(MlirDialect().VersionNamed(version));
    std::vector<Graph> graphs = Generated(version, 10'000);
    ASSERT_EQ(graphs.size(), 10'000);
    std::ranges::move(Evolved(MlirDialect(), {number, number}, 3000), std::back_inserter(graphs));
    const Finished verifier = Printed(version, graphs, "-o=/dev/null");
    EXPECT_EQ(verifier.status, 0) << version << verifier.err.substr(0, 4000);
  }
}

TEST_F(MlirOpt, WhatItPrintsInEitherFormMeansTheSame) {
  for (const std::string version : {"19", "22"}) {
    const int number = Must(MlirDialect().VersionNamed(version));
    const std::vector<Graph> graphs = Evolved(MlirDialect(), {number, number}, 700);
    for (const char* form : {"--mlir-print-op-generic", "--mlir-print-debuginfo"}) {
      const std::string printed = Printed(version, graphs, form).out;
      const mlir::Symbols symbols(Must(mlir::CutFile(printed)));
      for (size_t i = 0; i < graphs.size(); ++i) {
        const std::string function = symbols.FileOf(symbols.Find(absl::StrCat("@f", i)));
        const Judgement judgement =
            JudgeRewrite(MlirDialect(), graphs[i], {.output = function}, {}, 2);
        ASSERT_FALSE(judgement.verdict.is_finding()) << judgement.verdict.detail << function;
        ASSERT_TRUE(IsPortable(*judgement.output) ||
                    !IsPortable(Must(MlirDialect().Read(MlirDialect().Print(graphs[i]), {}))))
            << function;
      }
    }
  }
}

// By program: what mlir-runner's results are worth. Unsupported if it is not lowered, or always
// traps.
std::vector<Verdict> Executed(Judge& judge, absl::Span<const Graph> graphs) {
  Trials trials(judge.runner(), 10);
  std::vector<Case> cases;
  for (const Graph& graph : graphs) {
    cases.push_back(
        {.job = {&graph, MlirDialect().BytesToCompile(graph)}, .input_sets = kSetsOfEveryStyle});
    EXPECT_EQ(Expect(cases.back(), trials), absl::OkStatus());
  }
  std::vector<const Job*> jobs;
  for (const Case& subject : cases) {
    if (!subject.always_traps) jobs.push_back(&subject.job);
  }
  const std::vector<Outcome> outcomes = Must(judge.runner().Execute(jobs, {.cpu_seconds = 20}));
  std::vector<Verdict> verdicts;
  auto outcome = outcomes.begin();
  for (const Case& subject : cases) {
    verdicts.push_back(!subject.always_traps && outcome->rewrite.refusal.empty()
                           ? CompareWithExpected(subject, *outcome, judge.description())
                           : Undecided(Ruling::kUnsupported, ""));
    if (!subject.always_traps) ++outcome;
  }
  return verdicts;
}

// Whether the wrong output comes from something whose lowering docs/findings.md lists as faulty.
bool IsListedFault(const Graph& graph, const Verdict& verdict) {
  const auto is_wrong = [&](ValueId id) {
    return absl::StrContains(verdict.detail, absl::StrCat("'", graph[id].name, "'"));
  };
  const std::string whole = MlirDialect().Print(graph);
  // Bufferization then writes in place, to any tensor.
  if (absl::StrContains(whole, "cf.br") && absl::StrContains(whole, "tensor<")) return true;
  const auto output = std::ranges::find_if(graph.outputs, is_wrong);
  if (output == graph.outputs.end()) return false;
  const Graph excerpt = Excerpt(graph, {}, {*output});
  return std::ranges::any_of(excerpt.nodes, [&](const Node& node) {
    constexpr absl::string_view kFaulty[] = {"arith.maximumf",   "arith.minimumf",
                                             "scf.index_switch", "tosa.argmax",
                                             "tosa.max_pool2d",  "tosa.transpose_conv2d"};
    return absl::c_linear_search(kFaulty, node.op_name()) ||
           (node.op_name() == "vector.transfer_write" &&
            excerpt[node.operands[0].value].type.rank() <
                excerpt[node.operands[1].value].type.rank()) ||
           (verdict.symptom == kWrongShape && absl::StrContains(node.op_name(), "conv"));
  });
}

TEST_F(MlirOpt, TheInterpreterAgreesWithMlirRunnerButForListedFaults) {
  constexpr size_t kBatch = 100;
  const auto judge = Must(OpenJudge("mlir-opt", ToolOptions("mlir-opt-22")));
  const std::vector<Graph> graphs = Generated("22", 2800, {"--nodes", "6"});
  std::map<Ruling, int> counts;
  for (size_t first = 0; first < graphs.size(); first += kBatch) {
    const std::vector<Verdict> verdicts =
        Executed(*judge, absl::MakeSpan(graphs).subspan(first, kBatch));
    for (size_t i = 0; i < verdicts.size(); ++i) {
      ++counts[verdicts[i].ruling];
      Graph graph = graphs[first + i];
      if (!verdicts[i].is_finding() || IsListedFault(graph, verdicts[i])) continue;
      StoreInputs(graph, verdicts[i].inputs);
      ADD_FAILURE() << verdicts[i].detail << "\n" << MlirDialect().Write(graph, StoredInputs::kAll);
    }
  }
  for (const auto& [ruling, count] : counts) RecordProperty(std::string(Name(ruling)), count);
  EXPECT_GE(counts[Ruling::kPass], 2000);
}

TEST_F(MlirOpt, HardenedAccessesStayInBoundsOnceLowered) {
  const std::string wild = R"(// rwfuzz.input table [1,3,1] = 10, 20, 30
// rwfuzz.input at [1,3] = -2000000000, 1, 2000000000
// rwfuzz.input rows [1,3,1] = 7, 8, 9
func.func @f(%table: tensor<1x3x1xi32>, %at: tensor<1x3xi32>, %rows: tensor<1x3x1xi32>) -> (tensor<1x3x1xi32>, tensor<1x3x1xi32>) {
  %read = tosa.gather %table, %at : (tensor<1x3x1xi32>, tensor<1x3xi32>) -> tensor<1x3x1xi32>
  %written = tosa.scatter %table, %at, %rows : (tensor<1x3x1xi32>, tensor<1x3xi32>, tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %read, %written : tensor<1x3x1xi32>, tensor<1x3x1xi32>
})";
  const Graph graph = Must(MlirDialect().Read(wild, {}));
  RewriteContext context("");
  const Job plain = {&graph, wild, {DrawInputs(graph, 0)}};
  const Job hardened = {&graph, Must(TosaIndexHardening().rewrite(wild, context)),
                        plain.input_sets};
  const auto judge = Must(OpenJudge("mlir-opt", ToolOptions("mlir-opt-22")));
  const std::vector<Outcome> outcomes =
      Must(judge->runner().Execute({&plain, &hardened}, {.cpu_seconds = 20}));
  EXPECT_THAT(outcomes[0].evaluations.at(0).refusal.value_or(Verdict()).detail,
              HasSubstr("SIGSEGV"));
  const NamedTensors& outputs = outcomes[1].evaluations.at(0).outputs;
  EXPECT_EQ(ListElements(*outputs.at("read"), 3), "10, 20, 30");
  EXPECT_EQ(ListElements(*outputs.at("written"), 3), "7, 8, 9");
}

constexpr char kSum[] =
    R"(func.func @f(%x: i32, %y: i32, %row: memref<2xi32>, %t: tensor<?xi32>) -> (i32, tensor<?xi32>) {
  %one = arith.constant 1 : index
  %s = arith.addi %x, %y : i32
  memref.store %s, %row[%one] : memref<2xi32>
  %u = tensor.insert %s into %t[%one] : tensor<?xi32>
  return %s, %u : i32, tensor<?xi32>
})";

TEST_F(MlirOpt, AnOutputThatCannotBeInterpretedIsLoweredAndRun) {
  for (const char* tool : {"mlir-opt-19", "mlir-opt-22"}) {
    for (const char* passes : {"convert-arith-to-llvm",
                               "one-shot-bufferize=bufferize-function-boundaries,convert-to-llvm"})
      EXPECT_THAT(Checked(kSum, {"--tool", tool, "--passes", passes}),
                  HasSubstr("pass: lowered and run"))
          << tool << passes;
  }
}

TEST_F(MlirOpt, APassIsBlamedOnlyIfTheRestOfTheLoweringIsRight) {
  const auto with = [&](const std::string& faulty) {
    return Checked(kSum, {"--passes", "cse,convert-arith-to-llvm", "--tool",
                          Tampering(faulty, "s/llvm.add /llvm.sub /")});
  };
  EXPECT_THAT(with("convert-arith-to-llvm"),
              HasSubstr("wrong-result in convert-arith-to-llvm: lowered and run"));
  EXPECT_THAT(with("convert-to-llvm"),
              testing::AllOf(HasSubstr("finding: baseline"), testing::Not(HasSubstr("unsteady"))));
}

TEST_F(MlirOpt, ATrapInALoweredOutputIsAFinding) {
  EXPECT_THAT(Checked(kSum, {"--passes", "convert-arith-to-llvm", "--tool",
                             Tampering("convert-arith-to-llvm", "s/llvm.add /llvm.udiv /")}),
              HasSubstr("wrong-result in convert-arith-to-llvm"));
}

TEST_F(MlirOpt, AProgramThatALoweringRefusesIsUnsupported) {
  const std::string program =
      MlirDialect().Print(MotifNamed(MlirDialect(), "strided-transposed-convolution"));
  EXPECT_THAT(Checked(program, {"--tool", "mlir-opt-22", "--passes", "tosa-to-linalg"}),
              HasSubstr("unsupported: failed to legalize"));
}

TEST_F(MlirOpt, ALitTestWithOwnOperationsWorksAsItIs) {
  const std::string file = R"(// RUN: my-opt %s --split-input-file -allow-unregistered-dialect \
// RUN:   -PASS | FileCheck %s

// CHECK-LABEL: func @f
func.func @f(%x: i32) -> i32 {
  %own = "my.scale"(%x) {factor = 2} : (i32) -> i32
  return %own : i32
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{use of undeclared SSA value name}}
  "my.print"(%y) : (i32) -> ()
}

// -----

func.func private @f(%x: i32, %y: i32) -> i32 {
  %q = arith.floordivsi %x, %y : i32
  "my.print"(%q) : (i32) -> ()
  return %y : i32
}
)";
  const Path tool = Tampering(
      "arith-expand",
      "s/arith.select %\\([0-9]*\\), %\\([0-9]*\\), %[0-9]*/arith.select %\\1, %\\2, %\\2/");
  EXPECT_THAT(Checked(absl::StrReplaceAll(file, {{"PASS", "cse"}}), {"--tool", tool}),
              HasSubstr("pass"));
  EXPECT_THAT(Checked(absl::StrReplaceAll(file, {{"PASS", "arith-expand"}}), {"--tool", tool}),
              HasSubstr("wrong-result in arith-expand: function 2 of 2"));
}

TEST_F(MlirOpt, ACampaignTakesTurnsAmongThePassesThatItLists) {
  for (const auto& [tool, own, other] :
       {std::tuple{"mlir-opt-19", "math-legalize-to-f32", "math-expand-ops"},
        {"mlir-opt-22", "math-expand-ops", "math-legalize-to-f32"}}) {
    const auto judge = Must(OpenJudge("mlir-opt", ToolOptions(tool)));
    std::vector<std::string> turns;
    for (const Configuration& turn : Must(judge->runner().Turns())) turns.push_back(turn.passes[0]);
    EXPECT_THAT(turns,
                testing::AllOf(testing::Contains(own), testing::Not(testing::Contains(other))));
    for (const std::string& pass : turns) {
      judge->Choose({{pass}});
      const Graph graph = MotifNamed(MlirDialect(), "common-expressions");
      EXPECT_EQ(Name(Must(judge->Test(graph, Effort::kSearch)).verdict.ruling), "pass")
          << tool << " " << pass;
    }
  }
}

}  // namespace
}  // namespace rwfuzz::test
