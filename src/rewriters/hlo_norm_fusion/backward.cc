#include "rewriters/hlo_norm_fusion/backward.h"

#include <set>

#include "dialects/hlo/operators/rows.h"
#include "rewriters/hlo_norm_fusion/algebra.h"
#include "rewriters/hlo_norm_fusion/pass.h"

namespace rwfuzz::norm_fusion {
namespace {

// No gradient is a longer chain.
constexpr int kDeepest = 40;

using Expanded = std::optional<Polynomial>;

// A tensor that is centered along some axes.
struct Subject {
  Frame frame;
  Term input;
  Axes axes = 0;
  Instruction* forward = nullptr;

  Axes across() const { return frame.all() & ~axes; }
};

// Writes terms as polynomials. The first scale and epsilon that it meets are the norm's.
class Expander {
 public:
  Expander(const Subject& subject, Term incoming) : subject_(subject), incoming_(incoming) {
    if (subject.forward != nullptr)
      epsilon_ = std::get<double>(subject.forward->node.Find("epsilon")->value);
  }

  // With the scale and the statistics that it has met.
  Gradients Met() const {
    return {subject_.axes,
            share_,
            mean_,
            factor_,
            spread_,
            subject_.input.instruction,
            scale_.instruction,
            incoming_.instruction};
  }

  // Whether what it expanded earlier may be why it fails on a term.
  bool is_biased() const { return is_biased_; }

  Expanded Expand(Term term) {
    term = Peeled(term);
    const std::pair key(term.instruction->id, term.axes);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Expanded polynomial = ++depth_ < kDeepest ? ExpandAnew(term) : std::nullopt;
    is_biased_ |= depth_ >= kDeepest;
    --depth_;
    if (polynomial && polynomial->IsUnwieldy()) polynomial.reset();
    if (polynomial && term.axes == subject_.across()) NoteStatistic(term.instruction, *polynomial);
    return known_[key] = polynomial;
  }

 private:
  void NoteStatistic(Instruction* instruction, const Polynomial& polynomial) {
    if (mean_ == nullptr && polynomial == Polynomial::Of(kMean)) mean_ = instruction;
    if (factor_ == nullptr && polynomial == Polynomial::Of(kNormFactor)) factor_ = instruction;
    if (spread_ == nullptr && instruction->opcode == "sqrt") spread_ = instruction->operands[0];
  }

  Expanded ExpandAnew(Term term) {
    if (term == subject_.input) return Polynomial::Of(kCentered) + Polynomial::Of(kMean);
    if (term == incoming_) return Polynomial::Of(kIncoming);
    if (const std::optional<double> number = Scalar(term)) return Number(term, *number);
    if (term.axes == subject_.axes) {
      if (scale_.instruction == nullptr) scale_ = term;
      is_biased_ |= term != scale_;
      return term == scale_ ? Expanded(Polynomial::Of(kScale)) : std::nullopt;
    }
    const Instruction& instruction = *term.instruction;
    if (instruction.opcode == kGetElement) return Statistic(term);
    if (const std::optional<Reduction> sum = subject_.frame.Sum(term)) {
      const Expanded summed = sum->axes == subject_.axes ? Expand(sum->operand) : std::nullopt;
      return summed ? Expanded(summed->Mean() * Polynomial(Count())) : std::nullopt;
    }
    if (instruction.operands.empty() || !instruction.regions.empty()) return std::nullopt;
    std::vector<Polynomial> operands;
    for (Instruction* operand : instruction.operands) {
      Expanded expanded = operand->type().shape == instruction.type().shape
                              ? Expand({operand, term.axes})
                              : std::nullopt;
      if (!expanded) return std::nullopt;
      operands.push_back(*std::move(expanded));
    }
    return Elementwise(instruction, operands);
  }

  double Count() const {
    return static_cast<double>(ElementCount(subject_.frame.SizesOf(subject_.axes)));
  }

  Expanded Number(Term term, double number) {
    const DType dtype = term.instruction->type().dtype;
    if (!hlo::kNormTypes.contains(dtype)) return std::nullopt;
    if (IsShare(term, 1, Count()) && number != RoundTo(dtype, 1 / Count())) share_ = number;
    for (const double share : {1.0, 2.0}) {
      if (IsShare(term, share, Count())) return Polynomial(share / Count());
    }
    return Polynomial(number);
  }

