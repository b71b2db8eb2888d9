// Adds valid nodes to a verified graph.
#pragma once

#include <vector>

#include "generate/node_draft.h"
#include "generate/scope.h"

namespace rwfuzz {

class Builder {
 public:
  Builder(Graph& graph, const Scope& scope) : graph_(graph), scope_(scope) {}

  // Each inserts a node at `position` that reads `subject`, if one is given, and returns its first
  // result. kAbsent means that nothing changed: the subject did not fit, a result would be too
  // large, or the target lacks the operator for these types.
  ValueId Add(const Operator& op, size_t position, ValueId subject = kAbsent);
  ValueId AddAny(size_t position, ValueId subject = kAbsent);
  ValueId AddNoOp(size_t position, ValueId subject);

  // Draws a node's attributes, parameters and result count again, with its other operands and its
  // regions kept. The result is not yet in the graph, and not verified.
  Node Redrawn(const Node& node, size_t position, const Operator& op);

  // The reason, if a row ever drew a node that its own rules refuse.
  const absl::Status& faulty_draft() const { return faulty_draft_; }

 private:
  ValueId Insert(size_t position, ValueId subject, absl::FunctionRef<void(NodeDraft&)> draw);
  bool IsWanted(const Node& node) const;
  const Operator& SomeOperator();

  Graph& graph_;
  const Scope& scope_;
  std::vector<double> weights_;
  absl::Status faulty_draft_;
};

}  // namespace rwfuzz
