// The judge, with a fake runner.
#include "judge/judge.h"

#include <gmock/gmock.h>

#include <set>

#include "dialects/onnx/dialect.h"
#include "generate/generator.h"
#include "support/fake_runner.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

Graph Negation() { return Onnx("g (float[2] x) => (float[2] y) { y = Neg(x) }"); }
Graph NegatedSine() { return Onnx("g (float[2] x) => (float[2] y) { s = Sin(x) y = Neg(s) }"); }

std::string Examined(Description description, Misbehaviour misbehaviour,
                     const Graph& graph = Negation()) {
  return Gist(Must(FakeJudge(std::move(description), std::move(misbehaviour))->Examine(graph)));
}

void NoteAllThatAreOn(const Settings& settings, std::initializer_list<const char*> passes,
                      Outcome& outcome) {
  for (const char* pass : passes) {
    if (IsOn(settings, pass)) outcome.acted.emplace_back(pass);
  }
}

TEST(Judging, ARightRuntimePassesAndSaysWhatWasCompared) {
  const Verdict verdict =
      Must(FakeJudge(FakeRuntime(), [](auto&, auto&, auto&) {})->Examine(Negation()));
  EXPECT_EQ(Gist(verdict), "pass");
  EXPECT_THAT(verdict.evidence, testing::ContainsRegex("'y': 2[0-9] values compared"));
}

TEST(Judging, BlamesThePassThatActedAndCures) {
  EXPECT_EQ(Examined(FakeRuntime({"a", "b", "c"}),
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       NoteAllThatAreOn(settings, {"a", "b"}, outcome);
                       if (IsOn(settings, "b")) Lie(outcome);
                     }),
            "wrong-result in b");
}

TEST(Judging, BlamesBothOfTwoPassesThatStepInForEachOther) {
  EXPECT_EQ(Examined(FakeRuntime({"a", "b", "c"}),
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       if (!IsOn(settings, "a") && !IsOn(settings, "c")) return;
                       outcome.acted = {IsOn(settings, "a") ? "a" : "c"};
                       Lie(outcome);
                     }),
            "wrong-result in a+c");
}

TEST(Judging, NeverBlamesAPassThatDidNotAct) {
  EXPECT_EQ(Examined(FakeRuntime({"a", "idle"}),
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       NoteAllThatAreOn(settings, {"a"}, outcome);
                       if (IsOn(settings, "idle") && settings.heap_seed % 3 == 0) Lie(outcome);
                     }),
            "baseline, unsteady");
}

TEST(Judging, ACureThatOnlyMovesTheHeapIsNone) {
  EXPECT_EQ(Examined(FakeRuntime({"a", "b"}),
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       NoteAllThatAreOn(settings, {"a", "b"}, outcome);
                       const size_t layout = settings.heap_seed + settings.disabled.size();
                       if (settings.optimize && layout % 3 == 0) Lie(outcome);
                     }),
            "baseline, unsteady");
}

TEST(Judging, AnUnsteadyFaultOfAPassIsStillThatPasses) {
  EXPECT_EQ(Examined(FakeRuntime({"a", "b"}),
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       if (IsOn(settings, "b") && settings.heap_seed % 2 == 0)
                         outcome.failure = Crash();
                     }),
            "crash in b, unsteady");
}

TEST(Judging, WhatGoesWrongWithoutPassesIsTheBaselinesOnEveryKindOfTarget) {
  Description pipeline = FakeRewriter();
  pipeline.pass_control = PassControl::kPipeline;
  pipeline.passes = {{"a"}};
  const Graph opaque = Onnx("g (float[2] x) => (float[2] y) { y = own.Unknown(x) }");
  for (const Description& description : {FakeRuntime({"a"}), pipeline}) {
    for (const Graph& graph : {Negation(), opaque}) {
      EXPECT_EQ(Examined(
                    description, [](auto&, auto&, Outcome& outcome) { outcome.failure = Crash(); },
                    graph),
                "baseline");
    }
  }
  EXPECT_EQ(Examined(FakeRuntime({"a"}), [](auto&, auto&, Outcome& outcome) { Lie(outcome); }),
            "baseline");
}

TEST(Judging, InAPipelineTheFirstPassThatGoesWrongIsBlamed) {
  Description pipeline = FakeRewriter();
  pipeline.pass_control = PassControl::kPipeline;
  pipeline.passes = {{"a"}, {"b"}, {"c"}};
  EXPECT_EQ(Examined(pipeline,
                     [](const Job&, const Settings& settings, Outcome& outcome) {
                       if (settings.optimize && settings.most_passes.value_or(3) >= 2)
                         outcome.failure = Crash();
                     }),
            "crash in b");
}

