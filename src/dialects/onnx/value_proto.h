// Types, and values that may be sequences or optionals, to and from their messages.
#pragma once

#include "graph/binding.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Undescribed for a map, a sparse tensor, or containers nested more deeply than a Type can say.
absl::StatusOr<DeclaredType> DecodeType(const onnx::TypeProto& proto);
// A size that has a symbol is left open, and so is any other if `dynamic`.
void EncodeType(const Type& type, absl::Span<const std::string> symbols, bool dynamic,
                onnx::TypeProto& proto);

// From a TensorProto, a SequenceProto or an OptionalProto. Null if the bytes are none of them.
// Only a tensor's name is given.
SharedTensor DecodeValue(const std::string& bytes, std::string* name = nullptr);
// The last two messages look alike where they hold one tensor or none, so the type must decide.
SharedTensor AsDeclared(const SharedTensor& decoded, const Type& declared);
std::string EncodeValue(const SharedTensor& value, const Type& declared,
                        const std::string& name = "");

}  // namespace rwfuzz::onnx_dialect
