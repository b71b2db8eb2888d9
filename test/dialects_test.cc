// What holds for each of the text dialects, and for every reference rewriter.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "dialects/registry.h"
#include "graph/fingerprint.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "harness/self_checks/reader_check.h"
#include "runners/registry.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

class TextDialect : public ScratchTest, public testing::WithParamInterface<const char*> {
 protected:
  std::string Text(const Graph& graph) const { return dialect_.Write(graph, StoredInputs::kAll); }

  const Dialect& dialect_ = *Must(FindDialect(GetParam()));
};

TEST_P(TextDialect, TheDefaultSampleUsesEveryOperatorAndSurvivesARoundTrip) {
  ASSERT_EQ(Rwfuzz({"gen", GetParam(), "--count", "1500", "--out", Scratch("out")}).status, 0);
  std::set<absl::string_view> used;
  std::vector<size_t> sizes;
  for (const Path& file : Must(ListFiles(Scratch("out")))) {
    ASSERT_EQ(CheckReader(dialect_, Must(ReadFile(file))), absl::OkStatus()) << file;
    const Graph graph = LoadOne(dialect_, file);
    ASSERT_TRUE(IsPortable(graph)) << Text(graph);
    sizes.push_back(graph.nodes.size());
    for (const Node& node : graph.nodes) used.insert(node.op->name);
  }
  std::ranges::sort(sizes);
  EXPECT_GE(sizes[sizes.size() / 2], 10);
  const auto drawn = std::ranges::count_if(dialect_.operators(), [&](const Operator& op) {
    return op.draw != nullptr && !op.extension && op.IsMadeIn(dialect_.versions().newest);
  });
  // MIR has so many that some are rare.
  EXPECT_GE(std::ssize(used), dialect_.CpuOf({}).empty() ? drawn : drawn * 9 / 10);
}

TEST_P(TextDialect, MutantsAreValidAndMeanTheSameOnceWritten) {
  const std::vector<Graph> seeds =
      Must(dialect_.LoadFolder(SourceFolder() / "corpus" / GetParam(), {}, nullptr));
  for (const Graph& graph : Evolved(dialect_, dialect_.versions(), 2000, seeds)) {
    const absl::StatusOr<Graph> read = dialect_.Read(Text(graph), {});
    ASSERT_EQ(read.status(), absl::OkStatus()) << Text(graph);
    const RewriteRun unchanged = {.output = Text(graph)};
    ASSERT_FALSE(JudgeRewrite(dialect_, graph, unchanged, {.exact = true}, 1).verdict.is_finding())
        << Text(graph);
  }
}

TEST_P(TextDialect, FilesFromOtherEditorsReadAlike) {
  for (const EmbeddedFile& motif : dialect_.motifs()) {
    const std::string text(motif.contents);
    const uint64_t meaning = Fingerprint(Must(dialect_.Read(text, {})));
    for (const std::string& variant :
         {"\xef\xbb\xbf" + text, absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
          absl::StrReplaceAll(text, {{", ", " ,\t"}, {"\n", " \n\n"}}),
          text.substr(0, text.size() - 1)}) {
      EXPECT_EQ(Fingerprint(Must(dialect_.Read(variant, {}))), meaning) << variant;
    }
  }
}

TEST_P(TextDialect, ALoneCarriageReturnEndsALine) {
  for (const EmbeddedFile& motif : dialect_.motifs()) {
    const Path file = WriteScratch("motif", absl::StrReplaceAll(motif.contents, {{"\n", "\r"}}));
    EXPECT_EQ(Fingerprint(LoadOne(dialect_, file)),
              Fingerprint(Must(dialect_.Read(motif.contents, {}))))
        << motif.contents;
  }
}

TEST_P(TextDialect, EveryTruncationIsAnErrorOrAProgram) {
  const absl::string_view text = dialect_.motifs().front().contents;
  for (size_t size = 0; size < text.size(); ++size) {
    EXPECT_EQ(CheckReader(dialect_, text.substr(0, size)), absl::OkStatus()) << size;
  }
  EXPECT_FALSE(dialect_.Read("", {}).ok());
}

