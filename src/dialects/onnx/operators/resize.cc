// Resize, and Upsample before it.
#include "dialects/onnx/operators/rows.h"
#include "tensor/kernels/interpolation.h"

namespace rwfuzz::onnx_dialect {
namespace {

enum class Mode : uint8_t { kNearest, kLinear, kCubic };
enum class Mapping : uint8_t {
  kHalfPixel,
  kAsymmetric,
  kAlignCorners,
  kPytorch,
  kCrop,
  kSymmetric,
  kForNearest
};

constexpr char kMapping[] = "coordinate_transformation_mode";
constexpr char kPolicy[] = "keep_aspect_ratio_policy";

struct Stretch {
  int64_t from = 0;
  int64_t to = 0;
  double scale = 1;
  double start = 0;
  double end = 1;
};

struct Resizing {
  Mode mode;
  Mapping mapping;
  size_t rounding = 0;
  std::vector<Stretch> axes;
};

// Before opset 11 it has only scales, and maps as it then came to call asymmetric.
bool IsEarly(const NodeView& node) { return node.version() < 11; }

absl::StatusOr<std::vector<double>> RealsOf(const NodeView& node, size_t operand) {
  std::vector<double> numbers;
  if (!node.has(operand) || ElementCount(node.shape(operand)) == 0) return numbers;
  if (node.rank(operand) != 1) return Invalid("operand ", operand, " must be a vector");
  const Tensor* known = node.Known(operand);
  if (known == nullptr || !known->exact()) return Undetermined();
  for (int64_t i = 0; i < known->size(); ++i) numbers.push_back(known->Number(i));
  return numbers;
}

absl::Status ApplyScales(const NodeView& node, IntSpan axes, absl::Span<const double> scales,
                         Resizing& resizing) {
  for (size_t i = 0; i < axes.size(); ++i) {
    Stretch& axis = resizing.axes[axes[i]];
    if (!(scales[i] > 0) || (node.op().name == "Upsample" && scales[i] < 1))
      return Invalid("a scale is too small");
    const double size = static_cast<double>(axis.from) * scales[i];
    // Runtimes compute it in single precision.
    if (!(size < 0x1p24) || std::floor(size) != std::floor(RoundTo(DType::kF32, size)))
      return Undetermined();
    axis.scale = scales[i];
    axis.to = static_cast<int64_t>(size);
  }
  // The specification lets the region shrink the result, and no runtime does.
  return resizing.mapping == Mapping::kCrop ? Undetermined() : absl::OkStatus();
}

absl::Status ApplySizes(const NodeView& node, IntSpan axes, absl::Span<const double> sizes,
                        Resizing& resizing) {
  RWFUZZ_ASSIGN_OR_RETURN(const size_t policy,
                          Choice(node, kPolicy, {"stretch", "not_larger", "not_smaller"}));
  std::vector<double> scales(axes.size());
  for (size_t i = 0; i < axes.size(); ++i)
    scales[i] = sizes[i] / static_cast<double>(resizing.axes[axes[i]].from);
  for (size_t i = 0; i < axes.size(); ++i) {
    Stretch& axis = resizing.axes[axes[i]];
    axis.scale = policy == 0   ? scales[i]
                 : policy == 1 ? std::ranges::min(scales)
                               : std::ranges::max(scales);
    const double size = axis.scale * static_cast<double>(axis.from);
    if (!(size > 0 && size < 0x1p24)) return Undetermined();
    if (std::abs(size - std::floor(size) - 0.5) < 1e-3) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
    axis.to = std::lround(size);
  }
  return absl::OkStatus();
}

absl::StatusOr<Resizing> ResizingOf(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"antialias", "exclude_outside"}));
  RWFUZZ_ASSIGN_OR_RETURN(
      const size_t mode,
      Choice(node, "mode", {"nearest", "linear", IsEarly(node) ? "linear" : "cubic"}));
  RWFUZZ_ASSIGN_OR_RETURN(
      const size_t mapping,
      Choice(node, kMapping,
             {"half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel",
              "tf_crop_and_resize", "half_pixel_symmetric", "tf_half_pixel_for_nn"}));
  Resizing resizing = {static_cast<Mode>(mode),
                       IsEarly(node) ? Mapping::kAsymmetric : static_cast<Mapping>(mapping)};
  RWFUZZ_ASSIGN_OR_RETURN(
      resizing.rounding,
      Choice(node, "nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"}));
  if (IsEarly(node)) resizing.rounding = 2;
  if (resizing.mapping == Mapping::kSymmetric && node.version() < 19)
    return Invalid(kMapping, " is too new");
  if (resizing.mapping == Mapping::kForNearest && node.version() > 12)
    RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  const bool blends = resizing.mode != Mode::kNearest;
  if ((blends && !IsFloat(node.dtype(0))) || (!blends && node.Flag("antialias")) ||
      node.rank(0) == 0 || ElementCount(node.shape(0)) == 0)
    return Undetermined();
  for (const int64_t size : node.shape(0)) resizing.axes.push_back({size, size});
  RWFUZZ_ASSIGN_OR_RETURN(const Ints axes,
                          NormalizeAxes(node.Get("axes", Iota(node.rank(0))), node.rank(0)));
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<double> scales, RealsOf(node, IsEarly(node) ? 1 : 2));
  scales = node.Get("scales", scales);
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<double> sizes, RealsOf(node, 3));
  if (axes.empty() || scales.size() + sizes.size() != axes.size() ||
      scales.empty() == sizes.empty())
    return Invalid("it needs either a scale or a size for each axis");
  RWFUZZ_RETURN_IF_ERROR(sizes.empty() ? ApplyScales(node, axes, scales, resizing)
                                       : ApplySizes(node, axes, sizes, resizing));
  if (std::ranges::count(resizing.axes, 0, &Stretch::to) > 0) return Undetermined();
  if (resizing.mapping != Mapping::kCrop) return resizing;
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<double> region, RealsOf(node, 1));
  if (region.size() != 2 * axes.size()) return Invalid("roi must have two entries for each axis");
  for (size_t i = 0; i < axes.size(); ++i) {
    resizing.axes[axes[i]].start = region[i];
    resizing.axes[axes[i]].end = region[axes.size() + i];
  }
  return resizing;
}

