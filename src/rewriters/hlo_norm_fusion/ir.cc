#include "rewriters/hlo_norm_fusion/ir.h"

#include <set>

#include "absl/algorithm/container.h"
#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::norm_fusion {
namespace {

void AddUser(Instruction* operand, Instruction* user) {
  if (!absl::c_linear_search(operand->users, user)) operand->users.push_back(user);
}

}  // namespace

Computation::Computation(const Graph& graph)
    : shell_{.next_number = graph.next_number, .surroundings = graph.surroundings} {
  std::vector<Instruction*> of_value(graph.values.size());
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    if (graph[id].source == Source::kResult) continue;
    of_value[id] = Make(graph[id].source == Source::kInput ? "parameter" : "constant", {});
    of_value[id]->value = graph[id];
  }
  for (const ValueId id : graph.inputs) parameters_.push_back(of_value[id]);
  for (const Node& node : graph.nodes) {
    std::vector<Instruction*> operands;
    ForEachOperand(node, [&](ValueId id) { operands.push_back(of_value[id]); });
    Instruction* instruction =
        Make(node.op != nullptr ? node.op->name : "opaque", std::move(operands));
    instruction->node = {
        .op = node.op, .opaque = node.opaque, .attributes = node.attributes, .native = node.native};
    const bool is_tuple = node.op != nullptr && hlo::GivesTuple(*node.op);
    for (size_t i = 0; i < node.results.size(); ++i) {
      const ValueId id = node.results[i];
      if (is_tuple) instruction->element_types.push_back(graph[id].type);
      of_value[id] = is_tuple ? GetElement(instruction, i) : instruction;
      of_value[id]->value = graph[id];
    }
  }
  std::vector<Instruction*> outputs;
  outputs.reserve(graph.outputs.size());
  for (const ValueId id : graph.outputs) outputs.push_back(of_value[id]);
  root_ = Make("root", std::move(outputs));
}

std::vector<const Instruction*> Computation::PostOrder() const {
  std::vector<const Instruction*> order(parameters_.begin(), parameters_.end());
  std::vector<bool> entered(next_id_);
  for (const Instruction* parameter : parameters_) entered[parameter->id] = true;
  std::vector<std::pair<const Instruction*, size_t>> path = {{root_, 0}};
  while (!path.empty()) {
    auto& [instruction, next] = path.back();
    if (next == instruction->operands.size()) {
      if (instruction != root_) order.push_back(instruction);
      path.pop_back();
    } else if (const Instruction* operand = instruction->operands[next++]; !entered[operand->id]) {
      entered[operand->id] = true;
      path.emplace_back(operand, 0);
    }
  }
  return order;
}

Graph Computation::ToGraph() const {
  Graph graph = shell_;
  // A tuple's elements follow its first one.
  std::vector<ValueId> ids(next_id_, kAbsent);
  for (const Instruction* instruction : PostOrder()) {
    if (instruction->opcode == kGetElement) {
      ids[instruction->id] =
          ids[instruction->operands[0]->id] + static_cast<ValueId>(instruction->index);
      continue;
    }
    ids[instruction->id] = graph.value_count();
    Node node = instruction->node;
    for (const Instruction* operand : instruction->operands)
      node.operands.push_back({ids[operand->id]});
    for (const Type& type : instruction->element_types) {
      node.results.push_back(graph.AddResult());
      graph.values.back().type = type;
    }
    if (node.results.empty()) {
      node.results.push_back(graph.value_count());
      graph.values.push_back(instruction->value);
    }
    if (instruction->value.source == Source::kInput) graph.inputs.push_back(node.results[0]);
    if (instruction->value.source == Source::kResult) graph.nodes.push_back(std::move(node));
  }
  for (const Instruction* output : root_->operands) graph.outputs.push_back(ids[output->id]);
  return graph;
}

Instruction* Computation::Find(int id) const {
  const auto found = instructions_.find(id);
  return found != instructions_.end() ? found->second.get() : nullptr;
}

std::vector<int> Computation::IdsOf(absl::string_view opcode) const {
  std::vector<int> ids;
  for (const auto& [id, instruction] : instructions_) {
    if (instruction->opcode == opcode) ids.push_back(id);
  }
  return ids;
}

Instruction* Computation::Make(absl::string_view opcode, std::vector<Instruction*> operands) {
  Instruction* instruction = (instructions_[next_id_] = std::make_unique<Instruction>()).get();
  instruction->id = next_id_++;
  instruction->opcode = opcode;
  instruction->operands = std::move(operands);
  for (Instruction* operand : instruction->operands) AddUser(operand, instruction);
  return instruction;
}

Instruction* Computation::Add(Node node, Type type, std::vector<Instruction*> operands) {
  Instruction* instruction = Make(node.op->name, std::move(operands));
  instruction->node = std::move(node);
  instruction->value = {.name = absl::StrCat("v", shell_.next_number++), .type = std::move(type)};
  return instruction;
}

Instruction* Computation::AddTuple(Node node, std::vector<Type> element_types,
                                   std::vector<Instruction*> operands) {
  Instruction* tuple = Add(std::move(node), {}, std::move(operands));
  tuple->element_types = std::move(element_types);
  return tuple;
}

Instruction* Computation::GetElement(Instruction* tuple, size_t index) {
  const auto existing = std::ranges::find(tuple->users, index, &Instruction::index);
  if (existing != tuple->users.end()) return *existing;
  Instruction* element = Make(kGetElement, {tuple});
  element->index = index;
  element->value.type = tuple->element_types[index];
  return element;
}

void Computation::Replace(Instruction* old, Instruction* replacement) {
  for (Instruction* user : old->users) {
    std::ranges::replace(user->operands, old, replacement);
    AddUser(replacement, user);
  }
  for (std::vector<Instruction*> unused = {old}; !unused.empty();) {
    Instruction* instruction = unused.back();
    unused.pop_back();
    for (Instruction* operand : instruction->operands) {
      if (std::erase(operand->users, instruction) > 0 && operand->users.empty() &&
          operand->opcode != "parameter")
        unused.push_back(operand);
    }
    instructions_.erase(instruction->id);
  }
}

bool DependsOn(const Instruction* instruction, const Instruction* other) {
  std::set<int> seen;
  for (std::vector<const Instruction*> pending = {instruction}; !pending.empty();) {
    const Instruction* next = pending.back();
    pending.pop_back();
    if (next == other) return true;
    if (seen.insert(next->id).second)
      pending.insert(pending.end(), next->operands.begin(), next->operands.end());
  }
  return false;
}

}  // namespace rwfuzz::norm_fusion
