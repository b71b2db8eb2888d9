// The HLO dialect.
#include <gmock/gmock.h>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dialects/hlo/dialect.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "oracle/rewrite_oracle.h"
#include "support/paths.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

absl::StatusOr<Graph> ReadHlo(absl::string_view root) {
  return HloDialect().Read(absl::StrCat(R"(HloModule m
add { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = s32[] add(a, b) }
minus { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = s32[] subtract(a, b) }
second { a = s32[] parameter(0) ROOT b = s32[] parameter(1) }
more { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = pred[] compare(a, b), direction=GT }
no_less { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = pred[] compare(a, b), direction=GE }
by_first {
  a = s32[] parameter(0) b = s32[] parameter(1) i = s32[] parameter(2) j = s32[] parameter(3)
  ROOT c = pred[] compare(a, b), direction=LT
}
both {
  a = s32[] parameter(0) i = s32[] parameter(1) b = s32[] parameter(2) j = s32[] parameter(3)
  c = s32[] add(a, b) k = s32[] maximum(i, j) ROOT t = tuple(c, k)
}
twice { a = s32[] parameter(0) ROOT c = s32[] add(a, a) }
negated { a = s32[] parameter(0) ROOT c = s32[] negate(a) }
small { a = s32[] parameter(0) b = s32[] constant(50) ROOT c = pred[] compare(a, b), direction=LT }
ENTRY e {
  square = s32[2,2] constant({{1, 2}, {3, 4}})
  at = s32[3] constant({3, -1, 3})
  three = s32[3] constant({10, 20, 30})
  pair = s32[2] constant({5, 7})
  ties = s32[4] constant({2, 1, 2, 0})
  row = s32[1,1,4] reshape(ties)
  kernel = s32[1,1,2] constant({{{1, 10}}})
  one = s32[] constant(1)
  no = pred[] constant(false)
  reals = f32[4] constant({0, -0.0, 1.75, -inf})
  nothing = f32[4] constant({0, 0, 0, 0})
  computed = f32[4] add(nothing, nothing)
  x = s32[4] constant({1, 2, 3, 4})
  zero = s32[] constant(0)
  zeros = s32[4] broadcast(zero), dimensions={}
  nine = s32[] constant(9)
  ROOT y = )",
                                        root, "\n}\n"),
                           {});
}

TEST(Hlo, ComputesWhatXlasSemanticsSay) {
  const std::pair<const char*, const char*> cases[] = {
      {"s32[7] pad(x, nine), padding=-1_1_1", "9, 2, 9, 3, 9, 4, 9"},
      {"s32[2] dynamic-slice(x, nine), dynamic_slice_sizes={2}", "3, 4"},
      {"s32[2] slice(x), slice={[0:4:2]}", "1, 3"},
      {"s32[2] reduce-window(x, zero), window={size=2 stride=2 pad=1_0}, to_apply=add", "1, 5"},
      {"s32[] dot(x, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}", "30"},
      {"s32[4] reverse(x), dimensions={0}", "4, 3, 2, 1"},
      {"s32[2,2] iota(), iota_dimension=1", "0, 1, 0, 1"},
      {"s32[4] clamp(zeros, x, zeros)", "0, 0, 0, 0"},
      {"s32[4] cholesky(x)", "opaque"},
  };
  for (const auto& [root, expected] : cases)
    EXPECT_EQ(Results(Must(ReadHlo(root))), expected) << root;
}

