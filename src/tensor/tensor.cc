#include "tensor/tensor.h"

#include <algorithm>
#include <cstring>

#include "base/hash.h"

namespace rwfuzz {

static_assert(std::endian::native == std::endian::little, "payloads are copied as they lie");

Tensor Tensor::Scalar(DType dtype, double number) {
  return Tensor({dtype, {}}, ElementOf(dtype, number));
}

Tensor Tensor::List(IntSpan numbers, DType dtype) {
  Tensor tensor({dtype, {std::ssize(numbers)}});
  std::ranges::transform(numbers, tensor.begin(), [dtype](int64_t number) {
    return dtype == DType::kI64 ? Element::Integer(number)
                                : ElementOf(dtype, static_cast<double>(number));
  });
  return tensor;
}

Tensor Tensor::FromBytes(Type type, absl::string_view bytes) {
  Tensor tensor(std::move(type));
  const int width = ByteWidth(tensor.dtype());
  for (int64_t i = 0; i < tensor.size(); ++i) {
    uint64_t storage = 0;
    std::memcpy(&storage, &bytes[i * width], width);
    tensor[i] = FromStorage(tensor.dtype(), storage);
  }
  return tensor;
}

Ints Tensor::ToInts() const {
  Ints numbers(elements_.size());
  std::ranges::transform(elements_, numbers.begin(), &Element::integer);
  return numbers;
}

std::string Tensor::ToBytes() const {
  const int width = ByteWidth(dtype());
  std::string bytes(size() * width, '\0');
  for (int64_t i = 0; i < size(); ++i) {
    const uint64_t storage = ToStorage(dtype(), elements_[i]);
    std::memcpy(&bytes[i * width], &storage, width);
  }
  return bytes;
}

bool Tensor::exact() const { return std::ranges::all_of(elements_, &Element::exact); }

Tensor Tensor::As(DType dtype) const {
  if (dtype == type_.dtype) return *this;
  Tensor result({dtype, shape()});
  for (int64_t i = 0; i < size(); ++i) result[i] = ElementOf(dtype, Number(i));
  return result;
}

Tensor Tensor::Resized(const Shape& shape) const {
  Tensor result({dtype(), shape}, ElementOf(dtype(), 1));
  if (size() == 0) return result;
  const Ints strides = StridesOf(type_.shape);
  for (Odometer at(shape); !at.done(); at.Next()) {
    int64_t offset = at.position() % size();
    if (result.rank() == rank()) {
      offset = 0;
      for (int64_t axis = 0; axis < rank(); ++axis) {
        offset += at.index()[axis] % type_.shape[axis] * strides[axis];
      }
    }
    result[at.position()] = elements_[offset];
  }
  return result;
}

uint64_t Tensor::Digest() const {
  Hasher hasher;
  hasher.Add(static_cast<uint64_t>(dtype())).Add(rank());
  for (const int64_t size : shape()) hasher.Add(size);
  for (const Element& element : elements_) {
    hasher.Add(IsFloat(dtype()) && std::isnan(element.real()) ? ~uint64_t{0} : element.bits);
  }
  return hasher.value();
}

std::string ListElements(const Tensor& tensor, int64_t limit) {
  std::string text;
  for (int64_t i = 0; i < std::min(limit, tensor.size()); ++i) {
    absl::StrAppend(&text, i > 0 ? ", " : "",
                    tensor[i].unknown() ? "?" : ToString(tensor.dtype(), tensor[i]));
  }
  return tensor.size() > limit ? text + ", ..." : text;
}

}  // namespace rwfuzz
