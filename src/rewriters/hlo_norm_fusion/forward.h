// Matches (x - E[x]) (Var[x] + epsilon)^-1/2 scale + bias, and the cube of its norm factor.
#pragma once

#include "rewriters/hlo_norm_fusion/terms.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::norm_fusion {

struct Norm {
  Axes axes = 0;
  double epsilon_value = 0;
  // That of its means.
  std::optional<double> share;
  bool by_moments = false;
  Term input;
  Term scale;
  Term bias;
  Term expectation;
  Term variance;
  Term epsilon;
  // Absent where the pattern divides by the root.
  Term factor;
};

std::optional<Norm> MatchNorm(Instruction* add, const Frame& frame, RewriteContext& context);

// Whether `user` divides `factor` by the sum of the variance and the epsilon with these ids.
bool IsCube(Instruction* user, Term factor, int variance, int epsilon, RewriteContext& context);

}  // namespace rwfuzz::norm_fusion
