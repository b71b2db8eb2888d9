// Operators that read an image at coordinates which are data.
#include "dialects/onnx/operators/composer.h"
#include "dialects/onnx/operators/sliding.h"
#include "tensor/kernels/interpolation.h"

namespace rwfuzz::onnx_dialect {
namespace {

using kernels::Taps;

// How far a coordinate of about `size`, computed in the type of `math`, may be off.
double Drift(const Arithmetic& math, double size) { return 4 * math.unit() * (std::abs(size) + 1); }

// In the plane of one channel of one image.
Element SampleIn(const Evaluation& e, int64_t plane, absl::Span<const Taps> taps) {
  std::vector<const Taps*> axes;
  for (const Taps& axis : taps) axes.push_back(&axis);
  const IntSpan space = SpaceOf(e.shape(0));
  const Tensor& input = e.operand(0);
  return kernels::Sample(e.math(), axes, space, [&](int64_t offset) {
    return input[plane * ElementCount(space) + offset];
  });
}

absl::StatusOr<size_t> GridMode(const NodeView& node) {
  return node.version() < 20 ? Choice(node, "mode", {"bilinear", "nearest", "bicubic"})
                             : Choice(node, "mode", {"linear", "nearest", "cubic"});
}

Inferred InferGridSample(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"align_corners"}));
  RWFUZZ_RETURN_IF_ERROR(GridMode(node).status());
  RWFUZZ_RETURN_IF_ERROR(Choice(node, "padding_mode", {"zeros", "border", "reflection"}).status());
  const Shape& grid = node.shape(1);
  if (node.rank(1) != node.rank(0) || grid[0] != node.shape(0)[0] ||
      grid.back() != node.rank(0) - 2 || (node.version() < 20 && node.rank(0) != 4))
    return WrongSize("grid ", ToString(grid), " does not fit the input");
  if (!IsFloat(node.dtype(0))) return Undetermined();
  return One(node.dtype(0),
             ImageShape(grid[0], node.shape(0)[1], {grid.begin() + 1, grid.end() - 1}));
}

void DrawGridSample(Draft& d) {
  const Type x =
      d.Take({.types = d.types() & kFloatTypes, .min_rank = 4, .max_rank = 4, .nonempty = true});
  d.TakeWeights({x.dtype, {x.shape[0], d.Dimension(), d.random().Between(1, 2), 2}});
  const auto mode = d.random().Pick<std::string>({"linear", "nearest", "cubic"});
  d.MaybeSet("mode", d.version() < 20 && mode != "nearest" ? "bi" + mode : mode);
  d.MaybeSet("padding_mode", d.random().Pick<std::string>({"zeros", "border", "reflection"}));
  d.Flag("align_corners");
}

Taps GridTaps(const Evaluation& e, const Element& place, int64_t size) {
  const bool aligned = e.Flag("align_corners");
  const std::string padding = e.Text("padding_mode", "zeros");
  const auto extent = static_cast<double>(aligned ? size - 1 : size);
  const double x = (place.real() + 1) / 2 * extent - (aligned ? 0 : 0.5);
  double error = (place.error + Drift(e.math(1), place.real())) * static_cast<double>(size);
  const size_t mode = *GridMode(e);
  // Runtimes differ on whether the border stops the coordinate or each tap, and on mirroring a
  // point.
  const bool outside = x < 0 || x > static_cast<double>(size - 1);
  if (e.bounded() &&
      ((mode == 2 && padding == "border" && outside) || (padding == "reflection" && extent == 0)))
    error = INFINITY;
  Taps taps = mode == 1 ? kernels::NearestTap([](double y) { return std::nearbyint(y); }, x, error)
                        : kernels::FilterTaps({mode == 2}, x, error);
  if (padding == "zeros") kernels::DropOutside(size, taps);
  if (padding == "reflection" && extent > 0) {
    const auto period = static_cast<int64_t>(2 * extent);
    for (Taps::Tap& tap : taps.taps) {
      const int64_t phase = (tap.index % period + period) % period;
      tap.index = phase < size ? phase : period - phase - (aligned ? 0 : 1);
    }
  }
  kernels::Clamp(size, taps);
  return taps;
}

