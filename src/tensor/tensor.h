// A dense row-major tensor of any element type.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tensor/element.h"
#include "tensor/shape.h"

namespace rwfuzz {

// Larger tensors are carried along undecoded, and never evaluated.
inline constexpr int64_t kMaxEvaluatedElements = int64_t{1} << 21;

class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(Type type, const Element& fill = {})
      : type_(std::move(type)), elements_(ElementCount(type_.shape), fill) {}

  static Tensor Scalar(DType dtype, double number);
  static Tensor List(IntSpan numbers, DType dtype = DType::kI64);
  // `bytes` are little-endian and must have the size that the type needs.
  static Tensor FromBytes(Type type, absl::string_view bytes);

  const Type& type() const { return type_; }
  DType dtype() const { return type_.dtype; }
  const Shape& shape() const { return type_.shape; }
  int64_t rank() const { return type_.rank(); }
  int64_t size() const { return std::ssize(elements_); }

  const Element& operator[](int64_t offset) const { return elements_[offset]; }
  Element& operator[](int64_t offset) { return elements_[offset]; }
  auto begin() const { return elements_.begin(); }
  auto end() const { return elements_.end(); }
  auto begin() { return elements_.begin(); }
  auto end() { return elements_.end(); }

  double Number(int64_t offset) const { return ToDouble(dtype(), elements_[offset]); }
  Ints ToInts() const;
  std::string ToBytes() const;
  bool exact() const;

  // The same numbers as nearly as `dtype` holds them.
  Tensor As(DType dtype) const;
  // The same values in another shape. Equal ranks keep each value at its coordinates; the values
  // repeat where the new shape is larger.
  Tensor Resized(const Shape& shape) const;

  // Equal for tensors of one type whose elements have the same values.
  uint64_t Digest() const;

 private:
  Type type_;
  std::vector<Element> elements_;
};

using SharedTensor = std::shared_ptr<const Tensor>;

inline SharedTensor Share(Tensor tensor) { return std::make_shared<Tensor>(std::move(tensor)); }

// "1, 2, 3", cut after `limit` elements.
std::string ListElements(const Tensor& tensor, int64_t limit);

}  // namespace rwfuzz
