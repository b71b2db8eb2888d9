#include "harness/self_checks/onnx_tensor_check.h"

#include <fuzzer/FuzzedDataProvider.h>

#include "dialects/onnx/tensor_proto.h"

namespace rwfuzz {
namespace {

using onnx::TensorProto;

enum class Damage : uint8_t {
  kNone,
  kShort,
  kLong,
  kNegativeSize,
  kOverflowingSizes,
  kWrongField,
  kTwoPayloads,
  kNoType,
  kMaxValue = kNoType,
};

void AddToTypedField(DType dtype, absl::string_view element, TensorProto& proto) {
  uint64_t bits = 0;
  std::memcpy(&bits, element.data(), element.size());
  const int unused = 64 - 8 * ByteWidth(dtype);
  const int64_t extended = static_cast<int64_t>(bits << unused) >> unused;
  if (dtype == DType::kF32)
    return proto.add_float_data(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  if (dtype == DType::kF64) return proto.add_double_data(std::bit_cast<double>(bits));
  if (dtype == DType::kI64) return proto.add_int64_data(extended);
  if (dtype == DType::kU32 || dtype == DType::kU64) return proto.add_uint64_data(bits);
  proto.add_int32_data(
      static_cast<int32_t>(IsSigned(dtype) ? extended : static_cast<int64_t>(bits)));
}

TensorProto Build(const Type& type, absl::string_view payload, bool raw) {
  TensorProto proto;
  proto.set_data_type(onnx_dialect::CodeOf(type.dtype));
  proto.mutable_dims()->Add(type.shape.begin(), type.shape.end());
  if (raw) proto.set_raw_data(std::string(payload));
  for (size_t at = 0; !raw && at < payload.size(); at += ByteWidth(type.dtype)) {
    AddToTypedField(type.dtype, payload.substr(at, ByteWidth(type.dtype)), proto);
  }
  return proto;
}

TensorProto BuildDamaged(const Type& type, std::string payload, bool raw, Damage damage,
                         FuzzedDataProvider& choices) {
  const size_t width = ByteWidth(type.dtype);
  const size_t step = raw ? choices.ConsumeIntegralInRange<size_t>(1, width) : width;
  if (damage == Damage::kShort && !payload.empty()) {
    payload.resize(payload.size() - step);
  } else if (damage == Damage::kShort || damage == Damage::kLong) {
    payload.append(step, '\0');
  }
  TensorProto proto = Build(type, payload, raw);
  if (damage == Damage::kNegativeSize)
    proto.add_dims(choices.ConsumeIntegralInRange<int64_t>(INT64_MIN, -1));
  if (damage == Damage::kOverflowingSizes) {
    for (int i = 0; i < 2; ++i)
      proto.add_dims(int64_t{1} << choices.ConsumeIntegralInRange(32, 62));
  }
  if (damage == Damage::kWrongField) {
    AddToTypedField(type.dtype == DType::kF32 ? DType::kI32 : DType::kF32, "four", proto);
  }
  if (damage == Damage::kTwoPayloads) {
    const std::string filled = payload.empty() ? std::string(width, '\0') : payload;
    proto = Build(type, filled, false);
    proto.set_raw_data(filled);
  }
  if (damage == Damage::kNoType) proto.clear_data_type();
  return proto;
}

absl::Status CheckWellFormed(const Type& type, const std::string& payload, bool raw) {
  const TensorProto proto = Build(type, payload, raw);
  RWFUZZ_ASSIGN_OR_RETURN(const Literal literal, onnx_dialect::DecodeTensor(proto));
  if (!literal.tensor || literal.tensor->type() != type || literal.tensor->ToBytes() != payload) {
    return Invalid("a well-formed tensor decodes to other values");
  }
  TensorProto encoded;
  onnx_dialect::EncodeTensor(literal, encoded);
  if (encoded.SerializeAsString() != proto.SerializeAsString())
    return Invalid("a tensor encodes to other bytes");
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckOnnxTensorCodec(absl::string_view bytes) {
  FuzzedDataProvider choices(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  Type type = {choices.PickValueInArray(kCommonDTypes),
               Shape(choices.ConsumeIntegralInRange(0, 4))};
  for (int64_t& size : type.shape) size = choices.ConsumeIntegralInRange(0, 4);
  const auto damage = choices.ConsumeEnum<Damage>();
  const bool raw = choices.ConsumeBool();
  const size_t size = ElementCount(type.shape) * ByteWidth(type.dtype);
  std::string payload = choices.ConsumeBytesAsString(size);
  payload.resize(size);
  for (char& byte : payload) byte = static_cast<char>(type.dtype == DType::kBool ? byte & 1 : byte);
  RWFUZZ_RETURN_IF_ERROR(CheckWellFormed(type, payload, true));
  RWFUZZ_RETURN_IF_ERROR(CheckWellFormed(type, payload, false));
  if (damage != Damage::kNone &&
      onnx_dialect::DecodeTensor(BuildDamaged(type, payload, raw, damage, choices)).ok()) {
    return Invalid("a malformed tensor decodes");
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz
