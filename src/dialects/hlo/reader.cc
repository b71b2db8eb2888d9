#include "dialects/hlo/reader.h"

#include <map>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/hash.h"
#include "base/text.h"
#include "dialects/hlo/attributes.h"
#include "dialects/hlo/dialect.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/literals.h"
#include "dialects/text/notes.h"
#include "dialects/text/scanner.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::hlo {
namespace {

constexpr absl::string_view kGetElement = "get-tuple-element";

// Nothing but the text says what these give.
constexpr absl::string_view kOpcodesThatNeedAShape[] = {"bitcast",   "bitcast-convert", "constant",
                                                        "convert",   "custom-call",     "iota",
                                                        "parameter", "reshape"};

Native Keep(absl::string_view text) { return std::make_shared<std::string>(text); }

class EntryReader {
 public:
  EntryReader(const ModuleText& module, Graph& graph) : module_(module), graph_(graph) {}

  absl::Status Run() {
    const std::vector<InstructionText>& instructions = module_.entry.instructions;
    HashComputations();
    std::vector<std::vector<absl::string_view>> operands;
    for (const InstructionText& instruction : instructions) {
      graph_.Reserve(instruction.name);
      for (const absl::string_view name : operands.emplace_back(instruction.Operands())) {
        used_.insert(name);
        if (instruction.opcode != kGetElement) used_whole_.insert(name);
      }
    }
    const InstructionText& root = module_.entry.root();
    const bool lists_outputs =
        root.opcode == "tuple" && !used_.contains(root.name) && !root.Operands().empty();
    used_whole_.insert(root.name);
    for (size_t i = 0; i < instructions.size(); ++i) {
      if (&instructions[i] == &root && lists_outputs) continue;
      const absl::Status status = Add(instructions[i], operands[i]);
      if (!status.ok())
        return absl::StrContains(status.message(), absl::StrCat("'", instructions[i].name, "'"))
                   ? status
                   : Within(absl::StrCat("'", instructions[i].name, "'"), status);
    }
    for (const auto& [number, id] : parameters_) {
      if (number != std::ssize(graph_.inputs))
        return Invalid("parameter ", graph_.inputs.size(), " is missing");
      graph_.inputs.push_back(id);
    }
    for (const absl::string_view name : lists_outputs ? root.Operands() : std::vector{root.name})
      RWFUZZ_RETURN_IF_ERROR(AddOutput(name));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<ValueId> Find(absl::string_view name) const {
    const auto found = values_.find(name);
    if (found == values_.end()) return Invalid("'", name, "' is not defined before its use");
    return found->second;
  }

  ValueId Define(const InstructionText& instruction, Source source, const Type& type) {
    graph_.values.push_back(
        {.name = std::string(instruction.name), .source = source, .type = type});
    if (!type.known()) graph_.values.back().declaration = Keep(instruction.shape);
    return values_[instruction.name] = graph_.value_count() - 1;
  }

  absl::Status Add(const InstructionText& instruction,
                   absl::Span<const absl::string_view> operands) {
    if (values_.contains(instruction.name) || tuples_.contains(instruction.name))
      return Invalid("it is defined twice");
    if (instruction.shape.empty() &&
        absl::c_linear_search(kOpcodesThatNeedAShape, instruction.opcode))
      return Invalid(instruction.opcode, " needs a shape");
    RWFUZZ_ASSIGN_OR_RETURN(const Type type, ParseShape(instruction.shape));
    if (instruction.opcode == "parameter") {
      int64_t number = 0;
      if (!absl::SimpleAtoi(instruction.arguments, &number) || parameters_.contains(number))
        return Invalid("it needs a number of its own");
      parameters_[number] = Define(instruction, Source::kInput, type);
      return absl::OkStatus();
    }
    if (instruction.opcode == "constant") return AddConstant(instruction, type);
    if (instruction.opcode == kGetElement && operands.size() == 1 && tuples_.contains(operands[0]))
      return AddElement(instruction, tuples_[operands[0]], type);
    Node node;
    for (const absl::string_view name : operands) {
      RWFUZZ_ASSIGN_OR_RETURN(node.operands.emplace_back().value, Find(name));
    }
    const size_t old_values = graph_.values.size();
    absl::Status status = AddKnown(instruction, type, node);
    if (!absl::IsUnimplemented(status)) return status;
    graph_.values.resize(old_values);
    AddOpaque(instruction, type, std::move(node));
    return absl::OkStatus();
  }

  absl::Status AddConstant(const InstructionText& instruction, const Type& type) {
    // A dump leaves out the elements of a large one. A NaN may come with a payload.
    const bool elided = absl::StrContains(instruction.arguments, "...") ||
                        absl::StrContains(instruction.arguments, '(');
    const bool sparse = ElementCount(type.shape) == 0 &&
                        std::ranges::any_of(type.shape, [](int64_t size) { return size > 1024; });
    if (!type.known() || elided || sparse || ElementCount(type.shape) > kMaxEvaluatedElements) {
      AddOpaque(instruction, type, {});
      return absl::OkStatus();
    }
    const std::vector<absl::string_view> words = LiteralWords(instruction.arguments);
    if (std::ssize(words) != ElementCount(type.shape))
      return Invalid("it has ", Counted(words.size(), "element"), " for ", ToString(type));
    Tensor tensor(type);
    for (int64_t i = 0; i < tensor.size(); ++i) {
      const std::optional<Element> element = ParseElement(type.dtype, words[i]);
      if (!element) return Invalid("'", words[i], "' is no ", Name(type.dtype));
      tensor[i] = *element;
    }
    const ValueId id = Define(instruction, Source::kConstant, type);
    graph_[id].data.tensor = Share(std::move(tensor));
    return absl::OkStatus();
  }

  absl::Status AddElement(const InstructionText& instruction, absl::Span<const ValueId> elements,
                          const Type& type) {
    size_t index = 0;
    if (!absl::SimpleAtoi(instruction.Find("index"), &index) || index >= elements.size())
      return Invalid("its index is out of range");
    const ValueId id = elements[index];
    if (!instruction.shape.empty() && graph_[id].type != type)
      return Invalid("it is ", ToString(graph_[id].type), ", not ", instruction.shape);
    graph_[id].name = std::string(instruction.name);
    values_[instruction.name] = id;
    return absl::OkStatus();
  }

  // Whether XLA allows more here than the row describes.
  bool ExceedsRow(const Node& node, const Type& result) const {
    if (node.operands.empty()) return false;
    const DType first = graph_[node.operands[0].value].type.dtype;
    if (first == DType::kBool && !node.op->types.At(0).contains(first) &&
        node.op->types.At(0).contains(DType::kU8))
      return true;
    const bool mixed = node.op->name == "dot" || absl::StartsWith(node.op->name, "reduce");
    if (mixed && (result.dtype != first || graph_[node.operands.back().value].type.dtype != first))
      return true;
    return absl::StartsWith(node.op->name, "dynamic") && result.rank() == 0;
  }

  // The type of each result. Where the text gives none, an operand's stands in until the row has
  // inferred it.
  absl::StatusOr<std::vector<Type>> DeclaredTypes(const InstructionText& instruction,
                                                  const Type& type, const Node& node) const {
    std::vector<Type> declared;
    if (instruction.shape.empty()) {
      if (node.op->FindAttribute(kResultShape.name, 0) != nullptr) return Undetermined();
      ForEachOperand(node, [&](ValueId id) {
        if (declared.empty() || GivesTuple(*node.op)) declared.push_back(graph_[id].type);
      });
      return declared;
    }
    if (!GivesTuple(*node.op)) return std::vector{type};
    if (!absl::StartsWith(instruction.shape, "(")) return Undetermined();
    for (const absl::string_view element : SplitList(Inside(instruction.shape))) {
      RWFUZZ_ASSIGN_OR_RETURN(declared.emplace_back(), ParseShape(element));
    }
    if (instruction.opcode == "tuple" && declared.size() != node.operands.size())
      return Invalid("its shape has ", Counted(declared.size(), "element"), " for ",
                     Counted(node.operands.size(), "operand"));
    return declared;
  }

  // Undetermined() where no row describes the instruction.
  absl::Status AddKnown(const InstructionText& instruction, const Type& type, Node node) {
    const bool is_call = instruction.opcode == "custom-call";
    node.op = HloDialect().FindOperator(is_call ? Inside(instruction.Find("custom_call_target"))
                                                : instruction.opcode);
    if (node.op == nullptr || is_call != IsCustomCall(*node.op)) return Undetermined();
    const bool is_tuple = GivesTuple(*node.op);
    if (is_tuple && used_whole_.contains(instruction.name)) return Undetermined();
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Type> declared,
                            DeclaredTypes(instruction, type, node));
    if (declared.empty() || !std::ranges::all_of(declared, &Type::known) ||
        ExceedsRow(node, declared[0]))
      return Undetermined();
    const int64_t rank = node.operands.empty() ? 0 : graph_[node.operands[0].value].type.rank();
    RWFUZZ_RETURN_IF_ERROR(ReadAttributes(instruction, module_, declared[0], rank, node));
    while (node.results.size() < declared.size()) node.results.push_back(graph_.AddResult());
    graph_[node.results[0]].name = std::string(instruction.name);
    graph_.nodes.push_back(node);
    RWFUZZ_RETURN_IF_ERROR(VerifyNode(graph_, graph_.nodes.size() - 1));
    if (graph_[node.results[0]].opaque) {
      graph_.nodes.pop_back();
      return Undetermined();
    }
    for (size_t i = 0; i < declared.size(); ++i) {
      const Type& inferred = graph_[node.results[i]].type;
      if (!instruction.shape.empty() && inferred != declared[i])
        return Invalid(instruction.opcode, " gives ", ShapeText(inferred), ", not ",
                       ShapeText(declared[i]));
    }
    if (is_tuple) {
      tuples_[instruction.name] = {node.results.begin(), node.results.end()};
    } else {
      values_[instruction.name] = node.results[0];
    }
    return absl::OkStatus();
  }

