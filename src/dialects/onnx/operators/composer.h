// Operators that are defined by others. One function lists the steps, and gives both the type rule
// and the kernel. The steps mean what they do in the latest opset.
#pragma once

#include "dialects/onnx/operators/rows.h"

namespace rwfuzz::onnx_dialect {

// A value among the steps, or kAbsent for an operand that is left out.
using Term = ValueId;
using Terms = std::vector<Term>;
using Attributes = std::vector<Attribute>;

// The first error is kept and turns all later steps into nothing, so a definition needs no checks
// between them.
class Composer {
 public:
  // Without `run`, it only infers types.
  Composer(const NodeView& node, Evaluation* run);

  const NodeView& node() const { return node_; }
  Term operand(size_t index) const { return node_.has(index) ? static_cast<Term>(index) : kAbsent; }
  DType dtype(Term term) const { return steps_[term].type.dtype; }
  Shape shape(Term term) const { return steps_[term].type.shape; }
  // The relative error of one operation in the run.
  double unit(DType dtype) const { return run_->MathIn(dtype).unit(); }
  bool ok() const { return status_.ok(); }
  void Require(const absl::Status& status) { status_.Update(status); }

  Term Apply(absl::string_view op, const Terms& operands, Attributes attributes = {}) {
    return ApplyForSeveral(op, operands, std::move(attributes), 1)[0];
  }
  Terms ApplyForSeveral(absl::string_view op, const Terms& operands, Attributes attributes,
                        size_t results);
  // Those of the node's own attributes that it has.
  Attributes Own(std::initializer_list<absl::string_view> names) const;

  Term List(IntSpan numbers) { return Constant(Tensor::List(numbers)); }
  Term Number(DType dtype, double number);
  // A tensor that is only made in a run.
  Term Tabulated(Type type, absl::FunctionRef<Element(int64_t)> element);
  Term Reshape(Term term, IntSpan shape) {
    return Apply("Reshape", {term, List(shape)}, {{"allowzero", 1}});
  }
  Term Transpose(Term term, Ints permutation) {
    return Apply("Transpose", {term}, {{"perm", std::move(permutation)}});
  }
  Term Cast(Term term, DType to) {
    return dtype(term) == to ? term : Apply("Cast", {term}, {{"to", to}});
  }
  // `term` itself if `bias` is absent.
  Term Plus(Term term, Term bias) { return bias == kAbsent ? term : Apply("Add", {term, bias}); }
  Term Times(Term term, double factor) { return Apply("Mul", {term, Number(dtype(term), factor)}); }

  using Definition = absl::StatusOr<Terms> (*)(Composer&);
  Inferred Infer(Definition definition);
  void Evaluate(Definition definition);

 private:
  Term Add(Type type, SharedTensor value);
  Term Constant(Tensor tensor);
  const Tensor* ValueOf(Term term) const;
  absl::Status RunStep(const NodeView& step, const Node& node, const ResultTypes& types);

  const NodeView& node_;
  Evaluation* run_;
  Graph steps_;
  Values values_;
  absl::Status status_;
};

// Gives `row` its type rule and its kernel.
template <Composer::Definition kDefinition>
Operator Composed(Operator row) {
  row.infer = [](const NodeView& node) { return Composer(node, nullptr).Infer(kDefinition); };
  row.eval = [](Evaluation& e) { Composer(e, &e).Evaluate(kDefinition); };
  return row;
}

}  // namespace rwfuzz::onnx_dialect
