#include "dialects/hlo/operators/reducers.h"

#include <algorithm>
#include <functional>

#include "tensor/bitwise.h"

namespace rwfuzz::hlo {
namespace {

constexpr TypeSet kTypesWithBits = kIntegerTypes | DType::kBool;

template <auto kCombine>
Element InTurn(const Arithmetic& math, kernels::Elements elements) {
  Element result = elements.front();
  for (const Element& element : elements.subspan(1))
    result = std::invoke(kCombine, math, result, element);
  return result;
}

constexpr Reducer kReducers[] = {
    {"add", kNumericTypes, 0, kernels::Sum},
    {"maximum", kAnyType, -INFINITY, InTurn<&Arithmetic::Max>},
    {"minimum", kAnyType, INFINITY, InTurn<&Arithmetic::Min>},
    {"multiply", kNumericTypes, 1, kernels::Product},
    {"and", kTypesWithBits, -1, InTurn<BitwiseAnd>},
    {"or", kTypesWithBits, 0, InTurn<BitwiseOr>},
    {"xor", kTypesWithBits, 0, InTurn<BitwiseXor>},
};

}  // namespace

Element Reducer::IdentityIn(DType dtype) const {
  if (identity == -1) return Wrap(dtype, -1);
  return dtype == DType::kBool ? Element::Bool(identity > 0) : ElementOf(dtype, identity);
}

const Reducer* FindReducer(absl::string_view opcode, DType dtype) {
  const auto* found = std::ranges::find(kReducers, opcode, &Reducer::opcode);
  return found != std::end(kReducers) && found->types.contains(dtype) ? found : nullptr;
}

const Reducer& DrawReducer(DType dtype, Random& random) {
  while (true) {
    const Reducer& reducer = kReducers[random.Pick({0, 0, 0, 1, 1, 2, 3, 4, 5, 6})];
    if (reducer.types.contains(dtype)) return reducer;
  }
}

}  // namespace rwfuzz::hlo
