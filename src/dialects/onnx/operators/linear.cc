// Matrix products.
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/contraction.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/kernels/groups.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

Inferred InferMatMul(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, kernels::MatMulShape(node.shape(0), node.shape(1)));
  return One(node.dtype(0), std::move(shape));
}

Shape RightFactorShape(Draft& d, const Shape& left) {
  if (d.Percent(10)) return {left.back()};
  Shape shape;
  if (left.size() > 2 && d.Percent(50)) shape = d.Narrowed(Shape(left.begin(), left.end() - 2));
  shape.insert(shape.end(), {left.back(), d.Width()});
  return shape;
}

void DrawMatMul(Draft& d) {
  const Type a = d.Take({.min_rank = 1});
  d.TakeWeights({a.dtype, RightFactorShape(d, a.shape)});
}

void EvalMatMul(Evaluation& e) {
  kernels::MatMul(e.math(), e.operand(0), e.operand(1), e.result());
}

int64_t ProductWork(const NodeView& node) {
  return node.Flag("transA") ? node.shape(0).front() : node.shape(0).back();
}

Shape Oriented(const Shape& matrix, bool transposed) {
  return transposed ? Shape{matrix[1], matrix[0]} : matrix;
}

Inferred InferGemm(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"transA", "transB"}));
  if (node.rank(0) != 2 || node.rank(1) != 2) return Invalid("A and B must be matrices");
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape,
                          kernels::MatMulShape(Oriented(node.shape(0), node.Flag("transA")),
                                               Oriented(node.shape(1), node.Flag("transB"))));
  if (node.has(2) && !BroadcastsTo(node.shape(2), shape)) return Invalid("C does not broadcast");
  return One(node.dtype(0), std::move(shape));
}

void DrawGemm(Draft& d) {
  const Type a = d.Take({.min_rank = 2, .max_rank = 2});
  const Shape left = Oriented(a.shape, d.Flag("transA"));
  const int64_t columns = d.Width();
  d.TakeWeights({a.dtype, Oriented({left[1], columns}, d.Flag("transB"))});
  if (d.Percent(60) || d.version() < 11) d.TakeWeights({a.dtype, d.Narrowed({left[0], columns})});
  for (const absl::string_view scale : {"alpha", "beta"}) {
    d.MaybeSet(scale, SomeFloat(d, {1, 2, -1, 0, IsFloat(a.dtype) ? 0.5F : 3}));
  }
}

Tensor Oriented(const Tensor& matrix, bool transposed) {
  Tensor result({matrix.dtype(), Oriented(matrix.shape(), transposed)});
  kernels::Transpose(matrix, transposed ? Ints{1, 0} : Ints{0, 1}, result);
  return result;
}

void EvalGemm(Evaluation& e) {
  const Arithmetic math = e.math();
  kernels::MatMul(math, Oriented(e.operand(0), e.Flag("transA")),
                  Oriented(e.operand(1), e.Flag("transB")), e.result());
  const Element alpha = math.Number(e.Get("alpha", 1.0));
  const Element beta = math.Number(e.Get("beta", 1.0));
  for (Element& product : e.result()) product = math.Mul(alpha, product);
  if (!e.has(2)) return;
  kernels::Zip(e.result(), e.operand(2), e.result(), [&](const Element& product, const Element& c) {
    return math.Add(product, math.Mul(beta, c));
  });
}

Inferred InferMatMulInteger(const NodeView& node) {
  for (size_t factor = 0; factor < 2; ++factor) {
    if (!node.has(factor + 2)) continue;
    if (node.dtype(factor + 2) != node.dtype(factor)) return Invalid("a zero point's type differs");
    const bool for_all = node.rank(factor + 2) <= 1 && ElementCount(node.shape(factor + 2)) == 1;
    const bool by_column =
        factor == 1 && node.rank(1) == 2 && node.shape(3) == Shape{node.shape(1)[1]};
    if (!for_all && !by_column) return Undetermined();
  }
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, kernels::MatMulShape(node.shape(0), node.shape(1)));
  return One(DType::kI32, std::move(shape));
}

void DrawMatMulInteger(Draft& d) {
  const Type a = d.Take({.min_rank = 1});
  const DType right = PickType(kByteTypes, d.random());
  d.TakeWeights({right, RightFactorShape(d, a.shape)});
  if (d.Percent(70))
    d.TakeWeights({a.dtype, {}});
  else
    d.Skip();
  if (d.Percent(50)) d.TakeWeights({right, {}});
}

