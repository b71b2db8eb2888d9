// Runs a function from block to block.
#pragma once

#include "graph/interpreter.h"

namespace rwfuzz::mir {

const Simulator& WaveSimulator();

}  // namespace rwfuzz::mir
