// Only the code under test feeds coverage.
#include <gmock/gmock.h>

#include <sstream>

#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

// The share of a fuzzer's counters that lie in the files whose path has `own` in it.
double OwnShare(const Path& fuzzer, const std::string& own) {
  const Finished listing = Execute({SourceFolder() / "ci/counters.sh", fuzzer});
  EXPECT_EQ(listing.status, 0) << listing.err;
  std::istringstream lines(listing.out);
  double all = 0;
  double owned = 0;
  int count = 0;
  for (std::string file; lines >> count && std::getline(lines, file);) {
    all += count;
    if (file.find(own) != std::string::npos) owned += count;
  }
  return owned / all;
}

// The rest is in the few library functions that are inlined whatever the flags say.
constexpr double kLeastShare = 0.95;

TEST(Counters, OfAReferenceRewriterLieInItsOwnFiles) {
  for (const std::string rewriter : {"onnx_cse", "onnx_topk_folding", "hlo_norm_fusion",
                                     "mir_operand_folding", "tosa_index_hardening"}) {
    EXPECT_GE(OwnShare(ProgramFolder() / (rewriter + "_fuzzer"), "/src/rewriters/"), kLeastShare)
        << rewriter;
  }
}

TEST(Counters, OfAReaderLieInTheProject) {
  EXPECT_GE(OwnShare(ProgramFolder() / "onnx_reader_fuzzer",
                     std::filesystem::canonical(SourceFolder() / "src")),
            kLeastShare);
}

TEST(Counters, OfAUsersFuzzerLieInTheirFiles) {
  EXPECT_GE(OwnShare(ThisProgram().parent_path() / "narrow_fuzzer", "/narrow_fuzzer.cc"),
            kLeastShare);
}

}  // namespace
}  // namespace rwfuzz::test
