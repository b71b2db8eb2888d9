// Each oracle rejects a bad rewrite, and accepts a good one.
#include <gmock/gmock.h>

#include "oracle/death.h"
#include "rewriters/onnx_cse.h"
#include "support/process.h"
#include "support/programs.h"
#include "runners/fuzzer_target.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

constexpr Promises kExact = {.exact = true};
constexpr Promises kInexact = {};

std::string Summarized(const Verdict& verdict) {
  return verdict.is_finding() ? absl::StrCat(Name(verdict.kind), ": ", verdict.symptom)
                              : std::string(Name(verdict.ruling));
}

std::string Judged(absl::string_view signature, absl::string_view before, absl::string_view after,
                   Promises promises) {
  const RewriteRun run = {.output = OnnxText(absl::StrCat(signature, "{", after, "}"))};
  return Summarized(JudgeRewrite(OnnxDialect(), Onnx(absl::StrCat(signature, "{", before, "}")),
                                 run, promises, 12)
                        .verdict);
}

constexpr char kFloats[] =
    "g (float[4,8] a, float[4,8] b, float[4,8] c) => (float[?,?] y) <float zero = {0}, float one = "
    "{1}>";

TEST(Oracle, RejectsWrongValuesShapesAndMissingOutputs) {
  EXPECT_EQ(Judged(kFloats, "y = Sub(a, b)", "y = Sub(b, a)", kInexact), "wrong-result: value");
  EXPECT_EQ(Judged(kFloats, "y = Neg(a)", "y = Transpose(a)", kExact), "wrong-result: shape");
  const Graph before = Onnx("g (float x) => (float y, float z) { y = Neg(x) z = Abs(x) }");
  const auto against = [&](absl::string_view after) {
    return Summarized(
        JudgeRewrite(OnnxDialect(), before, {.output = OnnxText(after)}, kExact, 1).verdict);
  };
  EXPECT_EQ(against("g (float x) => (float y) { y = Neg(x) }"), "wrong-result: missing output");
  EXPECT_EQ(against("g (float x) => (float y, double z) { y = Neg(x) z = Cast<to = 11>(x) }"),
            "wrong-result: type");
  EXPECT_THAT(against("g (float w) => (float y, float z) { y = Neg(w) z = Abs(w) }"),
              HasSubstr("invalid-output"));
}

TEST(Oracle, RejectsAnInvalidOutput) {
  EXPECT_THAT(Judged(kFloats, "y = Neg(a)", "y = Neg(gone)", kExact), HasSubstr("invalid-output"));
}

TEST(Oracle, AnExactRewriteKeepsEveryBit) {
  EXPECT_EQ(Judged(kFloats, "y = Add(a, zero)", "y = Identity(a)", kExact), "wrong-result: value")
      << "-0 + 0 is 0";
  EXPECT_EQ(Judged(kFloats, "y = Add(a, zero)", "y = Identity(a)", kInexact), "pass");
  EXPECT_EQ(Judged(kFloats, "y = Add(a, b)", "y = Add(b, a)", kExact), "pass");
}

TEST(Oracle, AnInexactRewriteMayReassociateButNotChangeAnEpsilon) {
  EXPECT_EQ(Judged(kFloats, "s = Add(a, b) y = Div(s, c)",
                   "r = Div(one, c) p = Mul(a, r) q = Mul(b, r) y = Add(p, q)", kInexact),
            "pass");
  EXPECT_EQ(Judged(kFloats, "y = LayerNormalization<epsilon = 1e-6>(a, b)",
                   "y = LayerNormalization<epsilon = 1e-5>(a, b)", kInexact),
            "wrong-result: value");
}

TEST(Oracle, WhatIsUndefinedOrOnAJumpIsInconclusive) {
  EXPECT_EQ(Judged("g (int32 a) => (int32 y) <int32 zero = {0}>", "y = Div(a, zero)", "y = Neg(a)",
                   kExact),
            "inconclusive");
  EXPECT_EQ(Judged("g (float a) => (float y) <float three = {3}, float one = {1}>",
                   "t = Div(one, three) m = Mul(t, three) y = Floor(m)", "y = Neg(one)", kInexact),
            "inconclusive");
}

TEST(Oracle, AnOpaqueNodeIsAnUninterpretedFunction) {
  const char* twice = "p = Selu<alpha = 1.0>(a) q = Selu<alpha = 1.0>(a) y = Add(p, q)";
  EXPECT_EQ(Judged(kFloats, twice, "p = Selu<alpha = 1.0>(a) y = Add(p, p)", kExact), "pass");
  EXPECT_EQ(Judged(kFloats, twice, "p = Selu<alpha = 2.0>(a) y = Add(p, p)", kExact),
            "wrong-result: value");
  EXPECT_EQ(Judged(kFloats, twice, "p = Selu<alpha = 2.0>(a) y = Add(p, p)", kInexact),
            "inconclusive");
}