TEST(Hlo, InfersAShapeThatIsLeftOut) {
  const std::pair<const char*, const char*> cases[] = {
      {"negate(x)", "-1, -2, -3, -4"},
      {"compare(x, zeros), direction=GT", "1, 1, 1, 1"},
      {"slice(x), slice={[0:4:2]}", "1, 3"},
      {"reduce(x, zero), dimensions={0}, to_apply=add", "10"},
      {"dot(x, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}", "30"},
      {"tuple(nine, zeros)", "9; 0, 0, 0, 0"},
      {"cholesky(x)", "opaque"},
  };
  for (const auto& [root, expected] : cases)
    EXPECT_EQ(Results(Must(ReadHlo(root))), expected) << root;
  EXPECT_THAT(ReadHlo("reshape(x)").status().message(), HasSubstr("'y': reshape needs a shape"));
  EXPECT_EQ(Results(Must(HloDialect().Read(R"(
      sum { a = s32[] parameter(0) b = s32[] parameter(1) ROOT c = add(a, b) }
      ENTRY e {
        x = s32[2] constant({1, 2})
        zero = s32[] constant(0)
        pair = tuple(x, zero)
        first = get-tuple-element(pair), index=0
        ROOT y = reduce(first, zero), dimensions={0}, to_apply=sum
      })",
                                           {}))),
            "3");
  const Graph file = LoadOne(HloDialect(), SourceFolder() / "test/data/text/shape-left-out.hlo");
  EXPECT_THAT(HloDialect().Print(file), HasSubstr("%n = s32[5,2] negate(%x)"));
}

TEST(Hlo, LeavesTheShapeOfAnOpaqueResultToXla) {
  const std::string text = HloDialect().Print(Must(HloDialect().Read(
      "e { x = f32[2,2] parameter(0) a = cholesky(x) b = abs(x) ROOT y = tuple(a, b) }", {})));
  EXPECT_THAT(text, HasSubstr("%a = cholesky(%x)"));
  EXPECT_THAT(text, HasSubstr(" = tuple(%a, %b)"));
  EXPECT_EQ(HloDialect().Print(Must(HloDialect().Read(text, {}))), text);
}

TEST(Hlo, RefusesWhatXlasParserLetsThrough) {
  EXPECT_FALSE(ReadHlo("s32[4] add(x, zero)").ok());
  EXPECT_FALSE(ReadHlo("s32[3] negate(x)").ok());
}

TEST(Hlo, ReadsADump) {
  const Graph graph = Must(
      HloDialect().Read(R"(HloModule jit_f, entry_computation_layout={(f32[2,2]{1,0})->f32[2]{0}}

%region_0.3 (Arg_0.4: f32[], Arg_1.5: f32[]) -> f32[] {
  %Arg_0.4 = f32[] parameter(0)
  %Arg_1.5 = f32[] parameter(1)
  ROOT %add.6 = f32[] add(f32[] %Arg_0.4, f32[] %Arg_1.5), metadata={op_name="jit(f)/reduce_sum" source_line=3}
}

// rwfuzz.input Arg_0.1 [2,2] = 1, 2, 3, 4
ENTRY %main.8 (Arg_0.1: f32[2,2]) -> f32[2] {
  %Arg_0.1 = f32[2,2]{1,0} parameter(0), sharding={replicated}
  %constant.2 = f32[] constant(0)
  ROOT %reduce.7 = f32[2]{0} reduce(f32[2,2]{1,0} %Arg_0.1, f32[] %constant.2), dimensions={1}, to_apply=%region_0.3
}
)",
                        {}));
  EXPECT_EQ(Results(graph), "3, 7");
}

TEST(Hlo, TheWritersOwnNamesAvoidTheModules) {
  const Graph graph = Must(HloDialect().Read(R"(ENTRY e {
  rwfuzz.outputs = f32[] parameter(0)
  t = (f32[], f32[]) tuple(rwfuzz.outputs, rwfuzz.outputs)
  rwfuzz.tuple.0 = f32[] get-tuple-element(t), index=0
  n = f32[] negate(rwfuzz.tuple.0)
  ROOT all = (f32[], f32[]) tuple(rwfuzz.tuple.0, n)
})",
                                             {}));
  EXPECT_EQ(HloDialect().Read(HloDialect().Print(graph), {}).status(), absl::OkStatus());
}

