#include "graph/region_edits.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "graph/node_view.h"

namespace rwfuzz {
namespace {

absl::flat_hash_set<ValueId> DefinedIn(const Graph& graph, const Region& region) {
  absl::flat_hash_set<ValueId> defined;
  for (size_t index = region.open; index <= region.close; ++index)
    ForEachResult(graph.nodes[index], [&](ValueId id) { defined.insert(id); });
  return defined;
}

// A callee's results must also be those of nodes, and different ones.
bool YieldOwnValues(const Dialect& dialect, Graph& graph, const Nesting& nesting, int place) {
  Region region = nesting[place];
  const bool called = region.call == place;
  absl::flat_hash_set<ValueId> own = DefinedIn(graph, region);
  for (const ValueId argument : ArgumentsOf(graph, region)) {
    if (called) own.erase(argument);
  }
  const Operator& identity = *dialect.FindOperator(Role::kIdentity);
  std::vector<size_t> foreign;
  for (size_t i = 0; i < YieldsOf(graph, region).size(); ++i) {
    const ValueId id = YieldsOf(graph, region)[i].value;
    const bool is_own =
        called ? own.erase(id) > 0
               : own.contains(id) || (graph[id].local && nesting.Homes(graph)[id] == place);
    if (!is_own) foreign.push_back(i);
  }
  for (const size_t i : foreign) {
    const ValueId copy =
        InsertNode(graph, region.close, identity, {YieldsOf(graph, region)[i].value});
    graph.nodes[++region.close].operands[i + 1].value = copy;
  }
  return !foreign.empty();
}

// It has no operand to get a value through.
void ReplaceCapturedValues(Graph& graph, const Region& region) {
  const absl::flat_hash_set<ValueId> inside = DefinedIn(graph, region);
  for (size_t index = region.open + 1; index <= region.close; ++index) {
    for (const Operand& operand : graph.nodes[index].operands) {
      const ValueId outer = operand.value;
      if (outer == kAbsent || inside.contains(outer) || graph[outer].local) continue;
      const Value& value = graph[outer];
      if (!value.type.known() || ElementCount(value.type.shape) > kMaxEvaluatedElements) continue;
      const ValueId constant =
          graph.AddConstant(value.data.tensor ? *value.data.tensor
                                              : Tensor(value.type, ElementOf(value.type.dtype, 1)));
      graph[constant].local = true;
      ReplaceWithin(graph, region, outer, constant);
    }
  }
}

bool PassCapturedValues(const Dialect& dialect, Graph& graph, const Nesting& nesting, int place) {
  const Region region = nesting[place];
  absl::flat_hash_set<ValueId> inside = DefinedIn(graph, region);
  std::map<ValueId, ValueId> stand_ins;
  std::vector<Node> constants;
  const auto stand_in = [&](ValueId outer) {
    const ValueId inner = graph.AddResult();
    graph[inner].type = graph[outer].type;
    graph[inner].name = graph[outer].name;
    const Value& value = graph[outer];
    const bool plain = value.source == Source::kConstant && !value.overridable && value.data.tensor;
    if (std::optional<Node> node =
            plain ? dialect.ConstantNode({value.data.tensor, value.data.encoding}) : std::nullopt) {
      node->results = {inner};
      constants.push_back(*std::move(node));
    } else {
      graph.nodes[region.open].results.push_back(inner);
      auto& operands = graph.nodes[region.owner].operands;
      operands.insert(operands.end() - 1, {outer});
    }
    return inner;
  };
  for (size_t index = region.open + 1; index <= region.close; ++index) {
    for (Operand& operand : graph.nodes[index].operands) {
      const ValueId id = operand.value;
      if (id == kAbsent || inside.contains(id)) continue;
      if (graph[id].local && !graph.traits->named_values) continue;
      if (!stand_ins.contains(id)) {
        const int home = graph[id].local ? nesting.Homes(graph)[id] : kNoRegion;
        stand_ins[id] = home > place && nesting[home].call == place ? id : stand_in(id);
      }
      operand.value = stand_ins[id];
    }
  }
  graph.nodes.insert(graph.nodes.begin() + static_cast<ptrdiff_t>(region.open + 1),
                     constants.begin(), constants.end());
  return !constants.empty();
}

// The names were only unique within the region. A callee's own are no concern of its caller's.
void RenameWithin(Graph& graph, const Nesting& nesting, const Region& region) {
  const std::vector<int> homes = nesting.Homes(graph);
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    if (homes[id] == kNoRegion || graph[id].type.region) continue;
    const Region& home = nesting[homes[id]];
    if (region.Holds(home.open) && home.call == region.call) graph[id].name = graph.FreshName();
  }
  for (size_t index = region.open; index < region.close; ++index) graph.nodes[index].name.clear();
}

}  // namespace

