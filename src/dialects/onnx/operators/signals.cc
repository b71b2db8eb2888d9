// Fourier transforms, and the windows that go with them.
#include <numbers>

#include "dialects/onnx/operators/composer.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int64_t kLongestSignal = 1 << 20;

Inferred InferWindow(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"periodic"}));
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t size, KnownInteger(node, 0));
  const DType dtype = node.Get("output_datatype", DType::kF32);
  if (size < 2 || !kFloatTypes.contains(dtype)) return Undetermined();
  return One(dtype, {size});
}

void DrawSignalWindow(Draft& d) {
  TakeIntegers(d, {PickType(kIndexTypes, d.random()), {}}, 2, 8);
  d.Flag("periodic");
  d.MaybeSet("output_datatype", PickType(kIeeeFloats, d.random()));
}

void EvalWindow(Evaluation& e) {
  const absl::string_view name = e.op().name;
  const double mean = name == "HannWindow" ? 0.5 : name == "HammingWindow" ? 25.0 / 46 : 0.42;
  const double second = name == "BlackmanWindow" ? 0.08 : 0;
  const auto period = static_cast<double>(e.result().size() - (e.Flag("periodic", true) ? 0 : 1));
  // Its defining function computes in single precision.
  const double error =
      16 * std::max(e.MathIn(e.result().dtype()).unit(), e.MathIn(DType::kF32).unit());
  for (int64_t i = 0; i < e.result().size(); ++i) {
    const double angle = kTurn * static_cast<double>(i) / period;
    e.result()[i] = {
        Element::Real(mean - (1 - mean - second) * std::cos(angle) + second * std::cos(2 * angle))
            .bits,
        error, 1};
  }
}

// A matrix from [place, part] to [place, part], where the parts are real and imaginary.
Term FourierMatrix(Composer& c, const Shape& shape, int64_t length, bool inverse) {
  const DType dtype = c.node().dtype(0);
  const Term matrix = c.Tabulated({dtype, shape}, [&](int64_t offset) {
    const Ints at = CoordinatesOf(offset, shape);
    // A real signal's spectrum mirrors itself, and only its first half is given.
    const bool halved = shape[3] == 1;
    double weight = halved && at[0] > 0 && 2 * at[0] != length ? 2 : 1;
    if (at[0] >= (halved ? length / 2 + 1 : length)) weight = 0;
    if (inverse) weight /= static_cast<double>(length);
    const double angle = (inverse ? kTurn : -kTurn) * static_cast<double>(at[0] * at[2] % length) /
                         static_cast<double>(length);
    const double entry = at[1] == at[3] ? std::cos(angle)
                         : at[1] == 0   ? std::sin(angle)
                                        : -std::sin(angle);
    // Fast transforms have errors of their own, which grow with the length.
    return Element{Element::Real(std::abs(entry) < 1e-9 ? 0 : weight * entry).bits,
                   weight * c.unit(dtype) * static_cast<double>(16 + 4 * length), weight};
  });
  return c.Reshape(matrix, {shape[0] * shape[1], shape[2] * shape[3]});
}

absl::StatusOr<Terms> DefineDft(Composer& c) {
  const NodeView& node = c.node();
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"inverse", "onesided"}));
  const int64_t rank = node.rank(0);
  if (rank < 2 || (node.shape(0).back() != 1 && node.shape(0).back() != 2))
    return WrongSize("the last axis must have one or two parts");
  RWFUZZ_ASSIGN_OR_RETURN(int64_t axis, node.has(2)
                                            ? KnownInteger(node, 2)
                                            : node.Int("axis", node.version() < 20 ? 1 : -2));
  RWFUZZ_ASSIGN_OR_RETURN(axis, NormalizeAxis(axis, rank));
  if (axis == rank - 1) return Invalid("the last axis holds no signal");
  const int64_t size = node.shape(0)[axis];
  const bool inverse = node.Flag("inverse");
  const bool onesided = node.Flag("onesided");
  if (onesided && node.shape(0).back() != (inverse ? 2 : 1))
    return WrongSize("one side is for real signals");
  if (rank == 2 || (onesided && inverse)) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t length, node.has(1)          ? KnownInteger(node, 1)
                                                : onesided&& inverse ? 2 * (size - 1)
                                                                     : size);
  if (length < 1 || length > kLongestSignal || ElementCount(node.shape(0)) == 0)
    return Undetermined();
  const Shape matrix = {size, node.shape(0).back(), onesided && !inverse ? length / 2 + 1 : length,
                        onesided && inverse ? 1 : 2};
  Ints swap = Iota(rank);
  std::swap(swap[axis], swap[rank - 2]);
  const Term signals = c.Transpose(c.operand(0), swap);
  Shape shape = c.shape(signals);
  shape[rank - 2] = matrix[2];
  shape[rank - 1] = matrix[3];
  const Term spectra = c.Apply("MatMul", {c.Reshape(signals, {-1, matrix[0] * matrix[1]}),
                                          FourierMatrix(c, matrix, length, inverse)});
  return Terms{c.Transpose(c.Reshape(spectra, shape), swap)};
}