void EvalGridSample(Evaluation& e) {
  const IntSpan space = SpaceOf(e.shape(0));
  const int64_t channels = e.shape(0)[1];
  const int64_t area = ElementCount(SpaceOf(e.result().shape()));
  const int64_t rank = std::ssize(space);
  for (int64_t point = 0; point < e.shape(0)[0] * area; ++point) {
    std::vector<Taps> taps(rank);
    for (int64_t axis = 0; axis < rank; ++axis)
      taps[axis] = GridTaps(e, e.operand(1)[point * rank + rank - 1 - axis], space[axis]);
    for (int64_t plane = point / area * channels; plane < (point / area + 1) * channels; ++plane)
      e.result()[plane * area + point % area] = SampleIn(e, plane, taps);
  }
}

absl::StatusOr<Terms> DefineAffineGrid(Composer& c) {
  const NodeView& node = c.node();
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"align_corners"}));
  RWFUZZ_ASSIGN_OR_RETURN(const Ints size, node.KnownList(1));
  if (size.size() != 4 && size.size() != 5) return Invalid("size must have four or five entries");
  RWFUZZ_RETURN_IF_ERROR(CheckShape(size));
  const IntSpan space = SpaceOf(size);
  const int64_t rank = std::ssize(space);
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 0, {size[0], rank, rank + 1}));
  const bool aligned = node.Flag("align_corners");
  if (std::ranges::min(space) < (aligned ? 2 : 1)) return Undetermined();
  const Term points = c.Tabulated({node.dtype(0), {ElementCount(space), rank + 1}}, [&](int64_t i) {
    const int64_t axis = rank - 1 - i % (rank + 1);
    if (axis < 0) return Element::Real(1);
    const auto place = static_cast<double>(CoordinatesOf(i / (rank + 1), space)[axis]);
    const auto count = static_cast<double>(space[axis]);
    // They may come from repeated addition.
    return Element{
        Element::Real(aligned ? 2 * place / (count - 1) - 1 : (2 * place + 1) / count - 1).bits,
        c.unit(node.dtype(0)) * (count + 2), 1};
  });
  Shape shape(size.begin() + 1, size.end());
  shape.front() = size[0];
  shape.push_back(rank);
  return Terms{c.Reshape(c.Apply("MatMul", {points, c.Transpose(c.operand(0), {0, 2, 1})}), shape)};
}

void DrawAffineGrid(Draft& d) {
  const int64_t rank = d.random().Between(2, 3);
  Shape size = {d.random().Between(1, 2), 1};
  d.TakeExactly({PickType(d.types(), d.random()), {size[0], rank, rank + 1}});
  while (std::ssize(size) < rank + 2) size.push_back(d.random().Between(2, 3));
  d.TakeConstant(Tensor::List(size));
  d.Flag("align_corners");
}

Inferred InferRoiAlign(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  RWFUZZ_RETURN_IF_ERROR(
      Choice(node, "coordinate_transformation_mode", {"half_pixel", "output_half_pixel"}).status());
  RWFUZZ_ASSIGN_OR_RETURN(const size_t mode, Choice(node, "mode", {"avg", "max"}));
  if (node.rank(0) != 4 || node.rank(2) != 1)
    return Invalid("it takes images and a list of indices");
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 1, {node.shape(2)[0], 4}));
  const Shape size = {node.Int("output_height", 1), node.Int("output_width", 1)};
  const int64_t ratio = node.Int("sampling_ratio", 0);
  // The test data takes the largest of the weighted corners, and the text that of the samples.
  if (mode == 1 || std::ranges::min(size) < 1 || ratio < 0 || ratio > 64 ||
      node.Get("spatial_scale", 1.0) <= 0)
    return Undetermined();
  return One(node.dtype(0), ImageShape(node.shape(2)[0], node.shape(0)[1], size));
}

void DrawRoiAlign(Draft& d) {
  const Type x = d.Take({.min_rank = 4, .max_rank = 4, .nonempty = true});
  const int64_t count = d.random().Between(1, 2);
  d.TakeConstant(Tensor::Tabulated({x.dtype, {count, 4}}, [&](int64_t i) {
    return ElementOf(
        x.dtype, static_cast<double>(x.shape[3 - i % 2]) *
                     (i % 4 < 2 ? d.random().Pick({0.0, 0.25}) : d.random().Pick({0.625, 0.875})));
  }));
  TakeIntegers(d, {DType::kI64, {count}}, 0, x.shape[0] - 1);
  for (const char* name : {"output_height", "output_width", "sampling_ratio"})
    d.MaybeSet(name, d.random().Between(1, 3));
  d.MaybeSet("coordinate_transformation_mode", "output_half_pixel");
  d.MaybeSet("spatial_scale", SomeFloat(d, {0.5, 1}));
}

