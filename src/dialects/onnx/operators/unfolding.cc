// The reverses of convolution and pooling, which spread each element over a window.
#include <numeric>

#include "dialects/onnx/operators/sliding.h"

namespace rwfuzz::onnx_dialect {
namespace {

// The window then slides over the result.
absl::StatusOr<Sliding> Unfold(const NodeView& node, IntSpan sizes) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  const IntSpan space = SpaceOf(node.shape(0));
  const Ints extra = node.Get("output_padding", Ints(space.size(), 0));
  const Ints* wanted = node.Find<Ints>("output_shape");
  if (sizes.size() != space.size() || extra.size() != space.size())
    return Invalid("the window's rank is not the input's");
  if (wanted != nullptr && (wanted->size() != space.size() || !CheckShape(*wanted).ok()))
    return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(
      const size_t mode, Choice(node, "auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"}));
  Sliding sliding;
  RWFUZZ_ASSIGN_OR_RETURN(sliding.window, WindowOf(node, sizes));
  kernels::Window& window = sliding.window;
  for (size_t axis = 0; axis < space.size(); ++axis) {
    const int64_t stride = window.strides[axis];
    if (extra[axis] < 0 || extra[axis] >= stride) return Undetermined();
    const int64_t whole =
        stride * (space[axis] - 1) + extra[axis] + (sizes[axis] - 1) * window.dilations[axis] + 1;
    if (wanted != nullptr || mode >= 2) {
      const int64_t padding = whole - (wanted != nullptr ? (*wanted)[axis] : space[axis] * stride);
      // Before opset 11, the odd one goes to the other side by one reading.
      if (padding < 0 || (node.version() < 11 && padding % 2 != 0) ||
          (mode >= 2 && extra[axis] != 0))
        RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
      window.padding_before[axis] =
          std::max<int64_t>(mode == 2 ? padding / 2 : padding - padding / 2, 0);
      window.padding_after[axis] = padding - window.padding_before[axis];
    }
    sliding.result_space.push_back(whole - window.padding_before[axis] -
                                   window.padding_after[axis]);
    if (sliding.result_space.back() < 1) return WrongSize("the padding leaves nothing");
  }
  return sliding;
}

Inferred InferConvTranspose(const NodeView& node) {
  const Shape& filter = node.shape(1);
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  if (node.rank(1) != node.rank(0)) return Invalid("the filter and the input differ in rank");
  if (ElementCount(filter) == 0) return Undetermined();
  const int64_t groups = node.Int("group", 1);
  if (groups < 1 || filter[0] != node.shape(0)[1] || filter[0] % groups != 0)
    return WrongSize("filter ", ToString(filter), " does not fit the channels");
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 2, {filter[1] * groups}));
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, Unfold(node, SpaceOf(filter)));
  return One(node.dtype(0), ImageShape(node.shape(0)[0], filter[1] * groups, sliding.result_space));
}

void DrawConvTranspose(Draft& d) {
  const Type x = d.Take({.min_rank = 3, .max_rank = 4, .nonempty = true});
  const int64_t groups = d.Percent(60) ? 1 : SomeDivisor(d, x.shape[1]);
  const size_t rank = x.shape.size() - 2;
  Ints sizes(rank);
  Ints strides(rank, 1);
  Ints extra(rank);
  Ints pads(2 * rank);
  const bool strided = d.Percent(50);
  for (size_t axis = 0; axis < rank; ++axis) {
    sizes[axis] = d.random().Between(1, 3);
    if (strided) strides[axis] = d.random().Between(1, std::min<int64_t>(sizes[axis], 2));
    extra[axis] = d.random().Between(0, strides[axis] - 1);
    pads[axis] = d.random().Between(0, sizes[axis] / 2);
    pads[rank + axis] = d.random().Between(0, (sizes[axis] - 1) / 2);
  }
  const Shape filter = ImageShape(x.shape[1], d.random().Between(1, 3), sizes);
  d.TakeWeights({x.dtype, filter});
  if (d.Percent(50)) d.TakeWeights({x.dtype, {filter[1] * groups}});
  if (groups > 1) d.Set("group", groups);
  if (strided) d.Set("strides", strides);
  d.MaybeSet("kernel_shape", sizes);
  if (d.version() >= 11 && d.Percent(15))
    return d.Set("auto_pad", d.random().Pick<std::string>({"SAME_UPPER", "SAME_LOWER", "VALID"}));
  d.MaybeSet("pads", pads);
  d.MaybeSet("output_padding", extra);
  if (d.Percent(20)) d.Set("dilations", Ints(rank, 2));
}

