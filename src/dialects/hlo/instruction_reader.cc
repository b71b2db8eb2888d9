#include "dialects/hlo/instruction_reader.h"

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "dialects/hlo/attributes.h"
#include "dialects/hlo/dialect.h"
#include "dialects/hlo/operators/reducers.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/literals.h"
#include "dialects/text/scanner.h"
#include "graph/verifier.h"

namespace rwfuzz::hlo {
namespace {

constexpr absl::string_view kGetElement = "get-tuple-element";
// A tuple of tuples may double its leaves with each instruction.
constexpr size_t kMostLeaves = 1 << 16;

// Nothing but the text says what these give.
constexpr absl::string_view kOpcodesThatNeedAShape[] = {"bitcast",   "bitcast-convert", "constant",
                                                        "convert",   "custom-call",     "iota",
                                                        "parameter", "reshape"};
// XLA lets their operands differ in type.
constexpr absl::string_view kMixingOpcodes[] = {"convolution", "dot", "reduce", "reduce-window"};

// Whether XLA allows more here than the row describes.
bool ExceedsRow(const Graph& graph, const Node& node, const Type& result) {
  if (node.operands.empty()) return false;
  const DType first = graph[node.operands[0].value].type.dtype;
  if (first == DType::kBool && !node.op->types.At(0).contains(first) &&
      node.op->types.At(0).contains(DType::kU8))
    return true;
  if (absl::c_linear_search(kMixingOpcodes, node.op->name) &&
      graph[node.operands.back().value].type.dtype != first)
    return true;
  return absl::StartsWith(node.op->name, "dynamic") && result.rank() == 0;
}

// Null unless the computation applies one reducer to its two parameters.
const Reducer* ReducerIn(const ComputationText& computation, DType dtype) {
  const InstructionText& root = computation.root();
  const Views operands = root.Operands();
  const auto is_parameter = [&](const InstructionText& instruction) {
    return instruction.opcode == "parameter" && absl::c_linear_search(operands, instruction.name) &&
           ParseShape(instruction.shape).value_or(Type()) == Type{dtype};
  };
  const bool simple = computation.instructions.size() == 3 && operands.size() == 2 &&
                      std::ranges::count_if(computation.instructions, is_parameter) == 2;
  return simple ? FindReducer(root.opcode, dtype) : nullptr;
}

// Of a node whose text does not say.
size_t UsualResultCount(const Node& node) {
  const absl::string_view opcode = OpcodeOf(*node.op);
  if (opcode == "tuple" || opcode == "opt-barrier" || opcode == "sort") return node.operands.size();
  const bool paired = opcode == "reduce" || opcode == "reduce-window" || opcode == "scatter";
  return std::max(paired ? node.operands.size() / 2 : 0, node.op->required_results);
}

int DepthOf(const Tree& tree) {
  int depth = 0;
  for (const Tree& element : tree.elements) depth = std::max(depth, DepthOf(element) + 1);
  return depth;
}

// That `tree` has the shape that the text gives, if it gives one.
absl::Status CheckDeclared(const Graph& graph, const Tree& tree, absl::string_view shape) {
  if (shape.empty()) return absl::OkStatus();
  if (!tree.is_tuple()) {
    RWFUZZ_ASSIGN_OR_RETURN(const Type declared, ParseShape(shape));
    const Value& value = graph[tree.leaf];
    if (value.type == declared || (value.opaque && !value.type.known())) return absl::OkStatus();
    return Invalid("it gives ", ShapeText(value.type), ", not ", shape);
  }
  if (!absl::StartsWith(shape, "(")) return Invalid("it gives a tuple, not ", shape);
  const Views elements = SplitList(Inside(shape));
  if (elements.size() != tree.elements.size())
    return Invalid("its shape has ", Counted(elements.size(), "element"), " for ",
                   Counted(tree.elements.size(), "value"));
  for (size_t i = 0; i < elements.size(); ++i)
    RWFUZZ_RETURN_IF_ERROR(CheckDeclared(graph, tree.elements[i], elements[i]));
  return absl::OkStatus();
}

}  // namespace

void Tree::AppendLeaves(Leaves& leaves) const {
  if (!is_tuple()) leaves.push_back(leaf);
  for (const Tree& element : elements) element.AppendLeaves(leaves);
}

Tree::Leaves LeavesOf(absl::Span<const Tree> trees) {
  Tree::Leaves leaves;
  for (const Tree& tree : trees) tree.AppendLeaves(leaves);
  return leaves;
}

absl::Status InstructionReader::Read(const InstructionText& instruction) {
  absl::InlinedVector<Tree, 4> operands;
  for (const absl::string_view name : instruction.Operands()) {
    const auto found = values_.find(name);
    if (found == values_.end()) return Invalid("'", name, "' is not defined before its use");
    operands.push_back(found->second);
  }
  if (values_.contains(instruction.name)) return Invalid("it is defined twice");
  RWFUZZ_ASSIGN_OR_RETURN(const Type type, ParseShape(instruction.shape));
  RWFUZZ_ASSIGN_OR_RETURN(Tree tree, Add(instruction, type, operands));
  tree.shape = instruction.shape;
  const Tree& defined = values_[instruction.name] = std::move(tree);
  if (!defined.is_tuple() && graph_[defined.leaf].type == type) return absl::OkStatus();
  return CheckDeclared(graph_, defined, instruction.shape);
}

absl::StatusOr<Tree> InstructionReader::Run() {
  const std::vector<InstructionText>& instructions = computation_.instructions;
  if (std::ranges::count(instructions, "tuple", &InstructionText::opcode) > 0) {
    used_whole_.reserve(instructions.size());
    used_whole_.insert(computation_.root().name);
    for (const InstructionText& instruction : instructions) {
      if (instruction.opcode == kGetElement) continue;
      for (const absl::string_view name : instruction.Operands()) used_whole_.insert(name);
    }
  }
  reading_.instructions += instructions.size();
  values_.reserve(instructions.size());
  for (const InstructionText& instruction : instructions) {
    const absl::Status status = Read(instruction);
    if (status.ok()) continue;
    const std::string quoted = absl::StrCat("'", instruction.name, "'");
    return absl::StrContains(status.message(), quoted) ? status : Within(quoted, status);
  }
  int64_t expected = 0;
  for (const auto& [number, id] : parameters_) {
    if (number != expected++) return Invalid("parameter ", expected - 1, " is missing");
    if (!arguments_) graph_.inputs.push_back(id);
  }
  if (arguments_ && parameters_.size() != arguments_->size())
    return Invalid("'", computation_.name, "' takes ", Counted(parameters_.size(), "value"),
                   ", not ", arguments_->size());
  return values_[computation_.root().name];
}

Tree InstructionReader::Define(const InstructionText& instruction, Source source,
                               const Type& type) {
  graph_.values.push_back({.name = std::string(instruction.name),
                           .source = source,
                           .type = type,
                           .layout = ParseLayout(instruction.shape)});
  if (!type.known())
    graph_.values.back().declaration = std::make_shared<std::string>(instruction.shape);
  return {graph_.value_count() - 1};
}

absl::StatusOr<Tree> InstructionReader::Add(const InstructionText& instruction, const Type& type,
                                            Operands operands) {
  if (instruction.shape.empty() &&
      absl::c_linear_search(kOpcodesThatNeedAShape, instruction.opcode))
    return Invalid(instruction.opcode, " needs a shape");
  if (instruction.opcode == "parameter") return AddParameter(instruction, type);
  if (instruction.opcode == "constant") return AddConstant(instruction, type);
  if (instruction.opcode == kGetElement && operands.size() == 1 && operands[0].is_tuple())
    return AddElement(instruction, operands[0]);
  const size_t old_nodes = graph_.nodes.size();
  const size_t old_values = graph_.values.size();
  absl::StatusOr<Tree> known = AddReworded(instruction, operands);
  if (!known.ok()) {
    graph_.nodes.resize(old_nodes);
    graph_.values.resize(old_values);
    known = AddKnown(instruction, operands);
  }
  if (!absl::IsUnimplemented(known.status())) return known;
  graph_.nodes.resize(old_nodes);
  graph_.values.resize(old_values);
  RWFUZZ_RETURN_IF_ERROR(CheckCallees(instruction));
  if (instruction.opcode != "tuple") return AddOpaque(instruction, type, operands);
  Tree tuple = {.elements = {operands.begin(), operands.end()}};
  if (DepthOf(tuple) > kMaxRank || LeavesOf(operands).size() > kMostLeaves)
    return Invalid("it is past the limit of ", kMaxRank, " levels and ", kMostLeaves,
                   " values in a tuple");
  return tuple;
}

absl::StatusOr<Tree> InstructionReader::AddParameter(const InstructionText& instruction,
                                                     const Type& type) {
  int64_t number = 0;
  if (!absl::SimpleAtoi(instruction.arguments, &number) || number < 0 ||
      parameters_.contains(number))
    return Invalid("it needs a number of its own");
  if (arguments_ && number >= std::ssize(*arguments_)) return Invalid("no operand is left for it");
  Tree tree = arguments_ ? (*arguments_)[number] : Define(instruction, Source::kInput, type);
  if (!tree.is_tuple() && graph_[tree.leaf].name.empty())
    graph_[tree.leaf].name = std::string(instruction.name);
  parameters_[number] = tree.leaf;
  return tree;
}

absl::StatusOr<Tree> InstructionReader::AddConstant(const InstructionText& instruction,
                                                    const Type& type) {
  // A dump leaves out the elements of a large one. A NaN may come with a payload.
  const bool elided = absl::StrContains(instruction.arguments, "...") ||
                      absl::StrContains(instruction.arguments, '(');
  const bool sparse = ElementCount(type.shape) == 0 &&
                      std::ranges::any_of(type.shape, [](int64_t size) { return size > 1024; });
  if (!type.known() || elided || sparse || ElementCount(type.shape) > kMaxEvaluatedElements)
    return AddOpaque(instruction, type, {});
  const std::vector<absl::string_view> words = LiteralWords(instruction.arguments);
  if (std::ssize(words) != ElementCount(type.shape))
    return Invalid("it has ", Counted(words.size(), "element"), " for ", ToString(type));
  Tensor tensor(type);
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const std::optional<Element> element = ParseElement(type.dtype, words[i]);
    if (!element) return Invalid("'", words[i], "' is no ", Name(type.dtype));
    tensor[i] = *element;
  }
  reading_.instructions += words.size() / 16;
  Tree constant = Define(instruction, Source::kConstant, type);
  graph_[constant.leaf].data.tensor = Share(std::move(tensor));
  graph_[constant.leaf].local = arguments_.has_value();
  return constant;
}

