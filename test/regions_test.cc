// Branches, loops and calls, as ONNX spells them.
#include "graph/regions.h"

#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "oracle/rewrite_oracle.h"
#include "report/drawing.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

constexpr char kBranch[] = R"(g () => (int32 y) <bool c = {1}, int32 x = {5}> {
    y = If<then_branch = t () => (int32 p) <int32 k = {2}> { p = Mul(x, k) },
           else_branch = e () => (int32 q) <int32 x = {7}> { q = Neg(x) }>(c) })";

constexpr char kCounting[] = R"(g () => (int32 y, int32[?] all)
    <int64 n = {3}, int32 x = {1}, int32 limit = {100}, bool start = {1}> {
    y, all = Loop<body = b (int64 i, bool go, int32 x) => (bool on, int32 next, int32 seen) {
      next = Add(x, x) on = Less(next, limit) seen = Identity(x) }>(n, start, x) })";

constexpr char kCalls[] = R"(g () => (float y, float z) <float x = {-8}, float low = {-1}> {
      y = own.outer<slope = 0.5>(x) z = own.outer(x, low) }
    <domain: "own", opset_import: ["" : 17, "own" : 1]>
    outer <slope: float = 0.25> (u, floor) => (w) { v = own.inner<a: float = @slope>(u) w = Clip(v, floor) }
    <domain: "own", opset_import: ["" : 16]>
    inner <a> (u) => (w) { w = LeakyRelu<alpha: float = @a>(u) })";

using Replacements = std::initializer_list<std::pair<absl::string_view, absl::string_view>>;

std::string ResultsWith(absl::string_view graph, Replacements changes = {}) {
  return Results(Onnx(absl::StrReplaceAll(graph, changes), 19));
}

TEST(Regions, ABranchReadsWhatItCapturesUnlessItShadowsIt) {
  EXPECT_EQ(ResultsWith(kBranch), "10");
  EXPECT_EQ(ResultsWith(kBranch, {{"c = {1}", "c = {0}"}}), "-7");
}

TEST(Regions, ALoopEndsAtItsCountOrItsConditionAndMayMakeNoTrip) {
  EXPECT_EQ(ResultsWith(kCounting), "8; 1, 2, 4");
  EXPECT_EQ(ResultsWith(kCounting, {{"{100}", "{4}"}}), "4; 1, 2");
  EXPECT_EQ(ResultsWith(kCounting, {{"{100}", "{30}"}, {"(n, start", "(, start"}}),
            "32; 1, 2, 4, 8, 16");
  // Nothing says what shape no trips give.
  EXPECT_EQ(ResultsWith(kCounting, {{"n = {3}", "n = {0}"}}), "1; opaque");
  EXPECT_EQ(ResultsWith(kCounting, {{"start = {1}", "start = {0}"}}), "1; opaque");
}

TEST(Regions, ALoopThatNeverEndsCountsAsATrap) {
  const Graph graph =
      Onnx(absl::StrReplaceAll(kCounting, {{"Add(x, x)", "Abs(x)"}, {"(n, start", "(, start"}}));
  EXPECT_TRUE(Interpret(graph, {}).may_trap);
}

TEST(Regions, AScanFollowsItsAxesAndDirections) {
  EXPECT_EQ(ResultsWith(R"(g () => (int32[2] y, int32[2,3] sums)
      <int32[2] zero = {0, 0}, int32[2,3] x = {1, 2, 3, 10, 20, 30}> {
      y, sums = Scan<num_scan_inputs = 1, scan_input_axes = [1], scan_input_directions = [1],
        scan_output_axes = [1], body = b (int32[2] s, int32[2] item) => (int32[2] next, int32[2] out) {
          next = Add(s, item) out = Identity(next) }>(zero, x) })"),
            "6, 60; 3, 5, 6, 30, 50, 60");
}

TEST(Regions, ACallTakesDefaultsReferencesAndOmittedOperands) {
  EXPECT_EQ(Results(Onnx(kCalls)), "-4; -1");
  EXPECT_EQ(Results(Onnx(absl::StrReplaceAll(kCalls, {{"(x, low)", "(x)"}}))), "-4; -2");
}

