#include "reduce/reducer.h"

#include <gmock/gmock.h>

#include "generate/generator.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/regions.h"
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
    const absl::string_view op =
        std::find_if(graph.nodes.begin() + 30, graph.nodes.end(), [](const Node& node) {
          return node.op->draw != nullptr;
        })->op_name();
    const Graph reduced =
        Reduced(graph, [&](const Graph& candidate) { return FindNode(candidate, op) != nullptr; });
    EXPECT_EQ(reduced.nodes.size(), 1) << OnnxDialect().Print(reduced);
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

constexpr char kNested[] = R"(g (float[2] x, bool c, int64 n) => (float[2] y) {
      a = Abs(x)
      y = Loop<body = each (int64 i, bool go, float[2] v) => (bool on, float[2] next) {
        on = Identity(go)
        next = If<then_branch = yes () => (float[2] p) { s = Add(v, a) p = own.f(s) },
                  else_branch = no () => (float[2] q) { q = Neg(v) }>(c) }>(n, , x) }
    <domain: "own", opset_import: ["" : 17]>
    f (u) => (w) { e = Erf(u) w = Sin(e) })";

TEST(Reducer, TakesAFaultOutOfRegionsThatItDoesNotNeed) {
  const Graph reduced = Reduced(Onnx(kNested), [](const Graph& candidate) {
    return FindNode(candidate, "Erf") != nullptr && FindNode(candidate, "Add") != nullptr;
  });
  EXPECT_FALSE(HasRegions(reduced));
  EXPECT_EQ(reduced.nodes.size(), 2);
}

TEST(Reducer, KeepsOnlyTheRegionThatAFaultNeeds) {
  for (const absl::string_view owner : {"Loop", "If", "call"}) {
    const Graph reduced = Reduced(Onnx(kNested), [&](const Graph& candidate) {
      const Node* node = FindNode(candidate, "Erf");
      return node != nullptr &&
             std::ranges::any_of(Nesting(candidate).regions(), [&](const Region& region) {
               return candidate.nodes[region.owner].op_name() == owner &&
                      region.Holds(node - candidate.nodes.data());
             });
    });
    EXPECT_EQ(std::ranges::count_if(reduced.nodes, &Node::control), 1)
        << OnnxDialect().Print(reduced);
    EXPECT_LE(NodeCount(reduced), 3) << OnnxDialect().Print(reduced);
  }
}

}  // namespace
}  // namespace rwfuzz::test