absl::StatusOr<Tree> InstructionReader::AddElement(const InstructionText& instruction,
                                                   const Tree& tuple) {
  size_t index = 0;
  if (!absl::SimpleAtoi(instruction.Find("index"), &index) || index >= tuple.elements.size())
    return Invalid("its index is out of range");
  const Tree& element = tuple.elements[index];
  if (!element.is_tuple() && graph_[element.leaf].name.empty()) {
    graph_[element.leaf].name = std::string(instruction.name);
    graph_[element.leaf].layout = ParseLayout(instruction.shape);
  }
  return element;
}

ValueId InstructionReader::AsOneValue(const Tree& tree) {
  if (!tree.is_tuple()) return tree.leaf;
  Node node;
  std::vector<std::string> shapes;
  for (const Tree& element : tree.elements) {
    node.operands.push_back({AsOneValue(element)});
    shapes.push_back(ShapeOf(graph_[node.operands.back().value]));
  }
  node.results = {graph_.AddResult()};
  reading_.opaque.Add(std::move(node), "tuple", "", TupleShape(shapes));
  return graph_.value_count() - 1;
}

// The native text is a constant's literal, or the attributes.
Tree InstructionReader::AddOpaque(const InstructionText& instruction, const Type& type,
                                  Operands operands) {
  std::string text(instruction.opcode == "constant" ? instruction.arguments : "");
  for (const auto& [key, value] : instruction.attributes) {
    if (instruction.opcode != "constant") absl::StrAppend(&text, ", ", key, "=", value);
  }
  Node node;
  for (const Tree& operand : operands) node.operands.push_back({AsOneValue(operand)});
  Tree result = Define(instruction, Source::kResult, type);
  node.results = {result.leaf};
  reading_.opaque.Add(std::move(node), instruction.opcode, text, instruction.shape);
  return result;
}

