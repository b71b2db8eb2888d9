// Convolution and pooling, over tensors of the form [batch, channel, space...].
#include <algorithm>

#include "dialects/onnx/operators/rows.h"
#include "dialects/onnx/operators/sliding.h"
#include "tensor/kernels/contraction.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::onnx_dialect {
namespace {

Inferred InferConv(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, SlideFilter(node));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {node.shape(1)[0]}));
  return One(node.dtype(0), ImageShape(node.shape(0)[0], node.shape(1)[0], sliding.result_space));
}

void DrawConv(Draft& d) {
  const Type x = TakeImage(d);
  const Shape filter = DrawFilter(d, x);
  d.TakeWeights({x.dtype, filter});
  if (d.Percent(50)) d.TakeWeights({x.dtype, {filter[0]}});
}

void EvalConv(Evaluation& e) {
  kernels::Convolve(e.math(), e.operand(0), e.operand(1), e.Known(2),
                    Slide(e, SpaceOf(e.shape(1)))->window, e.Int("group", 1), e.result());
}

template <bool kHasIndices>
Inferred InferPool(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, Slide(node, *node.Find<Ints>("kernel_shape")));
  const Shape shape = ImageShape(node.shape(0)[0], node.shape(0)[1], sliding.result_space);
  ResultTypes types = One(node.dtype(0), shape);
  if (kHasIndices && node.version() >= 8) types.push_back({DType::kI64, shape});
  return types;
}

void DrawPool(Draft& d) {
  const Type x = TakeImage(d);
  if (d.Percent(80)) return d.Set("kernel_shape", DrawWindow(d, SpaceOf(x.shape)));
  // Windows that abut always start inside the input, however the count is rounded.
  Ints sizes;
  for (const int64_t size : SpaceOf(x.shape))
    sizes.push_back(std::min(size, d.random().Between(2, 3)));
  d.Set("kernel_shape", sizes);
  d.Set("strides", sizes);
  d.Flag("ceil_mode");
}

void DrawMaxPool(Draft& d) {
  DrawPool(d);
  if (d.Percent(80) || !d.Has("storage_order")) return;
  d.SetResultCount(2);
  d.Flag("storage_order");
}

void DrawAveragePool(Draft& d) {
  DrawPool(d);
  d.Flag("count_include_pad");
}

struct Pooled {
  const kernels::WindowView& view;
  kernels::Elements elements;
  int64_t plane_offset;
  int64_t result_offset;
};

void ForEachWindow(Evaluation& e, absl::FunctionRef<void(const Pooled&)> visit) {
  if (e.result().size() == 0) return;
  const Sliding sliding = *Slide(e, *e.Find<Ints>("kernel_shape"));
  const int64_t input_area = ElementCount(SpaceOf(e.shape(0)));
  const int64_t result_area = ElementCount(sliding.result_space);
  std::vector<Element> elements;
  for (Odometer at(sliding.result_space); !at.done(); at.Next()) {
    const kernels::WindowView view = ViewAt(sliding.window, SpaceOf(e.shape(0)), at.index());
    for (int64_t plane = 0; plane < e.shape(0)[0] * e.shape(0)[1]; ++plane) {
      elements.clear();
      for (const auto& tap : view.taps) {
        elements.push_back(e.operand(0)[plane * input_area + tap.in_input]);
      }
      visit({view, elements, plane * input_area, plane * result_area + at.position()});
    }
  }
}

Element IndexOfLargest(const Evaluation& e, const Pooled& pooled) {
  const std::vector<Element> order = kernels::SortedPositions(e.math(), pooled.elements, true);
  if (order.empty() || !order[0].exact()) return Element::Unknown();
  // Nothing says which of equal elements wins.
  if (e.bounded() && order.size() > 1 &&
      e.math().Equal(pooled.elements[order[0].integer()], pooled.elements[order[1].integer()])
              .bits != 0) {
    return Element::Unknown();
  }
  int64_t offset = pooled.view.taps[order[0].integer()].in_input;
  if (e.Flag("storage_order")) {
    const IntSpan space = SpaceOf(e.shape(0));
    const Ints at = CoordinatesOf(offset, space);
    offset = 0;
    for (size_t axis = space.size(); axis-- > 0;) offset = offset * space[axis] + at[axis];
  }
  return Element::Integer(pooled.plane_offset + offset);
}

// A search that starts from the lowest finite number does not get past it.
Element LargestInWindow(const Arithmetic& math, kernels::Elements elements) {
  const Element largest = kernels::Largest(math, elements);
  const bool at_floor = math.is_float() && std::isinf(largest.real()) && largest.real() < 0;
  return at_floor && math.precision().bounded ? Element::Unknown() : largest;
}

void EvalMaxPool(Evaluation& e) {
  const Arithmetic math = e.math();
  ForEachWindow(e, [&](const Pooled& pooled) {
    const Element largest = LargestInWindow(math, pooled.elements);
    e.result()[pooled.result_offset] = largest;
    if (!e.wants(1)) return;
    const bool lowest = largest.bits == ElementOf(e.dtype(0), -FormatOf(e.dtype(0)).largest).bits;
    e.result(1)[pooled.result_offset] = largest.unknown() || (lowest && e.bounded())
                                            ? Element::Unknown()
                                            : IndexOfLargest(e, pooled);
  });
}

