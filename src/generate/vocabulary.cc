#include "generate/vocabulary.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/status.h"
#include "graph/fingerprint.h"

namespace rwfuzz {

Vocabulary::Keys Vocabulary::KeysOf(const Graph& graph, const Node& node) {
  Hasher pair;
  Hasher form;
  const uint64_t op = pair.Add(node.op_name()).value();
  // Each type counts once and in order, so that optional operands seldom make a new pair.
  TypeSet seen;
  const auto add = [&](ValueId id) {
    const Value& value = graph[id];
    if (!seen.contains(value.type.dtype)) pair.Add(static_cast<uint64_t>(value.type.dtype));
    seen = seen | value.type.dtype;
    form.Add(value.type.rank())
        .Add(value.source == Source::kConstant ? 1 : 0)
        .Add(ElementCount(value.type.shape) == 0 ? 1 : 0);
  };
  ForEachOperand(node, add);
  ForEachResult(node, add);
  return {op, pair.value(), form.Add(pair.value()).Add(Meaning(node)).value()};
}

void Vocabulary::Limit(absl::Span<const std::string> operators, TypeSet types,
                       VersionRange versions) {
  operators_ = {operators.begin(), operators.end()};
  types_ = types;
  taken_versions_ = versions;
}

// No machine function can do without moves.
bool Vocabulary::Has(const Operator& op) const {
  return operators_.empty() || op.role == Role::kMove || operators_.contains(op.name);
}

bool Vocabulary::IsWithinLimits(const Graph& graph, const Node& node) const {
  if (node.op != nullptr ? !Has(*node.op)
                         : !operators_.empty() && !operators_.contains(node.op_name()))
    return false;
  if ((kAnyType - types_).empty()) return true;
  const auto fits = [&](ValueId id) {
    return id == kAbsent || !graph[id].type.known() || types_.contains(graph[id].type.dtype);
  };
  for (size_t i = 0; node.op != nullptr && i < node.operands.size(); ++i) {
    const TypeSet own =
        node.op->operands[std::min(i, node.op->operands.size() - 1)].types.At(graph.version);
    if ((own.empty() || !(own & types_).empty()) && !fits(node.operands[i].value)) return false;
  }
  return std::ranges::all_of(node.results, fits);
}

bool Vocabulary::Covers(const Graph& graph) const {
  return std::ranges::all_of(graph.nodes,
                             [&](const Node& node) { return IsWithinLimits(graph, node); });
}

absl::Status Vocabulary::CheckLimits(const Graph& graph) const {
  if (graph.version < taken_versions_.oldest || graph.version > taken_versions_.newest)
    return Invalid("version ", graph.version, " is outside the rewriter's limits");
  for (const Node& node : graph.nodes) {
    if (!IsWithinLimits(graph, node))
      return Invalid(node.op_name(), " or its type is outside the rewriter's limits");
  }
  return absl::OkStatus();
}

bool Vocabulary::Allows(const Graph& graph, const Node& node) const {
  if (!IsWithinLimits(graph, node)) return false;
  if (refused_until_.empty()) return true;
  const Keys keys = KeysOf(graph, node);
  return std::ranges::none_of(std::array{keys.op, keys.pair, keys.form}, [&](uint64_t key) {
    const auto refusal = refused_until_.find(key);
    return refusal != refused_until_.end() && graph.version <= refusal->second;
  });
}

void Vocabulary::Refuse(uint64_t key, int version) {
  int& until = refused_until_[key];
  until = std::max(until, version);
}

}  // namespace rwfuzz
