// Kernels that move elements and compute nothing. Each fills a result that has its shape already.
#pragma once

#include "tensor/tensor.h"

namespace rwfuzz::kernels {

enum class PadMode : uint8_t { kConstant, kEdge, kReflect, kWrap };

void Reshape(const Tensor& input, Tensor& result);
void BroadcastTo(const Tensor& input, Tensor& result);
void Transpose(const Tensor& input, IntSpan permutation, Tensor& result);
void Reverse(const Tensor& input, IntSpan axes, Tensor& result);
void Slice(const Tensor& input, IntSpan starts, IntSpan steps, Tensor& result);
// Writes all of `part` into `result`, with its first element at `starts`.
void Insert(const Tensor& part, IntSpan starts, Tensor& result);
// `before` is the padding at the start of each axis; a negative amount crops. Wrapping with no
// padding before tiles the input.
void Pad(const Tensor& input, IntSpan before, PadMode mode, const Element& fill, Tensor& result);

}  // namespace rwfuzz::kernels