TEST_P(TextDialect, TheSeedsLoad) {
  const std::vector<Path> seeds = Must(ListFiles(SourceFolder() / "corpus" / GetParam()));
  EXPECT_GE(seeds.size(), 20);
  for (const Path& seed : seeds) EXPECT_EQ(dialect_.Load(seed).status(), absl::OkStatus());
}

INSTANTIATE_TEST_SUITE_P(, TextDialect, testing::Values("hlo", "mir", "mlir", "tosa"),
                         [](const auto& info) { return info.param; });

TEST(Dialects, AProgramThatWasReadHasItsDialectsTraits) {
  for (const Dialect* dialect : AllDialects()) {
    EXPECT_EQ(Must(dialect->Read(dialect->trivial_program(), {})).traits, &dialect->traits())
        << dialect->name();
  }
}

TEST(Readers, TakeWhatOnceTrippedThem) {
  for (const Dialect* dialect : AllDialects()) {
    for (const Path& file : Must(ListFiles(SourceFolder() / "test/data/reader-inputs" /
                                           std::string(dialect->name())))) {
      EXPECT_EQ(CheckReader(*dialect, Must(ReadFile(file))), absl::OkStatus()) << file;
    }
  }
}

using OtherFormats = ScratchTest;

TEST_F(OtherFormats, StableHloIsCalledByItsName) {
  const Path file = WriteScratch("jit_f.mlir", R"(module @jit_f {
  func.func public @main(%arg0: tensor<2xf32>) -> (tensor<2xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.negate %arg0 : tensor<2xf32>
    return %0 : tensor<2xf32>
  }
})");
  for (const char* target : {"hlo-norm-fusion", "onnx-cse"}) {
    const Finished check = Rwfuzz({"check", target, file});
    EXPECT_EQ(check.status, 2);
    EXPECT_THAT(check.err, testing::HasSubstr("jit_f.mlir: its dialect is StableHLO"));
  }
}

class Reference : public ScratchTest, public testing::WithParamInterface<const char*> {
 protected:
  int Search(std::vector<std::string> flags) const {
    std::filesystem::remove_all(Scratch("out"));
    flags.insert(flags.begin(), {"run", GetParam(), "--time", "10m", "--jobs", "1", "--seed", "1",
                                 "--out", Scratch("out")});
    return Rwfuzz(flags).status;
  }
  Json SummaryJson() const { return ReadJson(Scratch("out/summary.json")); }
};

TEST_P(Reference, IsRightAndUsesEveryRuleAndGuard) {
  ASSERT_EQ(Search({"--runs", "10000"}), 0) << SummaryJson();
  const Json stats = SummaryJson()["targets"][0];
  EXPECT_EQ(stats["valid"], 10000);
  // One output that is undefined on the inputs tried makes a whole program so.
  EXPECT_LE(stats["inconclusive"], 1250);
  for (const auto& [rule, count] : stats["rules"].items()) EXPECT_GT(count, 0) << rule;
}

TEST_P(Reference, HasEachDefectFoundAndReplayed) {
  const Rewriter description = Must(DescribeTarget(GetParam(), DefaultOptions()));
  for (const Defect& defect : description.defects) {
    ASSERT_EQ(Search({"--defect", defect.name, "--runs", "100000", "--stop-on-finding",
                      "--empty-corpus", "--timeout", "1s"}),
              1)
        << defect.name;
    const Json findings = SummaryJson()["findings"];
    const Json& last = *std::ranges::max_element(
        findings, {}, [](const Json& finding) { return finding["seconds_to_find"].get<double>(); });
    const Path reproducer = Scratch("out") / last["reproducer"].get<std::string>();
    EXPECT_EQ(Execute({reproducer.parent_path() / "replay.sh"}).status, 1) << defect.name;
    EXPECT_EQ(Rwfuzz({"check", GetParam(), reproducer}).status, 0) << defect.name;
  }
}

INSTANTIATE_TEST_SUITE_P(, Reference,
                         testing::Values("hlo-norm-fusion", "mir-operand-folding", "onnx-cse",
                                         "onnx-topk-folding", "tosa-index-hardening"),
                         [](const auto& info) {
                           return absl::StrReplaceAll(info.param, {{"-", "_"}});
                         });

}  // namespace
}  // namespace rwfuzz::test
