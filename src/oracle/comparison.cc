#include "oracle/comparison.h"

#include "absl/strings/str_format.h"
#include "base/text.h"

namespace rwfuzz {
namespace {

constexpr int64_t kListedElements = 64;
constexpr double kNonFiniteExcess = 100;

}  // namespace

void Comparison::Fail(absl::string_view symptom, absl::string_view output, absl::string_view what) {
  if (failed()) return;
  mismatch_ = Fault(FaultKind::kWrongResult, absl::StrCat("output '", output, "' ", what));
  mismatch_->symptom = std::string(symptom);
}

void Comparison::Missing(absl::string_view output) { Fail("missing output", output, "is missing"); }

void Comparison::CompareTypes(absl::string_view output, const Type& expected, const Type& actual) {
  if (expected == actual) return;
  Fail(expected.dtype != actual.dtype ? "type" : "shape", output,
       absl::StrCat("is ", ToString(actual), ", expected ", ToString(expected)));
}

void Comparison::CompareTokens(absl::string_view output, uint64_t expected, uint64_t actual) {
  ++compared_;
  if (expected != actual)
    Fail("value", output, "comes from other operators, operands or attributes");
}

bool Comparison::Agree(DType dtype, const Element& expected, const Element& actual) const {
  if (actual.unknown()) return false;
  if (SameValue(dtype, expected, actual)) return true;
  if (tolerance_ == Tolerance::kBitForBit) return false;
  if (IsFloat(dtype)) return std::abs(expected.real() - actual.real()) <= expected.error;
  const auto distance = static_cast<double>(ToInteger(dtype, expected) - ToInteger(dtype, actual));
  return std::abs(distance) <= expected.error;
}

void Comparison::Compare(absl::string_view output, const Tensor& expected, const Tensor& actual) {
  CompareTypes(output, expected.type(), actual.type());
  if (failed()) return;
  // An empty tensor has nothing but its type to get wrong.
  if (expected.size() == 0) ++compared_;
  const DType dtype = expected.dtype();
  int64_t wrong = 0;
  int64_t worst = 0;
  double excess = -1;
  for (int64_t i = 0; i < expected.size(); ++i) {
    if (expected[i].unknown()) continue;
    ++compared_;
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
  Fail("value", output,
       absl::StrCat("is ", actual[worst].unknown() ? "undefined" : ToString(dtype, actual[worst]),
                    " at ", ToString(CoordinatesOf(worst, expected.shape())), ", expected ",
                    ToString(dtype, bound),
                    bound.exact() ? "" : absl::StrFormat(" +/- %.2g", bound.error), " (", wrong,
                    " of ", Counted(expected.size(), "element"), " wrong)"));
  mismatch_->excess = excess;
  absl::StrAppend(&mismatch_->evidence, "expected: ", ListElements(expected, kListedElements),
                  "\nactual:   ", ListElements(actual, kListedElements), "\n");
}

Verdict Comparison::Conclude() const {
  if (mismatch_) return *mismatch_;
  if (compared_ > 0) return {};
  return Undecided(Ruling::kInconclusive,
                   "every output element is undefined, opaque or near a discontinuity");
}

}  // namespace rwfuzz
