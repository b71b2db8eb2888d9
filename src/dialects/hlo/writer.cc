#include "dialects/hlo/writer.h"

#include <array>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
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

using Ids = std::vector<ValueId>;

std::string LiteralText(const Tensor& tensor) {
  return NestedLiteral(tensor, "{}", [&](const Element& element) -> std::string {
    if (tensor.dtype() == DType::kBool) return element.bits != 0 ? "true" : "false";
    std::string text = ToString(tensor.dtype(), element);
    // XLA reads these as integers, which have no negative zero and no more than 64 bits.
    const bool whole = IsFloat(tensor.dtype()) && text.find_first_of(".en") == std::string::npos;
    return whole && (text == "-0" || text.size() > 15) ? text + ".0" : text;
  });
}

// XLA refuses the name of a type, and the generator may come to two of those.
std::string Legal(const std::string& name) {
  return name == "c64" || name == "c128" ? name + "_" : name;
}

std::string Listed(absl::Span<const std::string> names) {
  return absl::StrCat("(", absl::StrJoin(names, ", "), ")");
}

// The lines of one computation.
class Lines {
 public:
  // Gives the instruction's name, which is `wanted` unless that is taken.
  std::string Add(const std::string& wanted, absl::string_view shape, absl::string_view rest) {
    std::string name = "%" + wanted;
    while (!places_.emplace(name, text_.size()).second)
      name = absl::StrCat("%", wanted, ".", ++clashes_);
    absl::StrAppend(&text_, "  ", name, " = ", shape, shape.empty() ? "" : " ", rest, "\n");
    return name;
  }
  std::string WithRoot(const std::string& root) && {
    return std::move(text_.insert(places_[root] + 2, "ROOT "));
  }

 private:
  std::string text_;
  absl::flat_hash_map<std::string, size_t> places_;
  int clashes_ = 0;
};

// All but the entry. Equal ones are written once.
class Computations {
 public:
  void Keep(const std::string& text) { text_ = kept_ = text; }
  const std::string& text() const { return text_; }

  std::string Add(absl::string_view stem, const std::string& lines) {
    std::string& name = names_[lines];
    if (!name.empty()) return name;
    // A module that was written here and read back has such names already.
    do {
      name = absl::StrCat("%", stem, ".", ++count_);
    } while (absl::StrContains(kept_, name.substr(1)));
    absl::StrAppend(&text_, name, " {\n", lines, "}\n");
    return name;
  }

 private:
  std::string kept_;
  std::string text_;
  absl::flat_hash_map<std::string, std::string> names_;
  int count_ = 0;
};

// What the writers of one graph's computations share.
struct Writing {
  const Graph& graph;
  Computations& computations;
  std::string prefix;
  Nesting nesting{graph};
  std::vector<int> producers = Producers(graph);
};

class ComputationWriter {
 public:
  ComputationWriter(const Writing& writing, Lines& lines)
      : writing_(writing), graph_(writing.graph), lines_(lines) {}

  void AddParameter(ValueId id, size_t number) {
    Line(id, absl::StrCat("parameter(", number, ")"));
  }

  // Those from `first` to `end`, or only the ones that `wanted` marks.
  void AddNodes(size_t first, size_t end, const std::vector<bool>* wanted = nullptr) {
    for (size_t index = first; index < end; ++index) {
      if (graph_.nodes[index].opens_region())
        index = writing_.nesting[writing_.nesting.Around(index)].owner;
      if (wanted == nullptr || (*wanted)[index - first]) AddNode(index);
    }
  }

  // Writes a constant, and takes a value out of its tuple, where it is first needed.
  std::string NameOf(ValueId id) {
    if (const auto element = elements_.extract(id)) {
      Line(id, element.mapped());
    } else if (!names_.contains(id)) {
      Line(id, absl::StrCat("constant(", LiteralText(*graph_[id].data.tensor), ")"));
    }
    return names_[id];
  }

 private:
  void Line(ValueId id, absl::string_view rest) {
    names_[id] = lines_.Add(Legal(writing_.prefix + graph_[id].name), ShapeOf(graph_[id]), rest);
  }

