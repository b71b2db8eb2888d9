#include "dialects/onnx/exporting.h"

#include <algorithm>

#include "dialects/onnx/dialect.h"
#include "dialects/onnx/node_proto.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/region_edits.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Appends nodes at one place in a graph.
struct Chain {
  ValueId Add(absl::string_view op, absl::Span<const ValueId> operands,
              std::vector<Attribute> attributes = {}) {
    return InsertNode(graph, position++, *OnnxDialect().FindOperator(op, graph.version), operands,
                      std::move(attributes));
  }
  ValueId List(int64_t number) { return graph.AddConstant(Tensor::List({number})); }

  // A list of one size, which is cut from a shape.
  ValueId Size(ValueId shape, int64_t axis, Random& random) {
    if (random.Percent(25)) return Add("Gather", {shape, List(axis)});
    if (random.Percent(25) && graph.version >= 10)
      return Add("Slice", {shape, List(axis), List(axis + 1)});
    const ValueId index = graph.AddConstant(Tensor({DType::kI64, {}}, Element::Integer(axis)));
    const ValueId size = Add("Gather", {shape, index}, {{"axis", int64_t{0}}});
    return graph.version >= 13 ? Add("Unsqueeze", {size, List(0)})
                               : Add("Unsqueeze", {size}, {{"axes", Ints{0}}});
  }

  Graph& graph;
  size_t position;
};

std::optional<size_t> SomeNode(const Graph& graph, Random& random,
                               absl::FunctionRef<bool(size_t)> fits) {
  std::optional<size_t> chosen;
  for (size_t index = 0, seen = 0; index < graph.nodes.size(); ++index) {
    if (graph.nodes[index].op != nullptr && fits(index) && random.Index(++seen) == 0)
      chosen = index;
  }
  return chosen;
}

// A constant shape is computed from another value's, as a traced program does.
bool ComputeShape(Graph& graph, Random& random) {
  const auto index = SomeNode(graph, random, [&](size_t at) {
    const Node& node = graph.nodes[at];
    const absl::string_view op = node.op->name;
    if (op != "Reshape" && op != "Expand" && op != "ConstantOfShape") return false;
    const Value& sizes = graph[node.operands.back().value];
    return sizes.source == Source::kConstant && sizes.data.tensor && sizes.data.tensor->size() > 0;
  });
  if (!index) return false;
  const Node& node = graph.nodes[*index];
  const Ints sizes = graph[node.operands.back().value].data.tensor->ToInts();
  const std::vector<ValueId> earlier = ValuesBefore(graph, *index);
  const ValueId model = node.operands.size() > 1 && random.Percent(70) ? node.operands[0].value
                        : earlier.empty()                              ? kAbsent
                                                                       : random.PickFrom(earlier);
  if (model == kAbsent || !graph[model].type.known()) return false;
  const Shape shape = graph[model].type.shape;
  if (std::ranges::find_first_of(sizes, shape) == sizes.end()) return false;
  Chain chain = {graph, *index};
  const ValueId whole = chain.Add("Shape", {model});
  std::vector<ValueId> parts;
  for (const int64_t size : sizes) {
    const int64_t axis = std::ranges::find(shape, size) - shape.begin();
    parts.push_back(axis < std::ssize(shape) && random.Percent(85) ? chain.Size(whole, axis, random)
                                                                   : chain.List(size));
  }
  const ValueId joined = chain.Add("Concat", parts, {{"axis", int64_t{0}}});
  graph.nodes[chain.position].operands.back().value = joined;
  Value& source = graph[model];
  if (source.source == Source::kInput && source.symbols.empty() && random.Percent(60)) {
    source.symbols.resize(shape.size());
    source.symbols[random.Index(shape.size())] = graph.FreshName("n");
  }
  return true;
}

bool DeclareResults(Graph& graph, Random& random) {
  const Declared declared = random.Pick(
      {Declared::kInFull, Declared::kInFull, Declared::kWithoutShape, Declared::kWithoutType});
  const int chance = random.Pick({30, 100});
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    // A body's inputs need their element types.
    if (graph.nodes[index].opens_region() && declared == Declared::kWithoutType) continue;
    ForEachResult(graph.nodes[index], [&](ValueId id) {
      if (graph[id].type.known() && random.Percent(chance)) graph[id].declared = declared;
    });
  }
  return true;
}

