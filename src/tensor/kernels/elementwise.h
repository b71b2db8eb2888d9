// Applies a scalar function across tensors, with broadcasting.
#pragma once

#include "tensor/tensor.h"

namespace rwfuzz::kernels {

template <typename Function>
void Map(const Tensor& input, Tensor& result, Function function) {
  for (int64_t i = 0; i < result.size(); ++i) result[i] = function(input[i]);
}

// `a` may be `result` itself.
template <typename Function>
void Zip(const Tensor& a, const Tensor& b, Tensor& result, Function function) {
  const Ints a_strides = BroadcastStrides(a.shape(), result.rank());
  const Ints b_strides = BroadcastStrides(b.shape(), result.rank());
  for (Odometer at(result.shape()); !at.done(); at.Next()) {
    result[at.position()] = function(a[at.Offset(a_strides)], b[at.Offset(b_strides)]);
  }
}

template <typename Function>
void Zip(const Tensor& a, const Tensor& b, const Tensor& c, Tensor& result, Function function) {
  const Ints a_strides = BroadcastStrides(a.shape(), result.rank());
  const Ints b_strides = BroadcastStrides(b.shape(), result.rank());
  const Ints c_strides = BroadcastStrides(c.shape(), result.rank());
  for (Odometer at(result.shape()); !at.done(); at.Next()) {
    result[at.position()] =
        function(a[at.Offset(a_strides)], b[at.Offset(b_strides)], c[at.Offset(c_strides)]);
  }
}

}  // namespace rwfuzz::kernels