  std::string ShapeOfTuple(absl::Span<const ValueId> ids) const {
    std::vector<std::string> shapes(ids.size());
    // A result that is left out has the type of the one after it.
    for (size_t i = ids.size(); i-- > 0;)
      shapes[i] = ids[i] != kAbsent ? ShapeOf(graph_[ids[i]]) : shapes[i + 1];
    return TupleShape(shapes);
  }

  std::vector<std::string> NamesOf(absl::Span<const ValueId> ids) {
    std::vector<std::string> names;
    names.reserve(ids.size());
    for (const ValueId id : ids) names.push_back(NameOf(id));
    return names;
  }

  std::string Tuple(absl::Span<const ValueId> ids) {
    const std::string operands = Listed(NamesOf(ids));
    return lines_.Add(writing_.prefix + "tuple", ShapeOfTuple(ids), "tuple" + operands);
  }
  std::string OneOrTuple(absl::Span<const ValueId> ids) {
    return ids.size() == 1 ? NameOf(ids[0]) : Tuple(ids);
  }

  // Its first elements are `values`, and it has those of `more` too.
  void AddTuple(absl::string_view stem, absl::string_view rest, absl::Span<const ValueId> values,
                const Ids& more = {}) {
    Ids all(values.begin(), values.end());
    all.insert(all.end(), more.begin(), more.end());
    const std::string name =
        lines_.Add(absl::StrCat(writing_.prefix, stem), ShapeOfTuple(all), rest);
    for (size_t i = 0; i < values.size(); ++i)
      elements_[values[i]] = absl::StrCat("get-tuple-element(", name, "), index=", i);
  }

  // What a region reads from outside. Its own constants are written in it.
  Ids Captured(const Region& region) const {
    Ids captured;
    absl::flat_hash_set<ValueId> seen;
    for (size_t index = region.open; index <= region.close; ++index) {
      ForEachOperand(graph_.nodes[index], [&](ValueId id) {
        const bool outer =
            writing_.producers[id] < static_cast<int>(region.open) && !graph_[id].local;
        if (outer && seen.insert(id).second) captured.push_back(id);
      });
    }
    return captured;
  }

  Ids Yields(const Region& region) const {
    Ids yields;
    for (const Operand& yield : YieldsOf(graph_, region)) yields.push_back(yield.value);
    return yields;
  }

  // Marks what the marked nodes of a region need, and all that lies in their own regions.
  void MarkNeeds(const Region& region, std::vector<bool>& marked) const {
    const size_t first = region.open + 1;
    for (size_t index = region.close; index-- > first;) {
      if (!marked[index - first]) continue;
      std::fill(marked.begin() + static_cast<int>(writing_.nesting.Start(graph_, index) - first),
                marked.begin() + static_cast<int>(index - first), true);
      ForEachOperand(graph_.nodes[index], [&](ValueId id) { MarkProducer(region, id, marked); });
    }
  }
  void MarkProducer(const Region& region, ValueId id, std::vector<bool>& marked) const {
    if (const int producer = writing_.producers[id]; producer > static_cast<int>(region.open))
      marked[producer - region.open - 1] = true;
  }

  // The nodes of a loop's condition and those of its body, each by place in the region. A dead node
  // belongs to the condition if it stands before the test.
  std::array<std::vector<bool>, 2> PartsOfLoop(const Region& region) const {
    const Ids yields = Yields(region);
    const size_t first = region.open + 1;
    std::array<std::vector<bool>, 2> parts;
    parts.fill(std::vector<bool>(region.close - first));
    for (size_t i = 0; i < yields.size(); ++i)
      MarkProducer(region, yields[i], parts[i > 0 ? 1 : 0]);
    for (std::vector<bool>& part : parts) MarkNeeds(region, part);
    for (size_t index = first; index < region.close; ++index) {
      const bool is_dead = !parts[0][index - first] && !parts[1][index - first];
      if (is_dead)
        parts[static_cast<int>(index) < writing_.producers[yields[0]] ? 0 : 1][index - first] =
            true;
    }
    for (std::vector<bool>& part : parts) MarkNeeds(region, part);
    return parts;
  }

