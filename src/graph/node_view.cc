#include "graph/node_view.h"

namespace rwfuzz {

absl::StatusOr<Ints> NodeView::KnownList(size_t operand, Ints if_absent) const {
  if (!has(operand)) return if_absent;
  if (rank(operand) != 1) {
    return Invalid("operand ", operand, " must be a vector, not ", ToString(type(operand)));
  }
  if (shape(operand)[0] == 0) return Ints{};
  const Tensor* tensor = Known(operand);
  if (tensor == nullptr || !tensor->exact()) return Undetermined();
  return tensor->ToInts();
}

Evaluation::Evaluation(const Graph& graph, const Node& node, ValueLookup lookup,
                       Precision precision)
    : NodeView(graph, node, lookup), precision_(precision) {
  for (const ValueId id : node.results) {
    results_.push_back(id == kAbsent ? Tensor() : Tensor(graph[id].type));
  }
}

void Evaluation::Run() {
  node().op->eval(*this);
  if (bounded()) return;
  for (Tensor& tensor : results_) {
    if (!IsFloat(tensor.dtype())) continue;
    for (Element& element : tensor) {
      if (element.exact()) element = ElementOf(tensor.dtype(), element.real());
    }
  }
}

Random Evaluation::RandomSource() const {
  return Random(StableHash(graph()[node().results.front()].name));
}

}  // namespace rwfuzz
