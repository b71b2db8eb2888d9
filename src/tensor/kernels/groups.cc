#include "tensor/kernels/groups.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "tensor/real_functions.h"

namespace rwfuzz::kernels {
namespace {

// The offsets of all coordinates along the axes that are (or are not) among `axes`.
std::vector<int64_t> OffsetsAlong(IntSpan shape, IntSpan axes, bool among) {
  Shape walked(shape.begin(), shape.end());
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    if (absl::c_linear_search(axes, axis) != among) walked[axis] = 1;
  }
  std::vector<int64_t> offsets;
  // An empty tensor may have any number of empty groups, or of members in no group.
  if (ElementCount(shape) == 0 && ElementCount(walked) > kMaxEvaluatedElements) return offsets;
  offsets.reserve(ElementCount(walked));
  const Ints strides = StridesOf(shape);
  for (Odometer at(walked); !at.done(); at.Next()) offsets.push_back(at.Offset(strides));
  return offsets;
}

template <typename Combine>
Element Fold(Elements elements, const Element& if_empty, Combine combine) {
  if (elements.empty()) return if_empty;
  Element result = elements.front();
  for (const Element& element : elements.subspan(1)) result = combine(result, element);
  return result;
}

Accumulator Accumulate(const Arithmetic& math, Elements elements) {
  Accumulator sum(math);
  for (const Element& element : elements) sum.Add(element);
  return sum;
}

// Exponentials relative to the largest element. The shift cancels, so its own error does not count.
Element ShiftedExponentials(const Arithmetic& math, absl::Span<Element> elements) {
  const Element largest = Largest(math, elements);
  const Element shift = largest.unknown() ? largest : Element::Real(largest.real());
  for (Element& element : elements) element = math.Apply(kExp, math.Sub(element, shift));
  return shift;
}

}  // namespace

Groups::Groups(IntSpan shape, IntSpan axes)
    : firsts_(OffsetsAlong(shape, axes, false)), members_(OffsetsAlong(shape, axes, true)) {}

std::vector<Element> Groups::Read(const Tensor& tensor, int64_t group) const {
  std::vector<Element> elements(members_.size());
  for (int64_t i = 0; i < size(); ++i) elements[i] = tensor[Offset(group, i)];
  return elements;
}

void Groups::Write(Elements elements, int64_t group, Tensor& tensor) const {
  for (int64_t i = 0; i < size(); ++i) tensor[Offset(group, i)] = elements[i];
}

void Reduce(const Tensor& input, IntSpan axes, Tensor& result,
            absl::FunctionRef<Element(Elements)> reduce) {
  const Groups groups(input.shape(), axes);
  for (int64_t i = 0; i < groups.count(); ++i) result[i] = reduce(groups.Read(input, i));
}

void Transform(const Tensor& input, IntSpan axes, Tensor& result,
               absl::FunctionRef<void(int64_t, absl::Span<Element>)> transform) {
  const Groups groups(input.shape(), axes);
  for (int64_t i = 0; i < groups.count(); ++i) {
    std::vector<Element> elements = groups.Read(input, i);
    transform(i, absl::MakeSpan(elements));
    groups.Write(elements, i, result);
  }
}

Element Sum(const Arithmetic& math, Elements elements) {
  return Accumulate(math, elements).Total();
}

Element Mean(const Arithmetic& math, Elements elements) {
  return Accumulate(math, elements).Mean();
}

Element Product(const Arithmetic& math, Elements elements) {
  const auto multiply = [&](const Element& a, const Element& b) { return math.Mul(a, b); };
  if (math.precision().bounded) {
    // In another order, all the large factors or all the small ones may meet first.
    Element large = math.Number(1);
    Element small = large;
    for (const Element& factor : elements) {
      const double size = std::abs(ToDouble(math.type(), factor));
      if (size > 1) large = multiply(large, factor);
      if (size < 1 && size > 0) small = multiply(small, factor);
    }
    if (multiply(large, small).unknown() || std::abs(ToDouble(math.type(), large)) > 0x1p53) {
      return Element::Unknown();
    }
  }
  return Fold(elements, math.Number(1), multiply);
}

Element Largest(const Arithmetic& math, Elements elements) {
  return Fold(elements, Element::Unknown(),
              [&](const Element& a, const Element& b) { return math.Max(a, b); });
}

Element Smallest(const Arithmetic& math, Elements elements) {
  return Fold(elements, Element::Unknown(),
              [&](const Element& a, const Element& b) { return math.Min(a, b); });
}

Element LogSumExp(const Arithmetic& math, Elements elements) {
  if (elements.empty()) return math.Apply(kLog, {});
  std::vector<Element> terms(elements.begin(), elements.end());
  const Element shift = ShiftedExponentials(math, absl::MakeSpan(terms));
  return math.Add(math.Apply(kLog, Sum(math, terms)), shift);
}

std::vector<Element> SortedPositions(const Arithmetic& math, Elements elements, bool descending) {
  std::vector<Element> positions(elements.size(), Element::Unknown());
  double widest_error = 0;
  for (const Element& element : elements) {
    if (element.unknown() || (math.is_float() && std::isnan(element.real()))) return positions;
    widest_error = std::max(widest_error, element.error);
  }
  Ints order = Iota(std::ssize(elements));
  std::ranges::sort(order, [&](int64_t a, int64_t b) {
    if (math.Equal({elements[a].bits}, {elements[b].bits}).bits != 0) return a < b;
    return math.Less(elements[descending ? b : a], elements[descending ? a : b]).bits != 0;
  });
  std::ranges::transform(order, positions.begin(), Element::Integer);
  for (size_t i = 1; i < order.size() && widest_error > 0; ++i) {
    const double gap =
        ToDouble(math.type(), elements[order[i]]) - ToDouble(math.type(), elements[order[i - 1]]);
    if (!(std::abs(gap) > 2 * widest_error)) positions[i] = positions[i - 1] = Element::Unknown();
  }
  return positions;
}

void Softmax(const Arithmetic& math, absl::Span<Element> elements) {
  ShiftedExponentials(math, elements);
  const Element total = Sum(math, elements);
  for (Element& element : elements) {
    // A vanishing share is no extreme factor here: it stays below its own error.
    if (!total.unknown() && math.precision().bounded && element.real() < 0x1p-39) {
      element = {0, element.error + 0x1p-38, 0};
    } else {
      element = math.Div(element, total);
    }
  }
}

Moments Standardize(const Arithmetic& math, double epsilon, absl::Span<Element> elements) {
  const Element mean = Mean(math, elements);
  Accumulator squares(math);
  for (Element& element : elements) {
    element = math.Sub(element, mean);
    squares.Add(math.Mul(element, element));
  }
  const Element deviation = math.Apply(kSqrt, math.Add(squares.Mean(), math.Number(epsilon)));
  for (Element& element : elements) element = math.Div(element, deviation);
  return {mean, math.Div(math.Number(1), deviation)};
}

}  // namespace rwfuzz::kernels
