// TensorProto in all its encodings.
#pragma once

#include "dialects/onnx/tensor_encoding.h"
#include "graph/graph.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// kUnknown for a type that stays opaque.
DType DTypeFromCode(int64_t code);
int CodeOf(DType dtype);

// Checks that the payload is in the right field and has the right size, and allocates nothing.
// The type is unknown for complex numbers.
absl::StatusOr<Type> CheckTensor(const onnx::TensorProto& proto);

// Leaves the tensor undecoded if it is opaque, external, or huge and not raw.
absl::StatusOr<Literal> DecodeTensor(const onnx::TensorProto& proto);
// The same, but it may take the payload away.
absl::StatusOr<Literal> TakeTensor(onnx::TensorProto& proto);
void EncodeTensor(const Literal& literal, onnx::TensorProto& proto);

// What `raw_data` holds. Not for strings.
std::string RawData(const Tensor& tensor);

// The message's bytes, or null if it has none.
Native BytesOf(const google::protobuf::MessageLite& message);

}  // namespace rwfuzz::onnx_dialect
