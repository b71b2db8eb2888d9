// HLO text, cut into computations and instructions. Every view points into the text.
#pragma once

#include <vector>

#include "base/status.h"
#include "dialects/text/scanner.h"
#include "graph/graph.h"

namespace rwfuzz::hlo {

struct InstructionText {
  absl::string_view name;
  // Empty where the text leaves it to be inferred.
  absl::string_view shape;
  absl::string_view opcode;
  // What stands between the brackets.
  absl::string_view arguments;
  // Less the metadata and other attributes that say nothing about the result.
  absl::InlinedVector<std::pair<absl::string_view, absl::string_view>, 2> attributes;
  bool is_root = false;

  // The names in `arguments`.
  Views Operands() const;
  absl::string_view Find(absl::string_view attribute) const;
};

struct ComputationText {
  absl::string_view name;
  absl::string_view text;
  std::vector<InstructionText> instructions;

  const InstructionText& root() const;
};

struct ModuleText {
  // XLA has run all its passes on it.
  bool is_scheduled = false;
  ComputationText entry;
  std::vector<ComputationText> others;
};

absl::StatusOr<ModuleText> ParseModule(absl::string_view text);

// Unknown for a tuple, a token, a dynamic size, or an element type that rwfuzz does not model.
absl::StatusOr<Type> ParseShape(absl::string_view text);
// Empty for the usual one, and for one that is more than an order of the axes.
Ints ParseLayout(absl::string_view shape);
std::string ShapeText(const Type& type);
// With its layout. Empty for an opaque result that came without a shape.
std::string ShapeOf(const Value& value);
// Empty if one of them is, since XLA then infers the tuple's too.
std::string TupleShape(absl::Span<const std::string> elements);

}  // namespace rwfuzz::hlo
