// What the conformance data of opset 17 does not cover.
#include <gmock/gmock.h>

#include "generate/builder.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

struct Example {
  int opset;
  const char* result;
  const char* constants;
  const char* nodes;
  const char* expected;
};

std::string Text(const Example& example) {
  return OnnxText(absl::StrCat("g () => (", example.result, " y) <", example.constants, "> {",
                               example.nodes, "}"),
                  example.opset);
}

TEST(OnnxOperators, GiveTheValuesOfTheSpecification) {
  const Example examples[] = {
      {20, "float[2]", "float[2] x = {-1, 1}", "y = Gelu(x)", "-0.15865526, 0.8413448"},
      {20, "float", "float x = {1}", R"(y = Gelu<approximate = "tanh">(x))", "0.841192"},
      {18, "int8", "int8 a = {-4}, int8 b = {6}", "y = BitwiseAnd(a, b)", "4"},
      {18, "int8", "int8 a = {-4}, int8 b = {6}", "y = BitwiseOr(a, b)", "-2"},
      {18, "int8", "int8 a = {-4}, int8 b = {6}", "y = BitwiseXor(a, b)", "-6"},
      {21, "float[1,2,1]", "float[1,2,1] x = {1, 3}, float[2] s = {2, 3}, float[2] b = {10, 20}",
       "y = GroupNormalization<num_groups = 1, epsilon = 0.0>(x, s, b)", "8, 23"},
      {18, "int32[1]", "int32[5] x = {1, 2, 3, 4, 5}", "a, b, y = Split<num_outputs = 3>(x)", "5"},
      {19, "int32[1,5]", "int32[1,3] x = {1, 2, 3}, int64[2] p = {1, 1}, int64[1] a = {-1}",
       R"(y = Pad<mode = "wrap">(x, p, , a))", "3, 1, 2, 3, 1"},
      {13, "int32[3]", "int32[3] x = {1, 2, 3}, int64[2] p = {-1, 1}", "y = Pad(x, p)", "2, 3, 0"},
      {18, "float[2]", "float[2,2] x = {1, 2, 3, 5}, int64[1] a = {1}",
       "y = ReduceMean<keepdims = 0>(x, a)", "1.5, 4"},
      {18, "float[2]", "float[2] x = {1, 2}", "y = ReduceMax<noop_with_empty_axes = 1>(x)", "1, 2"},
      {18, "int32[2]", "int32[2] x = {5, 5}, int64[2] i = {0, 0}, int32[2] u = {7, 6}",
       R"(y = ScatterElements<reduction = "max">(x, i, u))", "7, 5"},
      {18, "int32[2]", "int32[2] x = {5, 5}, int64[2] i = {0, 0}, int32[2] u = {7, 6}",
       "y = ScatterElements(x, i, u)", "?, 5"},
      {19, "float[1,1,1]", "float[1,1,3] x = {1, 100, 3}",
       "y = AveragePool<kernel_shape = [2], dilations = [2]>(x)", "2"},
      {21, "int16[2]", "float[2] x = {2.5, 1e9}, float s = {1}",
       "y = QuantizeLinear<output_dtype = 5>(x, s)", "2, 32767"},
      {13, "uint8", "int32 x = {-1}", "y = Cast<to = 2>(x)", "255"},
      {22, "bfloat16[1,1,1]", "bfloat16[1,1,1] x = {16384}", "y = Conv(x, x)", "4"},
      {22, "bfloat16", "bfloat16 x = {0}", "y = Sin(x)", "0"},
      {22, "bfloat16", "bfloat16 x = {16384}, bfloat16 r = {16128}", "y = Dropout(x, r)", "2"},
      {24, "bfloat16[1]", "bfloat16[2] x = {16256, 16384}, int64[1] k = {1}", "y, i = TopK(x, k)",
       "2"},
      {23, "uint8", "float x = {5}, float s = {2}", "y = QuantizeLinear<precision = 1>(x, s)", "2"},
      {23, "float", "int8 x = {5}, float s = {2}", "y = DequantizeLinear<output_dtype = 1>(x, s)",
       "10"},
      {24, "int32", "float x = {2.5}", R"(y = Cast<to = 6, round_mode = "up">(x))", "2"},
      {27, "float16[2]", "float16 a = {15360}, float16 b = {16896}",
       "y = Range<stash_type = 1>(a, b, a)", "1, 2"},
      {12, "float[1,1,1]", "float[1,1,2] x = {1, 3}",
       "y = MaxPool<kernel_shape = [3], strides = [2], ceil_mode = 1>(x)", "3"},
      {22, "float[1,1,1]", "float[1,1,2] x = {1, 3}",
       "y = AveragePool<kernel_shape = [3], strides = [2], ceil_mode = 1>(x)", "2"},
  };
  for (const Example& example : examples) {
    const Graph graph = Must(OnnxDialect().Read(Text(example), {}));
    const SharedTensor result = Interpret(graph, {}).values[graph.outputs[0]].tensor;
    ASSERT_NE(result, nullptr) << example.nodes;
    EXPECT_EQ(ListElements(*result, 10), example.expected) << example.nodes;
  }
}

TEST(OnnxOperators, QuantizeInThePrecisionThatOpset23Names) {
  const Example examples[] = {
      {23, "uint8", "float x = {5}, float16 s = {16384}", "y = QuantizeLinear(x, s)", "2"},
      {23, "uint8", "float x = {5}, float s = {2}", "y = QuantizeLinear<precision = 10>(x, s)",
       "2"},
      {23, "float16", "int8 x = {5}, float s = {2}",
       "y = DequantizeLinear<output_dtype = 10>(x, s)", "10"},
  };
  for (const Example& example : examples)
    EXPECT_EQ(Results(Must(OnnxDialect().Read(Text(example), {}))), example.expected)
        << example.nodes;
}