int64_t PoolWork(const NodeView& node) { return ElementCount(*node.Find<Ints>("kernel_shape")); }

void EvalAveragePool(Evaluation& e) {
  const Arithmetic math = e.math();
  const bool with_padding = e.Flag("count_include_pad");
  ForEachWindow(e, [&](const Pooled& pooled) {
    const int64_t count =
        std::ssize(pooled.elements) + (with_padding ? pooled.view.padding_taps : 0);
    // Only ONNX's test data says that the overhang which ceil_mode adds is no padding.
    const bool open =
        count == 0 || (with_padding && count != PoolWork(e) && e.bounded() && e.version() < 22);
    e.result()[pooled.result_offset] = open ? Element::Unknown()
                                            : math.Div(kernels::Sum(math, pooled.elements),
                                                       math.Number(static_cast<double>(count)));
  });
}

Element PowerNorm(const Evaluation& e, kernels::Elements elements) {
  const Arithmetic math = e.math();
  const auto power = static_cast<double>(e.Int("p", 2));
  Accumulator sum(math);
  for (const Element& x : elements) sum.Add(math.Pow(math.Abs(x), math.type(), math.Number(power)));
  return math.Pow(sum.Total(), math.type(), math.Number(1 / power));
}

Inferred InferLpPool(const NodeView& node) {
  return node.Int("p", 2) < 1 ? Undetermined() : InferPool<false>(node);
}

void DrawLpPool(Draft& d) {
  DrawPool(d);
  d.MaybeSet("p", d.random().Between(1, 3));
}

void EvalLpPool(Evaluation& e) {
  ForEachWindow(e, [&](const Pooled& pooled) {
    e.result()[pooled.result_offset] = PowerNorm(e, pooled.elements);
  });
}

Inferred InferGlobalPool(const NodeView& node) {
  if (node.Int("p", 2) < 1) return Undetermined();
  if (node.rank(0) == 2) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  return One(node.dtype(0),
             ImageShape(node.shape(0)[0], node.shape(0)[1], Shape(node.rank(0) - 2, 1)));
}

template <Element (*kReduction)(const Arithmetic&, kernels::Elements)>
Element OfPlane(const Evaluation& e, kernels::Elements plane) {
  return kReduction(e.math(), plane);
}

template <Element (*kReduction)(const Evaluation&, kernels::Elements)>
Operator GlobalPool(absl::string_view name, const std::vector<AttributeRule>& attributes = {}) {
  return {.name = name,
          .since = 1,
          .operands = {kShared},
          .types = kFloatsOf22,
          .attributes = attributes,
          .infer = InferGlobalPool,
          .draw =
              [](Draft& d) {
                TakeImage(d);
                d.MaybeSet("p", d.random().Between(1, 3));
              },
          .eval =
              [](Evaluation& e) {
                const Ints axes = Iota(e.rank(0));
                kernels::Reduce(e.operand(0), SpaceOf(axes), e.result(),
                                [&](kernels::Elements plane) { return kReduction(e, plane); });
              }};
}

}  // namespace

Rows WindowRows() {
  const AttributeRule kernel_shape = IntsAttribute("kernel_shape");
  const AttributeRule dilations = IntsAttribute("dilations");
  const AttributeRule ceil_mode = IntAttribute("ceil_mode").Since(10);
  const AttributeRule power = IntAttribute("p");
  return {
      {.name = "Conv",
       .since = 1,
       .operands = {kShared, kShared, Optional(kShared)},
       .types = kFloatsOf22,
       .attributes = ConvolutionAttributes(),
       .infer = InferConv,
       .draw = DrawConv,
       .eval = EvalConv,
       .work_per_element = [](const NodeView& node) { return ConvolutionWork(node.shape(1)); },
       .weight = 2},
      {.name = "MaxPool",
       .since = 1,
       .operands = {kShared},
       .types = kFloatsOf22.Since(12, kByteTypes),
       .attributes = WindowAttributes({kernel_shape.Required(), dilations.Since(10), ceil_mode,
                                       IntAttribute("storage_order").Since(8)}),
       .infer = InferPool<true>,
       .draw = DrawMaxPool,
       .eval = EvalMaxPool,
       .work_per_element = PoolWork},
      {.name = "AveragePool",
       .since = 1,
       .operands = {kShared},
       .types = kFloatsOf22,
       .attributes = WindowAttributes({kernel_shape.Required(), dilations.Since(19), ceil_mode,
                                       IntAttribute("count_include_pad").Since(7)}),
       .infer = InferPool<false>,
       .draw = DrawAveragePool,
       .eval = EvalAveragePool,
       .work_per_element = PoolWork},
      {.name = "LpPool",
       .since = 2,
       .operands = {kShared},
       .types = kFloatsOf22,
       .attributes = WindowAttributes(
           {kernel_shape.Required(), dilations.Since(18), ceil_mode.Since(18), power}),
       .infer = InferLpPool,
       .draw = DrawLpPool,
       .eval = EvalLpPool,
       .work_per_element = PoolWork},
      GlobalPool<OfPlane<kernels::Mean>>("GlobalAveragePool"),
      GlobalPool<OfPlane<LargestInWindow>>("GlobalMaxPool"),
      GlobalPool<PowerNorm>("GlobalLpPool", {power}),
  };
}

}  // namespace rwfuzz::onnx_dialect
