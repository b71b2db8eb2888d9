// The generator's side of a Draft: it finds or makes the values that an operator's row asks for.
#pragma once

#include "absl/functional/function_ref.h"
#include "generate/scope.h"

namespace rwfuzz {

// A small positive size, often one that the graph has already. Equal sizes let a wrong axis
// type-check.
int64_t DrawDimension(const Graph& graph, Random& random);

// Values for a new constant of `graph`.
Tensor DrawConstantFor(const Graph& graph, const Type& type, Random& random);

class NodeDraft final : public Draft {
 public:
  // The node will stand at `position`. It takes `subject` as the first operand that it fits.
  NodeDraft(Graph& graph, const Scope& scope, size_t position, ValueId subject);

  // Keeps each of these operands in its place if it fits there.
  void Prefer(absl::Span<const Operand> operands) { preferred_ = operands; }
  void Draw(const Operator& op);
  void DrawNoOp();

  bool took_subject() const { return subject_ == kAbsent; }
  size_t result_count() const { return result_count_; }
  absl::Span<const Graph> bodies() const { return bodies_; }
  // The node, still without results and regions.
  Node Finish() &&;

  Random& random() override { return scope_.random; }
  int version() const override { return graph_.version; }
  const Operator& op() const override { return *node_.op; }
  TypeSet types() const override;
  int64_t Dimension() override { return DrawDimension(graph_, scope_.random); }
  Type Take(Want want) override;
  Type TakeFitting(absl::FunctionRef<bool(const Type&)> fits, const Type& fresh) override;
  Type TakeBroadcastable(const Type& type) override;
  void TakeExactly(const Type& type) override { TakeOfType(type, 70, 30); }
  void TakeWeights(const Type& type) override { TakeOfType(type, 25, 80); }
  void TakeConstant(Tensor tensor) override;
  void Skip() override { node_.operands.push_back({}); }
  void SetModifier(uint8_t modifier) override { node_.operands.back().modifier = modifier; }
  void Set(absl::string_view attribute, AttributeValue value) override;
  void SetResultCount(size_t count) override { result_count_ = count; }
  void AddRegion(Graph body) override { bodies_.push_back(std::move(body)); }

 private:
  using Fits = absl::FunctionRef<bool(const Type&)>;

  // kAbsent if no value fits, or if chance says to make a new one.
  ValueId Existing(Fits fits, int reuse_percent);
  ValueId Fresh(const Type& type, int constant_percent);
  ValueId Constant(Tensor tensor);
  Type Append(ValueId value);
  void TakeOfType(const Type& type, int reuse_percent, int constant_percent);
  DType SomeType(TypeSet types);

  Graph& graph_;
  const Scope& scope_;
  std::vector<ValueId> available_;
  ValueId subject_;
  absl::Span<const Operand> preferred_;
  Node node_;
  std::vector<Graph> bodies_;
  size_t result_count_ = 1;
};

}  // namespace rwfuzz
