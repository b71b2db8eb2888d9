#include "rewriters/onnx_cse.h"

#include <gmock/gmock.h>

#include "dialects/onnx/tensor_encoding.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

std::string AfterCse(const Graph& graph) {
  return Body(Must(OnnxDialect().Read(RewriteWith(OnnxCse(), graph).text, {})));
}

std::string AfterCse(absl::string_view outputs, absl::string_view nodes) {
  return AfterCse(Onnx(absl::StrCat("g (float[6] x, bool c) => (", outputs, ") {", nodes, "}")));
}

TEST(OnnxCse, MergesWholeChainsInOnePass) {
  EXPECT_EQ(AfterCse("float[6] y", "a = Neg(x) b = Neg(x) p = Abs(a) q = Abs(b) y = Add(p, q)"),
            "a = Neg(x); p = Abs(a); y = Add(p, p)");
}

TEST(OnnxCse, ComparesAttributesInAnyOrder) {
  EXPECT_EQ(AfterCse("float[6] y",
                     "a = HardSigmoid<alpha = 1.0, beta = 2.0>(x) b = HardSigmoid<beta = 2.0, "
                     "alpha = 1.0>(x) y = Add(a, b)"),
            "a = HardSigmoid<alpha = 1.0, beta = 2.0>(x); y = Add(a, a)");
}

TEST(OnnxCse, ComparesTensorsByValue) {
  Graph graph = Onnx(
      "g () => (int8 y) { a = Constant<value = int8 {-2}>() b = Constant<value = int8 {-2}>() y = "
      "Add(a, b) }");
  std::get<Literal>(graph.nodes[1].attributes[0].value).encoding = onnx_dialect::kRawData;
  EXPECT_EQ(AfterCse(graph), "a = Constant<value = int8 {-2}>(); y = Add(a, a)");
}

TEST(OnnxCse, KeepsApartWhatOnlyLooksAlike) {
  for (const char* nodes : {"a = Constant<value = float[1] {0}>(); b = Constant<value = float[1] "
                            "{-0}>(); y = Mul(a, b)",
                            "a = Elu<alpha = 0.0>(x); b = Elu<alpha = -0.0>(x); y = Mul(a, b)",
                            "a = RandomUniformLike(x); b = RandomUniformLike(x); y = Sub(a, b)",
                            "a, b = Split(x); p, q, r = Split(x); y = Concat<axis = 0>(a, p)"}) {
    std::string text = nodes;
    std::erase(text, ';');
    EXPECT_EQ(AfterCse("float[?] y", text), nodes);
  }
}

TEST(OnnxCse, KeepsTheNamesOfOutputs) {
  EXPECT_EQ(AfterCse("float[6] y, float[6] z", "a = Neg(x) z = Abs(a) y = Neg(x)"),
            "y = Neg(x); z = Abs(y)");
  EXPECT_EQ(AfterCse("float[6] y, float[6] z, float[6] w", "y = Neg(x) z = Neg(x) w = Abs(z)"),
            "y = Neg(x); z = Neg(x); w = Abs(y)");
}

// How often the rewritten model has the operator, in any region.
int64_t CountAfterCse(absl::string_view graph, absl::string_view op) {
  const std::string rewritten = RewriteWith(OnnxCse(), Onnx(graph)).text;
  return std::ranges::count(Must(OnnxDialect().Read(rewritten, {})).nodes, op, &Node::op_name);
}

TEST(OnnxCse, MergesWithinABodyAndIntoTheGraphAroundItButNotBetweenBranches) {
  constexpr char kModel[] = R"(g (float[2] x, bool c) => (float[2] y) {
      a = Neg(x) b = Neg(x)
      y = If<then_branch = t () => (float[2] p) { n = Neg(x) s = Sin(n) r = Sin(a) p = Add(s, r) },
             else_branch = e () => (float[2] q) { s = Sin(b) q = Abs(s) }>(c) })";
  EXPECT_EQ(CountAfterCse(kModel, "Neg"), 1);
  EXPECT_EQ(CountAfterCse(kModel, "Sin"), 2);
}

TEST(OnnxCse, DoesNotMergeIntoANameThatABodyShadows) {
  EXPECT_EQ(CountAfterCse(R"(g (float[2] x, int64 n) => (float[2] y) {
      a = Neg(x)
      y = Loop<body = each (int64 i, bool go, float[2] a) => (bool on, float[2] next) {
        on = Identity(go) b = Neg(x) next = Add(a, b) }>(n, , a) })",
                          "Neg"),
            2);
}

TEST(OnnxCse, WorksInsideAFunction) {
  EXPECT_EQ(CountAfterCse(R"(g (float[2] x) => (float[2] y) { y = own.f(x) }
      <domain: "own", opset_import: ["" : 17]>
      f (u) => (w) { a = Neg(u) b = Neg(u) w = Add(a, b) })",
                          "Neg"),
            1);
}

}  // namespace
}  // namespace rwfuzz::test