void DrawDft(Draft& d) {
  const Shape shape = {d.random().Between(1, 2), d.Dimension(), d.random().Between(1, 2)};
  d.TakeExactly({PickType(d.types(), d.random()), shape});
  d.Percent(30) ? TakeIntegers(d, {DType::kI64, {}}, 1, 6) : d.Skip();
  if (d.Percent(40)) d.TakeConstant(Tensor::Scalar(DType::kI64, 1));
  d.Flag(shape[2] == 1 ? "onesided" : "inverse");
}

absl::StatusOr<Terms> DefineStft(Composer& c) {
  const NodeView& node = c.node();
  if (node.rank(0) != 3 || (node.has(2) && node.rank(2) != 1))
    return Invalid("the signal or the window has a wrong rank");
  if (!node.has(2) && !node.has(3)) return Undetermined();
  if (node.has(3) && node.dtype(3) != node.dtype(1))
    return Invalid("the frame's step and length differ in type");
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t step, KnownInteger(node, 1));
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t length,
                          node.has(3) ? KnownInteger(node, 3) : node.shape(2)[0]);
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {length}));
  if (step < 1 || length < 1 || length > node.shape(0)[1])
    return WrongSize("no frame fits the signal");
  // ONNX's own shape inference has another default.
  if (node.Find<int64_t>("onesided") == nullptr) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  const Term places =
      c.Tabulated({DType::kI64, {(node.shape(0)[1] - length) / step + 1, length}},
                  [&](int64_t i) { return Element::Integer(i / length * step + i % length); });
  Term frames = c.Apply("Gather", {c.operand(0), places}, {{"axis", 1}});
  if (node.has(2)) frames = c.Apply("Mul", {frames, c.Reshape(c.operand(2), {length, 1})});
  return Terms{c.Apply("DFT", {frames}, {{"onesided", node.Int("onesided", 1)}})};
}

void DrawStft(Draft& d) {
  const Type signal = {PickType(d.types(), d.random()),
                       {d.random().Between(1, 2), d.random().Between(4, 8), 1}};
  const int64_t length = d.random().Between(2, 4);
  d.TakeExactly(signal);
  TakeIntegers(d, {DType::kI64, {}}, 1, 3);
  d.Percent(60) ? d.TakeWeights({signal.dtype, {length}}) : d.Skip();
  TakeIntegers(d, {DType::kI64, {}}, length, length);
  d.Set("onesided", d.random().Between(0, 1));
}

Operator SignalWindow(absl::string_view name) {
  return {.name = name,
          .since = 17,
          .operands = {kIndices},
          .types = kFloatTypes,
          .attributes = {IntAttribute("periodic"), TypeAttribute("output_datatype")},
          .infer = InferWindow,
          .draw = DrawSignalWindow,
          .eval = EvalWindow,
          .weight = 0.3};
}

}  // namespace

Rows SignalRows() {
  const AttributeRule onesided = IntAttribute("onesided");
  return {
      SignalWindow("BlackmanWindow"),
      SignalWindow("HammingWindow"),
      SignalWindow("HannWindow"),
      Composed<DefineDft>({.name = "DFT",
                           .since = 17,
                           .operands = {kShared, Optional(kIndices), Optional(kList, 20)},
                           .types = kFloatTypes,
                           .attributes = {onesided, IntAttribute("inverse"),
                                          IntAttribute("axis").BecomesOperand(2, 20)},
                           .draw = DrawDft}),
      Composed<DefineStft>({.name = "STFT",
                            .since = 17,
                            .operands = {kShared, kIndices, Optional(kShared), Optional(kIndices)},
                            .types = kFloatTypes,
                            .attributes = {onesided},
                            .draw = DrawStft}),
  };
}

}  // namespace rwfuzz::onnx_dialect
