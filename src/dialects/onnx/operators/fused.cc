// The operators on floats that ONNX Runtime's optimizers match and make.
#include "absl/algorithm/container.h"
#include "dialects/onnx/operators/composer.h"
#include "dialects/onnx/operators/sliding.h"

namespace rwfuzz::onnx_dialect {
namespace {

absl::StatusOr<Term> Activated(Composer& c, Term x, std::vector<double> parameters) {
  const std::string name = c.node().Text("activation", "");
  if (name.empty()) return x;
  if (name == "Clip" && parameters.size() == 2)
    return c.Apply("Clip",
                   {x, c.Number(c.dtype(x), parameters[0]), c.Number(c.dtype(x), parameters[1])});
  constexpr absl::string_view kUnary[] = {"Elu",  "HardSigmoid",    "LeakyRelu", "Relu",
                                          "Selu", "Sigmoid",        "Softplus",  "Softsign",
                                          "Tanh", "ThresholdedRelu"};
  if (!absl::c_linear_search(kUnary, name)) return Undetermined();
  Attributes attributes;
  if (!parameters.empty()) attributes.push_back({"alpha", parameters[0]});
  if (parameters.size() > 1)
    attributes.push_back({name == "Selu" ? "gamma" : "beta", parameters[1]});
  return c.Apply(name, {x}, attributes);
}

absl::StatusOr<Terms> DefineFusedConv(Composer& c) {
  const Term sum =
      c.Apply("Conv", {c.operand(0), c.operand(1), c.operand(2)},
              c.Own({"auto_pad", "dilations", "group", "kernel_shape", "pads", "strides"}));
  RWFUZZ_ASSIGN_OR_RETURN(const Term result,
                          Activated(c, c.Plus(sum, c.operand(3)),
                                    c.node().Get<std::vector<double>>("activation_params", {})));
  return Terms{result};
}

absl::StatusOr<Terms> DefineFusedGemm(Composer& c) {
  std::vector<double> parameters;
  for (const char* name : {"activation_alpha", "activation_beta", "activation_gamma"}) {
    const auto* given = c.node().Find<double>(name);
    if (given != nullptr && parameters.empty() && name != absl::string_view("activation_alpha"))
      return Undetermined();
    if (given != nullptr) parameters.push_back(*given);
  }
  const Term product = c.Apply("Gemm", {c.operand(0), c.operand(1), c.operand(2)},
                               c.Own({"alpha", "beta", "transA", "transB"}));
  RWFUZZ_ASSIGN_OR_RETURN(const Term result, Activated(c, product, parameters));
  return Terms{result};
}

absl::StatusOr<Terms> DefineFusedMatMul(Composer& c) {
  Terms factors;
  for (const absl::string_view side : {"A", "B"}) {
    Ints order = Iota(c.node().rank(factors.size()));
    // The first axis then holds the rows, behind which the batch lies.
    if (c.node().Flag(absl::StrCat("transBatch", side)) && order.size() > 2)
      std::rotate(order.begin(), order.begin() + 1, order.end() - 1);
    if (c.node().Flag(absl::StrCat("trans", side)) && order.size() > 1)
      std::swap(order.back(), order[order.size() - 2]);
    factors.push_back(c.Transpose(c.operand(factors.size()), order));
  }
  return Terms{c.Times(c.Apply("MatMul", factors), c.node().Get("alpha", 1.0))};
}

void DrawFusedMatMul(Draft& d) {
  const Type a = d.Take({.types = kIeeeFloats, .min_rank = 2, .nonempty = true});
  const Shape right = {a.shape[a.rank() - (d.Flag("transA") ? 2 : 1)], d.Dimension()};
  d.TakeWeights({a.dtype, d.Flag("transB") ? Shape{right[1], right[0]} : right});
  d.MaybeSet("alpha", SomeFloat(d, {0.5, 2}));
}

absl::StatusOr<Terms> DefineGelu(Composer& c) {
  const NodeView& node = c.node();
  if (node.rank(0) == 0 && node.op().name != "com.microsoft.Gelu")
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  if (node.rank(0) > 0) RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.shape(0).back()}));
  return Terms{
      c.Apply("Gelu", {c.Plus(c.operand(0), c.operand(1))},
              {{"approximate", node.op().name == "com.microsoft.FastGelu" ? "tanh" : "none"}})};
}