// The samples of one bin of a box along one axis, as one list.
Taps BinTaps(const Evaluation& e, int64_t box, int64_t axis, int64_t bin) {
  const bool centred =
      e.version() >= 16 && e.Text("coordinate_transformation_mode", "half_pixel") == "half_pixel";
  const Element low = e.operand(1)[4 * box + 1 - axis];
  const Element high = e.operand(1)[4 * box + 3 - axis];
  const double scale = e.Get("spatial_scale", 1.0);
  const double extent = (high.real() - low.real()) * scale;
  const double width = (centred ? extent : std::max(extent, 1.0)) /
                       static_cast<double>(e.Int(axis == 0 ? "output_height" : "output_width", 1));
  const double error =
      2 * (Drift(e.math(), (std::abs(low.real()) + std::abs(high.real())) * scale) +
           (low.error + high.error) * scale);
  const int64_t ratio = e.Int("sampling_ratio", 0);
  if (!(width > 0 && width < 64) ||
      (ratio == 0 && std::ceil(width - error) != std::ceil(width + error)))
    return {.slack = INFINITY};
  const double count = ratio > 0 ? static_cast<double>(ratio) : std::ceil(width);
  const auto size = static_cast<double>(e.shape(0)[2 + axis]);
  Taps all;
  for (int sample = 0; sample < count; ++sample) {
    const double x = low.real() * scale - (centred ? 0.5 : 0) +
                     width * (static_cast<double>(bin) + (sample + 0.5) / count);
    const double inside = std::min(x + 1, size - x);
    if (std::abs(inside) < error) all.slack = INFINITY;
    if (inside < 0) continue;
    const Taps taps = kernels::FilterTaps({}, x, error);
    all.slack = std::max(all.slack, taps.slack);
    for (const Taps::Tap& tap : taps.taps) all.taps.push_back({tap.index, tap.weight / count});
  }
  kernels::Clamp(e.shape(0)[2 + axis], all);
  return all;
}

void EvalRoiAlign(Evaluation& e) {
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    const Ints& index = at.index();
    const Element image = e.operand(2)[index[0]];
    if (!image.exact() || image.integer() < 0 || image.integer() >= e.shape(0)[0]) return e.Stop();
    const Taps taps[] = {BinTaps(e, index[0], 0, index[2]), BinTaps(e, index[0], 1, index[3])};
    if (!e.Afford(static_cast<double>(taps[0].taps.size() * taps[1].taps.size()))) return;
    e.result()[at.position()] = SampleIn(e, image.integer() * e.shape(0)[1] + index[1], taps);
  }
}

Inferred InferDeformConv(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Sliding sliding, SlideFilter(node));
  const Shape& x = node.shape(0);
  const int64_t groups = node.Int("offset_group", 1);
  if (groups < 1 || x[1] % groups != 0) return WrongSize("the offset groups are uneven");
  if (node.rank(0) != 4) return Undetermined();
  const int64_t taps = groups * ElementCount(sliding.window.sizes);
  RWFUZZ_RETURN_IF_ERROR(
      CheckOperandShape(node, 2, ImageShape(x[0], 2 * taps, sliding.result_space)));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 3, {node.shape(1)[0]}));
  RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, 4, ImageShape(x[0], taps, sliding.result_space)));
  return One(node.dtype(0), ImageShape(x[0], node.shape(1)[0], sliding.result_space));
}

void DrawDeformConv(Draft& d) {
  const Type x = d.Take({.min_rank = 4, .max_rank = 4, .nonempty = true});
  const Shape filter = {d.random().Between(1, 2), x.shape[1], std::min<int64_t>(x.shape[2], 2), 1};
  const Shape space = {x.shape[2] - filter[2] + 1, x.shape[3]};
  d.TakeWeights({x.dtype, filter});
  d.TakeExactly({x.dtype, ImageShape(x.shape[0], 2 * filter[2], space)});
  d.Percent(50) ? d.TakeWeights({x.dtype, {filter[0]}}) : d.Skip();
  if (d.Percent(50)) d.TakeExactly({x.dtype, ImageShape(x.shape[0], filter[2], space)});
}