TEST(Hlo, AChangeInACalledComputationIsAFinding) {
  const std::string module =
      "c { a = f32[] parameter(0) ROOT t = f32[] tanh(a) }\nENTRY e { x = f32[] parameter(0) ROOT "
      "f = f32[] call(x), to_apply=c }";
  const auto ruling = [&](const std::string& output) {
    return Name(
        JudgeRewrite(HloDialect(), Must(HloDialect().Read(module, {})), {.output = output}, {}, 1)
            .verdict.ruling);
  };
  EXPECT_EQ(ruling(module), "pass");
  EXPECT_EQ(ruling(absl::StrReplaceAll(module, {{"tanh", "sine"}})), "finding");
}

// With error bounds, as the judge sees it.
std::string Judged(absl::string_view root) {
  const Graph graph = Must(ReadHlo(root));
  const Execution execution = Interpret(graph, {}, {.bounded = true});
  if (execution.may_trap) return "may trap";
  std::vector<std::string> outputs;
  for (const ValueId id : graph.outputs) {
    const Tensor& tensor = *execution.values[id].tensor;
    outputs.push_back(absl::StrJoin(tensor, ", ", [&](std::string* out, const Element& element) {
      *out += element.unknown() ? "?" : absl::StrFormat("%.3g", ToDouble(tensor.dtype(), element));
    }));
  }
  return absl::StrJoin(outputs, "; ");
}

void ExpectJudged(std::initializer_list<std::pair<std::string, const char*>> cases) {
  for (const auto& [root, expected] : cases) {
    EXPECT_EQ(Judged(root), expected) << root;
    const Graph graph = Must(ReadHlo(root));
    EXPECT_EQ(Results(Must(HloDialect().Read(HloDialect().Print(graph), {}))), Results(graph))
        << root;
  }
}

TEST(Hlo, RunsLoopsBranchesAndCalls) {
  ExpectJudged({
      {"while(nine), condition=small, body=twice", "72"},
      {"while(zero), condition=small, body=twice", "may trap"},
      {R"(while(nine), condition=small, body=twice, backend_config={"known_trip_count":{"n":"3"}})",
       "72"},
      {R"(while(nine), condition=small, body=twice, backend_config={"known_trip_count":{"n":"2"}})",
       "may trap"},
      {"conditional(no, nine, one), true_computation=twice, false_computation=negated", "-1"},
      {"conditional(zero, nine, one), branch_computations={twice, negated}", "18"},
      {"conditional(nine, nine, one), branch_computations={twice, negated}", "-1"},
      {"call(nine, one), to_apply=minus", "8"},
      {"fusion(nine), kind=kLoop, calls=twice", "18"},
      {"map(x, ties), dimensions={0}, to_apply=minus", "-1, 1, 1, 4"},
  });
}

TEST(Hlo, KnowsAReductionOnlyWhereNoOrderMatters) {
  ExpectJudged({
      {"reduce(x, ties, zero, zero), dimensions={0}, to_apply=both", "10; 2"},
      {"reduce(x, ties, one, zero), dimensions={0}, to_apply=both", "?; 2"},
      {"reduce(x, zero), dimensions={0}, to_apply=minus", "?"},
      {"reduce(x, one), dimensions={0}, to_apply=add", "?"},
      {"reduce-window(x, ties, zero, zero), window={size=2 stride=2}, to_apply=both", "3, 7; 2, 2"},
      {"select-and-scatter(ties, three, zero), window={size=2}, select=no_less, scatter=add",
       "10, 0, 50, 0"},
  });
}

TEST(Hlo, SortsOnlyByAStrictOrder) {
  ExpectJudged({
      {"sort(ties), dimensions={0}, to_apply=more", "2, 2, 1, 0"},
      {"sort(ties, x), dimensions={0}, is_stable=true, to_apply=by_first",
       "0, 1, 2, 2; 4, 2, 1, 3"},
      {"sort(ties, x), dimensions={0}, to_apply=by_first", "0, 1, 2, 2; 4, 2, ?, ?"},
      {"sort(ties), dimensions={0}, to_apply=no_less", "may trap"},
      {"topk(ties), k=3, largest=true", "2, 2, 1; 0, 2, 1"},
  });
}