void CloseOver(const Dialect& dialect, Graph& graph) {
  Nesting nesting(graph);
  // Inner regions first, since what they need is then read in the outer ones.
  for (int place = static_cast<int>(nesting.regions().size()); place-- > 0;) {
    if (graph.traits->named_values && YieldOwnValues(dialect, graph, nesting, place))
      nesting = Nesting(graph);
    const Operator& owner = *graph.nodes[nesting[place].owner].op;
    if (owner.applies()) ReplaceCapturedValues(graph, nesting[place]);
    if (owner.is_call() && PassCapturedValues(dialect, graph, nesting, place))
      nesting = Nesting(graph);
  }
}

ValueId InsertNode(Graph& graph, size_t position, const Operator& op,
                   absl::Span<const ValueId> operands, std::vector<Attribute> attributes) {
  Node node = {.op = &op, .attributes = std::move(attributes)};
  for (const ValueId operand : operands) node.operands.push_back({operand});
  const ValueId result = graph.AddResult();
  node.results = {result};
  graph.nodes.insert(graph.nodes.begin() + static_cast<ptrdiff_t>(position), std::move(node));
  return result;
}

std::vector<Node> RegionOf(const Graph& body, Graph& graph) {
  std::vector<ValueId> ids;
  ids.reserve(body.values.size());
  for (const Value& value : body.values) {
    const bool is_constant = value.source == Source::kConstant;
    ids.push_back(is_constant ? graph.AddConstant(*value.data.tensor) : graph.AddResult());
    graph[ids.back()].type = value.type;
    graph[ids.back()].local = is_constant;
  }
  std::vector<Node> nodes = {OpeningNode(graph)};
  for (const ValueId id : body.inputs) nodes[0].results.push_back(ids[id]);
  for (const Node& node : body.nodes) {
    Node& copy = nodes.emplace_back(node);
    for (Operand& operand : copy.operands) operand.value = ids[operand.value];
    for (ValueId& result : copy.results) result = ids[result];
  }
  nodes.push_back(ClosingNode(graph, nodes[0]));
  for (const ValueId id : body.outputs) nodes.back().operands.push_back({ids[id]});
  return nodes;
}

void ReplaceWithin(Graph& graph, const Region& region, ValueId from, ValueId to) {
  for (size_t index = region.open; index <= region.close; ++index) {
    for (Operand& operand : graph.nodes[index].operands) {
      if (operand.value == from && !operand.implicit) operand.value = to;
    }
  }
}

size_t CarriedCount(const Graph& graph, const Nesting& nesting, size_t owner) {
  const Node& node = graph.nodes[owner];
  const auto unknown = [](ValueId /*id*/) -> const Tensor* { return nullptr; };
  if (node.control()->carried == nullptr) return 0;
  return node.control()->carried(NodeView(graph, node, unknown, &nesting));
}

ValueId AddCarried(Graph& graph, const Region& region, ValueId initial) {
  const ValueId argument = graph.AddResult();
  const ValueId result = graph.AddResult();
  graph[argument].type = graph[result].type = graph[initial].type;
  Node& owner = graph.nodes[region.owner];
  const Control& control = *owner.control();
  auto& arguments = graph.nodes[region.open].results;
  auto& yields = graph.nodes[region.close].operands;
  owner.operands.insert(owner.operands.begin() + control.steering_operands, {initial});
  arguments.insert(arguments.begin() + 1 + control.steering_arguments, argument);
  yields.insert(yields.begin() + 1 + control.steering_yields, {argument});
  owner.results.insert(owner.results.begin(), result);
  return argument;
}

void Unwrap(Graph& graph, Region region, ValueSource value_of, bool as_last_run) {
  const Nesting nesting(graph);
  const Node owner = graph.nodes[region.owner];
  const Control& control = *owner.control();
  const size_t start = nesting.Start(graph, region.owner);
  const absl::Span<const ValueId> arguments = ArgumentsOf(graph, region);
  std::vector<SharedTensor> values;
  for (const ValueId id : arguments) values.push_back(id != kAbsent ? value_of(id) : nullptr);
  RenameWithin(graph, nesting, region);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == kAbsent) continue;
    const bool has_operand = i >= control.steering_arguments && !as_last_run;
    const ValueId operand =
        has_operand
            ? owner.operands[i - control.steering_arguments + control.steering_operands].value
            : kAbsent;
    if (operand != kAbsent &&
        Join(graph[operand].type, graph[arguments[i]].type) == graph[arguments[i]].type &&
        graph[operand].type.rank() == graph[arguments[i]].type.rank()) {
      ReplaceWithin(graph, region, arguments[i], operand);
    } else {
      MakeInput(graph, arguments[i], values[i]);
    }
  }
  for (size_t i = 0; i < owner.results.size(); ++i) {
    if (owner.results[i] != kAbsent)
      ReplaceUses(graph, owner.results[i],
                  YieldsOf(graph, region)[control.steering_yields + i].value);
  }
  const auto at = [&](size_t index) { return graph.nodes.begin() + static_cast<ptrdiff_t>(index); };
  graph.nodes.erase(at(region.close), at(region.owner + 1));
  graph.nodes.erase(at(start), at(region.open + 1));
}

}  // namespace rwfuzz