  // Gives the name of a computation that `fill` writes, and whose root it gives.
  std::string AddComputation(absl::string_view stem,
                             absl::FunctionRef<std::string(ComputationWriter&)> fill) const {
    Lines lines;
    ComputationWriter writer(writing_, lines);
    const std::string root = fill(writer);
    return writing_.computations.Add(stem, std::move(lines).WithRoot(root));
  }

  std::string AddCallee(absl::string_view stem, const Region& region) const {
    return AddComputation(stem, [&](ComputationWriter& callee) {
      const absl::Span<const ValueId> arguments = ArgumentsOf(graph_, region);
      for (size_t i = 0; i < arguments.size(); ++i) callee.AddParameter(arguments[i], i);
      callee.AddNodes(region.open + 1, region.close);
      return callee.OneOrTuple(Yields(region));
    });
  }

  std::string AddReducer(const std::string& opcode, DType dtype) const {
    const std::string shape = ShapeText({dtype});
    return writing_.computations.Add(
        opcode, absl::StrCat("  %a = ", shape, " parameter(0)\n  %b = ", shape,
                             " parameter(1)\n  ROOT %c = ", shape, " ", opcode, "(%a, %b)\n"));
  }

  // What it reads from outside goes round in its tuple too.
  void AddWhile(size_t index, Ids initial) {
    const Region& region = writing_.nesting.Owned(graph_, index, 0);
    const Ids captured = Captured(region);
    Ids state(ArgumentsOf(graph_, region).begin(), ArgumentsOf(graph_, region).end());
    Ids next = Yields(region);
    const ValueId test = next[0];
    next.erase(next.begin());
    for (Ids* list : {&initial, &state, &next})
      list->insert(list->end(), captured.begin(), captured.end());
    const std::array<std::vector<bool>, 2> parts = PartsOfLoop(region);
    const auto add_part = [&](absl::string_view stem, const Ids& gives, bool is_body) {
      return AddComputation(stem, [&](ComputationWriter& part) {
        part.AddTuple("state", "parameter(0)", state);
        part.AddNodes(region.open + 1, region.close, &parts[is_body ? 1 : 0]);
        return is_body ? part.Tuple(gives) : part.NameOf(gives[0]);
      });
    };
    const std::string condition = add_part("condition", {test}, false);
    const std::string body = add_part("body", next, true);
    const Node& node = graph_.nodes[index];
    AddTuple("while",
             absl::StrCat("while(", Tuple(initial), "), condition=", condition, ", body=", body,
                          AttributesText(graph_, node)),
             node.results, captured);
  }

  // Adds an operand for each branch, and gives the attributes.
  std::string AddBranches(size_t index, std::vector<std::string>& operands) {
    const Node& node = graph_.nodes[index];
    std::vector<std::string> branches;
    for (size_t place = 0; place < node.region_count(); ++place) {
      const Region& region = writing_.nesting.Owned(graph_, index, place);
      const Ids captured = Captured(region);
      operands.push_back(OneOrTuple(captured));
      branches.push_back(AddComputation("branch", [&](ComputationWriter& branch) {
        captured.size() == 1 ? branch.AddParameter(captured[0], 0)
                             : branch.AddTuple("operands", "parameter(0)", captured);
        branch.AddNodes(region.open + 1, region.close);
        return branch.OneOrTuple(Yields(region));
      }));
    }
    return graph_[node.operands[0].value].type.dtype == DType::kBool
               ? absl::StrCat(", true_computation=", branches[0],
                              ", false_computation=", branches[1])
               : absl::StrCat(", branch_computations={", absl::StrJoin(branches, ", "), "}");
  }

