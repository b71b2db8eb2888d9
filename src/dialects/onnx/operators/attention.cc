// Attention, and the operators that language models have around it.
#include "dialects/onnx/operators/composer.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

// From [batch, step, head * width] to [batch, head, step, width].
Term SplitHeads(Composer& c, size_t operand, int64_t heads) {
  const Shape& shape = c.node().shape(operand);
  if (shape.size() == 4) return c.operand(operand);
  return c.Transpose(c.Reshape(c.operand(operand), {shape[0], shape[1], heads, shape[2] / heads}),
                     {0, 2, 1, 3});
}

Term RepeatHeads(Composer& c, Term x, int64_t heads) {
  const Shape shape = c.shape(x);
  const Term apart = c.Reshape(x, {shape[0], shape[1], 1, shape[2], shape[3]});
  return c.Reshape(c.Apply("Expand", {apart, c.List({heads / shape[1], 1, 1})}),
                   {shape[0], heads, shape[2], shape[3]});
}

// `scores` are [batch, head, query, key], and `past` of the keys came before this call.
absl::StatusOr<Term> Masked(Composer& c, Term scores, int64_t past) {
  const NodeView& node = c.node();
  const Shape shape = c.shape(scores);
  const DType dtype = node.dtype(0);
  const Term never = c.Number(dtype, -INFINITY);
  const auto unless = [&](Term allowed) {
    return c.Apply("Where", {allowed, c.Number(dtype, 0), never});
  };
  if (node.has(3)) {
    Shape padded = node.shape(3);
    if (padded.size() < 2 || padded.back() > shape[3] ||
        (node.dtype(3) != dtype && node.dtype(3) != DType::kBool))
      return Undetermined();
    if (padded.back() < shape[3] && node.version() < 24) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
    Ints pads(2 * padded.size(), 0);
    pads.back() = shape[3] - std::exchange(padded.back(), shape[3]);
    if (!BroadcastsTo(padded, shape)) return WrongSize("the mask does not broadcast");
    scores =
        c.Plus(scores, c.Apply("Pad", {node.dtype(3) == dtype ? c.operand(3) : unless(c.operand(3)),
                                       c.List(pads), never}));
  }
  if (node.Flag("is_causal")) {
    scores =
        c.Plus(scores, unless(c.Tabulated({DType::kBool, {shape[2], shape[3]}}, [&](int64_t i) {
                 return Element::Bool(i % shape[3] <= i / shape[3] + past);
               })));
  }
  if (!node.has(6)) return scores;
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 6, {shape[0]}));
  const Term places = c.Tabulated({DType::kI64, {shape[3]}}, Element::Integer);
  return c.Plus(scores,
                unless(c.Apply("Less", {places, c.Reshape(c.operand(6), {shape[0], 1, 1, 1})})));
}

absl::Status CheckAttention(const NodeView& node, int64_t heads, int64_t shared_heads) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"is_causal"}));
  for (size_t i = 0; i < 3; ++i) {
    if (node.rank(i) != node.rank(0) || (node.rank(i) != 3 && node.rank(i) != 4))
      return Invalid("Q, K and V must all have rank 3 or 4");
    if (ElementCount(node.shape(i)) == 0) return Undetermined();
    const int64_t own = i == 0 ? heads : shared_heads;
    if (own < 1 || (node.rank(i) == 3 ? node.shape(i)[2] % own != 0 : node.shape(i)[1] != own) ||
        node.shape(i)[0] != node.shape(0)[0])
      return WrongSize("operand ", i, " does not fit the heads");
  }
  if (heads % shared_heads != 0) return WrongSize("the heads are shared unevenly");
  if (node.has(4) != node.has(5) || (node.has(5) && node.dtype(5) != node.dtype(2)))
    return Invalid("the past keys and values do not match");
  const int64_t mode = node.Int("qk_matmul_output_mode", 0);
  const bool open = mode < 0 || mode > 3 || !(node.Get("scale", 1.0) > 0) ||
                    node.Get("softcap", 0.0) < 0 || (node.has(4) && node.has(6)) ||
                    node.dtype(2) != node.dtype(0) ||
                    !kFloatTypes.contains(node.Get("softmax_precision", node.dtype(0)));
  if (node.wants(1) != node.has(4) || node.wants(2) != node.has(4))
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  return open ? Undetermined() : absl::OkStatus();
}

