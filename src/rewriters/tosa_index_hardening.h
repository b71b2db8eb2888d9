#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz {

Rewriter TosaIndexHardening();

}  // namespace rwfuzz
