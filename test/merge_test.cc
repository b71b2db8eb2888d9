// A merge counts each run once.
#include <gmock/gmock.h>

#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

class Merge : public ScratchTest {
 protected:
  void Search(const std::string& out, const std::string& seed) const {
    ASSERT_EQ(Rwfuzz({"run",
                      "--dialect",
                      "hlo",
                      "--operators",
                      "sine,negate",
                      "--types",
                      "f32",
                      "--command",
                      "sed 's/ sine(/ negate(/'",
                      "--runs",
                      "30",
                      "--time",
                      "10m",
                      "--jobs",
                      "1",
                      "--empty-corpus",
                      "--seed",
                      seed,
                      "--out",
                      Scratch(out)})
                  .status,
              1);
  }

  void Join(const std::vector<std::string>& shards, const std::string& out) const {
    std::vector<std::string> command = {"merge", "--out", Scratch(out)};
    for (const std::string& shard : shards) command.push_back(Scratch(shard));
    const Finished merge = Rwfuzz(command);
    ASSERT_EQ(merge.status, 1) << merge.err;
  }

  // Expects the campaign `whole` to count just what `parts` count together.
  void ExpectSum(const std::string& whole, const std::vector<std::string>& parts) const {
    for (const char* field :
         {"/targets/0/executions", "/targets/0/fired", "/targets/0/seconds", "/findings/0/hits"}) {
      const auto number = [&](const std::string& campaign) -> double {
        return ReadJson(Scratch(campaign) / "summary.json").at(Json::json_pointer(field));
      };
      double sum = 0;
      for (const std::string& part : parts) sum += number(part);
      EXPECT_GT(sum, 0) << field;
      EXPECT_NEAR(number(whole), sum, 1e-6) << whole << field;
    }
  }
};

TEST_F(Merge, AShardCountsOnceHoweverItComesBack) {
  Search("a", "1");
  Search("b", "2");
  ASSERT_EQ(CopyFolder(Scratch("a"), Scratch("copy")), absl::OkStatus());
  Join({"a", "copy", "b"}, "all");
  ExpectSum("all", {"a", "b"});
  Join({"b", "a"}, "all");
  ExpectSum("all", {"a", "b"});
  Join({"a", "all"}, "again");
  ExpectSum("again", {"a", "b"});
  Join({"all"}, "copy");
  ExpectSum("copy", {"a", "b"});
}

TEST_F(Merge, AResumedShardAddsOnlyItsNewRun) {
  Search("a", "1");
  Join({"a"}, "all");
  Search("a", "2");
  Join({"a"}, "all");
  ExpectSum("all", {"a"});
}

TEST_F(Merge, TwoRunsWithOneSeedAreTwo) {
  Search("a", "1");
  Search("b", "1");
  Join({"a", "b"}, "all");
  ExpectSum("all", {"a", "b"});
}

TEST_F(Merge, BringsBackTheCountsOfALostSummary) {
  Search("a", "1");
  Join({"a"}, "all");
  std::filesystem::remove(Scratch("all/summary.json"));
  Join({"a"}, "all");
  EXPECT_EQ(ReadJson(Scratch("all/summary.json"))["targets"][0]["executions"], 30);
}

TEST_F(Merge, TakesACampaignOfTheFirstRelease) {
  ASSERT_EQ(CopyFolder(SourceFolder() / "test/data/campaign-0.1.0", Scratch("old")),
            absl::OkStatus());
  Join({"old"}, "all");
  Join({"old"}, "all");
  ExpectSum("all", {"old"});
}

}  // namespace
}  // namespace rwfuzz::test
