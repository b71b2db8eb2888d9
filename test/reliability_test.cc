// A campaign under kill -9, a failing disk and a second run.
#include <gmock/gmock.h>

#include <thread>

#include "absl/strings/match.h"
#include "campaign/summary.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

constexpr int kKilled = 128 + SIGKILL;

class Reliability : public ScratchTest {
 protected:
  // Every process that a command with this in its environment starts inherits it.
  std::string Mark() const { return "RWFUZZ_TEST_MARK=" + Scratch("").string(); }

  bool MarkedProcessesEnd() const {
    const auto marked = [&](const Path& process) {
      return absl::StrContains(ReadFile(process / "environ").value_or(""), Mark());
    };
    for (int look = 0; look < 1000; ++look) {
      if (std::ranges::none_of(ListEntries("/proc"), marked)) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return false;
  }

  // It adds to the corpus, stores one finding and writes the report.
  Finished ShortRun(std::vector<std::string> environment) const {
    WriteScratch("seeds/m.onnx", Bytes(Onnx(R"(g (float[2] x) => (float[2] y) {
        a = RandomUniformLike(x) b = RandomUniformLike(x) y = Sub(a, b) })")));
    environment.insert(environment.begin(), {"env", Mark()});
    environment.insert(environment.end(),
                       {ProgramFolder() / "rwfuzz", "run", "onnx-cse", "--defect", "merge-random",
                        "--corpus", Scratch("seeds"), "--runs", "3", "--time", "10m", "--jobs", "1",
                        "--seed", "1", "--out", Scratch("out")});
    return Execute(environment);
  }

  void ExpectNothingDamaged() const {
    if (!IsFolder(Scratch("out"))) return;
    for (const FindingRecord& record : Must(ReadCampaign(Scratch("out"))).findings) {
      for (const char* name : {"model.onnx", "original/model.onnx", "evidence.txt", "replay.sh"})
        EXPECT_TRUE(IsFile(Scratch("out") / record.folder / name)) << name;
    }
    for (const Path& file : Must(ListFiles(Scratch("out")))) {
      if (file.extension() == ".onnx")
        EXPECT_EQ(OnnxDialect().Load(file).status(), absl::OkStatus());
      if (file.extension() == ".json" || file.extension() == ".sarif")
        EXPECT_TRUE(Json::accept(Must(ReadFile(file)))) << file;
      if (file.extension() == ".html") EXPECT_THAT(Must(ReadFile(file)), HasSubstr("</html>"));
    }
  }

  // Lets each change to the folder in turn be the one that goes wrong.
  void StrikeEveryChange(const std::string& fault, int status, const std::string& message) const {
    // LD_PRELOAD cannot hold a path with a space, which the checkout may have.
    const TemporaryFolder plain = Must(TemporaryFolder::Create());
    std::filesystem::copy(ThisProgram().parent_path() / "failing_disk.so", plain.path());
    for (int change = 1;; ++change) {
      SCOPED_TRACE(change);
      std::filesystem::remove_all(Scratch("out"));
      const Finished struck =
          ShortRun({"LD_PRELOAD=" + (plain.path() / "failing_disk.so").string(), "FAULT=" + fault,
                    absl::StrCat("FAULT_AT=", change), "FAULT_FOLDER=" + Scratch("out").string()});
      if (struck.status == 1) {
        EXPECT_GT(change, 15) << "the run ended well before all of its changes were struck";
        return;
      }
      ASSERT_EQ(struck.status, status) << struck.err;
      EXPECT_THAT(struck.err, testing::ContainsRegex(message));
      ASSERT_TRUE(MarkedProcessesEnd());
      ExpectNothingDamaged();
      const Finished resumed = ShortRun({});
      ASSERT_EQ(resumed.status, 1) << resumed.err;
      EXPECT_THAT(resumed.err, testing::Not(HasSubstr("skipping")));
      // How far the struck run got decides the next mutants, which may show the defect too.
      const auto is_the_seeds = [](const FindingRecord& record) {
        return record.finding.signature == "wrong-result | value | Add RandomUniformLike";
      };
      EXPECT_EQ(std::ranges::count_if(Must(ReadCampaign(Scratch("out"))).findings, is_the_seeds),
                1);
    }
  }

  // Runs `script` once a campaign on `target` is under way. $! is its process, and $2 its folder.
  Finished During(const std::string& target, const std::string& script) const {
    return Execute({"env", Mark(), "sh", "-c",
                    R"("$0" run "$1" --time 10m --seed 1 --empty-corpus --out "$2" >/dev/null 2>&1 &
                       until [ -d "$2/corpus" ] || ! kill -0 $!; do sleep 0.1; done; )" +
                        script,
                    ProgramFolder() / "rwfuzz", target, Scratch("out")});
  }

  void ExpectKillLeavesNoProcess(const std::string& target) const {
    std::filesystem::remove_all(Scratch("out"));
    EXPECT_EQ(During(target, "kill -9 $!; wait $!").status, kKilled) << target;
    EXPECT_TRUE(MarkedProcessesEnd()) << target;
  }
};

TEST_F(Reliability, AKillAtAnyChangeDamagesNothing) { StrikeEveryChange("kill", kKilled, ""); }

TEST_F(Reliability, AFullDiskAtAnyChangeDamagesNothing) {
  StrikeEveryChange("full", 2, "/out.*: No space left on device");
}

TEST_F(Reliability, AFolderThatTurnsUnwritableDamagesNothing) {
  StrikeEveryChange("locked", 2, "/out.*: Permission denied");
}

TEST_F(Reliability, ASecondRunOnOneFolderIsRefusedAndTheFirstGoesOn) {
  const Finished both = During("onnx-cse", R"(first=$!
      "$0" run "$1" --runs 1 --out "$2"; echo "second $?"
      kill -INT $first; wait $first; echo "first $?")");
  EXPECT_EQ(both.out, "second 2\nfirst 0\n");
  EXPECT_THAT(both.err, HasSubstr("out: another rwfuzz is using this folder"));
  ExpectNothingDamaged();
}

TEST_F(Reliability, ACampaignGoesOnWhenItsWorkersAreKilled) {
  // The keepers, then the servers below them, then the processes that do the work.
  const Finished run = During("onnx-cse", R"sh(run=$!
      children() { for parent; do grep -ls "^PPid:.$parent$" /proc/[0-9]*/status | cut -d/ -f3; done; }
      executions() { grep -m1 '"executions"' "$out/summary.json"; }
      out=$2
      for depth in 1 2 3; do
        victims=$run
        for level in $(seq $depth); do victims=$(children $victims); done
        kill -9 $victims
        for save in 1 2; do
          before=$(executions)
          while [ "$(executions)" = "$before" ] && kill -0 $run; do sleep 0.1; done
        done
      done
      kill -INT $run; wait $run)sh");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(MarkedProcessesEnd());
}

TEST_F(Reliability, NoRealCompilerOutlivesAKilledRun) {
  SKIP_UNLESS(HasOrt() && HasXla() && HasProgram("llc-22") && HasProgram("mlir-opt-22"),
              "a real compiler");
  for (const char* target : {"ort", "xla", "llc", "mlir-opt"}) ExpectKillLeavesNoProcess(target);
}

}  // namespace
}  // namespace rwfuzz::test
