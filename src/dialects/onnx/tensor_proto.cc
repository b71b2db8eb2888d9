#include "dialects/onnx/tensor_proto.h"

#include <algorithm>

namespace rwfuzz::onnx_dialect {
namespace {

using onnx::TensorProto;

constexpr std::pair<DType, TensorProto::DataType> kCodes[] = {
    {DType::kF32, TensorProto::FLOAT},     {DType::kI64, TensorProto::INT64},
    {DType::kBool, TensorProto::BOOL},     {DType::kI8, TensorProto::INT8},
    {DType::kI16, TensorProto::INT16},     {DType::kI32, TensorProto::INT32},
    {DType::kU8, TensorProto::UINT8},      {DType::kU16, TensorProto::UINT16},
    {DType::kU32, TensorProto::UINT32},    {DType::kU64, TensorProto::UINT64},
    {DType::kF16, TensorProto::FLOAT16},   {DType::kF64, TensorProto::DOUBLE},
    {DType::kBF16, TensorProto::BFLOAT16},
};

int TypedFieldSize(const TensorProto& proto, DType dtype) {
  switch (dtype) {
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
  const int64_t count = ElementCount(type.shape);
  if (proto.raw_data().empty()) {
    if (typed != count) return Invalid(ToString(type), " has ", typed, " elements, not ", count);
  } else if (std::ssize(proto.raw_data()) != count * ByteWidth(type.dtype)) {
    return Invalid(ToString(type), " has ", proto.raw_data().size(), " bytes, not ",
                   count * ByteWidth(type.dtype));
  }
  return type;
}

absl::StatusOr<Literal> DecodeTensor(const TensorProto& proto, int64_t max_elements) {
  RWFUZZ_ASSIGN_OR_RETURN(const Type type, CheckTensor(proto));
  if (!type.known() || IsStoredElsewhere(proto) || ElementCount(type.shape) > max_elements) {
    return Literal{.native = BytesOf(proto)};
  }
  if (proto.has_raw_data() && TypedFieldSize(proto, type.dtype) == 0) {
    return Literal{Share(Tensor::FromBytes(type, proto.raw_data())), kRawData, Remainder(proto)};
  }
  RWFUZZ_ASSIGN_OR_RETURN(Tensor tensor, DecodeTypedField(proto, type));
  return Literal{Share(std::move(tensor)), kTypedField, Remainder(proto)};
}

void EncodeTensor(const Literal& literal, TensorProto& proto) {
  if (literal.native) proto.MergeFromString(*literal.native);
  if (!literal.tensor) return;
  const Tensor& tensor = *literal.tensor;
  proto.set_data_type(CodeOf(tensor.dtype()));
  proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
  if (literal.encoding == kRawData) return proto.set_raw_data(tensor.ToBytes());
  for (const Element& element : tensor) AddTyped(tensor.dtype(), element, proto);
}

Native BytesOf(const google::protobuf::MessageLite& message) {
  if (message.ByteSizeLong() == 0) return nullptr;
  return std::make_shared<std::string>(message.SerializeAsString());
}

}  // namespace rwfuzz::onnx_dialect