TEST(Regions, SurviveBeingWrittenAndPrinted) {
  for (const char* text : {kBranch, kCounting, kCalls}) {
    const Graph graph = Onnx(text);
    for (const std::string& form : {Bytes(graph), OnnxDialect().Print(graph)}) {
      const Graph again = Must(OnnxDialect().Read(form, {}));
      EXPECT_EQ(Results(again), Results(graph));
      EXPECT_EQ(Bytes(again), Bytes(graph));
    }
  }
}

TEST(Regions, AreVerified) {
  const std::tuple<const char*, const char*, const char*, const char*> mistakes[] = {
      {kBranch, "Neg(x)", "Neg(k)", "'k'"},
      {kBranch, "Neg(x)", "Neg(y)", "'y'"},
      {kBranch, "(int32 q) <int32 x", "(float q) <float x", "If 'y'"},
      {kBranch, "bool c", "int32 c", "operand 0 cannot be i32"},
      {kCounting, "start, x)", "start, x, x)", "its body takes 3 values, not 4"},
      {kCalls, "LeakyRelu<alpha: float = @a>(u)", "Neg(x)", "'x'"},
      {kCalls, "LeakyRelu<alpha: float = @a>(u)", "own.inner(u)", "'inner' calls itself"},
  };
  for (const auto& [graph, right, wrong, message] : mistakes) {
    const std::string text = OnnxText(absl::StrReplaceAll(graph, {{right, wrong}}));
    EXPECT_THAT(OnnxDialect().Read(text, {}).status().ToString(), HasSubstr(message)) << wrong;
  }
}

TEST(Regions, AChangeInsideOneIsJudged) {
  const std::string model = OnnxText(R"(g (float[2] x, bool c, int64 n) => (float[2] y) {
      y = Loop<body = b (int64 i, bool go, float[2] v) => (bool on, float[2] next) {
        on = Identity(go)
        next = If<then_branch = t () => (float[2] p) { p = Add(v, x) },
                  else_branch = e () => (float[2] q) { q = Sub(v, x) }>(c) }>(n, , x) })");
  const Graph graph = Must(OnnxDialect().Read(model, {}));
  const auto judged = [&](absl::string_view from, absl::string_view to) {
    const RewriteRun run = {.output = absl::StrReplaceAll(model, {{from, to}})};
    return JudgeRewrite(OnnxDialect(), graph, run, {}, kSetsOfEveryStyle).verdict;
  };
  EXPECT_EQ(Name(judged("Add(v, x)", "Add(x, v)").ruling), "pass");
  EXPECT_EQ(judged("Sub(v, x)", "Sub(x, v)").symptom, kWrongValue);
  // Only a second trip tells these apart.
  const Verdict verdict = judged("Add(v, x)", "Add(x, x)");
  EXPECT_THAT(Signature(verdict, graph), testing::EndsWith("value | Add If Loop Sub"));
}

TEST(Regions, AreDrawnAsClusters) {
  const Graph graph = Onnx(kBranch);
  EXPECT_THAT(report::ToDot(graph, std::vector<bool>(graph.nodes.size())),
              testing::ContainsRegex(
                  "subgraph cluster.*then_branch.*Mul.*subgraph cluster.*else_branch.*Neg"));
}

TEST(Containers, SequencesAndOptionalsAreValues) {
  EXPECT_EQ(ResultsWith(
                R"(g () => (int32[?] y, bool has) <int32[5] x = {1, 2, 3, 4, 5}, int64 two = {2}> {
      parts = SplitToSequence(x, two) last = SequenceAt(parts, two) fewer = SequenceErase(parts)
      more = SequenceInsert(fewer, last, two) boxed = Optional(more) has = OptionalHasElement(boxed)
      back = OptionalGetElement(boxed) twice = SequenceInsert(back, last)
      y = ConcatFromSequence<axis = 0>(twice) })"),
            "1, 2, 3, 4, 5, 5; 1");
}

}  // namespace
}  // namespace rwfuzz::test
