#pragma once

#include "rewriters/rewriter.h"

namespace rwfuzz {

Rewriter HloNormFusion();

}  // namespace rwfuzz
