#include "oracle/comparison.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr int64_t kListedElements = 64;
constexpr double kNonFiniteExcess = 100;
// A wrong shape or a missing output outranks any wrong value.
constexpr double kLargestExcess = 1e30;

}  // namespace

Verdict* Comparison::Fail(absl::string_view symptom, absl::string_view output,
                          absl::string_view what, double excess) {
  if (mismatch_ && mismatch_->excess >= excess) return nullptr;
  mismatch_ = Fault(FaultKind::kWrongResult, absl::StrCat("output '", output, "' ", what));
  mismatch_->symptom = std::string(symptom);
  mismatch_->excess = excess;
  if (inputs_ != nullptr) mismatch_->inputs = *inputs_;
  return &*mismatch_;
}

void Comparison::Missing(const std::string& output) { Fail(kMissingOutput, output, "is missing"); }

void Comparison::CompareTypes(const std::string& output, const Type& expected, const Type& actual) {
  if (expected == actual) return;
  Fail(expected.dtype != actual.dtype ? kWrongType : kWrongShape, output,
       absl::StrCat("is ", ToString(actual), ", expected ", ToString(expected)));
}

void Comparison::CompareTokens(const std::string& output, uint64_t expected, uint64_t actual) {
  ++compared_[output];
  if (expected != actual)
    Fail(kWrongValue, output, "comes from other operators, operands or attributes");
}

bool Comparison::Agree(DType dtype, const Element& expected, const Element& actual) const {
  if (actual.unknown()) return false;
  if (SameValue(dtype, expected, actual)) return true;
  if (tolerance_ == Tolerance::kBitForBit) return false;
  if (IsFloat(dtype)) return std::abs(expected.real() - actual.real()) <= expected.error;
  const auto distance = static_cast<double>(ToInteger(dtype, expected) - ToInteger(dtype, actual));
  return std::abs(distance) <= expected.error;
}

void Comparison::Compare(const std::string& output, const Tensor& expected, const Tensor& actual) {
  CompareTypes(output, expected.type(), actual.type());
  if (expected.type() != actual.type()) return;
  int64_t& compared = compared_[output];
  // An empty tensor has nothing but its type to get wrong.
  if (expected.size() == 0) ++compared;
  const DType dtype = expected.dtype();
  int64_t wrong = 0;
  int64_t worst = 0;
  double excess = -1;
  for (int64_t i = 0; i < expected.size(); ++i) {
    if (expected[i].unknown()) continue;
    ++compared;
    if (Agree(dtype, expected[i], actual[i])) continue;
    ++wrong;
    const double gap = std::abs(expected.Number(i) - actual.Number(i));
    // An exact element is measured against the rounding of its type, or against 1.
    const double unit =
        IsFloat(dtype) ? std::ldexp(std::abs(expected.Number(i)), -FormatOf(dtype).precision) : 1;
    // A NaN or an infinity is wrong enough, but a finite number makes the better example.
    const double ratio =
        std::isfinite(gap) ? gap / std::max(expected[i].error, unit) : kNonFiniteExcess;
    if (!(ratio <= excess)) {
      excess = std::isnan(ratio) ? INFINITY : ratio;
      worst = i;
    }
  }
  if (wrong == 0) return;
  const Element& bound = expected[worst];
  Verdict* verdict = Fail(
      kWrongValue, output,
      absl::StrCat(
          "is ", actual[worst].unknown() ? "undefined" : ToString(dtype, actual[worst]),
          expected.rank() == 0 ? "" : " at " + ToString(CoordinatesOf(worst, expected.shape())),
          ", expected ", ToString(dtype, bound),
          bound.exact() ? "" : absl::StrFormat(" +/- %.2g", bound.error),
          expected.size() == 1
              ? ""
              : absl::StrCat(" (", wrong, " of ", Counted(expected.size(), "element"), " wrong)")),
      std::min(excess, kLargestExcess));
  if (verdict == nullptr) return;
  absl::StrAppend(&verdict->evidence, "expected: ", ListElements(expected, kListedElements),
                  "\nactual:   ", ListElements(actual, kListedElements), "\n");
}

Verdict Comparison::Conclude() const {
  if (mismatch_) return *mismatch_;
  int64_t total = 0;
  std::string unseen;
  for (const auto& [output, count] : compared_) {
    total += count;
    if (count == 0)
      absl::StrAppend(&unseen, unseen.empty() ? ", but none of '" : " or '", output, "'");
  }
  if (total > 0)
    return {.detail = OneLine(absl::StrCat(Counted(total, "value"), " compared", unseen))};
  return Undecided(Ruling::kInconclusive,
                   "no output element can be judged: each is opaque, undefined, or within rounding "
                   "error of a pole, a jump or an overflow");
}

}  // namespace rwfuzz