TEST(OnnxOperators, TakeValidNodesThatTheyCannotFollow) {
  const Example examples[] = {
      {19, "uint8", "int32 x = {5}, int32 s = {2}", "y = QuantizeLinear(x, s)"},

      {28, "float", "float x = {1}", "y = Neg<new = 1>(x)"},
  };
  for (const Example& example : examples)
    EXPECT_EQ(Results(Must(OnnxDialect().Read(Text(example), {}))), "opaque") << example.nodes;
}

TEST(OnnxOperators, LeaveAResultOpenWhoseParameterIsSubnormal) {
  const Example crop = {
      17, "float[4]", "float[2] x = {1, 2}, float[2] r = {1e-40, 1}, int64[1] s = {4}",
      R"(y = Resize<coordinate_transformation_mode = "tf_crop_and_resize">(x, r, , s))"};
  const Graph graph = Must(OnnxDialect().Read(Text(crop), {}));
  EXPECT_NE(Interpret(graph, {}).values[graph.outputs[0]].tensor, nullptr);
  const Execution bounded = Interpret(graph, {}, {.bounded = true});
  EXPECT_EQ(bounded.values[graph.outputs[0]].tensor, nullptr);
  EXPECT_FALSE(bounded.may_trap);
}

TEST(OnnxOperators, RefuseWhatTheSpecificationForbids) {
  const Example examples[] = {
      {13, "int8", "int8 x = {1}", "y = Add(x, x)", "operand 0 cannot be i8"},
      {13, "float", "float x = {1}, double z = {1}", "y = Add(x, z)", "operand 1 cannot be f64"},
      {13, "float[2]", "float[2] x = {1, 2}, float[3] z = {1, 2, 3}", "y = Add(x, z)",
       "do not broadcast"},
      {21, "bfloat16", "bfloat16 x = {0}", "y = Sin(x)", "operand 0 cannot be bf16"},
      {21, "uint8", "float x = {5}, float16 s = {16384}", "y = QuantizeLinear(x, s)",
       "the scale's type differs"},
      {22, "float[1,1,1]", "float[1,1,1] x = {1}",
       "y = MaxPool<kernel_shape = [3], strides = [2], ceil_mode = 1>(x)", "the window is larger"},
      {13, "float", "float x = {1}", "y = Add(x)", "operand 1 is missing"},
      {17, "float", "float x = {1}", "y = Gelu(x)", "version 17 lacks it"},
      {18, "float[1]", "float[1] x = {1}", "y = ReduceMean<axes = [0]>(x)", "no attribute axes"},
      {13, "float[1]", "float[1] x = {1}", "y = Softmax<axis = 1>(x)", "axis 1 is outside rank 1"},
      {13, "float[1]", "float[1] x = {1}", "y = Concat(x)", "attribute axis is missing"},
      {13, "float", "float[1] x = {1}, int64 i = {1}", "y = Gather(x, i)", "index is out of range"},
      {13, "float[2]", "float[1] x = {1}", "y = Neg(x)", "'y' is declared f32[2] but is f32[1]"},
      {13, "float", "float x = {1}", "y = Neg(z) z = Neg(x)",
       "'z', which is not defined before it"},
  };
  for (const Example& example : examples) {
    EXPECT_THAT(OnnxDialect().Read(Text(example), {}).status().ToString(),
                HasSubstr(example.expected));
  }
}

// A plain evaluation is one correct implementation, so it must lie within the bounds. There are
// none where rounding may change the result's shape.
void ExpectWithinOwnBounds(const Graph& graph, ValueId id, int set, int& with_bounds) {
  const NamedTensors inputs = DrawInputs(graph, set);
  const SharedTensor plain = Interpret(graph, inputs).values[id].tensor;
  const SharedTensor bounded = Interpret(graph, inputs, {.bounded = true}).values[id].tensor;
  if (!bounded && (!graph[id].type.known() || Interpret(graph, inputs).may_trap)) return;
  ASSERT_TRUE(plain && bounded);
  ++with_bounds;
  ASSERT_TRUE(Fits(plain->type(), graph[id].type));
  for (int64_t i = 0; i < bounded->size(); ++i) {
    if ((*bounded)[i].unknown() || plain->Number(i) == bounded->Number(i)) continue;
    ASSERT_NEAR(plain->Number(i), bounded->Number(i), (*bounded)[i].error)
        << OnnxDialect().Print(graph);
  }
}

TEST(OnnxOperators, EveryRowDrawsValidNodesAndEvaluatesThem) {
  Vocabulary vocabulary(OnnxDialect().versions());
  vocabulary.AllowExtensions();
  Random random(1);
  const Scope scope = {OnnxDialect(), vocabulary, random};
  for (const Operator& op : OnnxDialect().operators()) {
    if (op.draw == nullptr) continue;
    SCOPED_TRACE(op.name);
    int drawn = 0;
    int with_bounds = 0;
    for (int i = 0; i < 150; ++i) {
      Graph graph = {.version = static_cast<int>(
                         random.Between(std::max(op.since, 7), std::min(op.until, 27))),
                     .seed = random.Bits()};
      Builder builder(graph, scope);
      const ValueId result = builder.Add(op, 0);
      ASSERT_EQ(builder.faulty_draft(), absl::OkStatus());
      if (result == kAbsent) continue;
      ++drawn;
      ExpectWithinOwnBounds(graph, result, i, with_bounds);
    }
    EXPECT_GT(drawn, 120);
    EXPECT_GT(with_bounds, drawn / 2);
  }
}

}  // namespace
}  // namespace rwfuzz::test