Inferred InferResize(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Resizing resizing, ResizingOf(node));
  Shape shape;
  for (const Stretch& axis : resizing.axes) shape.push_back(axis.to);
  return One(node.dtype(0), std::move(shape));
}

double CoordinateOf(Mapping mapping, const Stretch& axis, double place) {
  const double width = axis.scale * static_cast<double>(axis.from);
  const auto last = static_cast<double>(axis.from - 1);
  const double centred = (place + 0.5) / axis.scale - 0.5;
  switch (mapping) {
    case Mapping::kAsymmetric:
      return place / axis.scale;
    case Mapping::kAlignCorners:
      return axis.to == 1 ? 0 : place * last / (width - 1);
    case Mapping::kPytorch:
      return axis.to == 1 ? 0 : centred;
    case Mapping::kSymmetric:
      return (last + 1) / 2 * (1 - static_cast<double>(axis.to) / width) + centred;
    case Mapping::kForNearest:
      return centred + 0.5;
    case Mapping::kCrop:
      return last *
             (axis.start + (axis.end - axis.start) * (axis.to == 1 ? 0.5 : place / (width - 1)));
    default:
      return centred;
  }
}

// How far a runtime's coordinate may be off. A power of two scales without rounding.
double ErrorOf(const Evaluation& e, Mapping mapping, const Stretch& axis, double coordinate) {
  const bool whole =
      std::abs(axis.scale * static_cast<double>(axis.from) - static_cast<double>(axis.to)) < 1e-9;
  const bool by_corners = mapping == Mapping::kAlignCorners || mapping == Mapping::kCrop;
  if (!e.bounded()) return 0;
  // The specification has the result's length here, and its test data the unrounded one.
  if (!whole && (by_corners || IsEarly(e) || (mapping == Mapping::kPytorch && axis.to == 1)))
    return INFINITY;
  int exponent = 0;
  const bool exact = by_corners ? coordinate == 0 && axis.start == 0
                                : whole && std::frexp(axis.scale, &exponent) == 0.5;
  return exact ? 0 : 0x1p-20 * (static_cast<double>(axis.from) + std::abs(coordinate));
}