  Expanded Statistic(Term term) const {
    const size_t result = term.instruction->index;
    if (term.instruction->operands[0] != subject_.forward || result == kOutput ||
        term.axes != subject_.across())
      return std::nullopt;
    return result == kExpectation ? Polynomial::Of(kMean)
                                  : Polynomial::Of(kNormFactor, result == kCube ? 3 : 1);
  }

  // Whether it is the variance and the epsilon.
  bool IsSpread(const Polynomial& polynomial) {
    const std::optional<double> added = (polynomial - Polynomial::Variance()).AsNumber();
    if (!epsilon_ && added >= 0) epsilon_ = added;
    is_biased_ |= added && added != epsilon_;
    return added && added == epsilon_;
  }

  Expanded Elementwise(const Instruction& instruction, absl::Span<const Polynomial> operands) {
    const absl::string_view opcode = instruction.opcode;
    const Polynomial& a = operands.front();
    const Polynomial& b = operands.back();
    if (opcode == "add") return a + b;
    if (opcode == "subtract") return a - b;
    if (opcode == "multiply") return a * b;
    if (opcode == "negate") return Polynomial() - a;
    if (opcode == "select") return b + a * (operands[1] - b);
    if (opcode == "rsqrt" || opcode == "sqrt")
      return IsSpread(a) ? Expanded(Polynomial::Of(kNormFactor, opcode == "sqrt" ? -1 : 1))
                         : std::nullopt;
    if (opcode == "divide") {
      const Expanded inverse = IsSpread(b) ? Polynomial::Of(kNormFactor, 2) : b.Inverse();
      return inverse ? Expanded(a * *inverse) : std::nullopt;
    }
    // Flax keeps rounding from making the variance negative, and differentiates that too.
    const bool against_zero = a + b == Polynomial::Variance() && a * b == Polynomial();
    if (opcode == "maximum" && against_zero) return a + b;
    if (opcode != "compare" ||
        std::get<std::string>(instruction.node.Find("direction")->value) != "EQ")
      return std::nullopt;
    if (a == Polynomial::Variance() && a == b) return Polynomial(1);
    return against_zero ? Expanded(Polynomial::Of(kIsFlat)) : std::nullopt;
  }

