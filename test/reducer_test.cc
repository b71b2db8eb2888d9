#include "reduce/reducer.h"

#include <gmock/gmock.h>

#include "generate/generator.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/verifier.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

Graph Reduced(Graph graph, const std::function<bool(const Graph&)>& fails) {
  StoreInputs(graph, DrawInputs(graph, 0));
  EXPECT_EQ(Verify(graph), absl::OkStatus());
  EXPECT_TRUE(fails(graph));
  return Reduce(OnnxDialect(), std::move(graph), {.still_fails = [&](const Graph& candidate) {
                  EXPECT_EQ(OnnxDialect().Read(Bytes(candidate), {}).status(), absl::OkStatus());
                  return fails(candidate);
                }});
}

const Node* FindNode(const Graph& graph, absl::string_view op) {
  const auto node = std::ranges::find(graph.nodes, op, &Node::op_name);
  return node == graph.nodes.end() ? nullptr : &*node;
}

TEST(Reducer, FindsOneNodeInARandomGraph) {
  const Vocabulary vocabulary(OnnxDialect().versions());
  Random random(1);
  Generator generator({OnnxDialect(), vocabulary, random}, {});
  for (int i = 0; i < 20; ++i) {
    const Graph graph = generator.Generate(60);
    const absl::string_view op = graph.nodes[30].op_name();
    EXPECT_EQ(
        Reduced(graph, [&](const Graph& candidate) { return FindNode(candidate, op) != nullptr; })
            .nodes.size(),
        1)
        << op;
  }
}

TEST(Reducer, CarriesTheFailingValuesAndShrinksEverythingElse) {
  const Graph graph = Onnx(R"(g (double[N,4,5] x) => (double[N,4,5] y) <double big = {1000}> {
      a = Abs(x) b = Add(a, big) s = LeakyRelu<alpha = 0.5>(b) y = Neg(s) })");
  const Graph reduced = Reduced(graph, [](const Graph& candidate) {
    const Node* node = FindNode(candidate, "LeakyRelu");
    return node != nullptr && Interpret(candidate, DrawInputs(candidate, 0))
                                      .values[node->results[0]]
                                      .tensor->Number(0) > 999;
  });
  EXPECT_THAT(OnnxDialect().Print(reduced),
              testing::EndsWith("g (float x0) => (float y0)\n{\n  y0 = LeakyRelu(x0)\n}\n"));
  EXPECT_GT(reduced[reduced.inputs[0]].data.tensor->Number(0), 999);
}

TEST(Reducer, ReplacesANodeThatOnlyHasToBeThere) {
  const Graph graph =
      Onnx("g (float[2] x, float[2] z) => (float[2] y) { a = Erf(x) y = Pow(a, z) }");
  const Graph reduced = Reduced(graph, [](const Graph& candidate) {
    return candidate.nodes.size() == 2 && candidate.nodes[0].op_name() == "Erf";
  });
  EXPECT_EQ(Body(reduced), "v0 = Erf(x0); y0 = Identity(v0)");
}

TEST(Reducer, GivesTheBestSoFarWhenStopped) {
  const Graph graph = Onnx("g (float x) => (float y) { a = Neg(x) y = Neg(a) }");
  const ReduceOptions options = {.still_fails = [](const Graph&) { return true; },
                                 .should_stop = [] { return true; }};
  EXPECT_EQ(Body(Reduce(OnnxDialect(), graph, options)), Body(graph));
}

}  // namespace
}  // namespace rwfuzz::test
