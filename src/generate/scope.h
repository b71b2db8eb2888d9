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

}  // namespace rwfuzz