absl::StatusOr<Terms> DefineAttention(Composer& c) {
  const NodeView& node = c.node();
  const bool packed = node.rank(0) != 4 || node.rank(1) != 4;
  const int64_t heads = node.Int("q_num_heads", packed ? 0 : node.shape(0)[1]);
  const int64_t shared_heads = node.Int("kv_num_heads", packed ? 0 : node.shape(1)[1]);
  RWFUZZ_RETURN_IF_ERROR(CheckAttention(node, heads, shared_heads));
  const Term query = SplitHeads(c, 0, heads);
  Terms present = {SplitHeads(c, 1, shared_heads), SplitHeads(c, 2, shared_heads)};
  for (size_t i = 0; i < 2 && node.has(4); ++i)
    present[i] = c.Apply("Concat", {c.operand(4 + i), present[i]}, {{"axis", 2}});
  if (!c.ok()) return Terms();
  const double root =
      std::sqrt(node.Get("scale", 1 / std::sqrt(static_cast<double>(c.shape(query)[3]))));
  const Term keys = c.Transpose(RepeatHeads(c, present[0], heads), {0, 1, 3, 2});
  Terms stages = {c.Apply("MatMul", {c.Times(query, root), c.Times(keys, root)})};
  const double cap = node.Get("softcap", 0.0);
  stages.push_back(cap == 0 ? stages[0]
                            : c.Times(c.Apply("Tanh", {c.Times(stages[0], 1 / cap)}), cap));
  if (!c.ok()) return Terms();
  RWFUZZ_ASSIGN_OR_RETURN(stages.emplace_back(),
                          Masked(c, stages[1], node.has(4) ? node.shape(4)[2] : 0));
  const DType stated = node.Get("softmax_precision", node.dtype(0));
  const DType coarser =
      FormatOf(stated).precision < FormatOf(node.dtype(0)).precision ? stated : node.dtype(0);
  stages.push_back(c.Cast(c.Apply("Softmax", {c.Cast(stages[2], coarser)}), node.dtype(0)));
  Term result = c.Apply("MatMul", {stages[3], RepeatHeads(c, present[1], heads)});
  if (packed && c.ok())
    result = c.Reshape(c.Transpose(result, {0, 2, 1, 3}),
                       {node.shape(0)[0], node.shape(0)[1], heads * c.shape(result)[3]});
  return Terms{result, present[0], present[1], stages[node.Int("qk_matmul_output_mode", 0)]};
}

void DrawAttention(Draft& d) {
  const Type query = d.Take({.min_rank = 3, .max_rank = 4, .nonempty = true});
  const bool packed = query.rank() == 3;
  const int64_t heads = packed ? SomeDivisor(d, query.shape[2]) : query.shape[1];
  const int64_t shared = d.Percent(60) ? heads : SomeDivisor(d, heads);
  const int64_t width = query.shape.back() / (packed ? heads : 1);
  const int64_t queries = query.shape[packed ? 1 : 2];
  const int64_t keys = d.Percent(60) ? queries : d.Dimension();
  const int64_t past = d.Percent(25) ? d.random().Between(1, 2) : 0;
  const Type cache = {query.dtype, packed ? Shape{query.shape[0], keys, shared * width}
                                          : Shape{query.shape[0], shared, keys, width}};
  d.TakeExactly(cache);
  d.TakeExactly(cache);
  d.Percent(40)
      ? d.TakeWeights({d.Percent(50) ? DType::kBool : query.dtype, {queries, past + keys}})
      : d.Skip();
  for (int i = 0; i < 2 && past > 0; ++i)
    d.TakeExactly({query.dtype, {query.shape[0], shared, past, width}});
  if (past > 0) d.SetResultCount(packed ? 3 : d.random().Between(3, 4));
  if (packed) d.Set("q_num_heads", heads);
  if (packed) d.Set("kv_num_heads", shared);
  d.Flag("is_causal");
  d.MaybeSet("scale", SomeFloat(d, {0.25, 1}));
  if (d.Percent(20)) d.Set("softcap", 2.0);
}

struct Rotation {
  int64_t heads;
  int64_t steps;
  int64_t width;
  int64_t half;
};

