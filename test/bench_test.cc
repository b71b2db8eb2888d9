// That each figure is reported. How large it is depends on the machine.
#include <gmock/gmock.h>

#include "bench/figures.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

Json Bench(const std::string& target, const std::string& figures) {
  const Finished bench = Rwfuzz({"bench", target, "--figures", figures, "--seeds", "1", "--time",
                                 "1s", "--memory-time", "2s", "--json"});
  EXPECT_EQ(bench.status, 0) << bench.err;
  return Json::parse(bench.out);
}

TEST(Bench, ReportsEveryDefectBesideItsBaselines) {
  const Finished finished = Rwfuzz({"bench", "tosa-index-hardening", "--figures", "defects",
                                    "--seeds", "1", "--time", "1s", "--runs", "10000", "--json"});
  EXPECT_EQ(finished.status, 0);
  const Json bench = Json::parse(finished.out);
  ASSERT_EQ(bench["defects"].size(), 6);
  EXPECT_EQ(bench["all_defects"]["found"], 6);
  // All but the deep one, at least.
  EXPECT_GE(bench["all_defects"]["no_feedback"]["found"], 5);
  EXPECT_EQ(bench["all_defects"]["byte_mutation"]["seeds"], 6);
  EXPECT_FALSE(bench.contains("throughput"));
}

TEST(Bench, FailsIfItMissesADefect) {
  const Finished finished = Rwfuzz({"bench", "onnx-cse", "--figures", "defects", "--seeds", "1",
                                    "--time", "1s", "--runs", "300", "--json"});
  EXPECT_EQ(finished.status, 1) << "so few runs must miss some defect";
  const Json bench = Json::parse(finished.out);
  ASSERT_EQ(bench["defects"].size(), 7);
  EXPECT_EQ(bench["defects"][5]["defect"], "stale-capture");
  EXPECT_EQ(bench["defects"][5]["found"], 1);
  EXPECT_LT(bench["all_defects"]["found"], 7);
}

TEST(Bench, ReportsRatesAndMemory) {
  const Json bench = Bench("onnx-cse", "throughput,mutators,jobs,memory");
  EXPECT_GT(bench["throughput"][0]["executions_per_second"], 0);
  EXPECT_FALSE(bench["throughput"][0].contains("share_of_alone"));
  for (const char* mutators : {"graph_mutators", "byte_mutators"})
    EXPECT_GT(bench["mutators"][0][mutators]["graphs_per_second"], 0) << mutators;
  EXPECT_GT(bench["jobs"][0]["two_jobs_graphs_per_second"], 0);
  EXPECT_GT(bench["memory"][0]["whole_run"]["worker_megabytes"], 0);
}

TEST(Bench, ReducesAndReadsLargePrograms) {
  const Json bench = Bench("onnx-topk-folding", "reduction,growth");
  for (const Json& row : bench["reduction"]) {
    ASSERT_EQ(row["sizes"].size(), 2) << row;
    EXPECT_LE(row["sizes"][1]["max_nodes"], 3) << row;
  }
  EXPECT_EQ(bench["growth"][1]["nodes"], 100'000);
}

TEST(Bench, TimesARealCompilerAlone) {
  SKIP_UNLESS(HasOrt() && HasProgram("llc-22"), "a real compiler");
  for (const char* target : {"ort", "llc"})
    EXPECT_GT(Bench(target, "throughput")["throughput"][0]["alone_graphs_per_second"], 0) << target;
}

TEST(Bench, SetsAFuzzerBesideAnotherBuild) {
  const Finished bench =
      Rwfuzz({"bench", "onnx-cse", "--figures", "release", "--time", "1s", "--json", "--baseline",
              DefaultOptions().program_folder / "rwfuzz"});
  ASSERT_EQ(bench.status, 0) << bench.err;
  const Json row = Json::parse(bench.out)["release"][0];
  EXPECT_GT(row["baseline_nodes"], 1);
  EXPECT_GT(row["factor"], 0);
}

TEST(Bench, ChecksLargeModelsBesideTheRuntime) {
  SKIP_UNLESS(HasOrt(), "ONNX Runtime");
  const Json rows = Bench("ort", "large-models")["large-models"];
  ASSERT_EQ(rows.size(), 2);
  for (const Json& row : rows) {
    EXPECT_EQ(row["verdict"], "pass") << row;
    EXPECT_GT(row["alone_megabytes"], 0) << row;
  }
}

TEST(Bench, WithoutFeedbackNothingJoinsTheCorpus) {
  CampaignOptions campaign = bench::CampaignOn("onnx-cse", {DefaultOptions()}, 600);
  campaign.runs = 50;
  EXPECT_GT(Must(bench::RunAfresh(campaign, {})).targets[0].corpus, 0);
  campaign.feedback = false;
  EXPECT_EQ(Must(bench::RunAfresh(campaign, {})).targets[0].corpus, 0);
}

}  // namespace
}  // namespace rwfuzz::test
