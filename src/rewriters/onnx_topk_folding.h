#pragma once

#include "rewriters/rewriter.h"

namespace rwfuzz {

Rewriter OnnxTopKFolding();

}  // namespace rwfuzz
