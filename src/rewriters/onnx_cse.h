#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter OnnxCse();

}  // namespace rwfuzz
