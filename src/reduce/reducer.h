#pragma once

#include "reduce/reduction.h"

namespace rwfuzz {

// Shrinks a verified program that fails on its stored inputs. Every step keeps it valid and
// failing, and carries the input values along.
Graph Reduce(const Dialect& dialect, Graph graph, const ReduceOptions& options);

}  // namespace rwfuzz