// Empty where the place lies outside the cropped tensor.
std::optional<kernels::Taps> TapsAt(const Evaluation& e, const Resizing& resizing,
                                    const Stretch& axis, int64_t place) {
  constexpr double (*kRoundings[])(double) = {
      [](double x) { return std::ceil(x - 0.5); }, [](double x) { return std::floor(x + 0.5); },
      [](double x) { return std::floor(x); }, [](double x) { return std::ceil(x); }};
  const bool untouched = axis.scale == 1 && axis.start == 0 && axis.end == 1;
  if (untouched && resizing.mapping != Mapping::kForNearest) return kernels::Taps{{{place, 1}}};
  const double x = CoordinateOf(resizing.mapping, axis, static_cast<double>(place));
  double error = ErrorOf(e, resizing.mapping, axis, x);
  // Nothing says which of several elements an early Resize keeps, nor whether an axis that is not
  // scaled shifts.
  if (e.bounded() && (untouched || (IsEarly(e) && axis.scale < 1))) error = INFINITY;
  if (resizing.mapping == Mapping::kCrop && axis.from > 1) {
    const double inside = std::min(x, static_cast<double>(axis.from - 1) - x);
    if (inside + error < 0) return std::nullopt;
    if (inside - error < 0) error = INFINITY;
  }
  if (std::isinf(error)) return kernels::Taps{.slack = INFINITY};
  const kernels::Filter filter = {resizing.mode == Mode::kCubic, e.Get("cubic_coeff_a", -0.75),
                                  e.Flag("antialias") ? std::min(axis.scale, 1.0) : 1};
  kernels::Taps taps =
      resizing.mode == Mode::kNearest
          ? kernels::NearestTap(kRoundings[resizing.rounding], x, error)
          : kernels::FilterTaps(filter, x, std::max(error, e.bounded() ? 0x1p-22 : 0));
  if (resizing.mode != Mode::kNearest && e.Flag("exclude_outside"))
    kernels::DropOutside(axis.from, taps);
  if (e.Flag("exclude_outside") || e.Flag("antialias")) kernels::Normalize(taps);
  kernels::Clamp(axis.from, taps);
  return taps;
}

void EvalResize(Evaluation& e) {
  const Resizing resizing = *ResizingOf(e);
  std::vector<std::vector<std::optional<kernels::Taps>>> all;
  auto work = static_cast<double>(e.result().size());
  for (const Stretch& axis : resizing.axes) {
    if (resizing.mode != Mode::kNearest && axis.scale != 1)
      work *= 5 / (e.Flag("antialias") ? std::min(axis.scale, 1.0) : 1);
  }
  if (!e.Afford(work)) return;
  for (const Stretch& axis : resizing.axes) {
    all.emplace_back();
    for (int64_t place = 0; place < axis.to; ++place)
      all.back().push_back(TapsAt(e, resizing, axis, place));
  }
  const Arithmetic math = e.math();
  const Tensor& input = e.operand(0);
  const Element fill = kNumericTypes.contains(math.type())
                           ? math.Number(e.Get("extrapolation_value", 0.0))
                           : Element::Unknown();
  // A kernel may blend along an axis that keeps its size, and a weight of 0 then spreads a NaN.
  const auto is_finite = [&](const Element& x) {
    return !x.unknown() && std::isfinite(ToDouble(input.dtype(), x));
  };
  if (e.bounded() && resizing.mode != Mode::kNearest && !std::ranges::all_of(input, is_finite)) {
    std::ranges::fill(e.result(), Element::Unknown());
    return;
  }
  std::vector<const kernels::Taps*> axes(all.size());
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    for (size_t axis = 0; axis < all.size(); ++axis) {
      const std::optional<kernels::Taps>& taps = all[axis][at.index()[axis]];
      axes[axis] = taps ? &*taps : nullptr;
    }
    e.result()[at.position()] =
        std::ranges::count(axes, nullptr) > 0
            ? fill
            : kernels::Sample(math, axes, input.shape(),
                              [&](int64_t offset) { return input[offset]; });
  }
}

Tensor Floats(absl::Span<const double> numbers) {
  return Tensor::Tabulated({DType::kF32, {std::ssize(numbers)}},
                           [&](int64_t i) { return Element::Real(numbers[i]); });
}

