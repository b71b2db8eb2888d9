#include "dialects/onnx/operators/sliding.h"

#include <algorithm>

namespace rwfuzz::onnx_dialect {
namespace {

constexpr int64_t kMaxWindowParameter = 1 << 19;

absl::Status CheckParameters(absl::string_view name, IntSpan list, size_t count, int64_t least) {
  if (list.size() != count || std::ranges::min(list) < least) {
    return Invalid(name, " cannot be ", ToString(list));
  }
  return std::ranges::max(list) <= kMaxWindowParameter ? absl::OkStatus() : Undetermined();
}

// Settles the padding of one axis, and gives the number of window positions.
absl::StatusOr<int64_t> SlideAlong(const NodeView& node, size_t axis, int64_t size,
                                   kernels::Window& window) {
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
  // Only since opset 22 is a last window that starts past the input left out.
  if (node.Flag("ceil_mode") && steps * stride >= size + window.padding_before[axis]) {
    return node.version() >= 22 && steps > 0 ? absl::StatusOr<int64_t>(steps) : Undetermined();
  }
  return steps + 1;
}

}  // namespace

absl::Status CheckImage(const NodeView& node) {
  if (node.rank(0) < 3) return Invalid("the input must have rank 3 or more");
  return ElementCount(IntSpan(node.shape(0)).subspan(1)) > 0 ? absl::OkStatus() : Undetermined();
}

absl::StatusOr<kernels::Window> WindowOf(const NodeView& node, IntSpan sizes) {
  const size_t rank = sizes.size();
  const Ints pads = node.Get("pads", Ints(2 * rank, 0));
  kernels::Window window = {.sizes = Ints(sizes.begin(), sizes.end()),
                            .strides = node.Get("strides", Ints(rank, 1)),
                            .dilations = node.Get("dilations", Ints(rank, 1))};
  if (sizes.empty() || node.Get("kernel_shape", window.sizes) != window.sizes)
    return Invalid("kernel_shape differs from the filter's");
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("kernel_shape", sizes, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(sizes));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("strides", window.strides, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("dilations", window.dilations, rank, 1));
  RWFUZZ_RETURN_IF_ERROR(CheckParameters("pads", pads, 2 * rank, 0));
  if (node.Text("auto_pad", "NOTSET") != "NOTSET" &&
      (node.Find<Ints>("pads") != nullptr || node.Flag("ceil_mode")))
    return Undetermined();
  window.padding_before.assign(pads.begin(), pads.begin() + rank);
  window.padding_after.assign(pads.begin() + rank, pads.end());
  return window;
}

absl::StatusOr<Sliding> Slide(const NodeView& node, IntSpan sizes, IntSpan space) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"ceil_mode", "count_include_pad", "storage_order"}));
  if (sizes.size() != space.size()) return Invalid("kernel_shape cannot be ", ToString(sizes));
  Sliding sliding;
  RWFUZZ_ASSIGN_OR_RETURN(sliding.window, WindowOf(node, sizes));
  for (size_t axis = 0; axis < space.size(); ++axis) {
    RWFUZZ_ASSIGN_OR_RETURN(const int64_t count,
                            SlideAlong(node, axis, space[axis], sliding.window));
    sliding.result_space.push_back(count);
  }
  return sliding;
}

absl::StatusOr<Sliding> Slide(const NodeView& node, IntSpan sizes) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  return Slide(node, sizes, SpaceOf(node.shape(0)));
}

Shape ImageShape(int64_t batch, int64_t channels, Shape space) {
  space.insert(space.begin(), {batch, channels});
  return space;
}

Ints DrawWindow(Draft& d, IntSpan space) {
  const size_t rank = space.size();
  const bool automatic = d.Percent(20) && d.Has("auto_pad");
  const bool padded = !automatic && d.Percent(50);
  const bool strided = d.Percent(40);
  const bool dilated = d.Has("dilations") && !automatic && d.Percent(25);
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

std::vector<AttributeRule> WindowAttributes(std::vector<AttributeRule> own) {
  own.insert(own.end(),
             {TextAttribute("auto_pad"), IntsAttribute("pads"), IntsAttribute("strides")});
  return own;
}

absl::StatusOr<Sliding> SlideFilter(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckImage(node));
  const Shape& filter = node.shape(1);
  if (node.rank(1) != node.rank(0)) return Invalid("the filter and the input differ in rank");
  if (ElementCount(IntSpan(filter).subspan(1)) == 0) return Undetermined();
  const int64_t groups = node.Int("group", 1);
  const int64_t channels = node.shape(0)[1];
  if (groups < 1 || channels % groups != 0 || channels / groups != filter[1] ||
      filter[0] % groups != 0)
    return WrongSize("filter ", ToString(filter), " does not fit ", channels, " channels in ",
                     groups, " groups");
  return Slide(node, SpaceOf(filter));
}

int64_t ConvolutionWork(const Shape& filter) { return ElementCount(IntSpan(filter).subspan(1)); }

Shape DrawFilter(Draft& d, const Type& image) {
  const int64_t channels = image.shape[1];
  const int64_t groups = d.Percent(70) ? 1 : d.random().Pick({channels, 2 - channels % 2});
  const int64_t features = groups * (groups == 1 ? d.Width() : d.random().Between(1, 2));
  const Ints sizes = DrawWindow(d, SpaceOf(image.shape));
  if (groups > 1) d.Set("group", groups);
  d.MaybeSet("kernel_shape", sizes);
  return ImageShape(features, channels / groups, sizes);
}

std::vector<AttributeRule> ConvolutionAttributes(std::vector<AttributeRule> own) {
  own.insert(own.end(),
             {IntsAttribute("kernel_shape"), IntsAttribute("dilations"), IntAttribute("group")});
  return WindowAttributes(std::move(own));
}

}  // namespace rwfuzz::onnx_dialect
