// Matches the gradients of a layer norm. With g = dy scale, c = x - E and the norm factor N:
//
//   dx = g N - N mean(g) - c N^3 mean(g c)      dscale = sum(c N dy)      dbias = sum(dy)
#pragma once

#include "rewriters/hlo_norm_fusion/terms.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::norm_fusion {

// The results of a forward call.
enum ForwardResult : uint8_t { kOutput, kExpectation, kFactor, kCube };

struct Gradients {
  Axes axes = 0;
  // A coarsely rounded 1/N that the program multiplies by.
  std::optional<double> share;
  Instruction* mean = nullptr;
  // Null where the program divides by the root of `spread`.
  Instruction* factor = nullptr;
  Instruction* spread = nullptr;
  Instruction* input = nullptr;
  Instruction* scale = nullptr;
  Instruction* incoming = nullptr;
  Instruction* of_input = nullptr;
  Instruction* of_scale = nullptr;
  Instruction* of_bias = nullptr;
};

// Those of any one norm.
std::optional<Gradients> MatchGradients(const Computation& computation, RewriteContext& context);

}  // namespace rwfuzz::norm_fusion