TEST(Oracle, AnExactRewriteMayUseAlgebraBehindAnOpaqueNode) {
  const auto judged = [](const char* before, const char* after) {
    constexpr char kOpaque[] = "p = Selu<alpha = 1.0>(a) q = Selu<alpha = 2.0>(a) ";
    return Judged(kFloats, absl::StrCat(kOpaque, before), absl::StrCat(kOpaque, after), kExact);
  };
  EXPECT_EQ(judged("t = Transpose(p) y = Transpose(t)", "y = Identity(p)"), "inconclusive");
  EXPECT_EQ(judged("y = Add(p, q)", "y = Add(q, p)"), "inconclusive");
  EXPECT_EQ(judged("n = Neg(p) m = Neg(n) y = Selu(m)", "y = Selu(p)"), "inconclusive");
  EXPECT_EQ(judged("n = Neg(p) y = Selu(n)", "n = Neg(q) y = Selu(n)"), "wrong-result: value");
}

TEST(Oracle, TwoRandomNodesNeverAgree) {
  for (const char* op : {"RandomUniformLike", "Bernoulli"}) {
    EXPECT_EQ(Judged(kFloats, absl::StrCat("p = ", op, "(a) q = ", op, "(a) y = Sub(p, q)"),
                     absl::StrCat("p = ", op, "(a) y = Sub(p, p)"), kExact),
              "wrong-result: value");
  }
}

// Adds a node that changes no result.
std::string Padded(absl::string_view program) {
  Graph graph = Must(OnnxDialect().Read(program, {}));
  graph.nodes.push_back({.op = OnnxDialect().FindOperator("Abs"),
                         .operands = {{graph.inputs[0]}},
                         .results = {graph.AddResult()}});
  return Bytes(graph);
}

TEST(Oracle, HoldsARewriterToItsPromises) {
  const Graph graph = Onnx("g (float x) => (float y) { a = Neg(x) b = Neg(x) y = Add(a, b) }");
  const auto kind = [&](const Rewriter& rewriter) { return Summarized(Judge(rewriter, graph)); };
  Rewriter rewriter = {
      .name = "padding",
      .rewrite = [](absl::string_view program, RewriteContext&) { return Padded(program); }};
  EXPECT_EQ(kind(rewriter), "pass");
  rewriter.idempotent = true;
  EXPECT_THAT(kind(rewriter), HasSubstr("not-idempotent"));
  rewriter.idempotent = false;
  rewriter.postcondition = OnnxCse().postcondition;
  EXPECT_THAT(kind(rewriter), HasSubstr("postcondition"));
  rewriter.rewrite = [calls = 0](absl::string_view program, RewriteContext&) mutable {
    return calls++ == 0 ? std::string(program) : Padded(program);
  };
  EXPECT_THAT(kind(rewriter), HasSubstr("stateful"));
  rewriter.rewrite = [](absl::string_view, RewriteContext&) { return Invalid("no"); };
  EXPECT_THAT(kind(rewriter), HasSubstr("rejected"));
  rewriter.may_refuse = true;
  EXPECT_EQ(kind(rewriter), "unsupported");
}

TEST(Oracle, SurvivesEveryWayThatATargetDies) {
  const Graph harmless = Onnx("g (float[2] x) => (float[2] y) { y = Neg(x) }");
  const Graph fatal = Onnx("g (float[2] x) => (float[2] y) { y = Softmax(x) }");
  const std::pair<const char*, const char*> deaths[] = {
      {"use-after-free", "sanitizer: AddressSanitizer: heap-use-after-free"},
      {"leak", "sanitizer: LeakSanitizer: memory leak"},
      {"segfault", "crash: AddressSanitizer: SEGV"},
      {"exit", "crash: exited with status _"},
      {"spin", "hang: it did not finish within --timeout"},
      {"sleep", "hang: it did not finish within --timeout"},
  };
  for (const auto& [defect, expected] : deaths) {
    const auto target = Must(OpenFuzzer(ThisProgram().parent_path() / "faulty_fuzzer",
                                        {.defect = defect, .timeout_seconds = 2}));
    const Verdict verdict = Must(target->Test(fatal, Effort::kConfirm)).verdict;
    EXPECT_EQ(Summarized(verdict), expected) << verdict.evidence;
    if (verdict.symptom.ends_with("after-free"))
      EXPECT_THAT(verdict.place, testing::StartsWith("rwfuzz::test::ReadFreedMemory <"));
    EXPECT_EQ(Summarized(Must(target->Test(harmless, Effort::kConfirm)).verdict), "pass") << defect;
  }
}

TEST(Deaths, OneStrayAccessIsOneFaultWhereverItLands) {
  const auto report = [](const std::string& error, const std::string& function) {
    return JudgeDeath(
        {.log = absl::StrCat("    #0 0x1 in ", function,
                             "() a.cc:1\nSUMMARY: AddressSanitizer: ", error, " a.cc\n")});
  };
  const Verdict overflow = report("heap-buffer-overflow", "Count");
  EXPECT_TRUE(overflow.Resembles(report("heap-use-after-free", "Count")));
  EXPECT_FALSE(overflow.Resembles(report("heap-use-after-free", "Erase")));
}

}  // namespace
}  // namespace rwfuzz::test
