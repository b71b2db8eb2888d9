// What the search keeps, and where its jobs run.
#include <gmock/gmock.h>

#include "campaign/avoidance.h"
#include "campaign/cores.h"
#include "campaign/corpus.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

class Searching : public ScratchTest {};

TEST_F(Searching, TheSmallestProgramWithARareFeatureIsMutatedMost) {
  const Graph one = Onnx("g (float x) => (float y) { y = Neg(x) }");
  const Graph two = Onnx("g (float x) => (float y) { a = Neg(x) y = Neg(a) }");
  const Graph three = Onnx("g (float x) => (float y) { a = Neg(x) b = Neg(a) y = Neg(b) }");
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (int run = 0; run < 10'000; ++run)
    ASSERT_TRUE(corpus.Offer(one, {1, 2}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(three, {1, 3}, Birth::kMutant).ok());
  ASSERT_TRUE(corpus.Offer(two, {3, 4}, Birth::kMutant).ok());
  EXPECT_EQ(Must(ListFiles(Scratch("corpus"))).size(), 3);
  Random random(1);
  std::map<size_t, int> picks;
  for (int pick = 0; pick < 1000; ++pick) ++picks[corpus.Pick(random)->nodes.size()];
  EXPECT_EQ(picks[2], 1000);
}

TEST_F(Searching, ASmallerProgramTakesOverAFeatureWithoutBeingWritten) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  for (const char* body : {"a = Neg(x) y = Neg(a)", "y = Neg(x)"}) {
    const Graph graph = Onnx(absl::StrCat("g (float x) => (float y) {", body, "}"));
    ASSERT_TRUE(corpus.Offer(graph, {1}, Birth::kMutant).ok());
  }
  Random random(1);
  EXPECT_EQ(corpus.Pick(random)->nodes.size(), 1);
  EXPECT_EQ(Must(ListFiles(Scratch("corpus"))).size(), 1);
}

TEST_F(Searching, AFeatureThatOnlyMutantsReachGetsMoreTurns) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  const Graph shallow = Onnx("g (float x) => (float y) { y = Neg(x) }");
  const Graph deep = Onnx("g (float x) => (float y) { y = Abs(x) }");
  for (int run = 0; run < 8; ++run) {
    ASSERT_TRUE(corpus.Offer(shallow, {1}, Birth::kFresh).ok());
    ASSERT_TRUE(corpus.Offer(deep, {2}, Birth::kMutant).ok());
  }
  Random random(1);
  int picks_of_deep = 0;
  for (int pick = 0; pick < 1000; ++pick)
    picks_of_deep += corpus.Pick(random)->nodes[0].op_name() == "Abs" ? 1 : 0;
  EXPECT_NEAR(picks_of_deep, 906, 2);
}

TEST_F(Searching, AFeatureThatNoMutantKeepsLosesItsTurns) {
  Corpus corpus(OnnxDialect(), Scratch("corpus"), {});
  const Graph common = Onnx("g (float x) => (float y) { y = Neg(x) }");
  for (int run = 0; run < 20; ++run) ASSERT_TRUE(corpus.Offer(common, {1}, Birth::kMutant).ok());
  ASSERT_TRUE(
      corpus.Offer(Onnx("g (float x) => (float y) { y = Abs(x) }"), {2}, Birth::kMutant).ok());
  Random random(1);
  int picks_of_rare = 0;
  for (int pick = 0; pick < 1000; ++pick)
    picks_of_rare += corpus.Pick(random)->nodes[0].op_name() == "Abs" ? 1 : 0;
  EXPECT_NEAR(picks_of_rare, 510, 20);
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
