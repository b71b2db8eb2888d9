// The opcodes that a computation can apply to its two parameters in any order.
#pragma once

#include "base/random.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::hlo {

struct Reducer {
  absl::string_view opcode;
  TypeSet types;
  // The value that changes nothing, before it is clamped to a type.
  double identity;
  // Of at least one element, with a bound that holds for every order.
  Element (*reduce)(const Arithmetic&, kernels::Elements);

  Element IdentityIn(DType dtype) const;
};

// Null for an opcode that is no reducer of this type.
const Reducer* FindReducer(absl::string_view opcode, DType dtype);
const Reducer& DrawReducer(DType dtype, Random& random);

}  // namespace rwfuzz::hlo
