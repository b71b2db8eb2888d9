// Matches the gradients of a fused norm. With g = dy scale, c = x - E and the norm factor N:
//
//   dx = g N - N mean(g) - c N^3 mean(g c)      dscale = sum(c N dy)      dbias = sum(dy)
#pragma once

#include "rewriters/hlo_norm_fusion/terms.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::norm_fusion {

// The results of a forward call.
enum ForwardResult : uint8_t { kOutput, kExpectation, kFactor, kCube };

// The axes of each forward call that the pass has made, by its id.
using ForwardCalls = std::map<int, Axes>;

struct Gradients {
  Instruction* forward = nullptr;
  Instruction* incoming = nullptr;
  Instruction* of_scale = nullptr;
  Instruction* of_bias = nullptr;
};

std::optional<Gradients> MatchGradients(Instruction* of_input, const Computation& computation,
                                        const ForwardCalls& calls, RewriteContext& context);

}  // namespace rwfuzz::norm_fusion