void DrawFusedGelu(Draft& d) {
  const Type x = d.Take({.types = kIeeeFloats, .min_rank = 1, .nonempty = true});
  if (d.op().operands.size() > 1) d.TakeWeights({x.dtype, {x.shape.back()}});
}

absl::StatusOr<Terms> DefineQuickGelu(Composer& c) {
  return Terms{
      c.Apply("Swish", {c.operand(0)}, {{"alpha", c.node().Get<double>("alpha", 1.702F)}})};
}

Attributes EpsilonFor(const Composer& c) {
  return {{"epsilon", c.node().Get<double>("epsilon", 1e-12F)}};
}

// The processor's kernel leaves the statistics unwritten.
template <bool kSimplified>
absl::StatusOr<Terms> DefineSkipNorm(Composer& c) {
  const Term sum = c.Plus(c.Plus(c.operand(0), c.operand(1)), c.operand(kSimplified ? 3 : 4));
  if (c.ok() && c.shape(sum) != c.node().shape(0)) return Undetermined();
  const Term norm =
      kSimplified ? c.Apply("RMSNormalization", {sum, c.operand(2)}, EpsilonFor(c))
                  : c.Apply("LayerNormalization", {sum, c.operand(2), c.operand(3)}, EpsilonFor(c));
  return Terms{norm, kAbsent, kAbsent, sum};
}

absl::StatusOr<Terms> DefineEmbedNorm(Composer& c) {
  const NodeView& node = c.node();
  if (node.rank(0) != 2 || node.has(1) != node.has(4))
    return Invalid("the identifiers do not fit the tables");
  const Term places =
      node.has(8) ? c.operand(8) : c.Tabulated({DType::kI64, {node.shape(0)[1]}}, Element::Integer);
  Term sum = c.Plus(c.Apply("Gather", {c.operand(2), c.operand(0)}),
                    c.Apply("Gather", {c.operand(3), places}));
  if (node.has(1)) sum = c.Plus(sum, c.Apply("Gather", {c.operand(4), c.operand(1)}));
  const Term kept =
      node.has(7)
          ? c.Cast(c.Apply("Equal", {c.operand(7), c.Number(DType::kI32, 1)}), DType::kI32)
          : c.Tabulated({DType::kI32, node.shape(0)}, [](int64_t /*offset*/) { return Element(); });
  return Terms{c.Apply("LayerNormalization", {sum, c.operand(5), c.operand(6)}, EpsilonFor(c)),
               c.Apply("ReduceSum", {kept, c.List({1})}, {{"keepdims", 0}}), sum};
}

// With its projections, and a mask that has a flag for each key.
absl::StatusOr<Terms> DefineSelfAttention(Composer& c) {
  const NodeView& node = c.node();
  if (node.rank(0) != 3 || node.has(4) || node.has(5) || node.has(6) || node.Flag("do_rotary") ||
      node.Find<Ints>("qkv_hidden_sizes") != nullptr)
    return Undetermined();
  const Shape& x = node.shape(0);
  if (node.has(3) && node.shape(3) != Shape{x[0], x[1]}) return Undetermined();
  Terms operands = c.ApplyForSeveral(
      "Split", {c.Plus(c.Apply("MatMul", {c.operand(0), c.operand(1)}), c.operand(2))},
      {{"axis", 2}, {"num_outputs", 3}}, 3);
  if (node.has(3)) {
    const Term kept =
        c.Apply("Greater", {c.Reshape(c.operand(3), {x[0], 1, 1, x[1]}), c.Number(DType::kI32, 0)});
    operands.push_back(
        c.Apply("Where", {kept, c.Number(node.dtype(0), 0),
                          c.Number(node.dtype(0), node.Get("mask_filter_value", -10000.0))}));
  }
  Attributes attributes = {{"q_num_heads", node.Int("num_heads", 0)},
                           {"kv_num_heads", node.Int("num_heads", 0)},
                           {"is_causal", node.Int("unidirectional", 0)}};
  if (node.Get("scale", 0.0) != 0) attributes.push_back({"scale", node.Get("scale", 0.0)});
  return Terms{c.Apply("Attention", operands, attributes), kAbsent};
}

}  // namespace