  // A hash of the computations that `text` names. Zero if it names none.
  uint64_t CalleesIn(absl::string_view text) const {
    uint64_t callees = 0;
    for (const absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar("%=,{}() \t\r\n"), absl::SkipEmpty())) {
      if (const auto found = computations_.find(word); found != computations_.end())
        callees = StableHash(callees, found->second);
    }
    return callees;
  }

  // A computation comes after those that it calls.
  void HashComputations() {
    for (const ComputationText& computation : module_.others) {
      Hasher hasher;
      for (const InstructionText& instruction : computation.instructions) {
        hasher.Add(instruction.name)
            .Add(instruction.shape)
            .Add(instruction.opcode)
            .Add(instruction.arguments)
            .Add(instruction.is_root ? 1 : 0);
        for (const auto& [key, value] : instruction.attributes)
          hasher.Add(key).Add(value).Add(CalleesIn(value));
      }
      computations_.emplace(computation.name, hasher.value());
    }
  }

  void MakeOpaque(Node& node, absl::string_view opcode, absl::string_view text,
                  absl::string_view shape) {
    const uint64_t callees = CalleesIn(text);
    const bool random = absl::StartsWith(opcode, "rng") || absl::StrContains(text, "...");
    node.op = nullptr;
    const bool has_effect = absl::EndsWith(opcode, "feed") || absl::StartsWith(opcode, "send") ||
                            absl::StartsWith(opcode, "recv") ||
                            absl::StrContains(text, "has_side_effect=true");
    node.opaque = std::make_shared<Opaque>(Opaque{
        std::string(opcode), StableHash(text, shape, callees), random, callees != 0, has_effect});
    node.native = Keep(text);
    graph_[node.results[0]].opaque = true;
    graph_[node.results[0]].declaration = Keep(shape);
  }

