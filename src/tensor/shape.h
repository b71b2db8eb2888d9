// Shapes, tensor types and row-major indexing.
#pragma once

#include <cstdint>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "base/status.h"
#include "tensor/dtype.h"

namespace rwfuzz {

// A short list of dimensions, axes, strides or coordinates.
using Ints = absl::InlinedVector<int64_t, 6>;
using IntSpan = absl::Span<const int64_t>;
using Shape = Ints;

// Keeps every sum of sizes far from overflow.
inline constexpr int64_t kMaxElements = int64_t{1} << 40;
inline constexpr int64_t kMaxRank = 32;

// How much of a shape is known before the program runs.
enum class Sizes : uint8_t {
  kKnown,
  kOpen,  // Only the rank. The shape holds ones.
  kUnranked,
};

inline constexpr int32_t kOpenLength = -1;

struct Type {
  DType dtype = DType::kUnknown;
  // For a sequence, these two describe what its tensors have in common.
  Shape shape;
  Sizes sizes = Sizes::kKnown;
  bool sequence = false;
  // There may be no value at all. Where a run gives one, its type is not optional.
  bool optional = false;
  // It is no value, but ties a region to its owner.
  bool region = false;
  // Of a sequence.
  int32_t length = 0;

  // An undescribed type has no meaningful shape either.
  bool described() const { return dtype != DType::kUnknown; }
  bool container() const { return sequence || optional; }
  // A tensor of known type and shape, which is all that most code deals with.
  bool known() const { return described() && sizes == Sizes::kKnown && !container(); }
  int64_t rank() const { return std::ssize(shape); }
  bool operator==(const Type&) const = default;
};

// A tensor whose sizes only a run gives.
inline Type OpenType(DType dtype, int64_t rank) { return {dtype, Shape(rank, 1), Sizes::kOpen}; }
// Of the tensors that a sequence or an optional holds.
inline Type ItemType(const Type& type) { return {type.dtype, type.shape, type.sizes}; }
Type SequenceType(const Type& item, int64_t length);

// What is known of a value that has one type or the other. Undescribed if they differ in kind.
Type Join(const Type& a, const Type& b);
// Whether a run's value, of type `actual`, is one of those that `expected` stands for.
bool Fits(const Type& actual, const Type& expected);

// "f32[2,3]".
std::string ToString(const Type& type);
std::string ToString(IntSpan list);

// Refuses negative dimensions, and shapes past the limits above.
absl::Status CheckShape(IntSpan shape);
// The shape must have passed CheckShape.
int64_t ElementCount(IntSpan shape);
Ints StridesOf(IntSpan shape);
// 0, 1, ..., count - 1.
Ints Iota(int64_t count);
Ints CoordinatesOf(int64_t offset, IntSpan shape);

// NumPy's broadcasting.
absl::StatusOr<Shape> Broadcast(IntSpan a, IntSpan b);
bool BroadcastsTo(IntSpan from, IntSpan to);
// The strides that read a tensor of shape `from` as one of rank `rank`.
Ints BroadcastStrides(IntSpan from, int64_t rank);

// Counts a negative axis from the end, and refuses one outside the rank.
absl::StatusOr<int64_t> NormalizeAxis(int64_t axis, int64_t rank);
// The same for a list, which must not name an axis twice.
absl::StatusOr<Ints> NormalizeAxes(IntSpan axes, int64_t rank);

// Walks the coordinates of a shape in row-major order.
class Odometer {
 public:
  explicit Odometer(IntSpan shape)
      : shape_(shape.begin(), shape.end()), index_(shape.size(), 0), count_(ElementCount(shape)) {}

  bool done() const { return position_ >= count_; }
  int64_t position() const { return position_; }
  const Ints& index() const { return index_; }

  int64_t Offset(IntSpan strides) const {
    int64_t offset = 0;
    for (size_t axis = 0; axis < index_.size(); ++axis) offset += index_[axis] * strides[axis];
    return offset;
  }

  void Next() {
    ++position_;
    for (size_t axis = shape_.size(); axis-- > 0;) {
      if (++index_[axis] < shape_[axis]) return;
      index_[axis] = 0;
    }
  }

 private:
  Shape shape_;
  Ints index_;
  int64_t count_;
  int64_t position_ = 0;
};

}  // namespace rwfuzz
