#include "tensor/kernels/movement.h"

#include <algorithm>

namespace rwfuzz::kernels {
namespace {

void CopyStrided(const Tensor& input, int64_t first, IntSpan strides, Tensor& result) {
  for (Odometer at(result.shape()); !at.done(); at.Next()) {
    result[at.position()] = input[first + at.Offset(strides)];
  }
}

int64_t PositiveRemainder(int64_t number, int64_t period) {
  return (number % period + period) % period;
}

// The coordinate that padding reads for `coordinate`, or -1 for the fill value.
int64_t PaddedCoordinate(int64_t coordinate, int64_t size, PadMode mode) {
  if (coordinate >= 0 && coordinate < size) return coordinate;
  if (mode == PadMode::kConstant || size == 0) return -1;
  if (mode == PadMode::kWrap) return PositiveRemainder(coordinate, size);
  if (mode == PadMode::kEdge || size == 1) return std::clamp<int64_t>(coordinate, 0, size - 1);
  const int64_t phase = PositiveRemainder(coordinate, 2 * (size - 1));
  return phase < size ? phase : 2 * (size - 1) - phase;
}

}  // namespace

void Reshape(const Tensor& input, Tensor& result) { std::ranges::copy(input, result.begin()); }

void BroadcastTo(const Tensor& input, Tensor& result) {
  CopyStrided(input, 0, BroadcastStrides(input.shape(), result.rank()), result);
}

void Transpose(const Tensor& input, IntSpan permutation, Tensor& result) {
  const Ints input_strides = StridesOf(input.shape());
  Ints strides;
  for (const int64_t axis : permutation) strides.push_back(input_strides[axis]);
  CopyStrided(input, 0, strides, result);
}

void Slice(const Tensor& input, IntSpan starts, IntSpan steps, Tensor& result) {
  Ints strides = StridesOf(input.shape());
  int64_t first = 0;
  for (int64_t axis = 0; axis < input.rank(); ++axis) {
    first += starts[axis] * strides[axis];
    // A step that is never taken may be huge.
    strides[axis] *= result.shape()[axis] > 1 ? steps[axis] : 0;
  }
  CopyStrided(input, first, strides, result);
}

void Reverse(const Tensor& input, IntSpan axes, Tensor& result) {
  Ints starts(input.rank(), 0);
  Ints steps(input.rank(), 1);
  for (const int64_t axis : axes) {
    starts[axis] = input.shape()[axis] - 1;
    steps[axis] = -1;
  }
  Slice(input, starts, steps, result);
}

void Insert(const Tensor& part, IntSpan starts, Tensor& result) {
  const Ints strides = StridesOf(result.shape());
  int64_t first = 0;
  for (int64_t axis = 0; axis < result.rank(); ++axis) first += starts[axis] * strides[axis];
  for (Odometer at(part.shape()); !at.done(); at.Next()) {
    result[first + at.Offset(strides)] = part[at.position()];
  }
}

void Pad(const Tensor& input, IntSpan before, PadMode mode, const Element& fill, Tensor& result) {
  const Ints strides = StridesOf(input.shape());
  for (Odometer at(result.shape()); !at.done(); at.Next()) {
    int64_t offset = 0;
    for (int64_t axis = 0; axis < input.rank() && offset >= 0; ++axis) {
      const int64_t coordinate =
          PaddedCoordinate(at.index()[axis] - before[axis], input.shape()[axis], mode);
      offset = coordinate < 0 ? -1 : offset + coordinate * strides[axis];
    }
    result[at.position()] = offset < 0 ? fill : input[offset];
  }
}

Tensor Reshaped(const Tensor& input, Shape shape) {
  return Tensor::Tabulated({input.dtype(), std::move(shape)}, [&](int64_t i) { return input[i]; });
}

Tensor Part(const Tensor& input, int64_t axis, int64_t start, int64_t size) {
  Type type = input.type();
  type.shape[axis] = size;
  Tensor part(type);
  Ints starts(input.rank(), 0);
  starts[axis] = start;
  Slice(input, starts, Ints(input.rank(), 1), part);
  return part;
}

std::optional<Tensor> Joined(absl::Span<const SharedTensor> parts, int64_t axis, bool stacked) {
  std::vector<Tensor> shaped;
  Type whole;
  for (const SharedTensor& part : parts) {
    Shape shape = part->shape();
    if (!part->type().known() || axis >= part->rank() + (stacked ? 1 : 0)) return std::nullopt;
    if (stacked) shape.insert(shape.begin() + axis, 1);
    shaped.push_back(Reshaped(*part, shape));
    const int64_t before = whole.described() ? whole.shape[axis] : 0;
    const int64_t size = std::exchange(shape[axis], before);
    if (whole.described() && whole != Type{part->dtype(), shape}) return std::nullopt;
    shape[axis] += size;
    whole = {part->dtype(), shape};
  }
  if (shaped.empty()) return std::nullopt;
  Tensor result(whole);
  Ints starts(whole.rank(), 0);
  for (const Tensor& part : shaped) {
    Insert(part, starts, result);
    starts[axis] += part.shape()[axis];
  }
  return result;
}

}  // namespace rwfuzz::kernels
