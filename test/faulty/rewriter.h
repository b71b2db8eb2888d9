#pragma once

#include "rwfuzz/rewriter.h"

namespace rwfuzz::test {

// Changes nothing. Its defects strike on any program that has a Softmax.
Rewriter FaultyRewriter();

}  // namespace rwfuzz::test
