// The instructions that call computations.
#include "absl/algorithm/container.h"
#include "absl/strings/strip.h"
#include "dialects/hlo/attributes.h"
#include "dialects/hlo/instruction_reader.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/scanner.h"
#include "graph/limits.h"

namespace rwfuzz::hlo {
namespace {

// A call that lies deeper stays opaque.
constexpr int kDeepestCall = 48;
constexpr absl::string_view kCallingAttributes[] = {
    "body",    "calls",  "condition", "false_computation",
    "scatter", "select", "to_apply",  "true_computation"};

}  // namespace

absl::StatusOr<const ComputationText*> InstructionReader::Callee(absl::string_view name) const {
  const ComputationText* callee = reading_.opaque.Find(absl::StripPrefix(name, "%"));
  if (callee == nullptr) return Invalid("there is no computation '", name, "'");
  if (callee->text.data() >= computation_.text.data())
    return Invalid("computation '", name, "' must come before its caller");
  return callee;
}

absl::Status InstructionReader::CheckCallees(const InstructionText& instruction) const {
  for (const auto& [key, value] : instruction.attributes) {
    // Other braces hold a computation's own text.
    const bool names_one =
        absl::c_linear_search(kCallingAttributes, key) && !absl::StartsWith(value, "{");
    if (!names_one && !absl::EndsWith(key, "_computations")) continue;
    for (const absl::string_view name : SplitList(names_one ? value : Inside(value)))
      RWFUZZ_RETURN_IF_ERROR(Callee(name).status());
  }
  return absl::OkStatus();
}

absl::StatusOr<Tree> InstructionReader::Inline(absl::string_view callee, Operands arguments) {
  RWFUZZ_ASSIGN_OR_RETURN(const ComputationText* computation, Callee(callee));
  // Calls within calls may come to far more nodes than the text has.
  if (reading_.opaque.HasEffect(*computation) || reading_.depth >= kDeepestCall ||
      reading_.instructions > kMaxNodes / 4)
    return Undetermined();
  ++reading_.depth;
  absl::StatusOr<Tree> root = InstructionReader(reading_, *computation, arguments).Run();
  --reading_.depth;
  RWFUZZ_RETURN_IF_ERROR(root.status());
  const Tree::Leaves leaves = LeavesOf({*root});
  const auto is_known = [&](ValueId id) { return graph_[id].type.known(); };
  if (leaves.empty() || !std::ranges::all_of(leaves, is_known)) return Undetermined();
  return root;
}

Tree InstructionReader::Like(const Tree& model) {
  Tree tree;
  for (const Tree& element : model.elements) tree.elements.push_back(Like(element));
  if (model.is_tuple()) return tree;
  graph_.values.push_back({.type = graph_[model.leaf].type});
  return {graph_.value_count() - 1};
}

size_t InstructionReader::OpenRegion(Operands arguments) {
  Node& opening = graph_.nodes.emplace_back(OpeningNode(graph_));
  for (const ValueId id : LeavesOf(arguments)) opening.results.push_back(id);
  return graph_.nodes.size() - 1;
}

void InstructionReader::CloseRegion(size_t open, Operands yields, Node& owner) {
  Node closing = ClosingNode(graph_, graph_.nodes[open]);
  for (const ValueId id : LeavesOf(yields)) closing.operands.push_back({id});
  owner.operands.push_back(RegionOperand(closing));
  graph_.nodes.push_back(std::move(closing));
}

Tree InstructionReader::AddOwner(const InstructionText& instruction, Node owner,
                                 const Tree& model) {
  Tree results = Like(model);
  for (const ValueId id : LeavesOf({results})) owner.results.push_back(id);
  if (!results.is_tuple()) {
    graph_[results.leaf].name = std::string(instruction.name);
    graph_[results.leaf].layout = ParseLayout(instruction.shape);
  }
  graph_.nodes.push_back(std::move(owner));
  return results;
}

absl::StatusOr<Tree> InstructionReader::AddCall(const InstructionText& instruction, Node node,
                                                Operands operands) {
  const bool is_fusion = instruction.opcode == "fusion";
  if (is_fusion) node.Set(kFusionKind, std::string(instruction.Find(kFusionKind)));
  for (const ValueId id : LeavesOf(operands)) node.operands.push_back({id});
  const std::vector<Tree> arguments =
      Like({.elements = {operands.begin(), operands.end()}}).elements;
  const size_t open = OpenRegion(arguments);
  RWFUZZ_ASSIGN_OR_RETURN(const Tree root,
                          Inline(instruction.Find(is_fusion ? "calls" : "to_apply"), arguments));
  CloseRegion(open, {root}, node);
  return AddOwner(instruction, std::move(node), root);
}

absl::StatusOr<Tree> InstructionReader::AddWhile(const InstructionText& instruction, Node node,
                                                 Operands operands) {
  if (operands.size() != 1) return Invalid("it takes one operand");
  RWFUZZ_RETURN_IF_ERROR(ReadAttributes(instruction, {}, {}, node));
  for (const ValueId id : LeavesOf(operands)) node.operands.push_back({id});
  const Tree state = Like(operands[0]);
  const size_t open = OpenRegion({state});
  RWFUZZ_ASSIGN_OR_RETURN(const Tree test, Inline(instruction.Find("condition"), {state}));
  RWFUZZ_ASSIGN_OR_RETURN(const Tree next, Inline(instruction.Find("body"), {state}));
  CloseRegion(open, {test, next}, node);
  return AddOwner(instruction, std::move(node), state);
}

absl::StatusOr<Tree> InstructionReader::AddConditional(const InstructionText& instruction,
                                                       Node node, Operands operands) {
  const absl::string_view listed = instruction.Find("branch_computations");
  const Views branches = listed.empty() ? Views{instruction.Find("true_computation"),
                                                instruction.Find("false_computation")}
                                        : SplitList(Inside(listed));
  if (branches.empty() || operands.size() != branches.size() + 1 || operands[0].is_tuple())
    return Invalid("it needs an index, and an operand for each branch");
  node.operands.push_back({operands[0].leaf});
  Tree root;
  for (size_t i = 0; i < branches.size(); ++i) {
    const size_t open = OpenRegion({});
    RWFUZZ_ASSIGN_OR_RETURN(root, Inline(branches[i], operands.subspan(i + 1, 1)));
    CloseRegion(open, {root}, node);
  }
  return AddOwner(instruction, std::move(node), root);
}

absl::StatusOr<Type> InstructionReader::AddAppliedRegions(const InstructionText& instruction,
                                                          Node& node) {
  if (node.operands.empty()) return Invalid("it has no operand");
  const auto unknown = [](ValueId /*id*/) -> const Tensor* { return nullptr; };
  const Control& control = *node.control();
  RWFUZZ_ASSIGN_OR_RETURN(const ResultTypes types,
                          control.arguments(NodeView(graph_, node, unknown)));
  Tree root;
  for (const absl::string_view region : control.regions) {
    std::vector<Tree> arguments;
    for (const Type& type : types) {
      graph_.values.push_back({.type = type});
      arguments.push_back({graph_.value_count() - 1});
    }
    const size_t open = OpenRegion(arguments);
    RWFUZZ_ASSIGN_OR_RETURN(root, Inline(instruction.Find(region), arguments));
    CloseRegion(open, {root}, node);
  }
  return graph_[LeavesOf({root}).back()].type;
}

}  // namespace rwfuzz::hlo
