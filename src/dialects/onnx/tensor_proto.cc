#include "dialects/onnx/tensor_proto.h"

#include <algorithm>

#include "tensor/strings.h"

namespace rwfuzz::onnx_dialect {
namespace {

using onnx::TensorProto;

// Elements from a typed field pass through 24 bytes each.
constexpr int64_t kMaxListedElements = int64_t{1} << 24;

// The installed classes may have no names for the later codes.
constexpr std::pair<DType, int> kCodes[] = {
    {DType::kF32, TensorProto::FLOAT},
    {DType::kI64, TensorProto::INT64},
    {DType::kBool, TensorProto::BOOL},
    {DType::kI8, TensorProto::INT8},
    {DType::kI16, TensorProto::INT16},
    {DType::kI32, TensorProto::INT32},
    {DType::kU8, TensorProto::UINT8},
    {DType::kU16, TensorProto::UINT16},
    {DType::kU32, TensorProto::UINT32},
    {DType::kU64, TensorProto::UINT64},
    {DType::kF16, TensorProto::FLOAT16},
    {DType::kF64, TensorProto::DOUBLE},
    {DType::kBF16, TensorProto::BFLOAT16},
    {DType::kString, TensorProto::STRING},
    {DType::kF8E4M3FN, 17},
    {DType::kF8E4M3FNUZ, 18},
    {DType::kF8E5M2, 19},
    {DType::kF8E5M2FNUZ, 20},
    {DType::kU4, 21},
    {DType::kI4, 22},
    {DType::kF4E2M1, 23},
    {DType::kF8E8M0, 24},
    {DType::kU2, 25},
    {DType::kI2, 26},
};

// Elements of less than a byte share one, the first in its low bits.
int ElementsPerByte(DType dtype) {
  return dtype == DType::kBool || dtype == DType::kString ? 1 : std::max(8 / BitWidth(dtype), 1);
}

// In bytes for those, and otherwise in elements.
int64_t StoredCount(const Type& type) {
  return (ElementCount(type.shape) + ElementsPerByte(type.dtype) - 1) / ElementsPerByte(type.dtype);
}

Tensor FromRawData(const Type& type, absl::string_view bytes) {
  const int sharing = ElementsPerByte(type.dtype);
  if (sharing == 1) return Tensor::FromBytes(type, bytes);
  const int width = BitWidth(type.dtype);
  return Tensor::Tabulated(type, [&](int64_t i) {
    return FromStorage(
        type.dtype,
        (static_cast<uint8_t>(bytes[i / sharing]) >> (i % sharing * width)) & ((1U << width) - 1));
  });
}

int TypedFieldSize(const TensorProto& proto, DType dtype) {
  switch (dtype) {
    case DType::kString:
      return proto.string_data_size();
    case DType::kF32:
      return proto.float_data_size();
    case DType::kF64:
      return proto.double_data_size();
    case DType::kI64:
      return proto.int64_data_size();
    case DType::kU32:
    case DType::kU64:
      return proto.uint64_data_size();
    default:
      return proto.int32_data_size();
  }
}

uint64_t TypedStorage(const TensorProto& proto, DType dtype, int index) {
  switch (dtype) {
    case DType::kF32:
      return std::bit_cast<uint32_t>(proto.float_data(index));
    case DType::kF64:
      return std::bit_cast<uint64_t>(proto.double_data(index));
    case DType::kI64:
      return proto.int64_data(index);
    case DType::kU32:
    case DType::kU64:
      return proto.uint64_data(index);
    default:
      return proto.int32_data(index);
  }
}

void AddTyped(DType dtype, const Element& element, TensorProto& proto) {
  const uint64_t storage = IsFloat(dtype) ? ToStorage(dtype, element) : element.bits;
  switch (dtype) {
    case DType::kF32:
      return proto.add_float_data(std::bit_cast<float>(static_cast<uint32_t>(storage)));
    case DType::kF64:
      return proto.add_double_data(element.real());
    case DType::kI64:
      return proto.add_int64_data(element.integer());
    case DType::kU32:
    case DType::kU64:
      return proto.add_uint64_data(storage);
    default:
      return proto.add_int32_data(static_cast<int32_t>(storage));
  }
}

absl::StatusOr<Tensor> DecodeTypedField(const TensorProto& proto, const Type& type) {
  if (type.dtype == DType::kString)
    return Tensor::Tabulated(
        type, [&](int64_t i) { return TextElement(proto.string_data(static_cast<int>(i))); });
  if (ByteWidth(type.dtype) == 1 && !kAnyType.contains(type.dtype))
    return FromRawData(type, std::string(proto.int32_data().begin(), proto.int32_data().end()));
  Tensor tensor(type);
  for (int i = 0; i < tensor.size(); ++i) {
    const uint64_t storage = TypedStorage(proto, type.dtype, i);
    tensor[i] = FromStorage(type.dtype, storage);
    // Some writers sign-extend the bits of a half-precision number.
    const bool fits = IsFloat(type.dtype) ? ByteWidth(type.dtype) > 2 || storage + 0x8000 < 0x18000
                                          : tensor[i].bits == storage;
    if (!fits) return Invalid("element ", i, " does not fit ", Name(type.dtype));
  }
  return tensor;
}

// What a tensor holds besides its type and elements.
Native Remainder(const TensorProto& proto) {
  if (!proto.has_name() && !proto.has_doc_string() && !proto.has_data_location() &&
      proto.unknown_fields().empty()) {
    return nullptr;
  }
  TensorProto rest;
  if (proto.has_name()) rest.set_name(proto.name());
  if (proto.has_doc_string()) rest.set_doc_string(proto.doc_string());
  if (proto.has_data_location()) rest.set_data_location(proto.data_location());
  rest.mutable_unknown_fields()->MergeFrom(proto.unknown_fields());
  return BytesOf(rest);
}

bool IsStoredElsewhere(const TensorProto& proto) {
  return proto.data_location() == TensorProto::EXTERNAL || proto.has_segment();
}

}  // namespace

DType DTypeFromCode(int64_t code) {
  for (const auto& [dtype, its_code] : kCodes) {
    if (its_code == code) return dtype;
  }
  return DType::kUnknown;
}

int CodeOf(DType dtype) {
  for (const auto& [its_dtype, code] : kCodes) {
    if (its_dtype == dtype) return code;
  }
  return TensorProto::UNDEFINED;
}

std::string RawData(const Tensor& tensor) {
  const int sharing = ElementsPerByte(tensor.dtype());
  if (sharing == 1) return tensor.ToBytes();
  const int width = BitWidth(tensor.dtype());
  std::string bytes(StoredCount(tensor.type()), '\0');
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t code = ToStorage(tensor.dtype(), tensor[i]) & ((1U << width) - 1);
    bytes[i / sharing] = static_cast<char>(bytes[i / sharing] | code << (i % sharing * width));
  }
  return bytes;
}

