// Operators that draw random numbers.
#include <algorithm>

#include "dialects/onnx/operators/rows.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr char kSeed[] = "seed";

bool Always(const NodeView& /*node*/) { return true; }

Inferred InferDropout(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckScalar(node, 2));
  const Tensor* ratio = node.Known(1);
  // A ratio that is drawn anew in each run would mostly be out of range.
  if (node.has(1) && ratio == nullptr) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  if (ratio != nullptr && !(ratio->Number(0) >= 0 && ratio->Number(0) < 1)) return Undetermined();
  // Before opset 12, nothing says what the mask is outside training.
  if (node.version() < 12 && node.wants(1)) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  return ResultTypes{node.type(0),
                     {node.version() < 10 ? node.dtype(0) : DType::kBool, node.shape(0)}};
}

void DrawDropout(Draft& d) {
  d.Take({.types = d.types() & kFloatTypes});
  const int operands = std::min(d.random().Pick({1, 1, 2, 3, 3}), d.version() < 12 ? 2 : 3);
  if (operands > 1) d.TakeConstant(Tensor::Scalar(DType::kF32, d.random().Pick({0.0, 0.25, 0.5})));
  if (operands > 2) d.TakeConstant(Tensor::Scalar(DType::kBool, d.random().Pick({0, 0, 1})));
  if (d.version() >= 12) d.SetResultCount(d.random().Pick({1, 1, 2}));
}

bool IsKnownZero(const Tensor* scalar) {
  return scalar != nullptr && scalar->size() == 1 && scalar->exact() && scalar->Number(0) == 0;
}

bool DropsAtRandom(const NodeView& node) {
  return node.has(2) && !IsKnownZero(node.Known(2)) && !IsKnownZero(node.Known(1));
}

void EvalDropout(Evaluation& e) {
  const bool training = DropsAtRandom(e);
  const double ratio = e.has(1) ? e.operand(1).Number(0) : 0.5;
  if (!(ratio >= 0 && ratio < 1) || (e.has(1) && e.operand(1)[0].unknown())) e.MayTrap();
  const Arithmetic math = e.math();
  Random random = e.RandomSource();
  for (int64_t i = 0; i < e.result().size(); ++i) {
    const bool kept = !training || random.Fraction() >= ratio;
    const Element& x = e.operand(0)[i];
    if (kept) e.result()[i] = training ? math.Div(x, math.Number(1 - ratio)) : x;
    if (e.wants(1)) e.result(1)[i] = e.version() < 12 ? Element::Unknown() : Element::Bool(kept);
  }
}

Inferred InferRandom(const NodeView& node) {
  Type type = node.has(0) ? node.type(0) : Type{DType::kF32, *node.Find<Ints>("shape")};
  type.dtype = node.Get("dtype", type.dtype);
  if (!kFloatsOf22.At(node.version()).contains(type.dtype))
    return Invalid("the result cannot be ", Name(type.dtype));
  if (!node.has(0) && type.rank() == 0) return Undetermined();
  return ResultTypes{type};
}

template <bool kLike, bool kNormal>
void DrawRandom(Draft& d) {
  bool needs_type = false;
  if (kLike) {
    needs_type = !kIeeeFloats.contains(d.Take({}).dtype);
  } else {
    d.Set("shape", d.SomeShape(1, 3));
  }
  if (needs_type || d.Percent(30)) d.Set("dtype", PickType(kIeeeFloats, d.random()));
  d.MaybeSet(kNormal ? "scale" : "high", SomeFloat(d, {1, 2}));
}

template <bool kNormal>
void EvalRandom(Evaluation& e) {
  Random random = e.RandomSource();
  const double low = e.Get("low", 0.0);
  for (Element& element : e.result()) {
    const double uniform = random.Fraction();
    const double radius = std::sqrt(-2 * std::log(1 - random.Fraction()));
    element = Element::Real(kNormal ? e.Get("mean", 0.0) + e.Get("scale", 1.0) * radius *
                                                               std::cos(2 * M_PI * uniform)
                                    : low + uniform * (e.Get("high", 1.0) - low));
  }
}

