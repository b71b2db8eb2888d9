// Convolution and pooling, over tensors of the form [batch, channel, space...].
#include <algorithm>

#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/contraction.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr int64_t kMaxWindowParameter = 1 << 19;

struct Sliding {
  kernels::Window window;
  Shape result_space;
};

IntSpan SpaceOf(const Shape& shape) { return IntSpan(shape).subspan(2); }

absl::Status CheckImage(const NodeView& node) {
  if (node.rank(0) < 3) return Invalid("the input must have rank 3 or more");
  return ElementCount(IntSpan(node.shape(0)).subspan(1)) > 0 ? absl::OkStatus() : Undetermined();
}

absl::Status CheckParameters(absl::string_view name, IntSpan list, size_t count, int64_t least) {
  if (list.size() != count || std::ranges::min(list) < least) {
    return Invalid(name, " cannot be ", ToString(list));
  }
  return std::ranges::max(list) <= kMaxWindowParameter ? absl::OkStatus() : Undetermined();
}

// Settles the padding of one axis, and gives the number of window positions.
absl::StatusOr<int64_t> SlideAlong(const NodeView& node, size_t axis, kernels::Window& window) {
  const int64_t size = node.shape(0)[axis + 2];
  const int64_t stride = window.strides[axis];
  const int64_t reach = (window.sizes[axis] - 1) * window.dilations[axis] + 1;
  const std::string mode = node.Text("auto_pad", "NOTSET");
  if (mode == "SAME_UPPER" || mode == "SAME_LOWER") {
    const int64_t padding = (size - 1) / stride * stride + reach - size;
    if (padding < 0) return Undetermined();
    window.padding_before[axis] = (padding + (mode == "SAME_LOWER" ? 1 : 0)) / 2;
    window.padding_after[axis] = padding - window.padding_before[axis];
  } else if (mode != "NOTSET" && mode != "VALID") {
    return Invalid("auto_pad cannot be ", mode);
  }
  const int64_t room = size + window.padding_before[axis] + window.padding_after[axis] - reach;
  // With ceil_mode the last window may hang over the end, even where it is the only one.
  const int64_t overhang = node.Flag("ceil_mode") ? stride - 1 : 0;
  if (room + overhang < 0) return WrongSize("the window is larger than the padded input");
  const int64_t steps = (room + overhang) / stride;
  // Releases of the specification differ on a last window that starts past the input.
  if (node.Flag("ceil_mode") && steps * stride >= size + window.padding_before[axis]) {
    return Undetermined();
  }
  return steps + 1;
}

absl::StatusOr<Sliding> Slide(const NodeView& node, IntSpan sizes) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"ceil_mode", "count_include_pad", "storage_order"}));
  const size_t rank = node.shape(0).size() - 2;
  const Ints pads = node.Get("pads", Ints(2 * rank, 0));
  Sliding sliding = {{.sizes = Ints(sizes.begin(), sizes.end()),
                      .strides = node.Get("strides", Ints(rank, 1)),
                      .dilations = node.Get("dilations", Ints(rank, 1))}};
  kernels::Window& window = sliding.window;
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("kernel_shape", sizes, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(sizes));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("strides", window.strides, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("dilations", window.dilations, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("pads", pads, 2 * rank, 0));
  if (node.Text("auto_pad", "NOTSET") != "NOTSET" &&
      (node.Find<Ints>("pads") != nullptr || node.Flag("ceil_mode"))) {
    return Undetermined();
  }
  window.padding_before.assign(pads.begin(), pads.begin() + rank);
  window.padding_after.assign(pads.begin() + rank, pads.end());
  for (size_t axis = 0; axis < rank; ++axis) {
    RWFUZZ_ASSIGN_OR_RETURN(const int64_t count, SlideAlong(node, axis, window));
    sliding.result_space.push_back(count);
  }
  return sliding;
}

Shape ImageShape(int64_t batch, int64_t channels, Shape space) {
  space.insert(space.begin(), {batch, channels});
  return space;
}

// Draws the window's attributes, and gives its sizes.
Ints DrawWindow(Draft& d, IntSpan space, bool may_dilate) {
  const size_t rank = space.size();
  const bool automatic = d.Percent(20);
  const bool padded = !automatic && d.Percent(50);
  const bool strided = d.Percent(40);
  const bool dilated = may_dilate && !automatic && d.Percent(25);
  Ints sizes(rank);
  Ints strides(rank);
  Ints dilations(rank);
  Ints pads(2 * rank);
  for (size_t axis = 0; axis < rank; ++axis) {
    sizes[axis] = d.random().Between(1, std::min<int64_t>(space[axis], 3));
    strides[axis] = d.random().Between(1, std::min<int64_t>(sizes[axis], 2));
    dilations[axis] = 2 * sizes[axis] - 1 <= space[axis] ? d.random().Between(1, 2) : 1;
    pads[axis] = d.random().Between(0, sizes[axis] - 1);
    pads[rank + axis] = d.Percent(60) ? pads[axis] : d.random().Between(0, sizes[axis] - 1);
  }
  if (automatic)
    d.Set("auto_pad", d.random().Pick<std::string>({"SAME_UPPER", "SAME_LOWER", "VALID"}));
  if (padded) d.Set("pads", pads);
  if (strided) d.Set("strides", strides);
  if (dilated) d.Set("dilations", dilations);
  return sizes;
}

Type TakeImage(Draft& d) { return d.Take({.min_rank = 3, .nonempty = true}); }

