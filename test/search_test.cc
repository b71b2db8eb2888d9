// What the search keeps, and where its jobs run.
#include <gmock/gmock.h>

#include "campaign/avoidance.h"
#include "campaign/cores.h"
#include "campaign/corpus.h"
#include "runners/fuzzer/protocol.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

class Searching : public ScratchTest {};

Graph Chain(int nodes) {
  std::string body;
  for (int i = 0; i < nodes; ++i) absl::StrAppend(&body, " v", i + 1, " = Neg(v", i, ")");
  return Onnx(absl::StrCat("g (float v0) => (float v", nodes, ") {", body, "}"));
}

// Of 1,000.
int PicksOfSize(Corpus& corpus, size_t nodes) {
  Random random(1);
  int picks = 0;
  for (int pick = 0; pick < 1000; ++pick)
    picks += corpus.Pick(random)->nodes.size() == nodes ? 1 : 0;
  return picks;
}

TEST_F(Searching, TheSmallestProgramWithARareFeatureIsMutatedMost) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (int run = 0; run < 10'000; ++run)
    ASSERT_TRUE(corpus.Offer(Chain(5), {1, 2}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(Chain(7), {1, 3}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(Chain(6), {3, 4}, Birth::kMutant).ok());
  EXPECT_EQ(Must(ListFiles(Scratch("corpus"))).size(), 3);
  EXPECT_EQ(PicksOfSize(corpus, 6), 1000);
}

TEST_F(Searching, ASmallerProgramTakesOverAFeatureWithoutBeingWritten) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (const int nodes : {6, 4, 1})
    ASSERT_TRUE(corpus.Offer(Chain(nodes), {1}, Birth::kMutant).ok());
  // One node leaves too little to edit.
  EXPECT_EQ(PicksOfSize(corpus, 4), 1000);
  EXPECT_EQ(Must(ListFiles(Scratch("corpus"))).size(), 1);
}

TEST_F(Searching, AProgramKeepsItsFeatureFromASmallerOneThatIsDull) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  ASSERT_TRUE(corpus.Offer(Chain(12), {1}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(Chain(4), {1}, Birth::kMutant, /*is_dull=*/true).ok());
  EXPECT_EQ(PicksOfSize(corpus, 12), 1000);
}

TEST_F(Searching, AFeatureThatOnlyMutantsReachGetsMoreTurns) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (int run = 0; run < 8; ++run) {
    ASSERT_TRUE(corpus.Offer(Chain(3), {1}, Birth::kFresh).ok());
    ASSERT_TRUE(corpus.Offer(Chain(4), {2}, Birth::kMutant).ok());
  }
  EXPECT_NEAR(PicksOfSize(corpus, 4), 750, 2);
}

TEST_F(Searching, AProgramThatNoMutantResemblesLosesItsTurnsHoweverManyFeaturesItHas) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (int run = 0; run < 20; ++run) ASSERT_TRUE(corpus.Offer(Chain(3), {1}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(Chain(4), {2, 3, 4, 5}, Birth::kMutant).ok());
  EXPECT_NEAR(PicksOfSize(corpus, 4), 502, 2);
}

TEST_F(Searching, ANewEdgeGetsMoreTurnsThanANewCountOfOne) {
  for (const bool are_edges : {true, false}) {
    Corpus corpus(OnnxDialect(), Scratch("corpus"), {}, 0, are_edges);
    ASSERT_TRUE(corpus.Offer(Chain(3), {EdgeFeature(1, 2)}, Birth::kMutant).ok());
    ASSERT_TRUE(corpus.Offer(Chain(4), {EdgeFeature(2, 1)}, Birth::kMutant).ok());
    EXPECT_NEAR(PicksOfSize(corpus, 4), are_edges ? 750 : 500, 2);
  }
}

TEST_F(Searching, AvoidsOnlyWhatMostlyShowsAStoredFault) {
  const Graph sine = Onnx("g (float x) => (float y) { a = Neg(x) y = Sin(a) }");
  const Graph cosine = Onnx("g (float x) => (float y) { y = Cos(x) }");
  const Graph negation = Onnx("g (float x) => (float y) { y = Neg(x) }");
  Avoidance avoidance;
  Random random(1);
  std::map<std::string, int> runs;
  for (int round = 0; round < 1000; ++round) {
    if (avoidance.Admits(sine, random)) {
      ++runs["always fails"];
      avoidance.NoteHit({"Sin"});
    }
    if (avoidance.Admits(cosine, random) && ++runs["seldom fails"] % 20 == 0)
      avoidance.NoteHit({"Cos"});
    runs["never fails"] += avoidance.Admits(negation, random) ? 1 : 0;
  }
  EXPECT_NEAR(runs["always fails"], 150, 50);
  EXPECT_EQ(runs["seldom fails"], 1000);
  EXPECT_EQ(runs["never fails"], 1000);
}

TEST_F(Searching, AThreadGetsItsCoresBack) {
  const std::vector<int> all = AllowedCores();
  ASSERT_FALSE(all.empty());
  {
    const ScopedAffinity pinned({all.back()});
    EXPECT_THAT(AllowedCores(), testing::ElementsAre(all.back()));
  }
  EXPECT_EQ(AllowedCores(), all);
}

}  // namespace
}  // namespace rwfuzz::test