  // The attributes that name computations.
  std::string AddCallees(size_t index, std::vector<std::string>& operands) {
    const Node& node = graph_.nodes[index];
    if (const Attribute* reducer = node.Find(kReducer.name))
      return ", to_apply=" +
             AddReducer(std::get<std::string>(reducer->value), graph_[node.results[0]].type.dtype);
    if (node.op->name == "conditional") return AddBranches(index, operands);
    std::string text;
    for (size_t place = 0; place < node.region_count(); ++place) {
      const Attribute* kind = node.Find(kFusionKind);
      const std::string key =
          kind != nullptr
              ? absl::StrCat("kind=", std::get<std::string>(kind->value), ", calls")
              : std::string(node.op->is_call() ? "to_apply" : node.control()->regions[place]);
      absl::StrAppend(&text, ", ", key, "=",
                      AddCallee(OpcodeOf(*node.op), writing_.nesting.Owned(graph_, index, place)));
    }
    return text;
  }

  void AddNode(size_t index) {
    const Node& node = graph_.nodes[index];
    Ids ids(node.operand_count());
    for (size_t i = 0; i < ids.size(); ++i) ids[i] = node.operands[i].value;
    if (node.op != nullptr && node.op->name == "while") return AddWhile(index, std::move(ids));
    std::vector<std::string> operands = NamesOf(ids);
    if (node.op == nullptr) {
      const bool is_constant = node.op_name() == "constant";
      return Line(node.results[0],
                  is_constant ? absl::StrCat("constant(", *node.native, ")")
                              : absl::StrCat(node.op_name(), Listed(operands), *node.native));
    }
    if (node.op->name == "opt-barrier") operands = {OneOrTuple(ids)};
    const std::string callees = AddCallees(index, operands);
    const absl::string_view opcode = IsCustomCall(*node.op)              ? "custom-call"
                                     : node.Find(kFusionKind) != nullptr ? "fusion"
                                                                         : OpcodeOf(*node.op);
    const std::string rest =
        absl::StrCat(opcode, Listed(operands), AttributesText(graph_, node), callees);
    GivesTuple(*node.op, node.results.size()) ? AddTuple(opcode, rest, node.results)
                                              : Line(node.results[0], rest);
  }

  const Writing& writing_;
  const Graph& graph_;
  Lines& lines_;
  absl::flat_hash_map<ValueId, std::string> names_;
  // The instructions that would take values out of their tuples.
  absl::flat_hash_map<ValueId, std::string> elements_;
};

}  // namespace

std::string WriteModule(const Graph& graph, StoredInputs stored) {
  return Notes::Write(graph, stored, "//", [&](ValueId id) { return Legal(graph[id].name); }) +
         WriteTogether({&graph});
}

std::string NamePrefix(size_t place) { return absl::StrCat("g", place, "_"); }

std::string WriteTogether(absl::Span<const Graph* const> graphs) {
  Computations computations;
  Lines entry;
  std::vector<std::string> shapes;
  std::vector<std::string> outputs;
  size_t parameters = 0;
  for (size_t i = 0; i < graphs.size(); ++i) {
    const Graph& graph = *graphs[i];
    if (graph.surroundings && std::ranges::count(graph.nodes, nullptr, &Node::op) > 0)
      computations.Keep(graph.surroundings->bytes);
    const Writing writing = {graph, computations, graphs.size() > 1 ? NamePrefix(i) : ""};
    ComputationWriter writer(writing, entry);
    for (const ValueId id : graph.inputs) writer.AddParameter(id, parameters++);
    writer.AddNodes(0, graph.nodes.size());
    for (const ValueId id : graph.outputs) {
      shapes.push_back(ShapeOf(graph[id]));
      outputs.push_back(writer.NameOf(id));
    }
  }
  const std::string root = outputs.size() == 1 ? outputs[0]
                                               : entry.Add("rwfuzz.outputs", TupleShape(shapes),
                                                           "tuple" + Listed(outputs));
  return absl::StrCat("HloModule m\n", computations.text(), "ENTRY %rwfuzz.main {\n",
                      std::move(entry).WithRoot(root), "}\n");
}

}  // namespace rwfuzz::hlo
