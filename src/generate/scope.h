#pragma once

#include "base/random.h"
#include "generate/vocabulary.h"
#include "graph/dialect.h"

namespace rwfuzz {

// What every part of the generator works with.
struct Scope {
  const Dialect& dialect;
  const Vocabulary& vocabulary;
  Random& random;
};

// Faults show on tiny tensors as well as on large ones, and tiny ones run faster.
inline constexpr int64_t kMaxGeneratedElements = 1024;

}  // namespace rwfuzz
