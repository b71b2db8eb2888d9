#include "dialects/hlo/writer.h"

#include <map>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "dialects/hlo/attributes.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/literals.h"
#include "dialects/text/notes.h"
#include "graph/structure.h"

namespace rwfuzz::hlo {
namespace {

constexpr char kOutputsName[] = "rwfuzz.outputs";

std::string ShapeOf(const Value& value) {
  return value.declaration && (value.opaque || !value.type.known()) ? *value.declaration
                                                                    : ShapeText(value.type);
}

std::string LiteralText(const Tensor& tensor) {
  return NestedLiteral(tensor, "{}", [&](const Element& element) -> std::string {
    if (tensor.dtype() == DType::kBool) return element.bits != 0 ? "true" : "false";
    std::string text = ToString(tensor.dtype(), element);
    // XLA reads these as integers, which have no negative zero and no more than 64 bits.
    const bool whole = IsFloat(tensor.dtype()) && text.find_first_of(".en") == std::string::npos;
    return whole && (text == "-0" || text.size() > 15) ? text + ".0" : text;
  });
}

class ModuleWriter {
 public:
  void Add(const Graph& graph, std::string prefix, bool alone) {
    graph_ = &graph;
    prefix_ = std::move(prefix);
    root_ = alone && graph.outputs.size() == 1 ? graph.outputs[0] : kAbsent;
    if (graph.surroundings && std::ranges::count(graph.nodes, nullptr, &Node::op) > 0)
      computations_ = graph.surroundings->bytes;
    for (const ValueId id : graph.inputs) Line(id, absl::StrCat("parameter(", parameters_++, ")"));
    for (const Value& value : graph.values) {
      if (absl::StartsWith(value.name, "rwfuzz.")) taken_.insert(value.name);
    }
    uses_ = UseCounts(graph);
    for (const ValueId id : graph.outputs) ++uses_[id];
    written_.assign(graph.values.size(), false);
    for (const Node& node : graph.nodes) AddNode(node);
    for (const ValueId id : graph.outputs) {
      AddConstant(id);
      output_shapes_.push_back(ShapeOf(graph[id]));
      output_names_.push_back(NameOf(id));
    }
  }

  std::string Finish() && {
    if (root_ == kAbsent) {
      // Where an opaque output came without a shape, XLA infers the tuple's too.
      const std::string shape = std::ranges::count(output_shapes_, "") > 0
                                    ? ""
                                    : absl::StrCat("(", absl::StrJoin(output_shapes_, ", "), ") ");
      absl::StrAppend(
          &body_, "  ROOT ",
          taken_.contains(kOutputsName) ? Unused(kOutputsName) : absl::StrCat("%", kOutputsName),
          " = ", shape, "tuple(", absl::StrJoin(output_names_, ", "), ")\n");
    }
    return absl::StrCat("HloModule m\n", computations_, "ENTRY %rwfuzz.main {\n", body_, "}\n");
  }

 private:
  std::string NameOf(ValueId id) const { return absl::StrCat("%", prefix_, (*graph_)[id].name); }

  // A module that was written here and read back has such names already.
  std::string Unused(absl::string_view stem) {
    std::string name;
    do {
      name = absl::StrCat(stem, next_number_++);
    } while (taken_.contains(name));
    return "%" + name;
  }

  void Line(ValueId id, absl::string_view computation) {
    const std::string shape = ShapeOf((*graph_)[id]);
    absl::StrAppend(&body_, id == root_ ? "  ROOT " : "  ", NameOf(id), " = ", shape,
                    shape.empty() ? "" : " ", computation, "\n");
  }

  void AddConstant(ValueId id) {
    if ((*graph_)[id].source != Source::kConstant || written_[id]) return;
    written_[id] = true;
    Line(id, absl::StrCat("constant(", LiteralText(*(*graph_)[id].data.tensor), ")"));
  }

  std::string ReducerOf(const Node& node) {
    const Attribute* reducer = node.Find(kReducer.name);
    if (reducer == nullptr) return "";
    const std::string& opcode = std::get<std::string>(reducer->value);
    const std::string shape = ShapeText({(*graph_)[node.results[0]].type.dtype});
    std::string name = absl::StrCat("%rwfuzz.", opcode, ".", shape.substr(0, shape.size() - 2));
    if (!absl::StrContains(computations_, name + " {")) {
      absl::StrAppend(&computations_, name, " {\n  %a = ", shape, " parameter(0)\n  %b = ", shape,
                      " parameter(1)\n  ROOT %c = ", shape, " ", opcode, "(%a, %b)\n}\n");
    }
    return name;
  }

  void AddTuple(const Node& node, absl::string_view computation) {
    std::vector<std::string> shapes;
    if (node.op->name == "tuple") {
      ForEachOperand(node, [&](ValueId id) { shapes.push_back(ShapeOf((*graph_)[id])); });
    } else {
      // A result that is left out has the type of the one after it.
      for (size_t i = node.results.size(); i-- > 0;)
        shapes.insert(shapes.begin(), node.results[i] != kAbsent
                                          ? ShapeOf((*graph_)[node.results[i]])
                                          : shapes.front());
    }
    const std::string name = Unused("rwfuzz.tuple.");
    absl::StrAppend(&body_, "  ", name, " = (", absl::StrJoin(shapes, ", "), ") ", computation,
                    "\n");
    for (size_t i = 0; i < node.results.size(); ++i) {
      const ValueId id = node.results[i];
      if (id != kAbsent && uses_[id] > 0)
        Line(id, absl::StrCat("get-tuple-element(", name, "), index=", i));
    }
  }

  void AddNode(const Node& node) {
    std::vector<std::string> operands;
    ForEachOperand(node, [&](ValueId id) {
      AddConstant(id);
      operands.push_back(NameOf(id));
    });
    const std::string list = absl::StrCat("(", absl::StrJoin(operands, ", "), ")");
    if (node.op == nullptr) {
      const bool is_constant = node.op_name() == "constant";
      return Line(node.results[0], is_constant ? absl::StrCat("constant(", *node.native, ")")
                                               : absl::StrCat(node.op_name(), list, *node.native));
    }
    const bool is_call = IsCustomCall(*node.op);
    const std::string computation = absl::StrCat(is_call ? "custom-call" : node.op->name, list,
                                                 AttributesText(node, ReducerOf(node)));
    GivesTuple(*node.op) ? AddTuple(node, computation) : Line(node.results[0], computation);
  }

  std::string computations_;
  std::string body_;
  int parameters_ = 0;
  int next_number_ = 0;
  absl::flat_hash_set<std::string> taken_;
  std::vector<std::string> output_shapes_;
  std::vector<std::string> output_names_;
  // Of the graph that is being added.
  const Graph* graph_ = nullptr;
  std::string prefix_;
  ValueId root_ = kAbsent;
  std::vector<int> uses_;
  std::vector<bool> written_;
};

}  // namespace

std::string WriteModule(const Graph& graph, StoredInputs stored) {
  ModuleWriter writer;
  writer.Add(graph, "", true);
  return Notes::Write(graph, stored, "//", [&](ValueId id) { return graph[id].name; }) +
         std::move(writer).Finish();
}

std::string NamePrefix(size_t place) { return absl::StrCat("g", place, "_"); }

std::string WriteTogether(absl::Span<const Graph* const> graphs) {
  ModuleWriter writer;
  for (size_t i = 0; i < graphs.size(); ++i)
    writer.Add(*graphs[i], NamePrefix(i), graphs.size() == 1);
  return std::move(writer).Finish();
}

}  // namespace rwfuzz::hlo
