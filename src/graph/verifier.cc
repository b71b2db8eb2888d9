#include "graph/verifier.h"

#include <algorithm>

#include "graph/known_values.h"
#include "graph/node_view.h"

namespace rwfuzz {
namespace {

absl::Status CheckAttributes(const Node& node, int version) {
  for (const Attribute& attribute : node.attributes) {
    const AttributeRule* rule = node.op->FindAttribute(attribute.name, version);
    if (rule == nullptr) return Invalid("version ", version, " has no attribute ", attribute.name);
    if (static_cast<size_t>(rule->kind) != attribute.value.index()) {
      return Invalid("attribute ", attribute.name, " has the wrong kind");
    }
    if (node.Find(attribute.name) != &attribute) {
      return Invalid("attribute ", attribute.name, " is given twice");
    }
  }
  for (const AttributeRule& rule : node.op->attributes) {
    if (rule.required && rule.ExistsIn(version) && node.Find(rule.name) == nullptr) {
      return Invalid("attribute ", rule.name, " is missing");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckOperands(const Operator& op, const NodeView& view) {
  const bool variadic = !op.operands.empty() && op.operands.back().arity == Slot::Arity::kOneOrMore;
  if (!variadic && view.operand_count() > op.operands.size()) return Invalid("too many operands");
  DType shared = DType::kUnknown;
  bool all_known = true;
  for (size_t i = 0; i < std::max(view.operand_count(), op.operands.size()); ++i) {
    const Slot& slot = op.operands[std::min(i, op.operands.size() - 1)];
    if (i < view.operand_count() && view.version() < slot.since)
      return Invalid("too many operands");
    if (!view.has(i)) {
      if (slot.arity != Slot::Arity::kOptional) return Invalid("operand ", i, " is missing");
      continue;
    }
    all_known = all_known && view.type(i).known();
    if (!view.type(i).known()) continue;
    TypeSet allowed = slot.types.At(view.version());
    if (allowed.empty()) {
      allowed = shared == DType::kUnknown ? op.types.At(view.version()) : shared;
      shared = view.dtype(i);
    }
    if (!allowed.contains(view.dtype(i))) {
      return Invalid("operand ", i, " cannot be ", Name(view.dtype(i)));
    }
  }
  return all_known ? absl::OkStatus() : Undetermined();
}

absl::Status InferResults(Graph& graph, const Node& node, KnownValues& known) {
  if (node.op == nullptr) return Undetermined();
  if (graph.version < node.op->since) return Invalid("version ", graph.version, " lacks it");
  const auto lookup = [&known](ValueId id) { return known.Find(id); };
  const NodeView view(graph, node, lookup);
  for (size_t i = 0; i < node.op->required_results; ++i) {
    if (!view.wants(i)) return Invalid("result ", i, " is missing");
  }
  RWFUZZ_RETURN_IF_ERROR(CheckAttributes(node, graph.version));
  RWFUZZ_RETURN_IF_ERROR(CheckOperands(*node.op, view));
  RWFUZZ_ASSIGN_OR_RETURN(ResultTypes types, node.op->infer(view));
  if (types.size() < node.results.size()) return Invalid("too many results");
  for (size_t i = 0; i < node.results.size(); ++i) {
    if (!view.wants(i)) continue;
    RWFUZZ_RETURN_IF_ERROR(CheckShape(types[i].shape));
    graph[node.results[i]].type = std::move(types[i]);
  }
  return absl::OkStatus();
}

std::string Describe(const Graph& graph, const Node& node) {
  const bool named = !node.results.empty() && node.results.front() != kAbsent;
  return absl::StrCat(node.op_name(), " '", named ? graph[node.results.front()].name : node.name,
                      "'");
}

absl::Status CheckNode(Graph& graph, const Node& node, KnownValues& known) {
  const absl::Status status = InferResults(graph, node, known);
  if (!status.ok() && !absl::IsUnimplemented(status)) return Within(Describe(graph, node), status);
  ForEachResult(node, [&](ValueId id) {
    // A type that was inferred before an edit no longer holds; a declared one does.
    if (!status.ok() && !graph[id].opaque) graph[id].type = {};
    graph[id].opaque = !status.ok();
    if (node.op != nullptr && node.op->role == Role::kNote) graph[id].hidden = true;
  });
  return absl::OkStatus();
}

absl::Status CheckOrder(const Graph& graph, const Node& node, std::vector<bool>& defined) {
  absl::Status status;
  ForEachOperand(node, [&](ValueId id) {
    if (!defined[id]) status = Invalid("'", graph[id].name, "' is used before it is defined");
  });
  ForEachResult(node, [&](ValueId id) {
    if (defined[id]) status = Invalid("'", graph[id].name, "' is defined twice");
    defined[id] = true;
  });
  return status;
}

}  // namespace

absl::Status Verify(Graph& graph, size_t* failed_node) {
  std::vector<bool> defined(graph.values.size());
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    defined[id] = graph[id].source != Source::kResult;
    graph[id].fixed = false;
  }
  KnownValues known(graph);
  size_t ignored = 0;
  size_t& index = failed_node != nullptr ? *failed_node : ignored;
  for (index = 0; index < graph.nodes.size(); ++index) {
    RWFUZZ_RETURN_IF_ERROR(CheckOrder(graph, graph.nodes[index], defined));
    RWFUZZ_RETURN_IF_ERROR(CheckNode(graph, graph.nodes[index], known));
  }
  for (const ValueId output : graph.outputs) {
    if (!defined[output]) return Invalid("output '", graph[output].name, "' is never defined");
  }
  return absl::OkStatus();
}

absl::Status VerifyNode(Graph& graph, size_t index) {
  KnownValues known(graph);
  return CheckNode(graph, graph.nodes[index], known);
}

}  // namespace rwfuzz