template <bool kLike, bool kNormal>
Operator RandomRow(absl::string_view name) {
  Operator row = {.name = name,
                  .since = 1,
                  .types = {kValues - DType::kBF16, 22, DType::kBF16},
                  .attributes = {TypeAttribute("dtype"), RealAttribute(kSeed),
                                 RealAttribute(kNormal ? "mean" : "low"),
                                 RealAttribute(kNormal ? "scale" : "high")},
                  .infer = InferRandom,
                  .draw = DrawRandom<kLike, kNormal>,
                  .eval = EvalRandom<kNormal>,
                  .is_random = Always,
                  .seed = kSeed};
  if (kLike) {
    row.operands = {kShared};
  } else {
    row.attributes.push_back(IntsAttribute("shape").Required());
  }
  return row;
}

Inferred InferBernoulli(const NodeView& node) {
  const DType dtype = node.Get("dtype", node.dtype(0));
  if (!kAnyType.contains(dtype)) return Invalid("the result cannot be ", Name(dtype));
  return One(dtype, node.shape(0));
}

void EvalBernoulli(Evaluation& e) {
  Random random = e.RandomSource();
  for (int64_t i = 0; i < e.result().size(); ++i)
    e.result()[i] =
        ElementOf(e.result().dtype(), random.Fraction() < e.operand(0).Number(i) ? 1 : 0);
}

Inferred InferMultinomial(const NodeView& node) {
  const DType dtype = node.Get("dtype", DType::kI32);
  if (!kIndexTypes.contains(dtype) || node.rank(0) != 2)
    return Invalid("it takes a matrix, and gives indices");
  if (ElementCount(node.shape(0)) == 0 || node.Int("sample_size", 1) < 1) return Undetermined();
  return One(dtype, {node.shape(0)[0], node.Int("sample_size", 1)});
}

void DrawMultinomial(Draft& d) {
  d.Take({.min_rank = 2, .max_rank = 2, .nonempty = true});
  d.MaybeSet("dtype", PickType(kIndexTypes, d.random()));
  d.MaybeSet("sample_size", d.Dimension());
}

// Nothing is expected of a random value, so any class will do.
void EvalMultinomial(Evaluation& e) {
  Random random = e.RandomSource();
  for (Element& sample : e.result())
    sample = Element::Integer(random.Between(0, e.shape(0)[1] - 1));
}

}  // namespace

Rows RandomRows() {
  const AttributeRule dtype = TypeAttribute("dtype");
  const AttributeRule seed = RealAttribute(kSeed);
  return {
      {.name = "Dropout",
       .since = 7,
       .operands = {kShared, Optional(Of(kFloatsOf22.Since(22, kEightBitFloats)), 12),
                    Optional(Of(DType::kBool), 12)},
       .types = {kFloatTypes, 22, kEightBitFloats},
       .attributes = {IntAttribute(kSeed).Since(12), RealAttribute("ratio").BecomesOperand(1, 12)},
       .infer = InferDropout,
       .draw = DrawDropout,
       .eval = EvalDropout,
       .is_random = DropsAtRandom,
       .seed = kSeed},
      RandomRow<false, false>("RandomUniform"),
      RandomRow<false, true>("RandomNormal"),
      RandomRow<true, false>("RandomUniformLike"),
      RandomRow<true, true>("RandomNormalLike"),
      {.name = "Bernoulli",
       .since = 15,
       .operands = {kShared},
       .types = kFloatsOf22,
       .attributes = {dtype, seed},
       .infer = InferBernoulli,
       .draw = DrawOne,
       .eval = EvalBernoulli,
       .is_random = Always,
       .seed = kSeed,
       .weight = 0.3},
      {.name = "Multinomial",
       .since = 7,
       .operands = {kShared},
       .types = kFloatsOf22,
       .attributes = {dtype, seed, IntAttribute("sample_size")},
       .infer = InferMultinomial,
       .draw = DrawMultinomial,
       .eval = EvalMultinomial,
       .is_random = Always,
       .seed = kSeed,
       .weight = 0.3},
  };
}

}  // namespace rwfuzz::onnx_dialect