TEST(Judging, AnOpaqueProgramThatCompilesAndNeverEndsMayJustLoop) {
  const auto loops = [](const Job& job, const Settings&, Outcome& outcome) {
    if (!job.input_sets.empty()) outcome = {.failure = Hang()};
  };
  EXPECT_EQ(Examined(FakeRuntime({"a"}), loops,
                     Onnx("g (float[2] x) => (float[2] y) { y = own.Unknown(x) }")),
            "inconclusive");
  EXPECT_EQ(Examined(FakeRuntime({"a"}), loops), "baseline");
}

TEST(Judging, ARunThatWasKilledFromOutsideIsMadeAgain) {
  EXPECT_EQ(Examined(FakeRewriter(),
                     [runs = 0](const Job&, const Settings&, Outcome& outcome) mutable {
                       if (runs++ == 0) outcome.failure = Crash(kKilledSymptom);
                     }),
            "pass");
}

TEST(Judging, OnlyAConfirmationGetsTheWholeTimeoutAndAFreshProcess) {
  Settings seen;
  const auto judge =
      FakeJudge(FakeRewriter(), [&](auto&, const Settings& settings, auto&) { seen = settings; });
  Must(judge->Test(Negation(), Effort::kSearch));
  EXPECT_TRUE(seen.cpu_seconds == 0.5 && !seen.fresh);
  Must(judge->Test(Negation(), Effort::kConfirm));
  EXPECT_TRUE(seen.cpu_seconds >= 10 && seen.fresh);
}

TEST(Judging, ACountThatSteersGetsZeroToThreeWhateverTheSeedOrTheSize) {
  for (const char* size : {"2", "400000"}) {
    Graph graph = Onnx(
        absl::StrCat("g (float[", size, "] x, int64 n) => (float[2] y) { y = own.Repeat(x, n) }"));
    for (graph.seed = 0; graph.seed < 3; ++graph.seed) {
      std::set<int64_t> counts;
      Examined(
          FakeRuntime(),
          [&](const Job& job, auto&, auto&) {
            for (const NamedTensors& inputs : job.input_sets)
              counts.insert((*inputs.at("n"))[0].integer());
          },
          graph);
      EXPECT_THAT(counts, testing::ElementsAre(0, 1, 2, 3));
    }
  }
}

TEST(Judging, ARuntimeThatIgnoresAnOverrideIsCaught) {
  const Graph graph = Onnx("g (float[2] x, float[2] w = {1, 2}) => (float[2] y) { y = Add(x, w) }");
  const auto folds = [&](const Job& job, const Settings&, Outcome& outcome) {
    for (size_t set = 0; set < job.input_sets.size(); ++set) {
      outcome.evaluations[set].outputs["y"] =
          Interpret(graph, {{"x", job.input_sets[set].at("x")}}).values[graph.outputs[0]].tensor;
    }
  };
  EXPECT_EQ(Examined(FakeRuntime(), folds, graph), "wrong-result");
}

TEST(Refusal, OfALoneNodeIsUnsupportedAndIsNotGeneratedAgain) {
  const auto judge = FakeJudge(FakeRuntime(), [](const Job& job, auto&, Outcome& outcome) {
    if (Has(job, "Sin")) outcome = {.failure = Fault(FaultKind::kRejected, "no sine")};
  });
  EXPECT_EQ(Gist(Must(judge->Examine(NegatedSine()))), "unsupported");
  Random random(1);
  Generator generator({OnnxDialect(), judge->vocabulary(), random}, {});
  int late_refusals = 0;
  for (int run = 0; run < 1500; ++run) {
    const Verdict verdict = Must(judge->Test(generator.Generate(6), Effort::kSearch)).verdict;
    late_refusals += run >= 500 && verdict.ruling == Ruling::kUnsupported ? 1 : 0;
  }
  EXPECT_EQ(late_refusals, 0);
  EXPECT_TRUE(judge->vocabulary().Allows(Negation(), Negation().nodes[0]));
}

TEST(Refusal, OfOneAttributeLeavesTheOperator) {
  const auto judge = FakeJudge(FakeRuntime(), [](const Job& job, auto&, Outcome& outcome) {
    if (job.graph->nodes[0].Find("axis") != nullptr)
      outcome = {.failure = Fault(FaultKind::kRejected, "no axis")};
  });
  const Graph plain = Onnx("g (float[2,2] x) => (float[2,2] y) { y = Softmax(x) }");
  EXPECT_EQ(Gist(Must(judge->Test(plain, Effort::kSearch)).verdict), "pass");
  for (const char* axis : {"0", "1", "-1", "-2"}) {
    const Graph graph = Onnx(
        absl::StrCat("g (float[2,2] x) => (float[2,2] y) { y = Softmax<axis = ", axis, ">(x) }"));
    EXPECT_EQ(Gist(Must(judge->Test(graph, Effort::kSearch)).verdict), "unsupported");
    EXPECT_FALSE(judge->vocabulary().Allows(graph, graph.nodes[0]));
  }
  EXPECT_TRUE(judge->vocabulary().Allows(plain, plain.nodes[0]));
}

