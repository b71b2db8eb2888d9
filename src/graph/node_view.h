// What an operator's type rule and kernel see of a node.
#pragma once

#include "absl/functional/function_ref.h"
#include "base/random.h"
#include "graph/operator.h"
#include "tensor/arithmetic.h"

namespace rwfuzz {

// A value's elements, or null where they are not known.
using ValueLookup = absl::FunctionRef<const Tensor*(ValueId)>;

class NodeView {
 public:
  // `lookup` must outlive the view.
  NodeView(const Graph& graph, const Node& node, ValueLookup lookup)
      : graph_(graph), node_(node), lookup_(lookup) {}

  const Operator& op() const { return *node_.op; }
  int version() const { return graph_.version; }
  size_t operand_count() const { return node_.operands.size(); }
  size_t result_count() const { return node_.results.size(); }
  bool has(size_t operand) const {
    return operand < operand_count() && node_.operands[operand].present();
  }
  bool wants(size_t result) const {
    return result < result_count() && node_.results[result] != kAbsent;
  }

  const Type& type(size_t operand) const { return graph_[node_.operands[operand].value].type; }
  DType dtype(size_t operand) const { return type(operand).dtype; }
  const Shape& shape(size_t operand) const { return type(operand).shape; }
  int64_t rank(size_t operand) const { return type(operand).rank(); }

  int modifier(size_t operand) const { return node_.operands[operand].modifier; }

  // Null where the operand is absent, or only known when the program runs.
  const Tensor* Known(size_t operand) const {
    return has(operand) ? lookup_(node_.operands[operand].value) : nullptr;
  }
  // The elements of a vector operand, or `if_absent`. Undetermined where they are not known.
  absl::StatusOr<Ints> KnownList(size_t operand, Ints if_absent = {}) const;

  // Null where the attribute is absent.
  template <typename T>
  const T* Find(absl::string_view attribute) const {
    const Attribute* found = node_.Find(attribute);
    return found != nullptr ? std::get_if<T>(&found->value) : nullptr;
  }
  template <typename T>
  T Get(absl::string_view attribute, const T& if_absent) const {
    const T* value = Find<T>(attribute);
    return value != nullptr ? *value : if_absent;
  }
  int64_t Int(absl::string_view attribute, int64_t if_absent) const {
    return Get(attribute, if_absent);
  }
  bool Flag(absl::string_view attribute, bool if_absent = false) const {
    return Int(attribute, if_absent ? 1 : 0) != 0;
  }
  std::string Text(absl::string_view attribute, const char* if_absent) const {
    return Get<std::string>(attribute, if_absent);
  }
  size_t attribute_count() const { return node_.attributes.size(); }

 protected:
  const Graph& graph() const { return graph_; }
  const Node& node() const { return node_; }

 private:
  const Graph& graph_;
  const Node& node_;
  ValueLookup lookup_;
};

// One run of a kernel. Every operand is known, and the wanted results have their types already.
class Evaluation : public NodeView {
 public:
  Evaluation(const Graph& graph, const Node& node, ValueLookup lookup, Precision precision);

  // Runs the kernel, and rounds the results where the precision says so.
  void Run();

  const Tensor& operand(size_t index) const { return *Known(index); }
  Tensor& result(size_t index = 0) { return results_[index]; }

  // Arithmetic in the type of an operand.
  Arithmetic math(size_t operand = 0) const { return MathIn(dtype(operand)); }
  Arithmetic MathIn(DType type) const { return {type, precision_}; }
  bool bounded() const { return precision_.bounded; }

  // For a random operator. It depends on the result's name, so two such nodes never agree.
  Random RandomSource() const;

  // Says that a real run may stop here with an error, as on a division by zero.
  void MayTrap() { may_trap_ = true; }
  bool may_trap() const { return may_trap_; }

 private:
  Precision precision_;
  absl::InlinedVector<Tensor, 2> results_;
  bool may_trap_ = false;
};

}  // namespace rwfuzz
