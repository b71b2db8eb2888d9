#include "dialects/onnx/operators/composer.h"

#include "absl/algorithm/container.h"
#include "dialects/onnx/dialect.h"

namespace rwfuzz::onnx_dialect {

Composer::Composer(const NodeView& node, Evaluation* run)
    : node_(node), run_(run), steps_({.version = OnnxDialect().versions().newest}) {
  for (size_t i = 0; i < node.operand_count(); ++i)
    Add(node.has(i) ? node.type(i) : Type(), nullptr);
}

Term Composer::Add(Type type, SharedTensor value) {
  steps_.values.push_back({.type = std::move(type)});
  values_.push_back(std::move(value));
  return steps_.value_count() - 1;
}

Term Composer::Constant(Tensor tensor) {
  Type type = tensor.type();
  return Add(std::move(type), Share(std::move(tensor)));
}

const Tensor* Composer::ValueOf(Term term) const {
  return std::cmp_less(term, node_.operand_count()) ? node_.Known(term) : values_[term].get();
}

Term Composer::Number(DType dtype, double number) {
  if (!ok()) return Add({}, nullptr);
  const bool rounds = run_ != nullptr && std::isfinite(number);
  return Constant(
      Tensor({dtype, {}}, rounds ? run_->MathIn(dtype).Number(number) : ElementOf(dtype, number)));
}

Term Composer::Tabulated(Type type, absl::FunctionRef<Element(int64_t)> element) {
  status_.Update(CheckShape(type.shape));
  if (ok() && run_ != nullptr && ElementCount(type.shape) > kMaxEvaluatedElements)
    status_ = Undetermined();
  if (!ok() || run_ == nullptr) return Add(ok() ? std::move(type) : Type(), nullptr);
  return Constant(Tensor::Tabulated(std::move(type), element));
}

Attributes Composer::Own(std::initializer_list<absl::string_view> names) const {
  Attributes own;
  for (const Attribute& attribute : node_.attributes()) {
    if (absl::c_linear_search(names, attribute.name)) own.push_back(attribute);
  }
  return own;
}

// No step rounds its result, so that a plain run is as near to the truth as a kernel's would be.
absl::Status Composer::RunStep(const NodeView& step, const Node& node, const ResultTypes& types) {
  if (!run_->Afford(CostOf(step, types))) return Undetermined();
  Evaluation evaluation(step, types, run_->precision(), run_->machine());
  node.op->eval(evaluation);
  if (evaluation.may_trap()) run_->MayTrap();
  for (size_t i = 0; i < node.results.size(); ++i) {
    if (evaluation.declined() || !evaluation.result(i).type().known()) return Undetermined();
    values_[node.results[i]] = Share(std::move(evaluation.result(i)));
  }
  return absl::OkStatus();
}

Terms Composer::ApplyForSeveral(absl::string_view op, const Terms& operands, Attributes attributes,
                                size_t results) {
  Node node = {.op = OnnxDialect().FindOperator(op), .attributes = std::move(attributes)};
  for (const Term operand : operands) node.operands.push_back({operand});
  while (node.results.size() < results) node.results.push_back(Add({}, nullptr));
  Terms terms(node.results.begin(), node.results.end());
  if (!ok()) return terms;
  const auto lookup = [this](ValueId term) { return ValueOf(term); };
  const NodeView plain(steps_, node, lookup);
  const NodeView step = node_.running() ? plain.Running() : plain;
  const Inferred types = node.op->infer(step);
  status_ = types.status();
  for (size_t i = 0; ok() && i < results; ++i) {
    status_ = CheckShape((*types)[i].shape);
    if (ok()) steps_[terms[i]].type = (*types)[i];
  }
  if (ok() && run_ != nullptr) status_ = RunStep(step, node, *types);
  return terms;
}

Inferred Composer::Infer(Definition definition) {
  const absl::StatusOr<Terms> results = definition(*this);
  RWFUZZ_RETURN_IF_ERROR(status_);
  RWFUZZ_RETURN_IF_ERROR(results.status());
  ResultTypes types;
  for (const Term term : *results) types.push_back(term != kAbsent ? steps_[term].type : Type());
  return types;
}

void Composer::Evaluate(Definition definition) {
  const absl::StatusOr<Terms> results = definition(*this);
  status_.Update(results.status());
  if (!ok()) return absl::IsUnimplemented(status_) ? run_->Decline() : run_->Stop();
  for (size_t i = 0; i < run_->result_count(); ++i) {
    if (!run_->wants(i)) continue;
    if ((*results)[i] == kAbsent) return run_->Decline();
    run_->result(i) = *ValueOf((*results)[i]);
  }
}

}  // namespace rwfuzz::onnx_dialect
