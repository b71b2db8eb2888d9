#include "dialects/onnx/value_proto.h"

#include "dialects/onnx/tensor_proto.h"
#include "onnx/onnx-data_pb.h"

namespace rwfuzz::onnx_dialect {
namespace {

SharedTensor DecodeSequence(const onnx::SequenceProto& proto) {
  std::vector<SharedTensor> items;
  for (const onnx::TensorProto& item : proto.tensor_values()) {
    items.push_back(DecodeTensor(item).value_or(Literal()).tensor);
    if (!items.back() || items.back()->dtype() != items.front()->dtype()) return nullptr;
  }
  return Share(Tensor::Sequence(DType::kUnknown, std::move(items)));
}

void EncodeSequence(const Tensor& sequence, onnx::SequenceProto& proto) {
  proto.set_elem_type(onnx::SequenceProto::TENSOR);
  for (const SharedTensor& item : sequence.items())
    EncodeTensor({item}, *proto.add_tensor_values());
}

}  // namespace

absl::StatusOr<DeclaredType> DecodeType(const onnx::TypeProto& proto) {
  const onnx::TypeProto& held =
      proto.has_optional_type() ? proto.optional_type().elem_type() : proto;
  const onnx::TypeProto::Tensor& tensor =
      (held.has_sequence_type() ? held.sequence_type().elem_type() : held).tensor_type();
  DeclaredType declared = {.type = {DTypeFromCode(tensor.elem_type())},
                           .ranked = tensor.has_shape()};
  if (declared.type.described()) {
    declared.type.sequence = held.has_sequence_type();
    declared.type.optional = proto.has_optional_type();
  }
  for (const onnx::TensorShapeProto::Dimension& dimension : tensor.shape().dim()) {
    // Some exporters write -1 for a dynamic size.
    const bool is_static = dimension.has_dim_value() && dimension.dim_value() != -1;
    declared.type.shape.push_back(is_static ? dimension.dim_value() : 1);
    const std::string& symbol = dimension.dim_param();
    declared.symbols.push_back(is_static ? "" : symbol.empty() ? kUnnamedSymbol : symbol);
  }
  RWFUZZ_RETURN_IF_ERROR(CheckShape(declared.type.shape));
  return declared;
}

void EncodeType(const Type& type, absl::Span<const std::string> symbols, bool dynamic,
                onnx::TypeProto& proto) {
  onnx::TypeProto* held =
      type.optional ? proto.mutable_optional_type()->mutable_elem_type() : &proto;
  if (type.sequence) held = held->mutable_sequence_type()->mutable_elem_type();
  onnx::TypeProto::Tensor& tensor = *held->mutable_tensor_type();
  tensor.set_elem_type(CodeOf(type.dtype));
  if (type.sizes == Sizes::kUnranked) return;
  onnx::TensorShapeProto& shape = *tensor.mutable_shape();
  for (size_t axis = 0; axis < type.shape.size(); ++axis) {
    onnx::TensorShapeProto::Dimension& dimension = *shape.add_dim();
    const bool symbolic = axis < symbols.size() && !symbols[axis].empty();
    if (!symbolic && !dynamic && type.sizes == Sizes::kKnown)
      dimension.set_dim_value(type.shape[axis]);
    if (symbolic && symbols[axis] != kUnnamedSymbol) dimension.set_dim_param(symbols[axis]);
  }
}

SharedTensor DecodeValue(const std::string& bytes, std::string* name) {
  if (onnx::TensorProto proto; proto.ParseFromString(bytes)) {
    SharedTensor tensor = DecodeTensor(proto).value_or(Literal()).tensor;
    if (tensor && name != nullptr) *name = proto.name();
    if (tensor) return tensor;
  }
  if (onnx::SequenceProto proto;
      proto.ParseFromString(bytes) && proto.elem_type() == onnx::SequenceProto::TENSOR)
    return DecodeSequence(proto);
  onnx::OptionalProto proto;
  if (!proto.ParseFromString(bytes) || !proto.unknown_fields().empty()) return nullptr;
  return proto.has_sequence_value() ? DecodeSequence(proto.sequence_value())
                                    : Share(Tensor::Nothing());
}

SharedTensor AsDeclared(const SharedTensor& decoded, const Type& declared) {
  if (!decoded || !decoded->type().container()) return decoded;
  if (!declared.container() || (decoded->type().optional && !declared.optional)) return nullptr;
  if (!decoded->type().sequence || decoded->items().size() > 1) return decoded;
  if (!declared.sequence)
    return decoded->items().empty() ? Share(Tensor::Nothing()) : decoded->items()[0];
  return decoded->items().empty() ? Share(Tensor::Sequence(declared.dtype, {})) : decoded;
}

std::string EncodeValue(const SharedTensor& value, const Type& declared, const std::string& name) {
  const auto named = [&](auto& proto) {
    if (!name.empty()) proto.set_name(name);
    return proto.SerializeAsString();
  };
  if (declared.optional) {
    onnx::OptionalProto proto;
    proto.set_elem_type(declared.sequence ? onnx::OptionalProto::SEQUENCE
                                          : onnx::OptionalProto::TENSOR);
    if (value->type().sequence) EncodeSequence(*value, *proto.mutable_sequence_value());
    if (value->type().known()) EncodeTensor({value}, *proto.mutable_tensor_value());
    return named(proto);
  }
  if (declared.sequence) {
    onnx::SequenceProto proto;
    EncodeSequence(*value, proto);
    return named(proto);
  }
  onnx::TensorProto proto;
  EncodeTensor({value}, proto);
  return named(proto);
}

}  // namespace rwfuzz::onnx_dialect