Tensor Centred(const Evaluation& e, size_t factor) {
  const Arithmetic math = e.MathIn(DType::kI32);
  Tensor centred({DType::kI32, e.shape(factor)});
  const Tensor zero = e.has(factor + 2) ? e.operand(factor + 2) : Tensor::Scalar(DType::kI32, 0);
  kernels::Zip(e.operand(factor), zero, centred,
               [&](const Element& x, const Element& point) { return math.Sub(x, point); });
  return centred;
}

void EvalMatMulInteger(Evaluation& e) {
  kernels::MatMul(e.MathIn(DType::kI32), Centred(e, 0), Centred(e, 1), e.result());
}

Inferred InferDet(const NodeView& node) {
  const Shape& shape = node.shape(0);
  if (shape.size() < 2 || shape.back() != shape[shape.size() - 2])
    return WrongSize("the matrices are not square");
  if (shape.back() == 0) return Undetermined();
  return One(node.dtype(0), {shape.begin(), shape.end() - 2});
}

void DrawDet(Draft& d) {
  Shape shape = d.SomeShape(0, 1);
  shape.insert(shape.end(), 2, d.random().Between(1, 3));
  d.TakeExactly({PickType(d.types(), d.random()), shape});
}

double Eliminated(std::vector<double> matrix, int64_t size) {
  double product = 1;
  for (int64_t k = 0; k < size && product != 0; ++k) {
    const auto row = [&](int64_t i) { return matrix.begin() + i * size; };
    int64_t pivot = k;
    for (int64_t i = k; i < size; ++i)
      pivot = std::abs(row(i)[k]) > std::abs(row(pivot)[k]) ? i : pivot;
    if (pivot != k) std::swap_ranges(row(k), row(k + 1), row(pivot));
    product *= pivot != k ? -row(k)[k] : row(k)[k];
    for (int64_t i = k + 1; i < size && product != 0; ++i) {
      for (int64_t j = size; j-- > k;) row(i)[j] -= row(i)[k] / row(k)[k] * row(k)[j];
    }
  }
  return product;
}

// Elimination mixes the rows, so its error scales with a power of the heaviest one.
void EvalDet(Evaluation& e) {
  const Arithmetic math = e.math();
  const int64_t size = e.shape(0).back();
  kernels::Reduce(e.operand(0), {e.rank(0) - 2, e.rank(0) - 1}, e.result(),
                  [&](kernels::Elements matrix) {
                    Element heaviest;
                    for (int64_t row = 0; row < size; ++row) {
                      Accumulator weight(math);
                      for (const Element& x : matrix.subspan(row * size, size))
                        weight.Add(math.Abs(x));
                      heaviest = math.Max(heaviest, weight.Total());
                    }
                    Element scale = math.Number(1);
                    for (int64_t row = 0; row < size; ++row) scale = math.Mul(scale, heaviest);
                    if (scale.unknown()) return scale;
                    std::vector<double> numbers(matrix.size());
                    std::ranges::transform(matrix, numbers.begin(), &Element::real);
                    scale.bits = Element::Real(Eliminated(std::move(numbers), size)).bits;
                    return scale;
                  });
}

}  // namespace

Rows LinearRows() {
  constexpr Slot kBytes = Of(kByteTypes);
  return {
      {.name = "MatMul",
       .since = 1,
       .operands = {kShared, kShared},
       .types = {kFloatTypes, 9, kWideIntegers},
       .infer = InferMatMul,
       .draw = DrawMatMul,
       .eval = EvalMatMul,
       .work_per_element = ProductWork},
      {.name = "Gemm",
       .since = 7,
       .operands = {kShared, kShared, Optional(kShared).RequiredBefore(11)},
       .types = {kFloatTypes, 9, kWideIntegers},
       .attributes = {RealAttribute("alpha"), RealAttribute("beta"), IntAttribute("transA"),
                      IntAttribute("transB")},
       .infer = InferGemm,
       .draw = DrawGemm,
       .eval = EvalGemm,
       .work_per_element = ProductWork},
      {.name = "Det",
       .since = 11,
       .operands = {kShared},
       .types = kFloatsOf22,
       .infer = InferDet,
       .draw = DrawDet,
       .eval = EvalDet,
       .work_per_element =
           [](const NodeView& node) {
             return std::min<int64_t>(node.shape(0).back(), 1 << 20) * node.shape(0).back() *
                    node.shape(0).back();
           }},
      {.name = "MatMulInteger",
       .since = 10,
       .operands = {kShared, kBytes, Optional(kShared), Optional(kBytes)},
       .types = kByteTypes,
       .infer = InferMatMulInteger,
       .draw = DrawMatMulInteger,
       .eval = EvalMatMulInteger,
       .work_per_element = ProductWork},
  };
}

}  // namespace rwfuzz::onnx_dialect
