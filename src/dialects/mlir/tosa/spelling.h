// How each version spells what a row holds as attributes.
#pragma once

#include "dialects/mlir/syntax.h"
#include "dialects/mlir/types.h"

namespace rwfuzz::mlir {

// The row's name for an operation of either version.
absl::string_view RowName(absl::string_view operation);
absl::string_view OperationName(absl::string_view row, int version);
absl::string_view ConstantAttribute(int version);
// Whether the operation is spelled as only version 19 does.
bool IsSpelledAs19(const OperationText& operation);

// The elements of a constant or a constant shape, by its name. Null for any other value.
using ConstantLookup = absl::FunctionRef<const Tensor*(absl::string_view)>;

// Gives `node`, which has its row, its attributes. Returns the operands that remain operands.
// Undetermined() means that the row does not cover the operation.
absl::StatusOr<Views> ReadParameters(const OperationText& operation, ConstantLookup constant,
                                     Node& node);

// An operand that stands for an attribute.
struct ParameterOperand {
  // Its place among all operands.
  size_t position = 0;
  Tensor elements;
  bool is_shape = false;
};

struct Parameters {
  std::vector<ParameterOperand> operands;
  // Without the braces.
  std::string attributes;
};

Parameters SpellParameters(const Graph& graph, const Node& node);

}  // namespace rwfuzz::mlir