absl::StatusOr<Tree> InstructionReader::AddKnown(const InstructionText& instruction,
                                                 Operands operands) {
  const bool is_custom = instruction.opcode == "custom-call";
  Node node = {
      .op = HloDialect().FindOperator(is_custom ? Inside(instruction.Find("custom_call_target"))
                                      : instruction.opcode == "fusion" ? "call"
                                                                       : instruction.opcode)};
  const auto is_known = [&](ValueId id) { return graph_[id].type.known(); };
  if (node.op == nullptr || is_custom != IsCustomCall(*node.op) ||
      !std::ranges::all_of(LeavesOf(operands), is_known))
    return Undetermined();
  if (node.op->is_call()) return AddCall(instruction, std::move(node), operands);
  if (node.op->name == "while") return AddWhile(instruction, std::move(node), operands);
  if (node.op->name == "conditional") return AddConditional(instruction, std::move(node), operands);
  if (node.op->name == "tuple" && (operands.empty() || used_whole_.contains(instruction.name)))
    return Undetermined();
  if (node.op->name == "opt-barrier" && operands.size() == 1 && operands[0].is_tuple()) {
    if (operands[0].elements.size() != 1)
      return AddRow(instruction, std::move(node), operands[0].elements);
    RWFUZZ_ASSIGN_OR_RETURN(
        Tree only, AddRow({.opcode = instruction.opcode}, std::move(node), operands[0].elements));
    return Tree{.elements = {std::move(only)}};
  }

  if (node.op->FindAttribute(kReducer.name, 0) != nullptr && !operands.empty() &&
      !operands[0].is_tuple()) {
    RWFUZZ_ASSIGN_OR_RETURN(const ComputationText* callee, Callee(instruction.Find(kReducer.name)));
    const Reducer* reducer =
        operands.size() == 2 ? ReducerIn(*callee, graph_[operands[0].leaf].type.dtype) : nullptr;
    if (reducer != nullptr) node.Set(kReducer.name, std::string(reducer->opcode));
    if (reducer == nullptr) node.op = &Row(absl::StrCat(node.op->name, kWithRegion));
  }
  return AddRow(instruction, std::move(node), operands);
}

