// Compares the outputs of runs with what the interpreter expects.
//
// A mismatch proves a wrong type, shape or element. It cannot see an element that is undefined or
// unknown, nor an error within an element's bound.
#pragma once

#include <map>

#include "oracle/verdict.h"

namespace rwfuzz {

enum class Tolerance : uint8_t {
  kBitForBit,  // With all NaNs alike.
  kWithinBounds,
};

class Comparison {
 public:
  explicit Comparison(Tolerance tolerance) : tolerance_(tolerance) {}

  // The outputs that follow are those for `inputs`, which must live while they are compared.
  void BeginRun(const NamedTensors& inputs) { inputs_ = &inputs; }

  void Compare(const std::string& output, const Tensor& expected, const Tensor& actual);
  void CompareTypes(const std::string& output, const Type& expected, const Type& actual);
  // For values that are only known as uninterpreted computations.
  void CompareTokens(const std::string& output, uint64_t expected, uint64_t actual);
  void Missing(const std::string& output);
  // Nothing says what this output should be.
  void Skip(const std::string& output) { compared_.try_emplace(output); }

  // The grossest mismatch, which makes the best reproducer. A pass only if something was compared.
  Verdict Conclude() const;

 private:
  // Returns the verdict if it is now the grossest.
  Verdict* Fail(absl::string_view symptom, absl::string_view output, absl::string_view what,
                double excess = INFINITY);
  bool Agree(DType dtype, const Element& expected, const Element& actual) const;

  Tolerance tolerance_;
  const NamedTensors* inputs_ = nullptr;
  std::map<std::string, int64_t> compared_;  // By output.
  std::optional<Verdict> mismatch_;
};

}  // namespace rwfuzz
