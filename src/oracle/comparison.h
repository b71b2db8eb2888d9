// Compares the outputs of a run with what the interpreter expects.
//
// A mismatch proves a wrong type, shape or element. It cannot see an element that is undefined or
// unknown, nor an error within an element's bound.
#pragma once

#include "oracle/verdict.h"

namespace rwfuzz {

enum class Tolerance : uint8_t {
  kBitForBit,  // With all NaNs alike.
  kWithinBounds,
};

class Comparison {
 public:
  explicit Comparison(Tolerance tolerance) : tolerance_(tolerance) {}

  void Compare(absl::string_view output, const Tensor& expected, const Tensor& actual);
  void CompareTypes(absl::string_view output, const Type& expected, const Type& actual);
  // For values that are only known as uninterpreted computations.
  void CompareTokens(absl::string_view output, uint64_t expected, uint64_t actual);
  void Missing(absl::string_view output);

  bool failed() const { return mismatch_.has_value(); }
  // A pass only if something was compared.
  Verdict Conclude() const;

 private:
  void Fail(absl::string_view symptom, absl::string_view output, absl::string_view what);
  bool Agree(DType dtype, const Element& expected, const Element& actual) const;

  Tolerance tolerance_;
  int64_t compared_ = 0;
  std::optional<Verdict> mismatch_;
};

}  // namespace rwfuzz
