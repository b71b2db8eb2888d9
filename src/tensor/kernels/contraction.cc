#include "tensor/kernels/contraction.h"

#include <algorithm>

namespace rwfuzz::kernels {
namespace {

IntSpan BatchAxes(IntSpan shape) { return shape.first(std::max<size_t>(shape.size(), 2) - 2); }

}  // namespace

absl::StatusOr<Shape> MatMulShape(IntSpan a, IntSpan b) {
  if (a.empty() || b.empty()) return Invalid("a scalar has no matrix product");
  if (a.back() != b[b.size() == 1 ? 0 : b.size() - 2]) {
    return Invalid("shapes ", ToString(a), " and ", ToString(b), " have no matrix product");
  }
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, Broadcast(BatchAxes(a), BatchAxes(b)));
  if (a.size() > 1) shape.push_back(a[a.size() - 2]);
  if (b.size() > 1) shape.push_back(b.back());
  return shape;
}

void MatMul(const Arithmetic& math, const Tensor& a, const Tensor& b, Tensor& result) {
  if (result.size() == 0) return;
  const int64_t rows = a.rank() > 1 ? a.shape()[a.rank() - 2] : 1;
  const int64_t depth = a.shape().back();
  const int64_t columns = b.rank() > 1 ? b.shape().back() : 1;
  const Shape batch = *Broadcast(BatchAxes(a.shape()), BatchAxes(b.shape()));
  const Ints a_strides = BroadcastStrides(BatchAxes(a.shape()), std::ssize(batch));
  const Ints b_strides = BroadcastStrides(BatchAxes(b.shape()), std::ssize(batch));
  int64_t written = 0;
  for (Odometer at(batch); !at.done(); at.Next()) {
    const int64_t a_first = at.Offset(a_strides) * rows * depth;
    const int64_t b_first = at.Offset(b_strides) * depth * columns;
    for (int64_t cell = 0; cell < rows * columns; ++cell) {
      const int64_t row_first = a_first + cell / columns * depth;
      const int64_t column_first = b_first + cell % columns;
      Accumulator sum(math);
      for (int64_t k = 0; k < depth; ++k) {
        sum.Add(math.Mul(a[row_first + k], b[column_first + k * columns]));
      }
      result[written++] = sum.Total();
    }
  }
}

WindowView ViewAt(const Window& window, IntSpan input_shape, IntSpan position) {
  WindowView view;
  view.taps.reserve(ElementCount(window.sizes));
  for (Odometer tap(window.sizes); !tap.done(); tap.Next()) {
    int64_t offset = 0;
    bool in_input = true;
    bool in_padding = true;
    for (size_t axis = 0; axis < position.size(); ++axis) {
      const int64_t coordinate = position[axis] * window.strides[axis] +
                                 tap.index()[axis] * window.dilations[axis] -
                                 window.padding_before[axis];
      in_input &= coordinate >= 0 && coordinate < input_shape[axis];
      in_padding &= coordinate < input_shape[axis] + window.padding_after[axis];
      if (in_input) offset = offset * input_shape[axis] + coordinate;
    }
    if (in_input) {
      view.taps.push_back({tap.position(), offset});
    } else if (in_padding) {
      ++view.padding_taps;
    }
  }
  return view;
}

void Convolve(const Arithmetic& math, const Tensor& input, const Tensor& filter, const Tensor* bias,
              const Window& window, int64_t groups, Tensor& result) {
  if (result.size() == 0) return;
  const IntSpan input_space = IntSpan(input.shape()).subspan(2);
  const IntSpan result_space = IntSpan(result.shape()).subspan(2);
  const int64_t input_area = ElementCount(input_space);
  const int64_t result_area = ElementCount(result_space);
  const int64_t window_area = ElementCount(window.sizes);
  const int64_t features = filter.shape()[0];
  const int64_t group_channels = filter.shape()[1];
  for (Odometer at(result_space); !at.done(); at.Next()) {
    const WindowView view = ViewAt(window, input_space, at.index());
    for (int64_t plane = 0; plane < input.shape()[0] * features; ++plane) {
      const int64_t feature = plane % features;
      const int64_t first_channel =
          plane / features * input.shape()[1] + feature / (features / groups) * group_channels;
      Accumulator sum(math);
      for (int64_t channel = 0; channel < group_channels; ++channel) {
        const int64_t first_weight = (feature * group_channels + channel) * window_area;
        for (const WindowView::Tap& tap : view.taps) {
          sum.Add(math.Mul(input[(first_channel + channel) * input_area + tap.in_input],
                           filter[first_weight + tap.in_window]));
        }
        // Padding may be skipped or multiplied as zeros. That matters for a weight like infinity.
        for (int64_t i = 0; i < window_area && view.padding_taps > 0; ++i) {
          if (const Element zero = math.Mul({}, filter[first_weight + i]); zero.unknown()) {
            sum.Add(zero);
          }
        }
      }
      if (bias != nullptr) sum.Add((*bias)[feature]);
      result[plane * result_area + at.position()] = sum.Total();
    }
  }
}

}  // namespace rwfuzz::kernels