bool NameNodes(Graph& graph, Random& random) {
  const int chance = random.Pick({50, 100});
  for (Node& node : graph.nodes) {
    if (node.op != nullptr && node.op->role < Role::kOpen && random.Percent(chance))
      node.name = graph.FreshName(absl::StrCat("/", node.op->name, "_"));
  }
  return true;
}

// The writer keeps the opset if it has the same revisions of the function's operators.
bool ImportOtherOpset(Graph& graph, Random& random) {
  const auto index =
      SomeNode(graph, random, [&](size_t at) { return graph.nodes[at].op->is_call(); });
  if (!index) return false;
  Native& native = graph.nodes[Nesting(graph).Start(graph, *index)].native;
  onnx::FunctionProto rest;
  if (native) rest.MergeFromString(*native);
  const VersionRange all = OnnxDialect().versions();
  rest.clear_opset_import();
  rest.add_opset_import()->set_version(
      std::clamp(graph.version + random.Pick({-3, -2, -1, -1}), all.oldest, all.newest));
  native = BytesOf(rest);
  return true;
}

std::optional<size_t> SomeNodeOfFunction(const Graph& graph, const Nesting& nesting, Random& random,
                                         absl::FunctionRef<bool(const Node&)> fits) {
  return SomeNode(graph, random, [&](size_t at) {
    return nesting.Around(at) != kNoRegion && nesting[nesting.Around(at)].call != kNoRegion &&
           graph.nodes[at].op->draw != nullptr && fits(graph.nodes[at]);
  });
}

// An attribute that is absent refers to one that the call does not give.
bool ReferToNothing(Graph& graph, Random& random) {
  const auto index = SomeNodeOfFunction(graph, Nesting(graph), random, [](const Node& node) {
    return !node.native && !node.op->attributes.empty();
  });
  if (!index) return false;
  Node& node = graph.nodes[*index];
  const AttributeRule& rule = random.PickFrom(node.op->attributes);
  if (node.Find(rule.name) != nullptr || !rule.ExistsIn(graph.version) ||
      rule.kind > AttributeKind::kInts)
    return false;
  constexpr onnx::AttributeProto::AttributeType kTypes[] = {
      onnx::AttributeProto::INT, onnx::AttributeProto::FLOAT, onnx::AttributeProto::STRING,
      onnx::AttributeProto::INTS};
  onnx::NodeProto rest;
  onnx::AttributeProto& attribute = *rest.add_attribute();
  attribute.set_name(std::string(rule.name));
  attribute.set_type(kTypes[static_cast<int>(rule.kind)]);
  attribute.set_ref_attr_name(graph.FreshName("unset"));
  node.native = BytesOf(rest);
  return true;
}

// An optional operand that is absent is a parameter that the call omits.
bool OmitParameter(Graph& graph, Random& random) {
  const Nesting nesting(graph);
  const auto index = SomeNodeOfFunction(graph, nesting, random, [&](const Node& node) {
    if (node.operands.size() >= node.op->operands.size()) return false;
    const Slot& next = node.op->operands[node.operands.size()];
    return next.IsOptionalIn(graph.version) && next.since <= graph.version;
  });
  if (!index) return false;
  const Region& callee = nesting[nesting[nesting.Around(*index)].call];
  auto& operands = graph.nodes[callee.owner].operands;
  if (operands.size() >= UINT8_MAX) return false;
  graph.nodes[*index].operands.push_back({.encoding = static_cast<uint8_t>(operands.size())});
  graph.nodes[callee.open].results.push_back(kAbsent);
  operands.insert(operands.end() - 1, Operand());
  return true;
}

}  // namespace

bool WriteAsExportersDo(Graph& graph, Random& random) {
  if (HasRegions(graph) && random.Percent(50))
    return random.Pick({ImportOtherOpset, ReferToNothing, OmitParameter})(graph, random);
  return (random.Percent(70) && ComputeShape(graph, random)) ||
         random.Pick({DeclareResults, DeclareResults, NameNodes})(graph, random);
}

}  // namespace rwfuzz::onnx_dialect