absl::StatusOr<Type> CheckTensor(const TensorProto& proto) {
  if (proto.data_type() <= 0) return Invalid("the tensor has no element type");
  Type type = {DTypeFromCode(proto.data_type()), Shape(proto.dims().begin(), proto.dims().end())};
  RWFUZZ_RETURN_IF_ERROR(CheckShape(type.shape));
  if (!type.known()) return Type();
  if (IsStoredElsewhere(proto)) return type;
  const int64_t typed = TypedFieldSize(proto, type.dtype);
  const int64_t all_typed = int64_t{proto.float_data_size()} + proto.double_data_size() +
                            proto.int32_data_size() + proto.int64_data_size() +
                            proto.uint64_data_size() + proto.string_data_size();
  if (all_typed != typed) return Invalid(ToString(type), " has its data in the wrong field");
  if (typed > 0 && !proto.raw_data().empty()) return Invalid(ToString(type), " has two payloads");
  const int64_t count = StoredCount(type);
  if (proto.raw_data().empty()) {
    const char* const unit = count < ElementCount(type.shape) ? " packed bytes" : " elements";
    if (typed != count) return Invalid(ToString(type), " has ", typed, unit, ", not ", count);
  } else if (std::ssize(proto.raw_data()) != count * ByteWidth(type.dtype)) {
    return Invalid(ToString(type), " has ", proto.raw_data().size(), " bytes, not ",
                   count * ByteWidth(type.dtype));
  }
  return type;
}

absl::StatusOr<Literal> DecodeTensor(const TensorProto& proto) {
  RWFUZZ_ASSIGN_OR_RETURN(const Type type, CheckTensor(proto));
  if (!type.known() || IsStoredElsewhere(proto) ||
      (proto.raw_data().empty() && ElementCount(type.shape) > kMaxListedElements)) {
    return Literal{.native = BytesOf(proto)};
  }
  if (proto.has_raw_data() && TypedFieldSize(proto, type.dtype) == 0 &&
      type.dtype != DType::kString) {
    return Literal{Share(FromRawData(type, proto.raw_data())), kRawData, Remainder(proto)};
  }
  RWFUZZ_ASSIGN_OR_RETURN(Tensor tensor, DecodeTypedField(proto, type));
  return Literal{Share(std::move(tensor)), kTypedField, Remainder(proto)};
}

absl::StatusOr<Literal> TakeTensor(TensorProto& proto) {
  RWFUZZ_ASSIGN_OR_RETURN(const Type type, CheckTensor(proto));
  if (!kAnyType.contains(type.dtype) || type.dtype == DType::kString || IsStoredElsewhere(proto) ||
      proto.raw_data().empty())
    return DecodeTensor(proto);
  return Literal{Share(Tensor::TakingBytes(type, *proto.mutable_raw_data())), kRawData,
                 Remainder(proto)};
}

void EncodeTensor(const Literal& literal, TensorProto& proto) {
  if (literal.native) proto.MergeFromString(*literal.native);
  if (!literal.tensor) return;
  const Tensor& tensor = *literal.tensor;
  proto.set_data_type(CodeOf(tensor.dtype()));
  proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
  if (tensor.dtype() == DType::kString) {
    for (const Element& element : tensor) proto.add_string_data(std::string(TextOf(element)));
  } else if (literal.encoding == kRawData) {
    proto.set_raw_data(RawData(tensor));
  } else if (!kAnyType.contains(tensor.dtype())) {
    for (const char byte : RawData(tensor)) proto.add_int32_data(static_cast<uint8_t>(byte));
  } else {
    for (const Element& element : tensor) AddTyped(tensor.dtype(), element, proto);
  }
}

Native BytesOf(const google::protobuf::MessageLite& message) {
  if (message.ByteSizeLong() == 0) return nullptr;
  return std::make_shared<std::string>(message.SerializeAsString());
}

}  // namespace rwfuzz::onnx_dialect
