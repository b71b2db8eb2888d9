#include "oracle/blind_spots.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "graph/input_values.h"
#include "graph/regions.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

constexpr char kCutThere[] = "; check the parts before and after it as programs of their own";
constexpr char kUseSmallerSizes[] = "; check the program with smaller sizes";

std::string WhyNotLoaded(const Dialect& dialect, const Value& leaf) {
  if (leaf.source == Source::kInput) return WhyNotDrawn(dialect, leaf);
  if (!leaf.type.known())
    return absl::StrCat("constant '", leaf.name, "' has a type that rwfuzz cannot read", kCutThere);
  return absl::StrCat("constant '", leaf.name,
                      "' is sparse, lies in a file that is not at hand, or is too large to read",
                      kCutThere);
}

std::vector<Operand> YieldsOfAll(const Graph& graph, size_t owner) {
  const Nesting nesting(graph);
  std::vector<Operand> yields;
  for (size_t place = 0; place < graph.nodes[owner].region_count(); ++place)
    std::ranges::copy(YieldsOf(graph, nesting.Owned(graph, owner, place)),
                      std::back_inserter(yields));
  return yields;
}

// All of its operands are known.
std::string WhyNotEvaluated(const Graph& graph, const Node& node, const Value& result) {
  if (node.op == nullptr)
    return absl::StrCat("it depends on ", node.op_name(), ", which rwfuzz cannot evaluate",
                        kCutThere);
  if (result.opaque) {
    return absl::StrCat("it depends on ", node.op_name(), " '", result.name,
                        "', whose attributes, types or shape rwfuzz cannot follow", kCutThere);
  }
  const bool computed_parameter = std::ranges::any_of(node.operands, [&](const Operand& operand) {
    return operand.present() && graph[operand.value].fixed &&
           graph[operand.value].source == Source::kResult;
  });
  if (ElementCount(result.type.shape) > kMaxEvaluatedElements || !computed_parameter) {
    return absl::StrCat(node.op_name(), " '", result.name,
                        "' is past what rwfuzz evaluates: ", kMaxEvaluatedElements,
                        " elements in one result, and about a second in all", kUseSmallerSizes);
  }
  return absl::StrCat("the shape of ", node.op_name(), " '", result.name,
                      "' changes with the inputs; make its parameters constants");
}

}  // namespace

std::string WhyNotDrawn(const Dialect& dialect, const Value& input) {
  if (ItemType(input.type).known()) {
    return absl::StrCat("input '", input.name, "' is past what rwfuzz draws: ", kMaxInputElements,
                        " elements in one, and twice that in all", kUseSmallerSizes);
  }
  if (const std::string type = dialect.UnknownTypeName(input); !type.empty()) {
    return absl::StrCat("rwfuzz cannot draw input '", input.name, "' of type ", type,
                        "; make it a constant");
  }
  return absl::StrCat("rwfuzz finds no sizes that fit input '", input.name, "'; give its values ",
                      dialect.where_inputs_go());
}

std::string WhyNotNumbers(const Dialect& dialect, const Value& value) {
  const std::string type = value.type.described() ? "" : dialect.UnknownTypeName(value);
  if (type.empty()) return "";
  return absl::StrCat("its type is ", type,
                      ", which rwfuzz cannot compare; make tensors of numbers the outputs");
}

std::string WhyUnknown(const Dialect& dialect, const Graph& graph, const Execution& execution,
                       ValueId value) {
  const auto blindness = [&](ValueId id) {
    const Computed& computed = execution.values[id];
    if (computed.arbitrary) return 3;
    if (computed.undefined) return 1;
    if (!computed.tensor) return graph[id].type.region ? 0 : 2;
    return computed.tensor->has_unknown() || computed.undefined_bits ? 1 : 0;
  };
  const int own = blindness(value);
  if (own == 0) {
    return absl::StrCat(
        "rounding may move its values by as much as they are; give it better-conditioned inputs ",
        dialect.where_inputs_go(), ", or use a wider type");
  }
  if (own == 2 && graph.traits->simulator != nullptr) {
    const auto opaque = std::ranges::find(graph.nodes, nullptr, &Node::op);
    if (opaque != graph.nodes.end()) return WhyNotEvaluated(graph, *opaque, graph[value]);
    return "it reads the half of an immediate that the manuals leave open";
  }
  const std::vector<int> producers = Producers(graph);
  for (ValueId cause = value; producers[value] != kNoNode; value = cause) {
    const Node& node = graph.nodes[producers[value]];
    ForEachOperand(node, [&](ValueId id) { cause = blindness(id) == own ? id : cause; });
    if (node.control() != nullptr && (own != 1 || !node.op->applies())) {
      for (const Operand& yield : YieldsOfAll(graph, producers[value]))
        cause = blindness(yield.value) == own ? yield.value : cause;
    }
    if (cause != value) continue;
    if (node.opens_region())
      return "it depends on a loop or a call that rwfuzz cannot follow" + std::string(kCutThere);
    if (own == 2) return WhyNotEvaluated(graph, node, graph[value]);
    if (own == 3) {
      return absl::StrCat("it depends on ", node.op_name(), " '", graph[value].name,
                          "', which is random or which the compiler may approximate", kCutThere);
    }
    return absl::StrCat(node.op_name(), " '", graph[value].name,
                        "' is undefined on the inputs tried, or within rounding of a pole, a jump "
                        "or an overflow; give it other inputs ",
                        dialect.where_inputs_go());
  }
  if (own == 2) return WhyNotLoaded(dialect, graph[value]);
  return absl::StrCat("'", graph[value].name, "' holds NaNs; give it numbers");
}

}  // namespace rwfuzz
