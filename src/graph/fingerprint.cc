#include "graph/fingerprint.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "graph/operator.h"
#include "graph/regions.h"

namespace rwfuzz {
namespace {

struct AttributeHasher {
  void operator()(int64_t number) const { hasher.Add(number); }
  void operator()(double number) const { hasher.Add(std::bit_cast<uint64_t>(number)); }
  void operator()(const std::string& text) const { hasher.Add(text); }
  void operator()(DType type) const { hasher.Add(Name(type)); }
  void operator()(const Literal& literal) const { hasher.Add(Digest(literal)); }
  void operator()(const Ints& list) const { std::ranges::for_each(list, *this); }
  void operator()(const std::vector<double>& list) const { std::ranges::for_each(list, *this); }

  void operator()(const std::vector<std::string>& list) const {
    std::ranges::for_each(list, *this);
  }
  void operator()(const Type& type) const { hasher.Add(ToString(type)); }

  Hasher& hasher;
};

// Hashes the wiring, with `of_leaf` for inputs and constants and `of_node` for the rest.
template <typename OfLeaf, typename OfNode>
uint64_t HashWiring(const Graph& graph, OfLeaf of_leaf, OfNode of_node) {
  constexpr int kUnseen = -1;
  std::vector<int> numbers(graph.values.size(), kUnseen);
  int next = 0;
  Hasher hasher;
  const auto add = [&](ValueId id) {
    if (numbers[id] == kUnseen) {
      numbers[id] = next++;
      if (graph[id].source != Source::kResult) hasher.Add(of_leaf(graph[id]));
    }
    hasher.Add(numbers[id]);
  };
  for (const Node& node : graph.nodes) {
    hasher.Add(of_node(node));
    ForEachOperand(node, add);
    ForEachResult(node, add);
  }
  for (const ValueId output : graph.outputs) {
    if (!graph[output].hidden) add(output);
  }
  return hasher.value();
}

// Two loops that start alike have the same arguments, which only their own nodes read.
void DeriveArguments(const Graph& graph, const Region& region, std::vector<uint64_t>& derivations) {
  const Node& owner = graph.nodes[region.owner];
  Hasher hasher;
  hasher.Add(Meaning(owner)).Add(region.depth);
  for (size_t i = 0; i < owner.operand_count(); ++i)
    hasher.Add(owner.operands[i].present() ? derivations[owner.operands[i].value] : 0);
  for (const ValueId id : ArgumentsOf(graph, region)) derivations[id] = hasher.Add(1).value();
}

// Two random nodes differ, and only their names and those of their owners tell which is which.
uint64_t PlaceOf(const Graph& graph, const Nesting& nesting, size_t index, ValueId result) {
  Hasher hasher;
  for (int around = nesting.Around(index); around != kNoRegion; around = nesting[around].parent)
    hasher.Add(graph[graph.nodes[nesting[around].owner].first_result()].name);
  return hasher.Add(graph[result].name).value();
}

}  // namespace

uint64_t Digest(const Literal& literal) {
  if (literal.tensor) return literal.tensor->Digest();
  return literal.native ? StableHash(*literal.native) : 0;
}

uint64_t Meaning(const Node& node) {
  uint64_t attributes = node.opaque ? node.opaque->meaning : 0;
  for (const Attribute& attribute : node.attributes) {
    // The callee's copy has the values of those that it reads.
    if (node.opens_region() || (node.op != nullptr && node.op->is_call())) break;
    Hasher hasher;
    std::visit(AttributeHasher{hasher.Add(attribute.name)}, attribute.value);
    attributes += hasher.value();
  }
  Hasher hasher;
  hasher.Add(node.op_name()).Add(attributes);
  for (const ValueId result : node.results) hasher.Add(result == kAbsent ? 0 : 1);
  for (size_t i = 0; i < node.operands.size(); ++i) {
    if (node.operands[i].modifier != 0) hasher.Add(i).Add(node.operands[i].modifier);
  }
  return hasher.value();
}

std::vector<uint64_t> Derivations(const Graph& graph) {
  std::vector<uint64_t> derivations(graph.values.size());
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    const Value& value = graph[id];
    if (value.source == Source::kConstant) derivations[id] = Digest(value.data);
    if (value.source == Source::kInput || value.overridable)
      derivations[id] = StableHash(derivations[id], value.name);
  }
  const Nesting nesting(graph);
  int effects = 0;
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    const Node& owner =
        node.opens_region() ? graph.nodes[nesting[nesting.Around(index)].owner] : node;
    if (owner.op != nullptr && owner.op->is_call()) {
      ForEachResult(node, [&](ValueId id) {
        if (const ValueId origin = nesting.Origin(graph, index, id); origin != kAbsent)
          derivations[id] = derivations[origin];
      });
      continue;
    }
    if (node.opens_region()) {
      DeriveArguments(graph, nesting[nesting.Around(index)], derivations);
      continue;
    }
    if (node.op != nullptr && node.op->role == Role::kIdentity) {
      derivations[node.results[0]] = derivations[node.operands[0].value];
      continue;
    }
    Hasher hasher;
    hasher.Add(graph.VersionOf(node)).Add(Meaning(node));
    if (node.has_effect()) hasher.Add(++effects);
    for (const Operand& operand : node.operands)
      hasher.Add(operand.present() ? derivations[operand.value] : 0);
    const bool random = node.op == nullptr ? node.opaque->random : node.op->is_random != nullptr;
    ForEachResult(node, [&](ValueId id) {
      derivations[id] = hasher.Add(random ? PlaceOf(graph, nesting, index, id) : 0).value();
    });
  }
  return derivations;
}

uint64_t Fingerprint(const Graph& graph) {
  const auto of_leaf = [](const Value& value) {
    if (value.source == Source::kConstant) return Digest(value.data) + (value.overridable ? 1 : 0);
    Hasher hasher;
    for (const int64_t size : value.type.shape) hasher.Add(size);
    for (size_t axis = 0; axis < value.symbols.size(); ++axis) {
      if (!value.symbols[axis].empty()) hasher.Add("open").Add(axis);
    }
    for (const int64_t axis : value.layout) hasher.Add(axis);
    if (value.type.container()) hasher.Add(ToString(value.type));
    return hasher.Add(Name(value.type.dtype)).value();
  };
  return StableHash(graph.version, HashWiring(graph, of_leaf, Meaning));
}

uint64_t Outline(const Graph& graph) {
  const auto of_leaf = [](const Value& value) {
    return StableHash(static_cast<uint64_t>(value.source), Name(value.type.dtype),
                      value.type.rank(), std::min<int64_t>(ElementCount(value.type.shape), 2));
  };
  const auto of_node = [](const Node& node) {
    uint64_t names = 0;
    for (const Attribute& attribute : node.attributes) names += StableHash(attribute.name);
    return StableHash(node.op_name(), names);
  };
  return HashWiring(graph, of_leaf, of_node);
}

}  // namespace rwfuzz
