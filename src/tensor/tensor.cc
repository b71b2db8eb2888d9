#include "tensor/tensor.h"

#include <algorithm>
#include <cfloat>
#include <cstring>

#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "tensor/strings.h"

namespace rwfuzz {

static_assert(std::endian::native == std::endian::little, "payloads are copied as they lie");

namespace {

// A model's weights are read far less often than it would take to pay for six times the room.
constexpr int64_t kMostUnpackedFromBytes = 1 << 14;

bool IsPacked(const Type& type, int64_t most_unpacked) {
  return type.known() && type.dtype != DType::kString && ElementCount(type.shape) > most_unpacked;
}

Element ElementIn(absl::string_view bytes, DType dtype, int64_t offset) {
  uint64_t storage = 0;
  std::memcpy(&storage, &bytes[offset * ByteWidth(dtype)], ByteWidth(dtype));
  return FromStorage(dtype, storage);
}

std::string BytesOf(DType dtype, int64_t count, absl::FunctionRef<Element(int64_t)> element) {
  const int width = ByteWidth(dtype);
  std::string bytes(count * width, '\0');
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t storage = ToStorage(dtype, element(i));
    std::memcpy(&bytes[i * width], &storage, width);
  }
  return bytes;
}

Element WithError(DType dtype, Element element, double error) {
  element.error =
      IsFloat(dtype) && std::isnan(element.real()) ? INFINITY : std::max(element.error, error);
  return element;
}

}  // namespace

Tensor::Packed::Packed(std::string its_bytes, int64_t its_count)
    : bytes(std::move(its_bytes)), count(its_count), digest(StableHash(bytes)) {}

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

Tensor Tensor::Tabulated(Type type, absl::FunctionRef<Element(int64_t)> element) {
  const int64_t count = ElementCount(type.shape);
  Tensor tensor;
  tensor.type_ = std::move(type);
  if (!IsPacked(tensor.type_, kMaxEvaluatedElements)) {
    tensor.elements_.reserve(count);
    for (int64_t i = 0; i < count; ++i) tensor.elements_.push_back(element(i));
    return tensor;
  }
  tensor.packed_ = std::make_shared<Packed>(BytesOf(tensor.dtype(), count, element), count);
  return tensor;
}

Tensor Tensor::Sequence(DType dtype, std::vector<SharedTensor> items) {
  Type item = items.empty() ? Type{dtype} : items.front()->type();
  for (const SharedTensor& other : items) item = Join(item, other->type());
  Tensor sequence;
  sequence.type_ = SequenceType(item, std::ssize(items));
  sequence.items_ = std::move(items);
  return sequence;
}

Tensor Tensor::Nothing() {
  Tensor nothing;
  nothing.type_.optional = true;
  return nothing;
}

Tensor Tensor::FromBytes(Type type, absl::string_view bytes) {
  const DType dtype = type.dtype;
  if (!IsPacked(type, kMostUnpackedFromBytes))
    return Tabulated(std::move(type), [&](int64_t i) { return ElementIn(bytes, dtype, i); });
  std::string copy(bytes);
  return TakingBytes(std::move(type), copy);
}

Tensor Tensor::TakingBytes(Type type, std::string& bytes) {
  if (!IsPacked(type, kMostUnpackedFromBytes)) return FromBytes(std::move(type), bytes);
  Tensor tensor;
  tensor.packed_ = std::make_shared<Packed>(std::move(bytes), ElementCount(type.shape));
  tensor.type_ = std::move(type);
  return tensor;
}

Element Tensor::Unpacked(int64_t offset) const {
  const Element element = ElementIn(packed_->bytes, dtype(), offset);
  return packed_error_ > 0 ? WithError(dtype(), element, packed_error_) : element;
}

int64_t Tensor::SkipEqualBytes(const Tensor& other, int64_t offset) const {
  const std::string& bytes = packed_->bytes;
  const int64_t width = std::ssize(bytes) / size();
  if (width == 0) return offset;
  const auto difference = std::mismatch(bytes.begin() + offset * width, bytes.end(),
                                        other.packed_->bytes.begin() + offset * width);
  return (difference.first - bytes.begin()) / width;
}

void Tensor::Unpack() {
  elements_.resize(packed_->count);
  for (int64_t i = 0; i < packed_->count; ++i) elements_[i] = Unpacked(i);
  packed_ = nullptr;
}

Ints Tensor::ToInts() const {
  Ints numbers(size());
  std::ranges::transform(*this, numbers.begin(), &Element::integer);
  return numbers;
}