absl::StatusOr<Rotation> RotationOf(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"interleaved"}));
  const Shape& x = node.shape(0);
  if (x.size() != 3 && x.size() != 4) return Invalid("X must have rank 3 or 4");
  const int64_t heads = x.size() == 4 ? x[1] : node.Int("num_heads", 0);
  if (ElementCount(x) == 0 || node.Int("num_heads", heads) != heads) return Undetermined();
  if (heads < 1 || (x.size() == 3 && x[2] % heads != 0))
    return WrongSize("X does not fit the heads");
  const int64_t width = x.size() == 4 ? x[3] : x[2] / heads;
  const int64_t rotated =
      node.Int("rotary_embedding_dim", 0) == 0 ? width : node.Int("rotary_embedding_dim", 0);
  if (rotated < 0 || rotated > width || rotated % 2 != 0 || width % 2 != 0)
    return WrongSize("the rotated part is odd or too long");
  const Rotation rotation = {heads, x[x.size() - 2], width, rotated / 2};
  const Shape cache = node.has(3) ? Shape{node.rank(1) > 0 ? node.shape(1)[0] : 0, rotation.half}
                                  : Shape{x[0], rotation.steps, rotation.half};
  for (size_t i = 1; i < 3; ++i) RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, i, cache));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 3, {x[0], rotation.steps}));
  return rotation;
}

void DrawRotary(Draft& d) {
  const DType dtype = PickType(d.types(), d.random());
  const Shape size = {d.random().Between(1, 2), d.random().Between(1, 2), d.random().Between(1, 3),
                      2 * d.random().Between(1, 3)};
  const bool packed = d.Percent(40);
  d.TakeExactly({dtype, packed ? Shape{size[0], size[2], size[1] * size[3]} : size});
  if (packed) d.Set("num_heads", size[1]);
  const int64_t half = d.Percent(70) ? size[3] / 2 : d.random().Between(1, size[3] / 2);
  if (2 * half != size[3]) d.Set("rotary_embedding_dim", 2 * half);
  const bool indexed = d.Percent(60);
  for (int i = 0; i < 2; ++i)
    d.TakeWeights({dtype, indexed ? Shape{4, half} : Shape{size[0], size[2], half}});
  if (indexed) TakeIntegers(d, {DType::kI64, {size[0], size[2]}}, 0, 3);
  d.Flag("interleaved");
}

void EvalRotary(Evaluation& e) {
  const Arithmetic math = e.math();
  const auto [heads, steps, width, half] = *RotationOf(e);
  const Tensor& x = e.operand(0);
  const bool interleaved = e.Flag("interleaved");
  e.result() = x;
  for (int64_t row = 0; row < x.size() / width; ++row) {
    const int64_t token = x.rank() == 3 ? row / heads : row / (heads * steps) * steps + row % steps;
    const Element position = e.has(3) ? e.operand(3)[token] : Element::Integer(token);
    if (!position.exact() || position.integer() < 0 ||
        position.integer() >= e.operand(1).size() / half)
      return e.Stop();
    for (int64_t i = 0; i < half; ++i) {
      const int64_t first = row * width + (interleaved ? 2 * i : i);
      const int64_t second = first + (interleaved ? 1 : half);
      const Element cosine = e.operand(1)[position.integer() * half + i];
      const Element sine = e.operand(2)[position.integer() * half + i];
      e.result()[first] = math.Sub(math.Mul(cosine, x[first]), math.Mul(sine, x[second]));
      e.result()[second] = math.Add(math.Mul(sine, x[first]), math.Mul(cosine, x[second]));
    }
  }
}

// Of the state: [batch, shared head, key width, value width].
absl::StatusOr<Shape> StateShapeOf(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const size_t rule,
                          Choice(node, "update_rule", {"gated_delta", "gated", "delta", "linear"}));
  if (node.has(4) != (rule < 2) || node.has(5) != (rule % 2 == 0))
    return Invalid("decay and beta do not fit the rule");
  if (node.rank(0) != 3 || node.rank(2) != 3) return Invalid("the operands must have rank 3");
  const Shape& query = node.shape(0);
  const int64_t heads = node.Int("q_num_heads", 0);
  const int64_t shared = node.Int("kv_num_heads", 0);
  if (heads < 1 || shared < 1 || heads % shared != 0 || query[2] % heads != 0 ||
      node.shape(2)[2] % shared != 0)
    return WrongSize("the heads are uneven");
  Shape state = {query[0], shared, query[2] / heads, node.shape(2)[2] / shared};
  RWFUZZ_RETURN_IF_ERROR(CheckShape(state));
  if (ElementCount(state) == 0 || query[1] == 0) return Undetermined();
  const auto check = [&](size_t operand, int64_t usual, int64_t other) {
    const bool is_other =
        node.has(operand) && node.shape(operand) == Shape{query[0], query[1], other};
    return is_other ? absl::OkStatus()
                    : CheckOperandShape(node, operand, {query[0], query[1], usual});
  };
  for (const absl::Status& status :
       {check(1, shared * state[2], -1), check(2, shared * state[3], -1),
        CheckOperandShape(node, 3, state), check(4, shared * state[2], shared),
        check(5, shared, 1)})
    RWFUZZ_RETURN_IF_ERROR(status);
  return state;
}

