// The pieces that patterns are made of, seen through what changes no value: converts among the
// supported types, reshapes and sums that only add or drop dimensions of size 1, and broadcasts.
#pragma once

#include <array>
#include <optional>

#include "rewriters/hlo_norm_fusion/ir.h"

namespace rwfuzz::norm_fusion {

// A set of the frame's axes.
using Axes = uint64_t;

// An instruction, and the frame's axes that its dimensions stand for.
struct Term {
  Instruction* instruction = nullptr;
  Axes axes = 0;

  bool operator==(const Term&) const = default;
};

using Pair = std::array<Term, 2>;
using Triple = std::array<Term, 3>;

struct Reduction {
  Term operand;
  Axes axes = 0;
  // For a mean: whether it divides by the number of terms.
  bool divides_by_count = true;
  // What it multiplies by for that, if that is further from 1/N than its type demands.
  std::optional<double> share;
};

// The shape of a pattern's root, without its dimensions of size 1.
class Frame {
 public:
  explicit Frame(const Instruction& root);

  const Shape& shape() const { return shape_; }
  Axes all() const { return (Axes{1} << shape_.size()) - 1; }
  Ints Dimensions(Axes axes) const;
  Shape SizesOf(Axes axes) const;

  // Of a term that spans the whole frame.
  std::optional<Reduction> Sum(Term term) const;
  std::optional<Reduction> Mean(Term term) const;

 private:
  Shape shape_;
};

Term Peeled(Term term);
// The operand, or both, of a term with this opcode.
std::optional<Term> Unary(Term term, absl::string_view opcode);
std::optional<Pair> Binary(Term term, absl::string_view opcode);
// The operands of a commutative opcode in both orders. Empty for another opcode.
absl::InlinedVector<Pair, 2> AnyOrder(Term term, absl::string_view opcode);
// Every way to see the term as a product of three.
std::vector<Triple> Products(Term term);
// The value of a constant of one element.
std::optional<double> Scalar(Term term);
// Whether it is a reduce that adds, from zero.
bool IsSum(const Instruction& instruction);
// Whether the term is a constant that stands for share / count, as 0.166667 does for 1/6.
bool IsShare(Term term, double share, double count);

}  // namespace rwfuzz::norm_fusion
