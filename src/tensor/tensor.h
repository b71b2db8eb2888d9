// A dense row-major tensor of any element type, or a sequence of such.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "tensor/element.h"
#include "tensor/shape.h"

namespace rwfuzz {

// Larger tensors hold their elements in their own width and without errors. No kernel computes one.
inline constexpr int64_t kMaxEvaluatedElements = int64_t{1} << 21;

class Tensor;
using SharedTensor = std::shared_ptr<const Tensor>;

class Tensor {
 public:
  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = Element;

    Iterator() = default;
    Iterator(const Tensor* tensor, int64_t offset) : tensor_(tensor), offset_(offset) {}

    Element operator*() const { return (*tensor_)[offset_]; }
    Iterator& operator++() { return *this = {tensor_, offset_ + 1}; }
    Iterator operator++(int) { return std::exchange(*this, {tensor_, offset_ + 1}); }
    bool operator==(const Iterator&) const = default;

   private:
    const Tensor* tensor_ = nullptr;
    int64_t offset_ = 0;
  };

  Tensor() = default;
  explicit Tensor(Type type, const Element& fill = {})
      : type_(std::move(type)), elements_(ElementCount(type_.shape), fill) {}

  // Calls `element` with each offset in order. Use this where the tensor may be large.
  static Tensor Tabulated(Type type, absl::FunctionRef<Element(int64_t)> element);
  // A sequence, and an optional that holds nothing, have no elements of their own.
  static Tensor Sequence(DType dtype, std::vector<SharedTensor> items);
  static Tensor Nothing();
  static Tensor Scalar(DType dtype, double number);
  static Tensor List(IntSpan numbers, DType dtype = DType::kI64);
  // `bytes` are little-endian and must have the size that the type needs. Not for strings.
  static Tensor FromBytes(Type type, absl::string_view bytes);
  // The same, but a large one takes `bytes` away and makes no copy.
  static Tensor TakingBytes(Type type, std::string& bytes);

  const Type& type() const { return type_; }
  DType dtype() const { return type_.dtype; }
  const Shape& shape() const { return type_.shape; }
  int64_t rank() const { return type_.rank(); }
  int64_t size() const { return packed_ ? packed_->count : std::ssize(elements_); }
  absl::Span<const SharedTensor> items() const { return items_; }

  Element operator[](int64_t offset) const {
    return packed_ ? Unpacked(offset) : elements_[offset];
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  // These give a large tensor the room of a small one.
  Element& operator[](int64_t offset) { return Elements()[offset]; }
  auto begin() { return Elements().begin(); }
  auto end() { return Elements().end(); }

  double Number(int64_t offset) const { return ToDouble(dtype(), (*this)[offset]); }
  Ints ToInts() const;
  // Each string follows its size.
  std::string ToBytes() const;
  bool exact() const;
  // A quick proof that a large f32 tensor has no NaN and no subnormal.
  bool IsPackedWithNormalFloats() const;
  // Whether any element is unknown, in any item.
  bool has_unknown() const;
  // With at least this error in each element. A NaN is unknown.
  Tensor Loosened(double error) const;

  // The same numbers as nearly as `dtype` holds them.
  Tensor As(DType dtype) const;
  // The same values in another shape. Equal ranks keep each value at its coordinates; the values
  // repeat where the new shape is larger.
  Tensor Resized(const Shape& shape) const;

  // The first offset from `offset` on at which a tensor of the same type may hold another value.
  int64_t SkipEqual(const Tensor& other, int64_t offset) const {
    return packed_ && other.packed_ ? SkipEqualBytes(other, offset) : offset;
  }

  // Equal for tensors of one type whose elements have the same values.
  uint64_t Digest() const;

 private:
  struct Packed {
    Packed(std::string its_bytes, int64_t its_count);

    std::string bytes;
    int64_t count;
    uint64_t digest;
  };

  Element Unpacked(int64_t offset) const;
  int64_t SkipEqualBytes(const Tensor& other, int64_t offset) const;
  void Unpack();
  std::vector<Element>& Elements() {
    if (packed_) Unpack();
    return elements_;
  }

  Type type_;
  std::vector<Element> elements_;
  std::vector<SharedTensor> items_;
  std::shared_ptr<const Packed> packed_;
  double packed_error_ = 0;
};

inline SharedTensor Share(Tensor tensor) { return std::make_shared<Tensor>(std::move(tensor)); }

// With 1 for each element that has an error, so that it can be stored or run. Null stays null.
SharedTensor Definite(const SharedTensor& computed);

// "1, 2, 3", cut after `limit` elements.
std::string ListElements(const Tensor& tensor, int64_t limit);

}  // namespace rwfuzz