void EvalConvTranspose(Evaluation& e) {
  const Arithmetic math = e.math();
  const Tensor& filter = e.operand(1);
  const Sliding sliding = *Unfold(e, SpaceOf(filter.shape()));
  const int64_t channels = e.shape(0)[1];
  const int64_t features = filter.shape()[1];
  const int64_t group_channels = channels / e.Int("group", 1);
  const int64_t input_area = ElementCount(SpaceOf(e.shape(0)));
  const int64_t area = ElementCount(sliding.result_space);
  const int64_t taps = ElementCount(sliding.window.sizes);
  std::vector<Accumulator> sums(e.result().size(), Accumulator(math));
  for (Odometer at(SpaceOf(e.shape(0))); !at.done(); at.Next()) {
    const kernels::WindowView view = ViewAt(sliding.window, sliding.result_space, at.index());
    for (int64_t pair = 0; pair < e.shape(0)[0] * channels * features; ++pair) {
      const int64_t plane = pair / features;
      const Element x = e.operand(0)[plane * input_area + at.position()];
      for (const auto& tap : view.taps) {
        sums[(plane / group_channels * features + pair % features) * area + tap.in_input].Add(
            math.Mul(x, filter[pair % (channels * features) * taps + tap.in_window]));
      }
    }
  }
  // A runtime may multiply each weight by the zeros between the elements.
  const bool open = std::ranges::any_of(
      filter, [&](const Element& weight) { return math.Mul({}, weight).unknown(); });
  for (int64_t i = 0; i < e.result().size(); ++i) {
    if (e.has(2)) sums[i].Add(e.operand(2)[i / area % e.operand(2).size()]);
    e.result()[i] = open ? Element::Unknown() : sums[i].Total();
  }
}

absl::StatusOr<Shape> UnpooledShape(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, Unfold(node, *node.Find<Ints>("kernel_shape")));
  return ImageShape(node.shape(0)[0], node.shape(0)[1], sliding.result_space);
}

Inferred InferMaxUnpool(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, node.shape(0)));
  RWFUZZ_ASSIGN_OR_RETURN(const Shape inferred, UnpooledShape(node));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(inferred));
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, node.KnownList(2, inferred));
  if (!std::ranges::equal(shape, inferred, std::greater_equal())) return Undetermined();
  return One(node.dtype(0), std::move(shape));
}

void DrawMaxUnpool(Draft& d) {
  const Type x = d.Take({.min_rank = 3, .max_rank = 4, .nonempty = true});
  Ints sizes(x.rank() - 2, 1);
  sizes.back() = 2;
  d.TakeConstant(Tensor::Tabulated({DType::kI64, x.shape}, [&](int64_t i) {
    return Element::Integer(2 * i + d.random().Between(0, 1));
  }));
  d.Set("kernel_shape", sizes);
  d.Set("strides", sizes);
}

void EvalMaxUnpool(Evaluation& e) {
  const Shape inferred = *UnpooledShape(e);
  const Ints strides = StridesOf(e.result().shape());
  std::vector<bool> written(e.result().size());
  for (int64_t i = 0; i < e.operand(0).size(); ++i) {
    const Element index = e.operand(1)[i];
    if (!index.exact() || index.integer() < 0 || index.integer() >= ElementCount(inferred))
      return e.Stop();
    const Ints at = CoordinatesOf(index.integer(), inferred);
    const int64_t offset = std::inner_product(at.begin(), at.end(), strides.begin(), int64_t{0});
    e.result()[offset] = written[offset] ? Element::Unknown() : e.operand(0)[i];
    written[offset] = true;
  }
}

