// Tensor types as MLIR declares them, and the versions of the dialect.
#pragma once

#include "graph/graph.h"

namespace rwfuzz::tosa {

enum Version : uint8_t {
  kMlir19,
  kMlir22,
  // Spelled as 22, with what mlir-opt refuses: any type of index, and unranked or empty tensors.
  kUnchecked,
};

inline constexpr TypeSet kFloats = {DType::kF16, DType::kBF16, DType::kF32};
inline constexpr TypeSet kNumbers = kSignedTypes | kFloats;
inline constexpr TypeSet kTypes = kNumbers | DType::kBool;

// A size that a type leaves open.
inline constexpr int64_t kDynamic = -1;

struct TensorType {
  bool ranked = true;
  Ints sizes;
  std::string element;

  // Empty for any other kind of type.
  static std::optional<TensorType> Parse(absl::string_view text);
  std::string Text() const;
  // kUnknown for one that rwfuzz does not model.
  DType dtype() const;
  bool IsStatic() const;
};

std::string ElementText(DType dtype);
std::string StaticTypeText(const Type& type);

// A result's type leaves open the axes in this attribute's bits, or its rank too if it is negative.
// An input's does so where it has a symbol.
inline constexpr char kOpenAttribute[] = "open";
inline constexpr char kUnrankedSymbol[] = "*";
int64_t OpenAxes(const TensorType& type);
// By value, in that form.
std::vector<int64_t> OpenAxes(const Graph& graph);
// By value.
std::vector<std::string> TypeTexts(const Graph& graph);

}  // namespace rwfuzz::tosa
