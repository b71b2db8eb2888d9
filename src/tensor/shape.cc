#include "tensor/shape.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"

namespace rwfuzz {

std::string ToString(IntSpan list) { return absl::StrCat("[", absl::StrJoin(list, ","), "]"); }

std::string ToString(const Type& type) {
  if (!type.described()) return type.optional ? "no value" : "?";
  std::string text = absl::StrCat(Name(type.dtype), ToString(type.shape));
  if (type.sizes == Sizes::kUnranked) text = absl::StrCat(Name(type.dtype), "[*]");
  if (type.sizes == Sizes::kOpen) {
    text = absl::StrCat(Name(type.dtype), "[",
                        absl::StrJoin(std::vector<absl::string_view>(type.rank(), "?"), ","), "]");
  }
  if (type.sequence) {
    text = absl::StrCat("seq(", type.length == kOpenLength ? "" : absl::StrCat(type.length, " x "),
                        text, ")");
  }
  return type.optional ? absl::StrCat("optional(", text, ")") : text;
}

Type SequenceType(const Type& item, int64_t length) {
  return {.dtype = item.dtype,
          .shape = length == 0 ? Shape() : item.shape,
          .sizes = length == 0 ? Sizes::kKnown : item.sizes,
          .sequence = true,
          .length = static_cast<int32_t>(length)};
}

Type Join(const Type& a, const Type& b) {
  if (!a.described() || a.dtype != b.dtype || a.sequence != b.sequence) return {};
  const auto is_empty = [](const Type& type) { return type.sequence && type.length == 0; };
  Type joined = is_empty(b) ? a : b;
  joined.optional = a.optional || b.optional;
  if (a.length != b.length) joined.length = kOpenLength;
  if (is_empty(a) || is_empty(b) || (a.sizes == b.sizes && a.shape == b.shape)) return joined;
  const bool ranked = a.rank() == b.rank() && std::max(a.sizes, b.sizes) != Sizes::kUnranked;
  joined.sizes = ranked ? Sizes::kOpen : Sizes::kUnranked;
  joined.shape.assign(ranked ? a.rank() : 0, 1);
  return joined;
}

bool Fits(const Type& actual, const Type& expected) {
  if (actual.optional) return expected.optional;
  return actual == expected || (expected.described() && Join(actual, expected) == expected);
}

absl::Status CheckShape(IntSpan shape) {
  if (std::ssize(shape) > kMaxRank) {
    return Invalid("rank ", shape.size(), " is past the limit of ", kMaxRank);
  }
  // A zero counts as one here: strides multiply the other dimensions all the same.
  int64_t extent = 1;
  for (const int64_t size : shape) {
    if (size < 0) return Invalid("shape ", ToString(shape), " has a negative dimension");
    if (size > kMaxElements / extent) {
      return Invalid("shape ", ToString(shape), " is past the limit of 2^40 elements");
    }
    extent *= std::max<int64_t>(size, 1);
  }
  return absl::OkStatus();
}

int64_t ElementCount(IntSpan shape) {
  int64_t count = 1;
  for (const int64_t size : shape) count *= size;
  return count;
}

Ints StridesOf(IntSpan shape) {
  Ints strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

Ints Iota(int64_t count) {
  Ints list(count);
  std::iota(list.begin(), list.end(), 0);
  return list;
}

Ints CoordinatesOf(int64_t offset, IntSpan shape) {
  Ints coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    coordinates[axis] = offset % shape[axis];
    offset /= shape[axis];
  }
  return coordinates;
}

absl::StatusOr<Shape> Broadcast(IntSpan a, IntSpan b) {
  const IntSpan longer = a.size() >= b.size() ? a : b;
  const IntSpan shorter = a.size() >= b.size() ? b : a;
  Shape result(longer.begin(), longer.end());
  for (size_t i = 0; i < shorter.size(); ++i) {
    int64_t& size = result[longer.size() - shorter.size() + i];
    if (size == 1) {
      size = shorter[i];
    } else if (shorter[i] != 1 && shorter[i] != size) {
      return Invalid("shapes ", ToString(a), " and ", ToString(b), " do not broadcast");
    }
  }
  return result;
}

bool BroadcastsTo(IntSpan from, IntSpan to) {
  return from.size() <= to.size() &&
         std::equal(from.rbegin(), from.rend(), to.rbegin(),
                    [](int64_t size, int64_t wanted) { return size == 1 || size == wanted; });
}

Ints BroadcastStrides(IntSpan from, int64_t rank) {
  Ints strides(rank, 0);
  int64_t stride = 1;
  for (size_t back = 1; back <= from.size(); ++back) {
    const int64_t size = from[from.size() - back];
    if (size != 1) strides[rank - back] = stride;
    stride *= size;
  }
  return strides;
}

absl::StatusOr<int64_t> NormalizeAxis(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank) return Invalid("axis ", axis, " is outside rank ", rank);
  return axis < 0 ? axis + rank : axis;
}

absl::StatusOr<Ints> NormalizeAxes(IntSpan axes, int64_t rank) {
  Ints result;
  for (const int64_t given : axes) {
    RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis, NormalizeAxis(given, rank));
    if (absl::c_linear_search(result, axis)) return Invalid("axis ", axis, " is named twice");
    result.push_back(axis);
  }
  return result;
}

}  // namespace rwfuzz
