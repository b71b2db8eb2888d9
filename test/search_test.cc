// What the search keeps, and where its jobs run.
#include <gmock/gmock.h>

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
  for (int run = 0; run < 10; ++run) ASSERT_TRUE(corpus.Offer(one, {1, 2}, false).ok());
  ASSERT_TRUE(corpus.Offer(three, {1, 3}, false).ok());
  ASSERT_TRUE(corpus.Offer(two, {3, 4}, false).ok());
  EXPECT_EQ(Must(ListFiles(Scratch("corpus"))).size(), 3);
  Random random(1);
  std::map<size_t, int> picks;
  for (int pick = 0; pick < 1000; ++pick) ++picks[corpus.Pick(random)->nodes.size()];
  EXPECT_GT(picks[1], 0);
  EXPECT_GT(picks[2], 900);
  EXPECT_EQ(picks[3], 0);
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
