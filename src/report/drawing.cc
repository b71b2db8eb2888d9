#include "report/drawing.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "base/text.h"
#include "graph/fingerprint.h"
#include "graph/regions.h"
#include "graph/structure.h"
#include "report/markup.h"
#include "runners/compilers.h"
#include "runners/launcher/program.h"

namespace rwfuzz::report {
namespace {

constexpr size_t kLabelBytes = 48;
constexpr int64_t kShownElements = 8;
constexpr double kSecondsPerDrawing = 2;

// An operand that is a result counts by its type, and with `deep` by its producer too. Rewriters
// rename results, and one change would otherwise mark all that follows it.
std::vector<uint64_t> LikenessOfNodes(const Graph& graph, bool deep) {
  const std::vector<int> producers = Producers(graph);
  std::vector<uint64_t> likeness;
  for (const Node& node : graph.nodes) {
    Hasher hasher;
    hasher.Add(Meaning(node));
    ForEachOperand(node, [&](ValueId id) {
      const Value& value = graph[id];
      hasher.Add(ToString(value.type)).Add(value.source == Source::kInput ? value.name : "");
      hasher.Add(value.source == Source::kConstant  ? Digest(value.data)
                 : deep && producers[id] != kNoNode ? likeness[producers[id]]
                                                    : 0);
    });
    likeness.push_back(hasher.value());
  }
  return likeness;
}

struct AttributeText {
  std::string operator()(int64_t number) const { return absl::StrCat(number); }
  std::string operator()(double number) const { return absl::StrCat(number); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const Ints& list) const { return ToString(list); }
  std::string operator()(const std::vector<double>& list) const {
    return absl::StrJoin(list, ", ");
  }
  std::string operator()(const std::vector<std::string>& list) const {
    return absl::StrJoin(list, ", ");
  }
  std::string operator()(const Type& type) const { return ToString(type); }
  std::string operator()(DType type) const { return std::string(Name(type)); }
  std::string operator()(const Literal& literal) const {
    return literal.tensor ? ListElements(*literal.tensor, kShownElements) : "...";
  }
};

std::string Label(absl::Span<const std::string> lines) {
  return absl::StrCat("label=\"",
                      absl::StrJoin(lines, "\\n",
                                    [](std::string* out, const std::string& line) {
                                      *out += EscapeDot(OneLine(line, kLabelBytes));
                                    }),
                      "\"");
}

std::string RegionName(const Graph& graph, const Nesting& nesting, size_t open) {
  const size_t owner = nesting[nesting.Around(open)].owner;
  size_t place = 0;
  while (nesting.Owned(graph, owner, place).open != open) ++place;
  const Control& control = *graph.nodes[owner].control();
  return control.more_regions ? absl::StrCat(control.regions.back(), " ", place)
                              : std::string(control.regions[place]);
}

std::string TypeText(const Graph& graph, const Value& value) {
  if (!value.type.described()) return "?";
  return graph.traits->tensors ? ToString(value.type)
                               : absl::StrCat(8 * ByteWidth(value.type.dtype), " bits");
}

}  // namespace

std::vector<bool> NodesMissingFrom(const Graph& other, const Graph& graph) {
  std::vector<bool> missing(graph.nodes.size());
  for (const bool deep : {false, true}) {
    absl::flat_hash_map<uint64_t, int> spare;
    for (const uint64_t likeness : LikenessOfNodes(other, deep)) ++spare[likeness];
    const std::vector<uint64_t> own = LikenessOfNodes(graph, deep);
    for (size_t i = 0; i < own.size(); ++i) missing[i] = --spare[own[i]] < 0;
    // Only a mere rewiring needs the deeper look.
    if (std::ranges::any_of(spare, [](const auto& entry) { return entry.second != 0; })) break;
  }
  return missing;
}

std::string ToDot(const Graph& graph, const std::vector<bool>& marked) {
  std::string dot =
      "digraph { bgcolor=transparent ranksep=0.3 nodesep=0.25 ordering=in\n"
      "node [fontname=\"sans-serif\" fontsize=11 height=0.3 shape=plaintext] edge [arrowsize=0.6 "
      "color=\"#57606a\" fontname=\"sans-serif\" fontsize=9]\n";
  const std::vector<int> producers = Producers(graph);
  const std::vector<int> uses = UseCounts(graph);
  const Nesting nesting(graph);
  // An edge within a cluster would pull both its ends into it.
  std::string edges;
  const auto origin = [&](ValueId id) {
    return producers[id] == kNoNode ? absl::StrCat("v", id) : absl::StrCat("n", producers[id]);
  };
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    const Value& value = graph[id];
    if (producers[id] != kNoNode || (uses[id] == 0 && !IsOutput(graph, id))) continue;
    const std::string what =
        value.source == Source::kConstant ? AttributeText()(value.data) : value.name;
    absl::StrAppend(&dot, origin(id), " [", Label({what, TypeText(graph, value)}),
                    value.source == Source::kConstant ? " fontcolor=\"#57606a\"]\n" : "]\n");
  }
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    std::vector<std::string> lines = {node.opens_region()    ? "arguments"
                                      : node.closes_region() ? "yield"
                                                             : std::string(node.op_name())};
    if (node.opens_region()) {
      absl::StrAppend(
          &dot, "subgraph cluster", index,
          " { style=rounded color=\"#8c959f\" fontname=\"sans-serif\" fontsize=9 labeljust=l ",
          Label({RegionName(graph, nesting, index)}), "\n");
      if (node.results.size() == 1) continue;
    }
    if (!node.name.empty()) lines.push_back(node.name);
    for (const Attribute& attribute : node.attributes)
      lines.push_back(
          absl::StrCat(attribute.name, " = ", std::visit(AttributeText(), attribute.value)));
    absl::StrAppend(&dot, "n", index, " [shape=box style=\"rounded,filled\" ", Label(lines),
                    marked[index]
                        ? " class=changed fillcolor=\"#ffe2b8\" color=\"#bc4c00\" penwidth=2]\n"
                        : " fillcolor=\"#f6f8fa\" color=\"#8c959f\"]\n");
    if (node.closes_region()) dot += "}\n";
    ForEachOperand(node, [&](ValueId id) {
      if (!graph[id].type.region || !node.closes_region())
        absl::StrAppend(&edges, origin(id), " -> n", index, "\n");
    });
  }
  dot += edges;
  for (const ValueId id : ObservedOutputs(graph)) {
    absl::StrAppend(&dot, "o", id, " [", Label({graph[id].name, TypeText(graph, graph[id])}), "]\n",
                    origin(id), " -> o", id, "\n");
  }
  return dot + "}\n";
}

std::vector<std::string> RenderDots(absl::Span<const std::string> dots, const Path& helpers) {
  const absl::StatusOr<Path> path = FindCommand("dot");
  if (!path.ok() || dots.empty()) return {};
  absl::StatusOr<Program> program = Program::Open(*path, helpers, Program::Start::kAnew);
  if (!program.ok()) return {};
  const absl::StatusOr<Launch> launch =
      program->Run({"-Tsvg"}, absl::StrJoin(dots, ""),
                   10 + kSecondsPerDrawing * static_cast<double>(dots.size()));
  if (!launch.ok() || !launch->succeeded()) return {};
  constexpr absl::string_view kEnd = "</svg>";
  std::vector<std::string> pictures;
  for (absl::string_view rest = launch->output; rest.find(kEnd) != absl::string_view::npos;) {
    const absl::string_view document = rest.substr(0, rest.find(kEnd) + kEnd.size());
    pictures.emplace_back(document.substr(std::min(document.find("<svg"), document.size())));
    rest.remove_prefix(document.size());
  }
  if (pictures.size() != dots.size()) pictures.clear();
  return pictures;
}

}  // namespace rwfuzz::report
