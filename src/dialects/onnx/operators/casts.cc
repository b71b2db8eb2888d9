// Conversions between element types.
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/elementwise.h"

namespace rwfuzz::onnx_dialect {
namespace {

Inferred InferCast(const NodeView& node) {
  return One(node.has(1) ? node.dtype(1) : *node.Find<DType>("to"), node.shape(0));
}

void DrawCast(Draft& d) {
  const DType from = d.Take({}).dtype;
  d.Set("to", d.Percent(15) ? from : PickType(kAnyType, d.random()));
}

void DrawCastLike(Draft& d) {
  d.Take({});
  d.Take({});
}

void EvalCast(Evaluation& e) {
  const Arithmetic math = e.MathIn(e.result().dtype());
  kernels::Map(e.operand(0), e.result(),
               [&](const Element& x) { return math.Convert(e.dtype(0), x); });
}

}  // namespace

Rows CastRows() {
  // Both matter only for 8-bit floats.
  const AttributeRule saturate = IntAttribute("saturate").Since(19);
  const AttributeRule round_mode = TextAttribute("round_mode").Since(24);
  return {
      {.name = "Cast",
       .since = 6,
       .operands = {kShared},
       .types = kAnyType,
       .attributes = {TypeAttribute("to").Required(), saturate, round_mode},
       .infer = InferCast,
       .draw = DrawCast,
       .eval = EvalCast},
      {.name = "CastLike",
       .since = 15,
       .operands = {kShared, Of(kAnyType)},
       .types = kAnyType,
       .attributes = {saturate, round_mode},
       .infer = InferCast,
       .draw = DrawCastLike,
       .eval = EvalCast},
  };
}

}  // namespace rwfuzz::onnx_dialect
