// What stands around a function that has opaque operations, which may name any of it.
#pragma once

#include "graph/graph.h"

namespace rwfuzz::tosa {

struct FunctionSurroundings : Surroundings {
  std::string aliases;
  std::string name;
  // The other functions, globals and resources.
  std::string rest;
};

}  // namespace rwfuzz::tosa
