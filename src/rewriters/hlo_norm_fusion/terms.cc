#include "rewriters/hlo_norm_fusion/terms.h"

#include "absl/algorithm/container.h"
#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::norm_fusion {
namespace {

Shape Squeezed(Shape shape) {
  shape.erase(std::remove(shape.begin(), shape.end(), 1), shape.end());
  return shape;
}

// Those of `axes` that `dimensions` of a tensor of this shape stand for.
Axes AxesAt(const Shape& shape, Axes axes, const Ints& dimensions) {
  Axes chosen = 0;
  for (int64_t dimension = 0; dimension < std::ssize(shape); ++dimension) {
    if (shape[dimension] == 1) continue;
    const Axes lowest = axes & (~axes + 1);
    if (absl::c_linear_search(dimensions, dimension)) chosen |= lowest;
    axes -= lowest;
  }
  return chosen;
}

}  // namespace

Frame::Frame(const Instruction& root) : shape_(Squeezed(root.type().shape)) {}

Ints Frame::Dimensions(Axes axes) const {
  Ints dimensions;
  for (int64_t axis = 0; axis < std::ssize(shape_); ++axis) {
    if ((axes >> axis & 1) != 0) dimensions.push_back(axis);
  }
  return dimensions;
}

Shape Frame::SizesOf(Axes axes) const { return SizesAlong(shape_, Dimensions(axes)); }

std::optional<Reduction> Frame::Sum(Term term) const {
  const Instruction& reduce = *term.instruction;
  if (!IsSum(reduce)) return std::nullopt;
  const Shape& shape = reduce.operands[0]->type().shape;
  if (Squeezed(shape) != shape_) return std::nullopt;
  const Axes reduced = AxesAt(shape, all(), reduce.dimensions());
  // With equal sizes, a broadcast may put the result back along other axes.
  if (term.axes != (all() & ~reduced)) return std::nullopt;
  return Reduction{Peeled({reduce.operands[0], all()}), reduced};
}

std::optional<Reduction> Frame::Mean(Term term) const {
  absl::InlinedVector<Pair, 2> choices = AnyOrder(term, "multiply");
  const std::optional<Pair> quotient = Binary(term, "divide");
  if (quotient) choices.push_back(*quotient);
  for (const auto& [total, factor] : choices) {
    std::optional<Reduction> mean = Sum(total);
    if (!mean || !Scalar(factor)) continue;
    const auto count = static_cast<double>(ElementCount(SizesOf(mean->axes)));
    mean->divides_by_count = quotient ? Scalar(factor) == count : IsShare(factor, 1, count);
    if (!quotient && Scalar(factor) != ElementOf(term.instruction->type().dtype, 1 / count).real())
      mean->share = Scalar(factor);
    return mean;
  }
  return std::nullopt;
}

Term Peeled(Term term) {
  while (term.instruction->operands.size() == 1 || IsSum(*term.instruction)) {
    const Instruction& outer = *term.instruction;
    const Type& inner = outer.operands[0]->type();
    if (outer.opcode == "broadcast") {
      term.axes = AxesAt(outer.type().shape, term.axes, outer.dimensions());
    } else if (outer.opcode == "convert") {
      if (!hlo::kNormTypes.contains(inner.dtype) || !hlo::kNormTypes.contains(outer.type().dtype))
        break;
    } else if ((outer.opcode != "reshape" && outer.opcode != "reduce") ||
               Squeezed(inner.shape) != Squeezed(outer.type().shape)) {
      break;
    }
    term.instruction = outer.operands[0];
  }
  return term;
}

std::optional<Term> Unary(Term term, absl::string_view opcode) {
  if (term.instruction->opcode != opcode) return std::nullopt;
  return Peeled({term.instruction->operands[0], term.axes});
}

std::optional<Pair> Binary(Term term, absl::string_view opcode) {
  if (term.instruction->opcode != opcode) return std::nullopt;
  return Pair{Peeled({term.instruction->operands[0], term.axes}),
              Peeled({term.instruction->operands[1], term.axes})};
}

absl::InlinedVector<Pair, 2> AnyOrder(Term term, absl::string_view opcode) {
  const std::optional<Pair> operands = Binary(term, opcode);
  if (!operands) return {};
  return {*operands, Pair{(*operands)[1], (*operands)[0]}};
}

std::vector<Triple> Products(Term term) {
  std::vector<Triple> products;
  for (const auto& [inner, c] : AnyOrder(term, "multiply")) {
    for (const auto& [a, b] : AnyOrder(inner, "multiply"))
      products.insert(products.end(), {Triple{a, b, c}, Triple{a, c, b}, Triple{c, a, b}});
  }
  return products;
}

bool IsSum(const Instruction& instruction) {
  if (instruction.opcode != "reduce" ||
      std::get<std::string>(instruction.node.Find("to_apply")->value) != "add")
    return false;
  const Instruction* initial = instruction.operands[1];
  while (initial->opcode == "convert" &&
         hlo::kNormTypes.contains(initial->operands[0]->type().dtype))
    initial = initial->operands[0];
  return initial->value.source == Source::kConstant && initial->value.data.tensor->Number(0) == 0;
}

bool IsShare(Term term, double share, double count) {
  const std::optional<double> number = Scalar(term);
  if (!number || !IsFloat(term.instruction->type().dtype)) return false;
  // About what the sum's own rounding may come to, but never as near to another count.
  const double allowed = std::min((count + 12) * 0x1p-22, 0.5 / count);
  return *number == RoundTo(term.instruction->type().dtype, share / count) ||
         std::abs(*number * count / share - 1) <= allowed;
}

std::optional<double> Scalar(Term term) {
  const Value& value = term.instruction->value;
  if (value.source != Source::kConstant || value.data.tensor->size() != 1) return std::nullopt;
  return value.data.tensor->Number(0);
}

}  // namespace rwfuzz::norm_fusion
