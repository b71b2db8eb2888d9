// report.sarif against the rules of GitHub's code scanning.
#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::EndsWith;
using testing::MatchesRegex;
using testing::StartsWith;

class SarifReport : public ScratchTest {
 protected:
  void SetUp() override {
    ASSERT_EQ(CopyFolder(SourceFolder() / "test/data/campaign-0.1.0", Campaign()),
              absl::OkStatus());
  }

  Path Campaign() const { return Scratch("project/night 1/out"); }

  Json Written(const Path& workspace = {}) const {
    const Finished report = Execute({"env", "GITHUB_WORKSPACE=" + workspace.string(),
                                     ProgramFolder() / "rwfuzz", "report", Campaign()});
    EXPECT_EQ(report.status, 0) << report.err;
    return ReadJson(Campaign() / "report.sarif");
  }

  static Json FirstResult(const Json& sarif) { return sarif.at("runs").at(0).at("results").at(0); }
  static std::string UriOf(const Json& locations) {
    return locations.at(0).at("physicalLocation").at("artifactLocation").at("uri");
  }
};

TEST_F(SarifReport, HasAllThatCodeScanningRequires) {
  const Json sarif = Written();
  EXPECT_THAT(sarif.at("$schema").get<std::string>(), EndsWith("sarif-schema-2.1.0.json"));
  const Json& run = sarif.at("runs").at(0);
  std::set<std::string> rules;
  for (const Json& rule : run.at("tool").at("driver").at("rules")) {
    rules.insert(rule.at("id").get<std::string>());
    for (const char* field : {"shortDescription", "fullDescription", "help"})
      EXPECT_THAT(rule.at(field).at("text").get<std::string>(), MatchesRegex(".{20,1024}"));
  }
  std::set<std::string> identities;
  for (const Json& result : run.at("results")) {
    EXPECT_TRUE(rules.contains(result.at("ruleId")));
    const Json& place = result.at("locations").at(0).at("physicalLocation");
    EXPECT_TRUE(run.at("originalUriBaseIds")
                    .contains(place.at("artifactLocation").at("uriBaseId").get<std::string>()));
    for (const char* field : {"startLine", "startColumn", "endLine", "endColumn"})
      EXPECT_GE(place.at("region").at(field), 1);
    identities.insert(
        result.at("partialFingerprints").at("primaryLocationLineHash").get<std::string>());
  }
  EXPECT_EQ(identities.size(), 2) << "each finding is an alert of its own";
}

TEST_F(SarifReport, PathsStartAtTheRepositorysRoot) {
  const Json outside = FirstResult(Written());
  EXPECT_THAT(UriOf(outside["locations"]), StartsWith("findings/"));
  const std::string expected = "night%201/out/" + UriOf(outside["locations"]);
  EXPECT_EQ(UriOf(FirstResult(Written(Scratch("project")))["locations"]), expected);
  EXPECT_EQ(FirstResult(Written(Scratch("project/night"))), outside);

  WriteScratch("project/.git", "gitdir: elsewhere");
  const Json inside = FirstResult(Written());
  EXPECT_EQ(UriOf(inside["locations"]), expected);
  EXPECT_EQ(inside["partialFingerprints"], outside["partialFingerprints"]);
}

TEST_F(SarifReport, AStackPointsAtTheRepositorysOwnLine) {
  WriteScratch("project/.git/HEAD", "");
  const Path library = WriteScratch("library/vector.h", "");
  const Path pass = WriteScratch("project/src/pass.cc", "");
  for (const Path& finding : ListEntries(Campaign() / "findings")) {
    ASSERT_EQ(WriteFile(finding / "evidence.txt",
                        absl::StrCat("    #0 0x55d0 in at(int) ", library.string(), ":7:3\n",
                                     "    #1 0x55e0 in Fold(Graph&) ", pass.string(), ":31:9\n")),
              absl::OkStatus());
  }
  const Json result = FirstResult(Written());
  EXPECT_EQ(UriOf(result["locations"]), "src/pass.cc");
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["region"]["startLine"], 31);
  EXPECT_THAT(UriOf(result["relatedLocations"]), EndsWith("/model.hlo"));
}

}  // namespace
}  // namespace rwfuzz::test
