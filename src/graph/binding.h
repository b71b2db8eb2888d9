// Symbolic dimensions. A Graph is concrete: each symbol is bound to one size for a test.
#pragma once

#include <vector>

#include "graph/graph.h"

namespace rwfuzz {

// A dynamic dimension that is tied to no other.
inline constexpr char kUnnamedSymbol[] = "?";

// A type as a file declares it.
struct DeclaredType {
  Type type;  // With 1 for each symbolic size.
  bool ranked = true;
  std::vector<std::string> symbols;  // As in Value.

  bool IsStatic() const;
  bool Admits(const Type& actual) const;
  std::string ToString() const;
};

bool IsSymbolic(const Value& input);

// By value: whether its shape may depend on a symbol or on an input's elements.
std::vector<bool> DynamicValues(const Graph& graph);

using Declarations = absl::Span<const std::pair<ValueId, DeclaredType>>;

// Searches sizes for the symbols of the `unbound` inputs under which the graph verifies and has its
// `declared` types. Where only sizes stand in the way and the search finds none, those inputs
// become opaque.
absl::Status BindAndVerify(Graph& graph, absl::Span<const ValueId> unbound,
                           Declarations declared = {});

}  // namespace rwfuzz