void EvalDeformConv(Evaluation& e) {
  const Arithmetic math = e.math();
  const kernels::Window window = SlideFilter(e)->window;
  const Shape& filter = e.shape(1);
  const int64_t channels = e.shape(0)[1];
  const int64_t area = ElementCount(SpaceOf(e.result().shape()));
  const int64_t taps = ElementCount(window.sizes);
  const int64_t groups = e.Int("offset_group", 1);
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    const Ints& index = at.index();
    Accumulator sum(math);
    for (Odometer weight({filter[1], filter[2], filter[3]}); !weight.done(); weight.Next()) {
      const int64_t channel =
          index[1] / (filter[0] / e.Int("group", 1)) * filter[1] + weight.index()[0];
      const int64_t plane =
          (index[0] * groups + channel / (channels / groups)) * taps + weight.position() % taps;
      Taps axes[2];
      for (int64_t axis = 0; axis < 2; ++axis) {
        const Element offset = e.operand(2)[(2 * plane + axis) * area + at.position() % area];
        const int64_t base = index[2 + axis] * window.strides[axis] - window.padding_before[axis] +
                             weight.index()[1 + axis] * window.dilations[axis];
        const double x = static_cast<double>(base) + offset.real();
        axes[axis] = kernels::FilterTaps(
            {}, x,
            offset.error + Drift(math, std::abs(x) + static_cast<double>(e.shape(0)[2 + axis])));
        kernels::DropOutside(e.shape(0)[2 + axis], axes[axis]);
      }
      Element sample = SampleIn(e, index[0] * channels + channel, axes);
      if (e.has(4)) sample = math.Mul(sample, e.operand(4)[plane * area + at.position() % area]);
      sum.Add(math.Mul(sample, e.operand(1)[index[1] * filter[1] * taps + weight.position()]));
    }
    if (e.has(3)) sum.Add(e.operand(3)[index[1]]);
    e.result()[at.position()] = sum.Total();
  }
}

}  // namespace

Rows SamplingRows() {
  const AttributeRule aligned = IntAttribute("align_corners");
  return {
      {.name = "GridSample",
       .since = 16,
       .operands = {kShared, Of(kFloatsOf22)},
       .types = {kValues - DType::kBF16, 22, DType::kBF16},
       .attributes = {aligned, TextAttribute("mode"), TextAttribute("padding_mode")},
       .infer = InferGridSample,
       .draw = DrawGridSample,
       .eval = EvalGridSample,
       .work_per_element =
           [](const NodeView& node) {
             return int64_t{1} << std::min<int64_t>(2 * node.rank(0) - 4, 40);
           }},
      Composed<DefineAffineGrid>({.name = "AffineGrid",
                                  .since = 20,
                                  .operands = {kShared, kList},
                                  .types = kFloatTypes,
                                  .attributes = {aligned},
                                  .draw = DrawAffineGrid}),
      {.name = "RoiAlign",
       .since = 10,
       .operands = {kShared, kShared, kList},
       .types = kFloatsOf22,
       .attributes = {TextAttribute("mode"), IntAttribute("output_height"),
                      IntAttribute("output_width"), IntAttribute("sampling_ratio"),
                      RealAttribute("spatial_scale"),
                      TextAttribute("coordinate_transformation_mode").Since(16)},
       .infer = InferRoiAlign,
       .draw = DrawRoiAlign,
       .eval = EvalRoiAlign},
      {.name = "DeformConv",
       .since = 19,
       .operands = {kShared, kShared, kShared, Optional(kShared), Optional(kShared)},
       .types = kFloatsOf22,
       .attributes = {IntsAttribute("kernel_shape"), IntsAttribute("dilations"),
                      IntsAttribute("pads"), IntsAttribute("strides"), IntAttribute("group"),
                      IntAttribute("offset_group")},
       .infer = InferDeformConv,
       .draw = DrawDeformConv,
       .eval = EvalDeformConv,
       .work_per_element = [](const NodeView& node) { return 4 * ConvolutionWork(node.shape(1)); }},
  };
}

}  // namespace rwfuzz::onnx_dialect