// Gives whether it crops.
bool DrawResizeAttributes(Draft& d, DType dtype) {
  const std::string mode =
      IsFloat(dtype) ? d.random().Pick<std::string>({"nearest", "nearest", "linear", "linear",
                                                     d.version() < 11 ? "linear" : "cubic"})
                     : "nearest";
  if (mode != "nearest" || d.Percent(50)) d.Set("mode", mode);
  if (d.version() < 11) return false;
  if (mode == "nearest")
    d.MaybeSet("nearest_mode", d.random().Pick<std::string>(
                                   {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"}));
  if (mode != "nearest" && d.Percent(30)) d.Flag("antialias");
  if (mode == "cubic") d.Flag("exclude_outside");
  if (mode == "cubic") d.MaybeSet("cubic_coeff_a", -0.5);
  if (d.Percent(30)) return false;
  const auto mapping = d.random().Pick<std::string>(
      {"half_pixel", "asymmetric", "asymmetric", "align_corners", "pytorch_half_pixel",
       "tf_crop_and_resize", d.version() >= 19 ? "half_pixel_symmetric" : "half_pixel"});
  d.Set(kMapping, mapping);
  if (mapping == "tf_crop_and_resize") d.MaybeSet("extrapolation_value", SomeFloat(d, {1, 5}));
  return mapping == "tf_crop_and_resize";
}

void DrawResize(Draft& d) {
  const int64_t rank = d.Percent(70) ? 4 : d.random().Between(1, 3);
  const Type x = d.Take({.min_rank = rank, .max_rank = rank, .nonempty = true});
  const bool crops = DrawResizeAttributes(d, x.dtype);
  const int64_t first = std::max<int64_t>(rank - 2, 0);
  Ints axes = Iota(rank);
  if (d.Has("axes") && d.Percent(35)) {
    axes.erase(axes.begin(), axes.begin() + first);
    d.random().Shuffle(axes);
    d.Set("axes", Spelled(d, axes, rank));
  }
  std::vector<double> scales;
  std::vector<double> region(2 * axes.size(), 1);
  Ints sizes;
  for (const int64_t axis : axes) {
    const int64_t size = x.shape[axis];
    region[scales.size()] = axis < first ? 0 : d.random().Pick({0.0, 0.25, -0.25});
    region[axes.size() + scales.size()] = axis < first ? 1 : d.random().Pick({1.0, 0.75, 1.5});
    scales.push_back(axis < first ? 1
                                  : d.random().Pick({2.0, 2.0, 1.0, 1.5, 3.0,
                                                     size > 1 && d.version() >= 10 ? 0.5 : 2}));
    sizes.push_back(
        axis < first ? size : d.random().Pick({2 * size, size + 1, (size + 1) / 2, d.Dimension()}));
  }
  if (d.version() < 11) return d.TakeConstant(Floats(scales));
  const auto take = [&](absl::Span<const double> list) {
    list.empty() && d.version() >= 13 ? d.Skip() : d.TakeConstant(Floats(list));
  };
  const bool by_sizes = crops || d.Percent(45);
  take(crops ? region : std::vector<double>());
  take(by_sizes ? std::vector<double>() : scales);
  if (by_sizes) d.TakeConstant(Tensor::List(sizes));
}

}  // namespace

Rows ResizeRows() {
  const AttributeRule mode = TextAttribute("mode");
  constexpr Slot kScales = Of(DType::kF32);
  return {
      {.name = "Upsample",
       .since = 7,
       .until = 9,
       .operands = {kShared, kScales.Since(9)},
       .types = kValues,
       .attributes = {mode, RealsAttribute("scales").Required().BecomesOperand(1, 9)},
       .infer = InferResize,
       .draw = DrawResize,
       .eval = EvalResize},
      {.name = "Resize",
       .since = 10,
       .until = 10,
       .operands = {kShared, kScales},
       .types = kValues,
       .attributes = {mode},
       .infer = InferResize,
       .draw = DrawResize,
       .eval = EvalResize},
      {.name = "Resize",
       .since = 11,
       .operands = {kShared, Optional(Of(kIeeeFloats)).RequiredBefore(13),
                    Optional(kScales).RequiredBefore(13), Optional(kList)},
       .types = kValues,
       .attributes = {mode, TextAttribute(kMapping), TextAttribute("nearest_mode"),
                      RealAttribute("cubic_coeff_a"), IntAttribute("exclude_outside"),
                      RealAttribute("extrapolation_value"), IntAttribute("antialias").Since(18),
                      IntsAttribute("axes").Since(18), TextAttribute(kPolicy).Since(18)},
       .infer = InferResize,
       .draw = DrawResize,
       .eval = EvalResize,
       .weight = 3},
  };
}

}  // namespace rwfuzz::onnx_dialect
