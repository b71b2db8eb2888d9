#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter OnnxTopKFolding();

}  // namespace rwfuzz