TEST(Hlo, GatherClampsItsIndicesAndScatterSkipsThem) {
  const std::string scatter =
      "scatter(x, at, three), update_window_dims={}, inserted_window_dims={0}, "
      "scatter_dims_to_operand_dims={0}, index_vector_dim=1, ";
  ExpectJudged({
      {"gather(x, at), offset_dims={1}, collapsed_slice_dims={}, start_index_map={0}, "
       "index_vector_dim=1, slice_sizes={2}",
       "3, 4, 1, 2, 3, 4"},
      {"gather(square, pair), offset_dims={}, collapsed_slice_dims={1}, start_index_map={1}, "
       "operand_batching_dims={0}, start_indices_batching_dims={0}, index_vector_dim=1, "
       "slice_sizes={1,1}",
       "2, 4"},
      {scatter + "to_apply=add", "1, 2, 3, 44"},
      {scatter + "to_apply=minus", "1, 2, 3, -36"},
      {scatter + "to_apply=second", "1, 2, 3, ?"},
      {scatter + "unique_indices=true, to_apply=add", "?, ?, ?, ?"},
  });
}

TEST(Hlo, Convolves) {
  const std::string convolution = "convolution(row, kernel), dim_labels=bf0_oi0->bf0, ";
  ExpectJudged({
      {convolution + "window={size=2}", "12, 21, 2"},
      {convolution + "window={size=2 rhs_reversal=1}", "21, 12, 20"},
      {convolution + "window={size=2 pad=-1_1}", "21, 2, 0"},
      {convolution + "window={size=2 rhs_dilate=2}", "22, 1"},
      {convolution + "window={size=2 lhs_dilate=2 stride=3}", "2, 20"},
  });
}

TEST(Hlo, IsExactAtZerosAndInfinitiesWhoseSignsAreSure) {
  ExpectJudged({
      {"atan2(nothing, reals)", "0, 3.14, 0, 3.14"},
      {"atan2(reals, nothing)", "0, -0, 1.57, -1.57"},
      {"atan2(nothing, computed)", "?, ?, ?, ?"},
      {"log(nothing)", "-inf, -inf, -inf, -inf"},
      {"rsqrt(reals)", "inf, -inf, 0.756, ?"},
      {"tanh(reals)", "0, -0, 0.941, -1"},
      {"compare(reals, nothing), direction=LT, type=TOTALORDER", "0, 1, 0, 1"},
      {"compare(computed, nothing), direction=LT, type=TOTALORDER", "?, ?, ?, ?"},
      {"s32[4] bitcast-convert(computed)", "?, ?, ?, ?"},
      {"u16[2,2] bitcast-convert(pair)", "5, 0, 7, 0"},
      {"reduce-precision(reals), exponent_bits=8, mantissa_bits=1", "0, -0, 2, -inf"},
  });
}

TEST(Hlo, ReadsWhatOnlyXlasPassesWrite) {
  ExpectJudged({
      {"s32[2,2]{0,1} bitcast(x)", "1, 3, 2, 4"},
      {"u32[4]{0} bitcast(square)", "1, 2, 3, 4"},
      {"s32[2,2] broadcast(square), dimensions={1,0}", "1, 3, 2, 4"},
      {"s32[4] select(no, x, ties)", "2, 1, 2, 0"},
  });
}