Inferred InferLinearAttention(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Shape state, StateShapeOf(node));
  return ResultTypes{
      {node.dtype(0), {state[0], node.shape(0)[1], node.Int("q_num_heads", 0) * state[3]}},
      {node.dtype(node.has(3) ? 3 : 0), state}};
}

void DrawLinearAttention(Draft& d) {
  const Type query = d.Take({.min_rank = 3, .max_rank = 3, .nonempty = true});
  const int64_t heads = SomeDivisor(d, query.shape[2]);
  const int64_t shared = SomeDivisor(d, heads);
  const int64_t width = query.shape[2] / heads;
  const auto take = [&](int64_t size) {
    d.TakeExactly({query.dtype, {query.shape[0], query.shape[1], size}});
  };
  const auto rule = d.random().Pick<std::string>({"gated_delta", "gated", "delta", "linear"});
  take(shared * width);
  take(shared * width);
  d.Percent(50) ? d.TakeExactly({query.dtype, {query.shape[0], shared, width, width}}) : d.Skip();
  rule.starts_with("gated") ? take(d.Percent(50) ? shared : shared * width) : d.Skip();
  if (rule.ends_with("delta")) take(d.Percent(50) ? shared : 1);
  d.Set("update_rule", rule);
  d.Set("q_num_heads", heads);
  d.Set("kv_num_heads", shared);
  d.SetResultCount(2);
}

// Each column of each head's state goes its own way.
void EvalLinearAttention(Evaluation& e) {
  const Arithmetic math = e.math();
  const Shape shape = *StateShapeOf(e);
  const int64_t steps = e.shape(0)[1];
  const int64_t width = shape[2];
  const int64_t group = e.Int("q_num_heads", 0) / shape[1];
  const Element scale = math.Number(
      e.Get("scale", 0.0) != 0 ? e.Get("scale", 0.0) : 1 / std::sqrt(static_cast<double>(width)));
  Tensor& states = e.result(1);
  if (e.has(3)) states = e.operand(3);
  for (Odometer at({shape[0], shape[1], shape[3], steps}); !at.done(); at.Next()) {
    const int64_t token = at.index()[0] * steps + at.index()[3];
    const int64_t head = token * shape[1] + at.index()[1];
    const int64_t column = at.index()[2];
    const auto state = [&](int64_t i) -> Element& {
      return states[((at.index()[0] * shape[1] + at.index()[1]) * width + i) * shape[3] + column];
    };
    const auto read = [&](size_t operand, int64_t row) {
      Accumulator sum(math);
      for (int64_t i = 0; i < width; ++i)
        sum.Add(math.Mul(e.operand(operand)[row * width + i], state(i)));
      return sum.Total();
    };
    for (int64_t i = 0; i < width && e.has(4); ++i)
      state(i) = math.Mul(
          state(i),
          math.Apply(kExp, e.operand(4)[e.shape(4)[2] == shape[1] ? head : head * width + i]));
    Element value = e.operand(2)[head * shape[3] + column];
    if (e.has(5))
      value =
          math.Mul(e.operand(5)[e.shape(5)[2] == 1 ? token : head], math.Sub(value, read(1, head)));
    for (int64_t i = 0; i < width; ++i)
      state(i) = math.Add(state(i), math.Mul(e.operand(1)[head * width + i], value));
    for (int64_t row = head * group; row < (head + 1) * group; ++row)
      e.result()[row * shape[3] + column] = math.Mul(scale, read(0, row));
  }
}

