// Operators that give a number another type or precision.
#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::hlo {
namespace {

DType TargetOf(const NodeView& view) { return view.Get(kResultType.name, DType::kF32); }

// Between two widths, the narrow side has one more axis, for the parts of a wide element.
Inferred InferBitcast(const NodeView& view) {
  Type type = {TargetOf(view), view.shape(0)};
  if (type.dtype == DType::kBool) return Undetermined();
  const int from = ByteWidth(view.dtype(0));
  const int to = ByteWidth(type.dtype);
  if (from > to) type.shape.push_back(from / to);
  if (from >= to) return ResultTypes{type};
  if (type.rank() == 0 || type.shape.back() != to / from)
    return Invalid("the last dimension of ", ToString(view.type(0)), " must be ", to / from);
  type.shape.pop_back();
  return ResultTypes{type};
}

void DrawBitcast(Draft& draft) {
  const Type type = draft.Take({.max_rank = 4});
  const int from = ByteWidth(type.dtype);
  const bool keeps_width = draft.Percent(50);
  const auto fits = [&](int to) {
    return keeps_width ? to == from
                       : to <= from || (type.rank() > 0 && type.shape.back() == to / from);
  };
  DType target = DType::kUnknown;
  do {
    target = PickType(kNumericTypes, draft.random());
  } while (!fits(ByteWidth(target)));
  draft.Set(kResultType.name, target);
}

// The parts lie in little-endian order.
void EvaluateBitcast(Evaluation& run) {
  const Tensor& source = run.operand(0);
  Tensor& result = run.result();
  const int64_t from = ByteWidth(source.dtype());
  const int64_t to = ByteWidth(result.dtype());
  const Arithmetic math = run.MathIn(result.dtype());
  for (int64_t i = 0; i < result.size(); ++i) {
    uint64_t bits = 0;
    bool sure = true;
    for (int64_t byte = 0; byte < to; ++byte) {
      const Element whole = source[(i * to + byte) / from];
      sure = sure && whole.has_sure_bits();
      bits |= (ToStorage(source.dtype(), whole) >> 8 * ((i * to + byte) % from) & 0xff) << 8 * byte;
    }
    result[i] = sure ? math.Load(FromStorage(result.dtype(), bits)) : Element::Unknown();
  }
}

// Rounds to even. What the exponent cannot hold becomes infinite or zero.
double WithPrecision(double number, int64_t exponent_bits, int64_t mantissa_bits, DType dtype) {
  if (!std::isfinite(number) || number == 0) return number;
  const auto last_place =
      static_cast<int>(std::ilogb(number) - std::min<int64_t>(mantissa_bits, 52));
  const double scaled = std::ldexp(number, -last_place);
  // With no bits after the leading one, it is the exponent that is made even.
  const bool stays = mantissa_bits == 0 && std::abs(scaled) == 1.5 && last_place % 2 != 0;
  const double rounded =
      std::ldexp(stays ? std::trunc(scaled) : std::nearbyint(scaled), last_place);
  const int own_largest = std::ilogb(FormatOf(dtype).largest);
  const int largest = exponent_bits > 11 ? own_largest : (1 << (exponent_bits - 1)) - 1;
  if (std::ilogb(rounded) > std::min(largest, own_largest)) return std::copysign(INFINITY, number);
  return largest < own_largest && std::ilogb(rounded) < 1 - largest ? std::copysign(0, number)
                                                                    : rounded;
}

void EvaluateReducePrecision(Evaluation& run) {
  const auto reduced = [&](double number) {
    return WithPrecision(number, run.Int("exponent_bits", 1), run.Int("mantissa_bits", 0),
                         run.dtype(0));
  };
  const double smallest_normal = FormatOf(run.dtype(0)).smallest_normal;
  kernels::Map(run.operand(0), run.result(), [&](const Element& a) {
    if (a.unknown()) return a;
    const double value = reduced(a.real());
    if (a.exact()) return run.math().Load(Element::Computed(value));
    // A subnormal has fewer bits to begin with.
    const double error =
        std::max(reduced(a.real() + a.error) - value, value - reduced(a.real() - a.error)) +
        (std::abs(a.real()) - a.error < smallest_normal ? smallest_normal : 0);
    if (!std::isfinite(value) || !std::isfinite(error)) return Element::Unknown();
    // It may be dropped where it does nothing in the type, and what precedes it be held wider.
    return Element{std::bit_cast<uint64_t>(value), error + a.error,
                   std::max(a.magnitude, std::abs(value))};
  });
}

Operator ReducePrecisionRow() {
  return {.name = "reduce-precision",
          .operands = {kShared},
          .types = kFloatTypes,
          .attributes = {NumberOf("exponent_bits"), NumberOf("mantissa_bits")},
          .infer = [](const NodeView& view) -> Inferred {
            if (view.Int("exponent_bits", 0) < 1 || view.Int("mantissa_bits", 0) < 0)
              return Invalid("it needs an exponent of at least one bit");
            return ResultTypes{view.type(0)};
          },
          .draw =
              [](Draft& draft) {
                draft.Take({});
                draft.Set("exponent_bits", draft.random().Pick<int64_t>({2, 4, 5, 5, 8, 8, 11}));
                draft.Set("mantissa_bits",
                          draft.random().Pick<int64_t>({0, 1, 2, 3, 7, 7, 10, 23, 52}));
              },
          .eval = EvaluateReducePrecision};
}

}  // namespace

Rows ConversionRows() {
  return {
      {.name = "convert",
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {kResultType},
       .infer = [](const NodeView& view) -> Inferred {
         return ResultTypes{{TargetOf(view), view.shape(0)}};
       },
       .draw =
           [](Draft& draft) {
             const bool stays_float = IsFloat(draft.Take({}).dtype) && draft.Percent(50);
             draft.Set(kResultType.name,
                       PickType(stays_float ? kFloatTypes : kAnyType, draft.random()));
           },
       .eval =
           [](Evaluation& run) {
             const Arithmetic math = run.MathIn(run.result().dtype());
             kernels::Map(run.operand(0), run.result(),
                          [&](const Element& a) { return math.Convert(run.dtype(0), a); });
           },
       .weight = 3},
      {.name = "bitcast-convert",
       .operands = {kShared},
       .types = kNumericTypes,
       .attributes = {kResultType},
       .infer = InferBitcast,
       .draw = DrawBitcast,
       .eval = EvaluateBitcast,
       .weight = 1.5},
      ReducePrecisionRow(),
  };
}

}  // namespace rwfuzz::hlo
