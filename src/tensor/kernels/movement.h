// Kernels that move elements and compute nothing. Each fills a result that has its shape already.
#pragma once

#include <optional>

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

// These make their result.
Tensor Reshaped(const Tensor& input, Shape shape);
// `size` places along `axis`, from `start`.
Tensor Part(const Tensor& input, int64_t axis, int64_t start, int64_t size);
// Along an axis that the parts have, or with `stacked` a new one. Empty if their shapes do not fit.
std::optional<Tensor> Joined(absl::Span<const SharedTensor> parts, int64_t axis, bool stacked);

}  // namespace rwfuzz::kernels
