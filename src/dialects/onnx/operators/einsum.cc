// Sums of products, as an equation names them.
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "dialects/onnx/operators/rows.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Axes go by letter. Those of an ellipsis go by their distance from its end, which is below any
// letter.
struct Equation {
  std::vector<Ints> operands;
  Ints result;
  Ints summed;
  std::map<int64_t, int64_t> sizes;
};

// `spread` is the number of axes that an ellipsis stands for.
absl::StatusOr<Ints> LabelsOf(absl::string_view term, int64_t spread) {
  Ints labels;
  bool has_ellipsis = false;
  while (!term.empty()) {
    if (!has_ellipsis && absl::ConsumePrefix(&term, "...")) {
      has_ellipsis = true;
      for (int64_t axis = spread; axis > 0; --axis) labels.push_back(axis);
    } else if (absl::ascii_isalpha(term.front())) {
      labels.push_back(term.front());
      term.remove_prefix(1);
    } else {
      return Invalid("the equation is malformed");
    }
  }
  return labels;
}

absl::Status AddOperand(absl::string_view term, const Shape& shape, int64_t& spread,
                        Equation& equation) {
  const bool has_ellipsis = absl::StrContains(term, "...");
  const int64_t own = std::ssize(shape) - (std::ssize(term) - 3);
  RWFUZZ_ASSIGN_OR_RETURN(const Ints labels, LabelsOf(term, own));
  if (labels.size() != shape.size()) return Invalid("'", term, "' does not fit ", ToString(shape));
  if (has_ellipsis && spread >= 0 && own != spread) return Undetermined();
  if (has_ellipsis) spread = own;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t& size = equation.sizes.emplace(labels[axis], shape[axis]).first->second;
    if (size == shape[axis]) continue;
    if (size != 1 && shape[axis] != 1) return WrongSize("an axis has two sizes");
    if (labels[axis] > kMaxRank) return Undetermined();
    size = size == 1 ? shape[axis] : size;
  }
  equation.operands.push_back(labels);
  return absl::OkStatus();
}

absl::StatusOr<Equation> EquationOf(const NodeView& node) {
  const std::string text = absl::StrReplaceAll(node.Text("equation", ""), {{" ", ""}});
  const std::vector<absl::string_view> sides = absl::StrSplit(text, "->");
  const std::vector<absl::string_view> terms = absl::StrSplit(sides[0], ',');
  if (sides.size() > 2 || terms.size() != node.operand_count())
    return Invalid("the equation does not fit the operands");
  Equation equation;
  int64_t spread = -1;
  for (size_t i = 0; i < terms.size(); ++i)
    RWFUZZ_RETURN_IF_ERROR(AddOperand(terms[i], node.shape(i), spread, equation));
  std::string implied = "...";
  for (const auto& [label, size] : equation.sizes) {
    if (label > kMaxRank && std::ranges::count(sides[0], label) == 1)
      implied += static_cast<char>(label);
  }
  RWFUZZ_ASSIGN_OR_RETURN(equation.result,
                          LabelsOf(sides.size() == 2 ? sides[1] : implied, spread));
  for (const int64_t label : equation.result) {
    if (!equation.sizes.contains(label) || std::ranges::count(equation.result, label) > 1)
      return Invalid("the result's axes are not the operands'");
  }
  Shape all;
  for (const auto& [label, size] : equation.sizes) {
    all.push_back(size);
    if (std::ranges::count(equation.result, label) > 0) continue;
    if (label <= kMaxRank) return Undetermined();
    equation.summed.push_back(label);
  }
  if (!CheckShape(all).ok()) return Undetermined();
  return equation;
}

Shape SizesOf(const Equation& equation, IntSpan labels) {
  Shape shape;
  for (const int64_t label : labels) shape.push_back(equation.sizes.at(label));
  return shape;
}

Inferred InferEinsum(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Equation equation, EquationOf(node));
  return One(node.dtype(0), SizesOf(equation, equation.result));
}

void DrawEinsum(Draft& d) {
  const Type first = d.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  std::string labels = std::string("abcd").substr(0, first.rank());
  std::string text = labels;
  if (d.Percent(75)) {
    Type second = {first.dtype};
    text += ',';
    for (const int64_t axis : SomeAxes(d, first.rank())) {
      text += labels[axis];
      second.shape.push_back(first.shape[axis]);
    }
    if (d.Percent(70)) {
      text += 'z';
      labels += 'z';
      second.shape.push_back(d.Dimension());
    }
    d.TakeWeights(second);
  }
  if (d.Percent(40)) d.random().Shuffle(labels);
  if (d.Percent(70)) labels.erase(d.random().Index(labels.size()), 1);
  const bool batched = first.rank() > 1 && labels.starts_with('a') && d.Percent(40) &&
                       !absl::StrContains(text.substr(1), "a");
  if (d.Percent(85)) absl::StrAppend(&text, d.random().Pick({"->", " -> "}), labels);
  d.Set("equation", batched ? absl::StrReplaceAll(text, {{"a", "..."}}) : text);
}

// The step in an operand for each of the labels.
Ints StepsAlong(IntSpan labels, IntSpan own, const Shape& shape) {
  const Ints strides = BroadcastStrides(shape, std::ssize(shape));
  Ints steps(labels.size(), 0);
  for (size_t i = 0; i < labels.size(); ++i) {
    for (size_t axis = 0; axis < own.size(); ++axis)
      steps[i] += own[axis] == labels[i] ? strides[axis] : 0;
  }
  return steps;
}

void EvalEinsum(Evaluation& e) {
  const Arithmetic math = e.math();
  const Equation equation = *EquationOf(e);
  std::vector<std::pair<Ints, Ints>> steps;
  steps.reserve(e.operand_count());
  for (size_t i = 0; i < e.operand_count(); ++i)
    steps.emplace_back(StepsAlong(equation.result, equation.operands[i], e.shape(i)),
                       StepsAlong(equation.summed, equation.operands[i], e.shape(i)));
  const Shape summed = SizesOf(equation, equation.summed);
  for (Odometer at(e.result().shape()); !at.done(); at.Next()) {
    Accumulator sum(math);
    for (Odometer term(summed); !term.done(); term.Next()) {
      Element product = math.Number(1);
      for (size_t i = 0; i < steps.size(); ++i)
        product = math.Mul(product,
                           e.operand(i)[at.Offset(steps[i].first) + term.Offset(steps[i].second)]);
      sum.Add(product);
    }
    e.result()[at.position()] = sum.Total();
  }
}

int64_t EinsumWork(const NodeView& node) {
  const Equation equation = *EquationOf(node);
  return ElementCount(SizesOf(equation, equation.summed)) + 1;
}

}  // namespace

Rows EinsumRows() {
  return {{.name = "Einsum",
           .since = 12,
           .operands = {OneOrMore(kShared)},
           .types = kNumericTypes - DType::kBF16,
           .attributes = {TextAttribute("equation").Required()},
           .infer = InferEinsum,
           .draw = DrawEinsum,
           .eval = EvalEinsum,
           .work_per_element = EinsumWork,
           .weight = 2}};
}

}  // namespace rwfuzz::onnx_dialect
