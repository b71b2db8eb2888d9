#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// AMDGPU machine IR in SSA form, in LLVM's own syntax.
const Dialect& MirDialect();

}  // namespace rwfuzz
