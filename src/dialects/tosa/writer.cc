#include "dialects/tosa/writer.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/text/notes.h"
#include "dialects/tosa/literals.h"
#include "dialects/tosa/spelling.h"
#include "dialects/tosa/surroundings.h"
#include "graph/structure.h"

namespace rwfuzz::tosa {
namespace {

class FunctionWriter {
 public:
  explicit FunctionWriter(const Graph& graph)
      : graph_(graph), types_(TypeTexts(graph)), written_(graph.values.size()) {}

  std::string Write(absl::string_view name) {
    std::vector<std::string> arguments;
    arguments.reserve(graph_.inputs.size());
    for (const ValueId id : graph_.inputs)
      arguments.push_back(absl::StrCat(NameOf(id), ": ", types_[id]));
    for (const Node& node : graph_.nodes) {
      ForEachOperand(node, [&](ValueId id) { AddConstant(id); });
      node.op != nullptr ? AddKnown(node) : absl::StrAppend(&body_, "  ", *node.native, "\n");
    }
    std::vector<std::string> names;
    std::vector<std::string> types;
    for (const ValueId id : ObservedOutputs(graph_)) {
      names.push_back(NameOf(id));
      types.push_back(types_[id]);
    }
    const std::string results = absl::StrJoin(types, ", ");
    return absl::StrCat(
        "func.func @", name, "(", absl::StrJoin(arguments, ", "), ") -> ",
        types.size() == 1 ? results : "(" + results + ")", " {\n", body_, "  return",
        names.empty() ? "" : absl::StrCat(" ", absl::StrJoin(names, ", "), " : ", results),
        "\n}\n");
  }

 private:
  std::string NameOf(ValueId id) const { return "%" + graph_[id].name; }

  void AddTensor(absl::string_view name, const Tensor& tensor) {
    const std::string type = StaticTypeText(tensor.type());
    absl::StrAppend(&body_, "  ", name, " = \"tosa.const\"() <{", ConstantAttribute(graph_.version),
                    " = ", DenseText(tensor), " : ", type, "}> : () -> ", type, "\n");
  }

  void AddConstant(ValueId id) {
    if (graph_[id].source != Source::kConstant || written_[id]) return;
    written_[id] = true;
    AddTensor(NameOf(id), *graph_[id].data.tensor);
  }

  // Returns its type.
  std::string AddParameter(absl::string_view name, const ParameterOperand& parameter) {
    if (!parameter.is_shape) {
      AddTensor(name, parameter.elements);
      return StaticTypeText(parameter.elements.type());
    }
    const int64_t size = parameter.elements.size();
    std::string type = absl::StrCat("!tosa.shape<", size, ">");
    absl::StrAppend(&body_, "  ", name,
                    " = tosa.const_shape {values = ", DenseText(parameter.elements), " : tensor<",
                    size, "xindex>} : () -> ", type, "\n");
    return type;
  }

  void AddKnown(const Node& node) {
    const ValueId result = node.results[0];
    std::vector<std::string> names;
    std::vector<std::string> types;
    ForEachOperand(node, [&](ValueId id) {
      names.push_back(NameOf(id));
      types.push_back(types_[id]);
    });
    if (node.op->name == "tensor.cast")
      return absl::StrAppend(&body_, "  ", NameOf(result), " = tensor.cast ", names[0], " : ",
                             types[0], " to ", types_[result], "\n");
    const Parameters parameters = SpellParameters(graph_, node);
    for (const ParameterOperand& parameter : parameters.operands) {
      const auto position = static_cast<ptrdiff_t>(parameter.position);
      const std::string name = absl::StrCat("%p", next_parameter_++);
      types.insert(types.begin() + position, AddParameter(name, parameter));
      names.insert(names.begin() + position, name);
    }
    absl::StrAppend(&body_, "  ", NameOf(result), " = ",
                    OperationName(node.op->name, graph_.version), " ", absl::StrJoin(names, ", "),
                    parameters.attributes.empty() ? "" : " {" + parameters.attributes + "}", " : (",
                    absl::StrJoin(types, ", "), ") -> ", types_[result], "\n");
  }

  const Graph& graph_;
  const std::vector<std::string> types_;
  std::vector<bool> written_;
  std::string body_;
  // No name in the graph ends in this number or a higher one.
  int64_t next_parameter_ = graph_.next_number;
};

}  // namespace

std::string WriteFunction(const Graph& graph, absl::string_view name) {
  return FunctionWriter(graph).Write(name);
}

std::string WriteProgram(const Graph& graph, StoredInputs stored) {
  const std::string notes =
      Notes::Write(graph, stored, "//", [&](ValueId id) { return graph[id].name; });
  if (!graph.surroundings) return notes + WriteFunction(graph, "f");
  const auto& around = static_cast<const FunctionSurroundings&>(*graph.surroundings);
  return absl::StrCat(notes, around.aliases, around.aliases.empty() ? "" : "\n",
                      WriteFunction(graph, around.name.empty() ? "f" : around.name), around.rest,
                      around.rest.empty() ? "" : "\n");
}

}  // namespace rwfuzz::tosa
