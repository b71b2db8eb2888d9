#include "dialects/hlo/operators/window.h"

namespace rwfuzz::hlo {
namespace {

constexpr std::pair<absl::string_view, int64_t Window::Axis::*> kLists[] = {
    {"size", &Window::Axis::size},
    {"stride", &Window::Axis::stride},
    {"low", &Window::Axis::low},
    {"high", &Window::Axis::high},
    {"lhs_dilate", &Window::Axis::lhs_dilate},
    {"rhs_dilate", &Window::Axis::rhs_dilate}};
// Keeps the products of a size and a dilation far from overflow.
constexpr int64_t kLargestEntry = 1 << 20;

}  // namespace

std::vector<AttributeRule> WindowAttributes(std::initializer_list<AttributeRule> others) {
  std::vector<AttributeRule> rules;
  for (const auto& [name, field] : kLists) rules.push_back(ListOf(name));
  rules.insert(rules.end(), others);
  return rules;
}

absl::StatusOr<Window> Window::Of(const NodeView& view, Shape input) {
  Window window;
  window.axes_.resize(input.size());
  for (const auto& [name, field] : kLists) {
    const Ints& list = List(view, name);
    if (list.size() != input.size())
      return Invalid("its window needs ", input.size(), " entries for ", name);
    for (size_t axis = 0; axis < list.size(); ++axis) {
      if (list[axis] < -kLargestEntry || list[axis] > kLargestEntry) return Undetermined();
      window.axes_[axis].*field = list[axis];
    }
  }
  for (size_t place = 0; place < input.size(); ++place) {
    const Axis& axis = window.axes_[place];
    if (std::min({axis.size, axis.stride, axis.lhs_dilate, axis.rhs_dilate}) < 1)
      return Invalid("its window has a size, stride or dilation below 1");
    if (axis.Padded(input[place]) < 0) return Invalid("its padding crops more than there is");
  }
  RWFUZZ_RETURN_IF_ERROR(CheckShape(window.sizes()));
  window.input_ = std::move(input);
  return window;
}

Window Window::Draw(Draft& draft, Shape input, bool plain) {
  Random& random = draft.random();
  Window window;
  for (const int64_t length : input) {
    Axis& axis = window.axes_.emplace_back();
    if (draft.Percent(30)) continue;
    axis = {random.Pick<int64_t>({1, 2, 2, 3, std::min<int64_t>(length, 6)}),
            random.Pick({1, 1, 1, 2, 3}), random.Pick({0, 0, 0, 1, 2, -1}),
            random.Pick({0, 0, 0, 1, 2, -1})};
    if (plain) {
      axis.low = std::clamp<int64_t>(axis.low, 0, axis.size - 1);
      axis.high = std::clamp<int64_t>(axis.high, 0, axis.size - 1);
    } else {
      axis.lhs_dilate = random.Pick({1, 1, 1, 1, 1, 2});
      axis.rhs_dilate = random.Pick({1, 1, 1, 1, 1, 2});
    }
    axis.high += std::max<int64_t>(axis.extent() - axis.Padded(length), 0);
  }
  for (const auto& [name, field] : kLists) {
    Ints list;
    for (const Axis& axis : window.axes_) list.push_back(axis.*field);
    draft.Set(name, list);
  }
  window.input_ = std::move(input);
  return window;
}

Shape Window::sizes() const {
  Shape shape;
  for (const Axis& axis : axes_) shape.push_back(axis.size);
  return shape;
}

Shape Window::places() const {
  Shape shape;
  for (const Axis& axis : axes_) {
    const int64_t spare = axis.Padded(input_[shape.size()]) - axis.extent();
    shape.push_back(spare < 0 ? 0 : spare / axis.stride + 1);
  }
  return shape;
}

bool Window::dilates() const {
  return std::ranges::any_of(
      axes_, [](const Axis& axis) { return axis.lhs_dilate > 1 || axis.rhs_dilate > 1; });
}

std::vector<int64_t> Window::Covered(IntSpan place) const {
  std::vector<int64_t> offsets = {0};
  std::vector<int64_t> longer;
  for (size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    longer.clear();
    longer.reserve(offsets.size() * axis.size);
    for (const int64_t outer : offsets) {
      for (int64_t tap = 0; tap < axis.size; ++tap) {
        int64_t at = place[i] * axis.stride + tap * axis.rhs_dilate - axis.low;
        if (axis.lhs_dilate > 1) at = at % axis.lhs_dilate == 0 ? at / axis.lhs_dilate : kPadding;
        const bool inside = outer != kPadding && at >= 0 && at < input_[i];
        longer.push_back(inside ? outer * input_[i] + at : kPadding);
      }
    }
    offsets.swap(longer);
  }
  return offsets;
}

}  // namespace rwfuzz::hlo