absl::StatusOr<Sliding> SlideBlocks(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Ints image, node.KnownList(1));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints block, node.KnownList(2));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(image));
  return image.size() < 2 ? Invalid("the image must have two axes or more")
                          : Slide(node, block, image);
}

Inferred InferCol2Im(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, SlideBlocks(node));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(sliding.result_space));
  const Shape& columns = node.shape(0);
  const int64_t taps = ElementCount(sliding.window.sizes);
  if (columns.size() != 3 || columns[1] % taps != 0 ||
      columns[2] != ElementCount(sliding.result_space))
    return WrongSize("the columns do not fit the blocks");
  if (!kNumericTypes.contains(node.dtype(0))) return Undetermined();
  return One(node.dtype(0), ImageShape(columns[0], columns[1] / taps, *node.KnownList(1)));
}

void DrawCol2Im(Draft& d) {
  const Type x =
      d.Take({.types = d.types() & kNumericTypes, .min_rank = 3, .max_rank = 3, .nonempty = true});
  const int64_t taps = SomeDivisor(d, x.shape[1]);
  const int64_t rows = SomeDivisor(d, x.shape[2]);
  const int64_t stride = d.random().Between(1, 2);
  d.TakeConstant(Tensor::List({rows, (x.shape[2] / rows - 1) * stride + taps}));
  d.TakeConstant(Tensor::List({1, taps}));
  if (stride > 1) d.Set("strides", Ints{1, stride});
}

void EvalCol2Im(Evaluation& e) {
  const Arithmetic math = e.math();
  const Sliding sliding = *SlideBlocks(e);
  const IntSpan image = SpaceOf(e.result().shape());
  const int64_t taps = ElementCount(sliding.window.sizes);
  if (e.result().size() == 0) return;
  std::vector<Accumulator> sums(e.result().size(), Accumulator(math));
  for (Odometer at(sliding.result_space); !at.done(); at.Next()) {
    for (const auto& tap : ViewAt(sliding.window, image, at.index()).taps) {
      for (int64_t plane = 0; plane < e.result().size() / ElementCount(image); ++plane)
        sums[plane * ElementCount(image) + tap.in_input].Add(
            e.operand(0)[(plane * taps + tap.in_window) * e.shape(0)[2] + at.position()]);
    }
  }
  std::ranges::transform(sums, e.result().begin(), &Accumulator::Total);
}

}  // namespace

Rows UnfoldingRows() {
  const AttributeRule pads = IntsAttribute("pads");
  const AttributeRule strides = IntsAttribute("strides");
  return {
      {.name = "ConvTranspose",
       .since = 1,
       .operands = {kShared, kShared, Optional(kShared)},
       .types = kFloatsOf22,
       .attributes =
           ConvolutionAttributes({IntsAttribute("output_padding"), IntsAttribute("output_shape")}),
       .infer = InferConvTranspose,
       .draw = DrawConvTranspose,
       .eval = EvalConvTranspose,
       .work_per_element =
           [](const NodeView& node) {
             return ElementCount(node.shape(1)) / node.shape(1)[1] / node.Int("group", 1);
           },
       .weight = 2},
      {.name = "MaxUnpool",
       .since = 9,
       .operands = {kShared, kList, Optional(kList)},
       .types = kFloatsOf22,
       .attributes = {IntsAttribute("kernel_shape").Required(), pads, strides},
       .infer = InferMaxUnpool,
       .draw = DrawMaxUnpool,
       .eval = EvalMaxUnpool},
      {.name = "Col2Im",
       .since = 18,
       .operands = {kShared, kList, kList},
       .types = kValues,
       .attributes = {IntsAttribute("dilations"), pads, strides},
       .infer = InferCol2Im,
       .draw = DrawCol2Im,
       .eval = EvalCol2Im},
  };
}

}  // namespace rwfuzz::onnx_dialect