  const Subject& subject_;
  const Term incoming_;
  Term scale_;
  std::optional<double> epsilon_;
  std::optional<double> share_;
  Instruction* mean_ = nullptr;
  Instruction* factor_ = nullptr;
  Instruction* spread_ = nullptr;
  std::map<std::pair<int, Axes>, Expanded> known_;
  int depth_ = 0;
  bool is_biased_ = false;
};

std::vector<Subject> Subjects(const Computation& computation) {
  std::vector<Subject> subjects;
  for (const int id : computation.IdsOf(hlo::kNormForward)) {
    Instruction* call = computation.Find(id);
    const Frame frame(*call->operands[0]);
    if (call->element_types.size() <= kFactor || frame.shape() != call->operands[0]->type().shape)
      continue;
    Axes axes = 0;
    for (const int64_t axis : call->dimensions()) axes |= Axes{1} << axis;
    if (axes != 0)
      subjects.push_back({frame, Peeled({call->operands[0], frame.all()}), axes, call});
  }
  for (const int id : computation.IdsOf("subtract")) {
    Instruction* difference = computation.Find(id);
    const Frame frame(*difference);
    const Pair operands = *Binary({difference, frame.all()}, "subtract");
    const std::optional<Reduction> mean = frame.Mean(operands[1]);
    const auto is_known = [&](const Subject& other) {
      return other.input == operands[0] && other.axes == mean->axes && !other.forward;
    };
    if (mean && mean->operand == operands[0] && mean->axes != 0 &&
        std::ranges::none_of(subjects, is_known))
      subjects.push_back({frame, operands[0], mean->axes});
  }
  std::erase_if(subjects, [](const Subject& subject) {
    return subject.input.axes != subject.frame.all() || ElementCount(subject.frame.shape()) == 0 ||
           !hlo::kNormTypes.contains(subject.input.instruction->type().dtype);
  });
  return subjects;
}

// What `reduce` sums over the rows, if it does. It may read that in another shape, with the axes
// that it keeps in their places.
std::optional<Term> SummedOverRows(const Subject& subject, Instruction* reduce) {
  const Frame& frame = subject.frame;
  if (const std::optional<Reduction> sum = frame.Sum({reduce, subject.axes})) return sum->operand;
  if (!IsSum(*reduce) || Frame(*reduce).shape() != frame.SizesOf(subject.axes)) return std::nullopt;
  const Shape& shape = reduce->operands[0]->type().shape;
  Ints strides;
  for (const int64_t axis : OtherAxes(reduce->dimensions(), std::ssize(shape))) {
    if (shape[axis] != 1) strides.push_back(StridesOf(shape)[axis]);
  }
  if (strides != SizesAlong(StridesOf(frame.shape()), frame.Dimensions(subject.axes)))
    return std::nullopt;
  for (Instruction* user : reduce->operands[0]->users) {
    if (user->opcode == "reshape" && Frame(*user).shape() == frame.shape())
      return Term{user, frame.all()};
  }
  return std::nullopt;
}

// The ids of what depends on a sum that depends on `source`.
std::set<int> BehindSumOf(const Instruction& source) {
  std::set<int> reached[2];
  for (std::vector<std::pair<const Instruction*, bool>> pending = {{&source, false}};
       !pending.empty();) {
    const auto [instruction, summed] = pending.back();
    pending.pop_back();
    for (const Instruction* user : instruction->users) {
      const bool behind = summed || user->opcode == "reduce";
      if (reached[behind ? 1 : 0].insert(user->id).second) pending.emplace_back(user, behind);
    }
  }
  return std::move(reached[1]);
}

// The operands and gradients that go with this `of_bias`. Its `of_scale` may be null.
std::optional<Gradients> GradientsWith(const Subject& subject, Instruction* of_bias,
                                       const Computation& computation) {
  const std::optional<Term> incoming = SummedOverRows(subject, of_bias);
  if (!incoming || incoming->axes != subject.frame.all()) return std::nullopt;
  static const Polynomial* const kOfInput = [] {
    const Polynomial g = Polynomial::Of(kIncoming) * Polynomial::Of(kScale);
    const Polynomial c = Polynomial::Of(kCentered);
    return new Polynomial(Polynomial::Of(kNormFactor) * (g - g.Mean()) -
                          c * Polynomial::Of(kNormFactor, 3) * (g * c).Mean());
  }();
  Expander screen(subject, *incoming);
  for (const int id : BehindSumOf(*incoming->instruction)) {
    Instruction* root = computation.Find(id);
    const bool combines =
        root->opcode == "add" || root->opcode == "subtract" || root->opcode == "multiply";
    if (!combines || Frame(*root).shape() != subject.frame.shape()) continue;
    const Term term = {root, subject.frame.all()};
    if (screen.Expand(term) != *kOfInput && !screen.is_biased()) continue;
    // The match must not depend on the order of the instructions, which a rewrite changes.
    Expander expander(subject, *incoming);
    if (expander.Expand(term) != *kOfInput) continue;
    Gradients gradients = expander.Met();
    if (gradients.mean == nullptr || (gradients.factor == nullptr && gradients.spread == nullptr))
      continue;
    gradients.of_input = root;
    gradients.of_bias = of_bias;
    const Polynomial of_scale =
        Polynomial::Of(kCentered) * Polynomial::Of(kNormFactor) * Polynomial::Of(kIncoming);
    for (const int other : computation.IdsOf("reduce")) {
      const std::optional<Reduction> sum =
          subject.frame.Sum({computation.Find(other), subject.axes});
      if (sum && expander.Expand(sum->operand) == of_scale)
        gradients.of_scale = computation.Find(other);
    }
    return gradients;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Gradients> MatchGradients(const Computation& computation, RewriteContext& context) {
  for (const Subject& subject : Subjects(computation)) {
    for (const int id : computation.IdsOf("reduce")) {
      const std::optional<Gradients> gradients =
          GradientsWith(subject, computation.Find(id), computation);
      if (!gradients) continue;
      const auto closes_cycle = [&](const Instruction* operand) {
        return operand != nullptr &&
               (DependsOn(operand, gradients->of_bias) || DependsOn(operand, gradients->of_scale));
      };
      if (gradients->of_scale == nullptr) {
        context.Note(kRefusedGradients);
      } else if (std::ranges::any_of(std::array{gradients->mean, gradients->factor,
                                                gradients->spread, gradients->scale},
                                     closes_cycle)) {
        context.Note(kRefusedCycle);
      } else {
        return gradients;
      }
    }
  }
  return std::nullopt;
}

}  // namespace rwfuzz::norm_fusion