absl::StatusOr<Terms> DefineCausalConv(Composer& c) {
  const NodeView& node = c.node();
  RWFUZZ_ASSIGN_OR_RETURN(const size_t activation,
                          Choice(node, "activation", {"none", "silu", "swish"}));
  if (node.rank(0) != 3 || node.rank(1) != 3)
    return Invalid("the input and the weight must have rank 3");
  if (ElementCount(node.shape(0)) == 0 || ElementCount(node.shape(1)) == 0) return Undetermined();
  const Shape& x = node.shape(0);
  const Shape state = {x[0], x[1], node.shape(1)[2] - 1};
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {x[1], 1, state[2] + 1}));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 3, state));
  const Term past = node.has(3) ? c.operand(3)
                                : c.Tabulated({node.dtype(0), state},
                                              [](int64_t /*offset*/) { return Element(); });
  const Term all = c.Apply("Concat", {past, c.operand(0)}, {{"axis", 2}});
  const Term sum = c.Apply("Conv", {all, c.operand(1), c.operand(2)}, {{"group", x[1]}});
  return Terms{activation == 0 ? sum : c.Apply("Swish", {sum}),
               c.Apply("Slice", {all, c.List({x[2]}), c.List({x[2] + state[2]}), c.List({2})})};
}

void DrawCausalConv(Draft& d) {
  const Type x = d.Take({.min_rank = 3, .max_rank = 3, .nonempty = true});
  const int64_t size = d.random().Between(2, 4);
  d.TakeWeights({x.dtype, {x.shape[1], 1, size}});
  d.Percent(50) ? d.TakeWeights({x.dtype, {x.shape[1]}}) : d.Skip();
  if (d.Percent(50)) d.TakeExactly({x.dtype, {x.shape[0], x.shape[1], size - 1}});
  d.MaybeSet("activation", "silu");
  d.SetResultCount(2);
}

}  // namespace

Rows AttentionRows() {
  const AttributeRule heads = IntAttribute("q_num_heads");
  const AttributeRule shared_heads = IntAttribute("kv_num_heads");
  const AttributeRule scale = RealAttribute("scale");
  return {
      Composed<DefineAttention>(
          {.name = "Attention",
           .since = 23,
           .operands = {kShared, kShared, Of(kFloatTypes), Optional(Of(kAnyType)),
                        Optional(kShared), Optional(Of(kFloatTypes)), Optional(kList, 24)},
           .types = kFloatTypes,
           .attributes = {heads, shared_heads, scale, IntAttribute("is_causal"),
                          RealAttribute("softcap"), IntAttribute("qk_matmul_output_mode"),
                          TypeAttribute("softmax_precision")},
           .draw = DrawAttention,
           .work_per_element =
               [](const NodeView& node) {
                 return node.shape(0).back() * node.shape(1)[node.rank(1) - 2];
               },
           .weight = 3}),
      {.name = "RotaryEmbedding",
       .since = 23,
       .operands = {kShared, kShared, kShared, Optional(kList)},
       .types = kNarrowerFloats,
       .attributes = {IntAttribute("interleaved"), IntAttribute("num_heads"),
                      IntAttribute("rotary_embedding_dim")},
       .infer = [](const NodeView& node) -> Inferred {
         RWFUZZ_RETURN_IF_ERROR(RotationOf(node).status());
         return SameAsOperand(node);
       },
       .draw = DrawRotary,
       .eval = EvalRotary,
       .weight = 2},
      {.name = "LinearAttention",
       .since = 27,
       .operands = {kShared, kShared, kShared, Optional(Of(kNarrowerFloats)), Optional(kShared),
                    Optional(kShared)},
       .types = kNarrowerFloats,
       .attributes = {heads.Required(), shared_heads.Required(), scale, IntAttribute("chunk_size"),
                      TextAttribute("update_rule")},
       .required_results = 2,
       .infer = InferLinearAttention,
       .draw = DrawLinearAttention,
       .eval = EvalLinearAttention,
       .work_per_element = [](const NodeView& node) { return 4 * node.shape(1).back(); },
       .weight = 3},
      Composed<DefineCausalConv>(
          {.name = "CausalConvWithState",
           .since = 27,
           .operands = {kShared, kShared, Optional(kShared), Optional(kShared)},
           .types = kNarrowerFloats,
           .attributes = {TextAttribute("activation")},
           .required_results = 2,
           .draw = DrawCausalConv,
           .weight = 3}),
  };
}

}  // namespace rwfuzz::onnx_dialect