Inferred InferConv(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  const Shape& filter = node.shape(1);
  if (node.rank(1) != node.rank(0)) return Invalid("the filter and the input differ in rank");
  if (ElementCount(filter) == 0) return Undetermined();
  const int64_t groups = node.Int("group", 1);
  const int64_t channels = node.shape(0)[1];
  if (groups < 1 || channels % groups != 0 || channels / groups != filter[1] ||
      filter[0] % groups != 0) {
    return WrongSize("filter ", ToString(filter), " does not fit ", channels, " channels in ",
                     groups, " groups");
  }
  const Ints* declared = node.Find<Ints>("kernel_shape");
  if (declared != nullptr && IntSpan(*declared) != SpaceOf(filter)) {
    return Invalid("kernel_shape differs from the filter's");
  }
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {filter[0]}));
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, Slide(node, SpaceOf(filter)));
  return One(node.dtype(0), ImageShape(node.shape(0)[0], filter[0], sliding.result_space));
}

void DrawConv(Draft& d) {
  const Type x = TakeImage(d);
  const int64_t channels = x.shape[1];
  const int64_t groups = d.Percent(70) ? 1 : d.random().Pick({channels, 2 - channels % 2});
  const int64_t features = groups * (groups == 1 ? d.Dimension() : d.random().Between(1, 2));
  const Ints sizes = DrawWindow(d, SpaceOf(x.shape), true);
  d.TakeWeights({x.dtype, ImageShape(features, channels / groups, sizes)});
  if (d.Percent(50)) d.TakeWeights({x.dtype, {features}});
  if (groups > 1) d.Set("group", groups);
  d.MaybeSet("kernel_shape", sizes);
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
  if (kHasIndices) types.push_back({DType::kI64, shape});
  return types;
}

void DrawPool(Draft& d, bool may_dilate) {
  const Type x = TakeImage(d);
  if (d.Percent(80)) return d.Set("kernel_shape", DrawWindow(d, SpaceOf(x.shape), may_dilate));
  // Windows that abut always start inside the input, however the count is rounded.
  Ints sizes;
  for (const int64_t size : SpaceOf(x.shape))
    sizes.push_back(std::min(size, d.random().Between(2, 3)));
  d.Set("kernel_shape", sizes);
  d.Set("strides", sizes);
  d.Flag("ceil_mode");
}

void DrawMaxPool(Draft& d) {
  DrawPool(d, true);
  if (d.Percent(80)) return;
  d.SetResultCount(2);
  d.Flag("storage_order");
}

void DrawAveragePool(Draft& d) {
  DrawPool(d, d.version() >= 19);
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
    // Nothing says whether the overhang that ceil_mode adds counts as padding.
    const bool open = count == 0 || (with_padding && count != PoolWork(e));
    e.result()[pooled.result_offset] = open ? Element::Unknown()
                                            : math.Div(kernels::Sum(math, pooled.elements),
                                                       math.Number(static_cast<double>(count)));
  });
}

Inferred InferGlobalPool(const NodeView& node) {
  if (node.rank(0) == 2) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  return One(node.dtype(0),
             ImageShape(node.shape(0)[0], node.shape(0)[1], Shape(node.rank(0) - 2, 1)));
}

template <Element (*kReduction)(const Arithmetic&, kernels::Elements)>
Operator GlobalPool(absl::string_view name) {
  return {.name = name,
          .since = 1,
          .operands = {kShared},
          .types = kFloatsOf22,
          .infer = InferGlobalPool,
          .draw = [](Draft& d) { TakeImage(d); },
          .eval =
              [](Evaluation& e) {
                const Ints axes = Iota(e.rank(0));
                kernels::Reduce(
                    e.operand(0), SpaceOf(axes), e.result(),
                    [&](kernels::Elements plane) { return kReduction(e.math(), plane); });
              }};
}

std::vector<AttributeRule> WindowAttributes(std::vector<AttributeRule> own) {
  own.insert(own.end(),
             {TextAttribute("auto_pad"), IntsAttribute("pads"), IntsAttribute("strides")});
  return own;
}

}  // namespace

Rows WindowRows() {
  const AttributeRule kernel_shape = IntsAttribute("kernel_shape");
  const AttributeRule dilations = IntsAttribute("dilations");
  const AttributeRule ceil_mode = IntAttribute("ceil_mode");
  return {
      {.name = "Conv",
       .since = 1,
       .operands = {kShared, kShared, Optional(kShared)},
       .types = kFloatsOf22,
       .attributes = WindowAttributes({kernel_shape, dilations, IntAttribute("group")}),
       .infer = InferConv,
       .draw = DrawConv,
       .eval = EvalConv,
       .work_per_element =
           [](const NodeView& node) { return ElementCount(node.shape(1)) / node.shape(1)[0]; }},
      {.name = "MaxPool",
       .since = 8,
       .operands = {kShared},
       .types = {kIeeeFloats | kByteTypes, 22, DType::kBF16},
       .attributes = WindowAttributes(
           {kernel_shape.Required(), dilations, ceil_mode, IntAttribute("storage_order")}),
       .infer = InferPool<true>,
       .draw = DrawMaxPool,
       .eval = EvalMaxPool,
       .work_per_element = PoolWork},
      {.name = "AveragePool",
       .since = 7,
       .operands = {kShared},
       .types = kFloatsOf22,
       .attributes = WindowAttributes({kernel_shape.Required(), dilations.Since(19), ceil_mode,
                                       IntAttribute("count_include_pad")}),
       .infer = InferPool<false>,
       .draw = DrawAveragePool,
       .eval = EvalAveragePool,
       .work_per_element = PoolWork},
      GlobalPool<kernels::Mean>("GlobalAveragePool"),
      GlobalPool<LargestInWindow>("GlobalMaxPool"),
  };
}

}  // namespace rwfuzz::onnx_dialect