std::string Tensor::ToBytes() const {
  if (packed_) return packed_->bytes;
  std::string bytes;
  for (const SharedTensor& item : items_) bytes += item->ToBytes();
  if (type_.container()) return bytes;
  if (dtype() != DType::kString)
    return BytesOf(dtype(), size(), [this](int64_t i) { return elements_[i]; });
  for (const Element& element : elements_)
    absl::StrAppend(&bytes, TextOf(element).size(), ":", TextOf(element));
  return bytes;
}

bool Tensor::exact() const {
  return packed_error_ == 0 && std::ranges::all_of(elements_, &Element::exact) &&
         std::ranges::all_of(items_, &Tensor::exact);
}

bool Tensor::IsPackedWithNormalFloats() const {
  if (!packed_ || dtype() != DType::kF32 || packed_error_ > 0) return false;
  int64_t others = 0;
  for (size_t at = 0; at < packed_->bytes.size(); at += sizeof(float)) {
    float number = 0;
    std::memcpy(&number, &packed_->bytes[at], sizeof number);
    others += number == 0 || std::abs(number) >= FLT_MIN ? 0 : 1;
  }
  return others == 0;
}

bool Tensor::has_unknown() const {
  return packed_error_ > 0 || std::ranges::any_of(elements_, &Element::unknown) ||
         std::ranges::any_of(items_, &Tensor::has_unknown);
}

Tensor Tensor::Loosened(double error) const {
  Tensor loose = *this;
  if (packed_ && size() <= kMaxEvaluatedElements) loose.Unpack();
  if (loose.packed_) loose.packed_error_ = std::max(packed_error_, error);
  for (Element& element : loose.elements_) element = WithError(dtype(), element, error);
  return loose;
}

Tensor Tensor::As(DType dtype) const {
  if (dtype == type_.dtype) return *this;
  return Tabulated({dtype, shape()}, [&](int64_t i) { return ElementOf(dtype, Number(i)); });
}

Tensor Tensor::Resized(const Shape& shape) const {
  const Ints strides = StridesOf(type_.shape);
  Odometer at(shape);
  return Tabulated({dtype(), shape}, [&](int64_t position) {
    if (size() == 0) return ElementOf(dtype(), 1);
    if (std::ssize(shape) != rank()) return (*this)[position % size()];
    int64_t offset = 0;
    for (int64_t axis = 0; axis < rank(); ++axis)
      offset += at.index()[axis] % type_.shape[axis] * strides[axis];
    at.Next();
    return (*this)[offset];
  });
}

uint64_t Tensor::Digest() const {
  Hasher hasher;
  hasher.Add(static_cast<uint64_t>(dtype())).Add(rank());
  for (const int64_t size : shape()) hasher.Add(size);
  if (type_.container()) hasher.Add(ToString(type_));
  for (const SharedTensor& item : items_) hasher.Add(item->Digest());
  if (IsPacked(type_, kMostUnpackedFromBytes))
    return hasher.Add(packed_ ? packed_->digest : StableHash(ToBytes())).value();
  for (const Element& element : elements_) {
    hasher.Add(IsFloat(dtype()) && std::isnan(element.real()) ? ~uint64_t{0} : element.bits);
  }
  return hasher.value();
}

std::string ListElements(const Tensor& tensor, int64_t limit) {
  if (tensor.type().container()) {
    return absl::StrJoin(tensor.items().subspan(0, limit), " ",
                         [&](std::string* out, const auto& item) {
                           absl::StrAppend(out, "{", ListElements(*item, limit), "}");
                         });
  }
  std::string text;
  for (int64_t i = 0; i < std::min(limit, tensor.size()); ++i) {
    absl::StrAppend(&text, i > 0 ? ", " : "",
                    tensor[i].unknown() ? "?" : ToString(tensor.dtype(), tensor[i]));
  }
  return tensor.size() > limit ? text + ", ..." : text;
}

SharedTensor Definite(const SharedTensor& computed) {
  if (computed && computed->type().sequence) {
    std::vector<SharedTensor> items;
    std::ranges::transform(computed->items(), std::back_inserter(items), Definite);
    return Share(Tensor::Sequence(computed->dtype(), std::move(items)));
  }
  if (!computed || computed->exact()) return computed;
  return Share(Tensor::Tabulated(computed->type(), [&](int64_t i) {
    return (*computed)[i].exact() ? (*computed)[i] : ElementOf(computed->dtype(), 1);
  }));
}

}  // namespace rwfuzz