// The type of each result. Where the text gives none, an operand's stands in until the row has
// inferred it.
absl::StatusOr<ResultTypes> InstructionReader::DeclaredTypes(const InstructionText& instruction,
                                                             const Node& node) const {
  ResultTypes declared;
  if (instruction.shape.empty()) {
    if (node.op->FindAttribute(kResultShape.name, 0) != nullptr || node.operands.empty())
      return Undetermined();
    return ResultTypes(UsualResultCount(node), graph_[node.operands[0].value].type);
  }
  const bool is_tuple = absl::StartsWith(instruction.shape, "(");
  for (const absl::string_view element :
       is_tuple ? SplitList(Inside(instruction.shape)) : Views{instruction.shape}) {
    RWFUZZ_ASSIGN_OR_RETURN(declared.emplace_back(), ParseShape(element));
  }
  if (declared.empty() || is_tuple != GivesTuple(*node.op, declared.size()) ||
      !std::ranges::all_of(declared, &Type::known))
    return Undetermined();
  return declared;
}

absl::StatusOr<Tree> InstructionReader::AddRow(const InstructionText& instruction, Node node,
                                               Operands operands) {
  if (std::ranges::any_of(operands, &Tree::is_tuple)) return Undetermined();
  for (const Tree& operand : operands) node.operands.push_back({operand.leaf});
  RWFUZZ_ASSIGN_OR_RETURN(ResultTypes declared, DeclaredTypes(instruction, node));
  if (ExceedsRow(graph_, node, declared[0])) return Undetermined();
  if (node.op->applies()) {
    RWFUZZ_ASSIGN_OR_RETURN(const Type yielded, AddAppliedRegions(instruction, node));
    if (instruction.shape.empty()) declared[0].dtype = yielded.dtype;
  }
  const Type first = operands.empty() ? Type() : graph_[operands[0].leaf].type;
  RWFUZZ_RETURN_IF_ERROR(ReadAttributes(instruction, declared[0], first, node));
  while (node.results.size() < declared.size())
    node.results.push_back(Define(instruction, Source::kResult, declared[0]).leaf);
  const Node& added = graph_.nodes.emplace_back(std::move(node));
  RWFUZZ_RETURN_IF_ERROR(VerifyNode(graph_, graph_.nodes.size() - 1));
  if (graph_[added.results[0]].opaque) return Undetermined();
  if (!GivesTuple(*added.op, declared.size())) return Tree{added.results[0]};
  Tree tuple;
  for (const ValueId id : added.results) {
    graph_[id].name.clear();
    tuple.elements.push_back({id});
  }
  return tuple;
}

}  // namespace rwfuzz::hlo
