// Matrix products, convolutions and the sliding windows behind them.
#pragma once

#include <vector>

#include "tensor/arithmetic.h"
#include "tensor/tensor.h"

namespace rwfuzz::kernels {

// NumPy's matmul: leading axes broadcast, and a vector stands for a row on the left or a column on
// the right.
absl::StatusOr<Shape> MatMulShape(IntSpan a, IntSpan b);
void MatMul(const Arithmetic& math, const Tensor& a, const Tensor& b, Tensor& result);

// A window that slides over some axes. Each list has one entry for each of them.
struct Window {
  Ints sizes;
  Ints strides;
  Ints dilations;
  Ints padding_before;
  Ints padding_after;
};

// What a window covers at one position.
struct WindowView {
  struct Tap {
    int64_t in_window;  // Row-major offsets.
    int64_t in_input;
  };
  std::vector<Tap> taps;
  int64_t padding_taps = 0;
};

WindowView ViewAt(const Window& window, IntSpan input_shape, IntSpan position);

// The input is [batch, channel, space...] and the filter [feature, channel / groups, window...].
// `bias` may be null.
void Convolve(const Arithmetic& math, const Tensor& input, const Tensor& filter, const Tensor* bias,
              const Window& window, int64_t groups, Tensor& result);

}  // namespace rwfuzz::kernels
