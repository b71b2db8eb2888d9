// Loss functions.
#include "dialects/onnx/operators/composer.h"

namespace rwfuzz::onnx_dialect {
namespace {

Inferred InferLikelihood(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const size_t reduction,
                          Choice(node, "reduction", {"mean", "sum", "none"}));
  if (node.rank(0) < 2) return Invalid("the input must have rank 2 or more");
  Shape labels = node.shape(0);
  labels.erase(labels.begin() + 1);
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, labels));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {node.shape(0)[1]}));
  if (ElementCount(node.shape(0)) == 0) return Undetermined();
  return One(node.dtype(0), reduction == 2 ? labels : Shape());
}

void DrawLoss(Draft& d) {
  Type x = d.Take({.min_rank = 2, .max_rank = 4, .nonempty = true});
  const int64_t classes = x.shape[1];
  x.shape.erase(x.shape.begin() + 1);
  TakeIntegers(d, {PickType(kIndexTypes, d.random()), x.shape}, 0, classes - 1);
  if (d.Percent(40)) d.TakeWeights({x.dtype, {classes}});
  d.MaybeSet("reduction", d.random().Pick<std::string>({"none", "sum", "mean"}));
  if (d.Percent(30)) d.Set("ignore_index", d.random().Between(-1, classes - 1));
  if (d.op().name == "SoftmaxCrossEntropyLoss") d.SetResultCount(d.random().Between(1, 2));
}

void EvalLikelihood(Evaluation& e) {
  const Arithmetic math = e.math();
  const int64_t classes = e.shape(0)[1];
  const int64_t inner = e.operand(1).size() / e.shape(0)[0];
  const std::string reduction = e.Text("reduction", "mean");
  const auto* ignored = e.Find<int64_t>("ignore_index");
  Accumulator losses(math);
  Accumulator weights(math);
  for (int64_t i = 0; i < e.operand(1).size(); ++i) {
    const Element label = e.operand(1)[i];
    if (label.exact() && ignored != nullptr && label.integer() == *ignored) continue;
    if (!label.exact() || label.integer() < 0 || label.integer() >= classes) return e.Stop();
    const Element weight = e.has(2) ? e.operand(2)[label.integer()] : math.Number(1);
    const Element loss = math.Neg(math.Mul(
        weight, e.operand(0)[(i / inner * classes + label.integer()) * inner + i % inner]));
    if (reduction == "none") e.result()[i] = loss;
    losses.Add(loss);
    weights.Add(weight);
  }
  if (reduction != "none")
    e.result()[0] = reduction == "sum" ? losses.Total() : math.Div(losses.Total(), weights.Total());
}

absl::StatusOr<Terms> DefineCrossEntropy(Composer& c) {
  const Term logarithms = c.Apply("LogSoftmax", {c.operand(0)}, {{"axis", 1}});
  return Terms{c.Apply("NegativeLogLikelihoodLoss", {logarithms, c.operand(1), c.operand(2)},
                       c.Own({"reduction", "ignore_index"})),
               logarithms};
}

}  // namespace

Rows LossRows() {
  const std::vector<Slot> operands = {kShared, kIndices, Optional(kShared)};
  const std::vector<AttributeRule> attributes = {TextAttribute("reduction"),
                                                 IntAttribute("ignore_index")};
  return {
      {.name = "NegativeLogLikelihoodLoss",
       .since = 12,
       .operands = operands,
       .types = kFloatsOf22,
       .attributes = attributes,
       .infer = InferLikelihood,
       .draw = DrawLoss,
       .eval = EvalLikelihood},
      Composed<DefineCrossEntropy>({.name = "SoftmaxCrossEntropyLoss",
                                    .since = 12,
                                    .operands = operands,
                                    .types = kFloatTypes,
                                    .attributes = attributes,
                                    .draw = DrawLoss}),
  };
}

}  // namespace rwfuzz::onnx_dialect