TEST(Hlo, ALoopKeepsItsDeadNodesAndWhatTheyRead) {
  const Graph graph = Must(HloDialect().Read(R"(HloModule m
inner { a = s32[] parameter(0) idle = s32[] abs(a) ROOT c = s32[] constant(7) }
small { a = s32[] parameter(0) idle = s32[] not(a) ROOT c = pred[] compare(a, a), direction=LT }
step {
  a = s32[] parameter(0) idle = s32[] sign(a) only = s32[] negate(a) yes = pred[] constant(true)
  ROOT c = s32[] conditional(yes, only, a), true_computation=inner, false_computation=inner
}
ENTRY e { x = s32[] parameter(0) ROOT y = s32[] while(x), condition=small, body=step })",
                                             {}));
  const std::string text = HloDialect().Print(graph);
  EXPECT_THAT(text, testing::AllOf(HasSubstr("not("), HasSubstr("sign("), HasSubstr("negate(")));
  EXPECT_EQ(Fingerprint(Must(HloDialect().Read(text, {}))), Fingerprint(graph));
}

TEST(Hlo, KeepsLayouts) {
  EXPECT_THAT(HloDialect().Print(Must(ReadHlo("s32[2,2]{0,1} negate(square)"))),
              HasSubstr("%y = s32[2,2]{0,1} negate("));
}

TEST(Hlo, SaysWhatIsWrongWithACall) {
  const std::pair<const char*, const char*> cases[] = {
      {"call(nine), to_apply=absent", "there is no computation 'absent'"},
      {"call(nine, one), to_apply=twice", "'twice' takes 1 value, not 2"},
      {"call(x), to_apply=twice", "it gives s32[4], not s32[]"},
      {"while(nine), condition=twice, body=twice", "its condition must give a pred"},
      {"sort(x), dimensions={0}, to_apply=add", "its region gives i32[], not bool[]"}};
  for (const auto& [root, message] : cases)
    EXPECT_THAT(ReadHlo(root).status().message(), HasSubstr(message)) << root;
  EXPECT_THAT(HloDialect()
                  .Read("f { a = s32[] parameter(0) b = call(a), to_apply=f } e { a = s32[] "
                        "parameter(0) b = call(a), to_apply=f }",
                        {})
                  .status()
                  .message(),
              HasSubstr("must come before its caller"));
}

TEST(Hlo, CallsThatWouldComeToBillionsOfNodesStayOpaque) {
  std::string module = "f0 { a = s32[] parameter(0) ROOT b = negate(a) }";
  for (int i = 1; i < 40; ++i) {
    absl::StrAppend(&module, " f", i, " { a = s32[] parameter(0) b = s32[] call(a), to_apply=f",
                    i - 1, " ROOT c = s32[] call(b), to_apply=f", i - 1, " }");
  }
  EXPECT_FALSE(IsPortable(Must(HloDialect().Read(module, {}))));
}

TEST(Hlo, TheInterpreterAloneJudgesWhatJaxWrites) {
  for (const char* name : {"branch", "conv", "lookup", "mlp", "norm-grad", "scan"}) {
    const Graph graph = LoadOne(
        HloDialect(), SourceFolder() / "test/data/programs/hlo" / absl::StrCat(name, ".hlo"));
    std::set<ValueId> known;
    for (int set = 0; set < kSetsOfEveryStyle; ++set) {
      const Execution execution = Interpret(graph, DrawInputs(graph, set), {.bounded = true});
      for (const ValueId id : graph.outputs) {
        ASSERT_NE(execution.values[id].tensor, nullptr) << name;
        if (!execution.values[id].tensor->has_unknown()) known.insert(id);
      }
    }
    EXPECT_EQ(known.size(), graph.outputs.size()) << name;
  }
}

TEST(Hlo, EditedLoopsStillEnd) {
  int loops = 0;
  for (const Graph& graph : Evolved(HloDialect(), {}, 1500)) {
    if (std::ranges::count(graph.nodes, "while", &Node::op_name) == 0) continue;
    ++loops;
    EXPECT_TRUE(EndsWithin(graph, DrawInputs(graph, 0), kMaxTrips)) << HloDialect().Print(graph);
  }
  EXPECT_GE(loops, 200);
}

}  // namespace
}  // namespace rwfuzz::test
