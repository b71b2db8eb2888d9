// Splits a tensor into the groups of elements that a reduction, a norm or a sort works on.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "tensor/arithmetic.h"
#include "tensor/tensor.h"

namespace rwfuzz::kernels {

using Elements = absl::Span<const Element>;

// The elements of a group differ only in their coordinates on `axes`.
class Groups {
 public:
  Groups(IntSpan shape, IntSpan axes);

  // In row-major order of the other axes.
  int64_t count() const { return std::ssize(firsts_); }
  int64_t size() const { return std::ssize(members_); }
  int64_t Offset(int64_t group, int64_t member) const { return firsts_[group] + members_[member]; }

  std::vector<Element> Read(const Tensor& tensor, int64_t group) const;
  void Write(Elements elements, int64_t group, Tensor& tensor) const;

 private:
  std::vector<int64_t> firsts_;
  std::vector<int64_t> members_;
};

// One result for each group.
void Reduce(const Tensor& input, IntSpan axes, Tensor& result,
            absl::FunctionRef<Element(Elements)> reduce);
// Replaces each group with as many results. `transform` also gets the group's number.
void Transform(const Tensor& input, IntSpan axes, Tensor& result,
               absl::FunctionRef<void(int64_t, absl::Span<Element>)> transform);

Element Sum(const Arithmetic& math, Elements elements);
Element Mean(const Arithmetic& math, Elements elements);
Element Product(const Arithmetic& math, Elements elements);
// The extremes of an empty group are unknown.
Element Largest(const Arithmetic& math, Elements elements);
Element Smallest(const Arithmetic& math, Elements elements);
Element LogSumExp(const Arithmetic& math, Elements elements);

// The positions of `elements` in sorted order, equal ones by position. A position is unknown
// where errors or a NaN leave the order open.
std::vector<Element> SortedPositions(const Arithmetic& math, Elements elements, bool descending);

void Softmax(const Arithmetic& math, absl::Span<Element> elements);

struct Moments {
  Element mean;
  Element inverse_deviation;
};

// Subtracts the mean, and divides by the root of the variance plus `epsilon`.
Moments Standardize(const Arithmetic& math, double epsilon, absl::Span<Element> elements);

}  // namespace rwfuzz::kernels
