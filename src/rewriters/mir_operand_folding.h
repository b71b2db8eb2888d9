#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter MirOperandFolding();

}  // namespace rwfuzz
