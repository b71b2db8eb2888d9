#include "rewriters/hlo_norm_fusion/backward.h"

#include "absl/algorithm/container.h"
#include "rewriters/hlo_norm_fusion/pass.h"

namespace rwfuzz::norm_fusion {
namespace {

class GradientMatcher {
 public:
  GradientMatcher(const Frame& frame, Instruction* forward, Axes axes, Term incoming)
      : frame_(frame),
        forward_(forward),
        axes_(axes),
        incoming_(incoming),
        input_(Peeled({forward->operands[0], frame.all()})),
        scale_(Peeled({forward->operands[1], axes})) {}

  bool IsResult(Term term, ForwardResult result) const {
    const Instruction& element = *term.instruction;
    return element.opcode == kGetElement && element.operands[0] == forward_ &&
           element.index == result && term.axes == (frame_.all() & ~axes_);
  }
  bool IsScale(Term term) const { return term == scale_; }

  // N mean(g).
  bool IsMeanTerm(Term term) const {
    return std::ranges::any_of(AnyOrder(term, "multiply"), [&](const Pair& factors) {
      const std::optional<Term> averaged = MeanOf(factors[1]);
      return IsResult(factors[0], kFactor) && averaged &&
             absl::c_linear_search(AnyOrder(*averaged, "multiply"), Pair{incoming_, scale_});
    });
  }

  // c N^3 mean(g c).
  bool IsVarianceTerm(Term term) const {
    const auto weighs_centered = [&](const Triple& factors) {
      return factors[0] == incoming_ && IsScale(factors[1]) && IsCentered(factors[2]);
    };
    return std::ranges::any_of(Products(term), [&](const Triple& factors) {
      if (!IsCentered(factors[0]) || !IsResult(factors[1], kCube)) return false;
      const std::optional<Term> averaged = MeanOf(factors[2]);
      return averaged && std::ranges::any_of(Products(*averaged), weighs_centered);
    });
  }

  Gradients FindSums(const Computation& computation) const {
    Gradients gradients = {forward_, incoming_.instruction};
    const auto weighs_normalized = [&](const Triple& factors) {
      return IsCentered(factors[0]) && IsResult(factors[1], kFactor) && factors[2] == incoming_;
    };
    for (const int id : computation.IdsOf("reduce")) {
      const std::optional<Reduction> sum = frame_.Sum({computation.Find(id), axes_});
      if (!sum) continue;
      if (sum->operand == incoming_) gradients.of_bias = computation.Find(id);
      if (std::ranges::any_of(Products(sum->operand), weighs_normalized))
        gradients.of_scale = computation.Find(id);
    }
    return gradients;
  }

 private:
  bool IsCentered(Term term) const {
    const std::optional<Pair> difference = Binary(term, "subtract");
    return difference && (*difference)[0] == input_ && IsResult((*difference)[1], kExpectation);
  }

  std::optional<Term> MeanOf(Term term) const {
    const std::optional<Reduction> mean = frame_.Mean(term);
    return mean && mean->axes == axes_ && mean->divides_by_count ? std::optional(mean->operand)
                                                                 : std::nullopt;
  }

  const Frame& frame_;
  Instruction* forward_;
  Axes axes_;
  Term incoming_;
  Term input_;
  Term scale_;
};

}  // namespace

std::optional<Gradients> MatchGradients(Instruction* of_input, const Computation& computation,
                                        const ForwardCalls& calls, RewriteContext& context) {
  const Frame frame(*of_input);
  const Pair outer = *Binary({of_input, frame.all()}, "subtract");
  const std::optional<Pair> inner = Binary(outer[0], "subtract");
  if (!inner) return std::nullopt;
  for (const auto& [incoming, scale, factor] : Products((*inner)[0])) {
    if (factor.instruction->opcode != kGetElement || incoming.axes != frame.all()) continue;
    Instruction* forward = factor.instruction->operands[0];
    const auto call = calls.find(forward->id);
    if (call == calls.end() || forward->operands[0]->type().shape != frame.shape()) continue;
    const GradientMatcher matcher(frame, forward, call->second, incoming);
    if (!matcher.IsResult(factor, kFactor) || !matcher.IsScale(scale) ||
        !matcher.IsMeanTerm((*inner)[1]) || !matcher.IsVarianceTerm(outer[1]))
      continue;
    const Gradients gradients = matcher.FindSums(computation);
    if (gradients.of_scale == nullptr || gradients.of_bias == nullptr) {
      context.Note(kRefusedGradients);
    } else if (DependsOn(forward, gradients.of_bias)) {
      context.Note(kRefusedCycle);
    } else {
      return gradients;
    }
  }
  return std::nullopt;
}

}  // namespace rwfuzz::norm_fusion
