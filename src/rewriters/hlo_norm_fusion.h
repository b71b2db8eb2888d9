#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter HloNormFusion();

}  // namespace rwfuzz