  // The native text is a constant's literal, or the attributes.
  void AddOpaque(const InstructionText& instruction, const Type& type, Node node) {
    std::string text(instruction.opcode == "constant" ? instruction.arguments : "");
    for (const auto& [key, value] : instruction.attributes) {
      if (instruction.opcode != "constant") absl::StrAppend(&text, ", ", key, "=", value);
    }
    node.results = {Define(instruction, Source::kResult, type)};
    MakeOpaque(node, instruction.opcode, text, instruction.shape);
    graph_.nodes.push_back(std::move(node));
  }

  // An output is a node's result, and is listed once.
  absl::Status AddOutput(absl::string_view name) {
    RWFUZZ_ASSIGN_OR_RETURN(ValueId id, Find(name));
    if (graph_[id].source != Source::kResult || !listed_.insert(id).second) {
      graph_.nodes.push_back({.op = HloDialect().FindOperator("copy"),
                              .operands = {{id}},
                              .results = {graph_.AddResult()}});
      graph_.values.back().declaration = graph_[id].declaration;
      if (!graph_[id].type.known())
        MakeOpaque(graph_.nodes.back(), "copy", "", *graph_[id].declaration);
      id = graph_.value_count() - 1;
    }
    graph_.outputs.push_back(id);
    return absl::OkStatus();
  }

  const ModuleText& module_;
  Graph& graph_;
  absl::flat_hash_map<absl::string_view, uint64_t> computations_;
  absl::flat_hash_set<absl::string_view> used_;
  // Read by more than get-tuple-element.
  absl::flat_hash_set<absl::string_view> used_whole_;
  absl::flat_hash_map<absl::string_view, ValueId> values_;
  absl::flat_hash_map<absl::string_view, std::vector<ValueId>> tuples_;
  std::map<int64_t, ValueId> parameters_;
  absl::flat_hash_set<ValueId> listed_;
};

}  // namespace

absl::StatusOr<Graph> ReadModule(absl::string_view program, const ReadOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const ModuleText module, ParseModule(program));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "//"));
  Graph graph = {.seed = notes.seed(), .source = SourceText(program, options)};
  RWFUZZ_RETURN_IF_ERROR(EntryReader(module, graph).Run());
  if (std::ranges::count(graph.nodes, nullptr, &Node::op) > 0) {
    std::string computations;
    for (const ComputationText& computation : module.others)
      absl::StrAppend(&computations, computation.text, "\n");
    graph.surroundings = std::make_shared<Surroundings>(std::move(computations));
  }
  for (const ValueId id : graph.inputs)
    RWFUZZ_RETURN_IF_ERROR(notes.Fill(graph[id].name, graph[id]));
  if (options.original != nullptr) NameByPosition(*options.original, graph);
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  return graph;
}

}  // namespace rwfuzz::hlo