Rows FusedRows() {
  const AttributeRule alpha = RealAttribute("alpha");
  const AttributeRule activation = TextAttribute("activation");
  const AttributeRule epsilon = RealAttribute("epsilon");
  const AttributeRule left = IntAttribute("transA");
  const AttributeRule right = IntAttribute("transB");
  constexpr Slot kMore = Optional(kShared);
  constexpr Slot kIds = Of(DType::kI32);
  Rows rows = {
      Composed<DefineFusedConv>(
          {.name = "com.microsoft.FusedConv",
           .operands = {kShared, kShared, kMore, kMore},
           .attributes = ConvolutionAttributes({activation, RealsAttribute("activation_params")})}),
      Composed<DefineFusedGemm>(
          {.name = "com.microsoft.FusedGemm",
           .operands = {kShared, kShared, kMore},
           .attributes = {alpha, RealAttribute("beta"), left, right, activation,
                          RealAttribute("activation_alpha"), RealAttribute("activation_beta"),
                          RealAttribute("activation_gamma")}}),
      Composed<DefineFusedMatMul>({.name = "com.microsoft.FusedMatMul",
                                   .operands = {kShared, kShared},
                                   .attributes = {alpha, left, right, IntAttribute("transBatchA"),
                                                  IntAttribute("transBatchB")},
                                   .draw = DrawFusedMatMul}),
      Composed<DefineGelu>(
          {.name = "com.microsoft.Gelu", .operands = {kShared}, .draw = DrawFusedGelu}),
      Composed<DefineGelu>({.name = "com.microsoft.BiasGelu",
                            .operands = {kShared, kShared},
                            .draw = DrawFusedGelu}),
      Composed<DefineGelu>(
          {.name = "com.microsoft.FastGelu", .operands = {kShared, kMore}, .draw = DrawFusedGelu}),
      Composed<DefineQuickGelu>({.name = "com.microsoft.QuickGelu",
                                 .operands = {kShared},
                                 .attributes = {alpha},
                                 .draw = DrawFusedGelu}),
      Composed<DefineSkipNorm<false>>({.name = "com.microsoft.SkipLayerNormalization",
                                       .operands = {kShared, kShared, kShared, kMore, kMore},
                                       .attributes = {epsilon}}),
      Composed<DefineSkipNorm<true>>({.name = "com.microsoft.SkipSimplifiedLayerNormalization",
                                      .operands = {kShared, kShared, kShared, kMore},
                                      .attributes = {epsilon}}),
      Composed<DefineEmbedNorm>({.name = "com.microsoft.EmbedLayerNormalization",
                                 .operands = {kIds, Optional(kIds), kShared, kShared, kMore,
                                              kShared, kShared, Optional(kIds), Optional(kIds)},
                                 .attributes = {epsilon, IntAttribute("mask_index_type")}}),
      Composed<DefineSelfAttention>(
          {.name = "com.microsoft.Attention",
           .operands = {kShared, kShared, kMore, Optional(kIds), kMore, kMore, Optional(kIds)},
           .attributes = {IntAttribute("num_heads").Required(), IntAttribute("unidirectional"),
                          IntAttribute("do_rotary"), IntsAttribute("qkv_hidden_sizes"),
                          RealAttribute("mask_filter_value"), RealAttribute("scale")}}),
  };
  for (Operator& row : rows) {
    row.types = kFloatTypes;
    row.extension = true;
  }
  return rows;
}

}  // namespace rwfuzz::onnx_dialect