TEST(Refusal, OfNodesThatItTakesOneByOneIsAFinding) {
  const auto picky = [](const Job& job, const Settings&, Outcome& outcome) {
    if (Has(job, "Sin") && Has(job, "Neg"))
      outcome = {.failure = Fault(FaultKind::kRejected, "not both")};
  };
  EXPECT_EQ(Examined(FakeRuntime(), picky, NegatedSine()), "rejected");
  EXPECT_EQ(Examined(FakeRuntime({"a"}), picky, NegatedSine()), "baseline");
}

TEST(Probing, DemandsNoParticularOperatorAndFindsTheNewestVersion) {
  Description named = FakeRuntime();
  named.name = "mine";
  const auto judge = FakeJudge(named, [](const Job& job, auto&, Outcome& outcome) {
    if (!Has(job, "Mul") || job.graph->version > 18)
      outcome = {.failure = Fault(FaultKind::kRejected, "no")};
  });
  EXPECT_EQ(judge->vocabulary().versions().newest, 18);
  EXPECT_THAT(
      [&] { FakeJudge(named, [](auto&, auto&, Outcome& outcome) { outcome.failure = Crash(); }); },
      testing::ThrowsMessage<std::runtime_error>(
          HasSubstr("mine fails on every trivial onnx program")));
}

class Batching : public testing::Test {
 protected:
  // The places of those that did not pass, with what came of them.
  static std::map<size_t, std::string> Run(absl::Span<const Graph> graphs,
                                           Misbehaviour misbehaviour) {
    Description description = FakeRewriter();
    description.smallest_batch = description.largest_batch = graphs.size();
    const auto trials = Must(FakeJudge(description, std::move(misbehaviour))->TestBatch(graphs));
    std::map<size_t, std::string> failed;
    for (size_t i = 0; i < trials.size(); ++i) {
      if (trials[i]->verdict.ruling != Ruling::kPass) failed[i] = Gist(trials[i]->verdict);
    }
    return failed;
  }

  std::vector<Graph> graphs_{32, Negation()};
};

TEST_F(Batching, PinsEachFailureOnItsProgramInFewRuns) {
  graphs_[3] = graphs_[20] = NegatedSine();
  int alone = 0;
  EXPECT_THAT(Run(graphs_,
                  [&](const Job& job, auto&, Outcome& outcome) {
                    alone += job.program->empty() ? 0 : 1;
                    if (Has(job, "Sin")) outcome.failure = Crash();
                  }),
              testing::ElementsAre(testing::Pair(3, "crash"), testing::Pair(20, "crash")));
  EXPECT_EQ(alone, 4);
}

TEST_F(Batching, WaitsForAHangOnceInItsBatchAndOnceAlone) {
  graphs_[3] = NegatedSine();
  int waits = 0;
  Description description = FakeRewriter();
  description.name = "fake";
  description.smallest_batch = description.largest_batch = graphs_.size();
  const auto judge = FakeJudge(description, [&](const Job& job, auto&, Outcome& outcome) {
    outcome.seconds = 0.01;
    if (job.graph != &graphs_[3]) return;
    outcome.failure = Hang();
    ++waits;
  });
  EXPECT_EQ(Gist(Must(judge->TestBatch(graphs_))[3]->verdict), "hang");
  EXPECT_EQ(waits, 2);
}

TEST_F(Batching, KeepsACrashThatNoProgramShowsAloneButNotASlowBatch) {
  const auto once = [](const Verdict& failure) {
    return [failure, runs = 0](const Job&, const Settings&, Outcome& outcome) mutable {
      if (runs++ == 0) outcome.failure = failure;
    };
  };
  EXPECT_THAT(Run(graphs_, once(Crash())), testing::ElementsAre(testing::Pair(0, "crash")));
  EXPECT_THAT(Run(graphs_, once(Hang())), testing::IsEmpty());
}

TEST_F(Batching, StopsBetweenProgramsWhenAsked) {
  int runs = 0;
  const auto judge = FakeJudge(FakeRewriter(), [&](auto&, auto&, auto&) { ++runs; });
  const auto trials = Must(judge->TestBatch(graphs_, {.should_stop = [&] { return runs == 5; }}));
  EXPECT_EQ(std::ranges::count_if(trials, &std::optional<Trial>::has_value), 5);
}

}  // namespace
}  // namespace rwfuzz::test
