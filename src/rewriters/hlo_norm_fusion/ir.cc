#include "rewriters/hlo_norm_fusion/ir.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "dialects/hlo/operators/rows.h"

namespace rwfuzz::norm_fusion {
namespace {

void AddUser(Instruction* operand, Instruction* user) {
  if (!absl::c_linear_search(operand->users, user)) operand->users.push_back(user);
}

}  // namespace

Computation::Computation(Graph& graph, const Nesting& nesting, const Region* region)
    : is_region_(region != nullptr) {
  const size_t expected = is_region_ ? 2 * (region->close - region->open) : graph.values.size();
  instructions_.reserve(expected + 1);
  imported_.reserve(expected);
  for (const ValueId id : is_region_ ? ArgumentsOf(graph, *region) : graph.inputs) {
    imported_[id] = parameters_.emplace_back(Make("parameter", {}));
    imported_[id]->value = graph[id];
  }
  const size_t end = is_region_ ? region->close : graph.nodes.size();
  for (size_t index = is_region_ ? region->open + 1 : 0; index < end; ++index) {
    if (graph.nodes[index].opens_region()) index = nesting[nesting.Around(index)].owner;
    ImportNode(graph, nesting, index);
  }
  Operands outputs;
  if (is_region_) {
    for (const Operand& yield : YieldsOf(graph, *region))
      outputs.push_back(Import(graph, yield.value));
  } else {
    for (const ValueId id : graph.outputs) outputs.push_back(Import(graph, id));
  }
  root_ = Make("root", std::move(outputs));
}

Instruction* Computation::Import(const Graph& graph, ValueId id) {
  Instruction*& instruction = imported_[id];
  if (instruction != nullptr) return instruction;
  const bool is_own = graph[id].source == Source::kConstant && (graph[id].local || !is_region_);
  instruction = Make(is_own ? "constant" : "parameter", {});
  instruction->value = graph[id];
  if (is_own) return instruction;
  parameters_.push_back(instruction);
  captured_.push_back(id);
  return instruction;
}

void Computation::ImportNode(Graph& graph, const Nesting& nesting, size_t index) {
  Node& node = graph.nodes[index];
  Operands operands(node.operand_count());
  for (size_t i = 0; i < operands.size(); ++i) operands[i] = Import(graph, node.operands[i].value);
  std::vector<Computation> regions;
  regions.reserve(node.region_count());
  for (size_t place = 0; place < node.region_count(); ++place) {
    regions.emplace_back(graph, nesting, &nesting.Owned(graph, index, place));
    for (const ValueId id : regions.back().captured_) operands.push_back(Import(graph, id));
  }
  Instruction* instruction =
      Make(node.op != nullptr ? node.op->name : "opaque", std::move(operands));
  instruction->node = {.op = node.op,
                       .opaque = node.opaque,
                       .attributes = std::move(node.attributes),
                       .native = node.native};
  instruction->regions = std::move(regions);
  const bool is_tuple = node.op != nullptr && hlo::GivesTuple(*node.op, node.results.size());
  for (size_t i = 0; i < node.results.size(); ++i) {
    const ValueId id = node.results[i];
    if (is_tuple) instruction->element_types.push_back(graph[id].type);
    imported_[id] = is_tuple ? GetElement(instruction, i) : instruction;
    imported_[id]->value = graph[id];
  }
}

std::vector<Computation*> Computation::Regions() {
  std::vector<Computation*> regions;
  for (const std::unique_ptr<Instruction>& instruction : instructions_) {
    if (!instruction) continue;
    for (Computation& region : instruction->regions) regions.push_back(&region);
  }
  return regions;
}

std::vector<const Instruction*> Computation::PostOrder() const {
  std::vector<const Instruction*> order(parameters_.begin(), parameters_.end());
  std::vector<bool> entered(instructions_.size());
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

std::vector<ValueId> Computation::Emit(Graph& graph, absl::Span<const ValueId> bound) const {
  // A tuple's elements follow its first one.
  std::vector<ValueId> ids(instructions_.size(), kAbsent);
  for (size_t i = 0; i < bound.size(); ++i) ids[parameters_[i]->id] = bound[i];
  for (const Instruction* instruction : PostOrder()) {
    if (instruction->opcode == kGetElement)
      ids[instruction->id] =
          ids[instruction->operands[0]->id] + static_cast<ValueId>(instruction->index);
    if (ids[instruction->id] != kAbsent) continue;
    absl::InlinedVector<ValueId, 4> operands;
    for (const Instruction* operand : instruction->operands) operands.push_back(ids[operand->id]);
    Node node = instruction->node;
    EmitRegions(*instruction, operands, graph, node);
    ids[instruction->id] = graph.value_count();
    for (const Type& type : instruction->element_types) {
      node.results.push_back(graph.AddResult());
      graph.values.back().type = type;
    }
    if (node.results.empty()) {
      node.results.push_back(graph.value_count());
      Value& value = graph.values.emplace_back(instruction->value);
      if (value.name.empty()) value.name = graph.FreshName();
    }
    if (instruction->value.source == Source::kInput) graph.inputs.push_back(node.results[0]);
    if (instruction->value.source == Source::kResult) graph.nodes.push_back(std::move(node));
  }
  std::vector<ValueId> outputs;
  outputs.reserve(root_->operands.size());
  for (const Instruction* output : root_->operands) outputs.push_back(ids[output->id]);
  return outputs;
}

void Computation::EmitRegions(const Instruction& owner, absl::Span<const ValueId> operands,
                              Graph& graph, Node& node) {
  size_t next = operands.size();
  for (const Computation& region : owner.regions) next -= region.captured_.size();
  for (const ValueId id : operands.first(next)) node.operands.push_back({id});
  for (const Computation& region : owner.regions) {
    Node opening = OpeningNode(graph);
    std::vector<ValueId> bound;
    while (bound.size() < region.parameters_.size() - region.captured_.size()) {
      graph.values.push_back(region.parameters_[bound.size()]->value);
      opening.results.push_back(bound.emplace_back(graph.value_count() - 1));
    }
    while (bound.size() < region.parameters_.size()) bound.push_back(operands[next++]);
    Node closing = ClosingNode(graph, opening);
    graph.nodes.push_back(std::move(opening));
    for (const ValueId id : region.Emit(graph, bound)) closing.operands.push_back({id});
    node.operands.push_back(RegionOperand(closing));
    graph.nodes.push_back(std::move(closing));
  }
}

Instruction* Computation::Find(int id) const { return id >= 0 ? instructions_[id].get() : nullptr; }

std::vector<int> Computation::IdsOf(absl::string_view opcode) const {
  std::vector<int> ids;
  for (const std::unique_ptr<Instruction>& instruction : instructions_) {
    if (instruction && instruction->opcode == opcode) ids.push_back(instruction->id);
  }
  return ids;
}

Instruction* Computation::Make(absl::string_view opcode, Operands operands) {
  Instruction* instruction = instructions_.emplace_back(std::make_unique<Instruction>()).get();
  instruction->id = static_cast<int>(instructions_.size()) - 1;
  instruction->opcode = opcode;
  instruction->operands = std::move(operands);
  for (Instruction* operand : instruction->operands) AddUser(operand, instruction);
  return instruction;
}

Instruction* Computation::Add(Node node, Type type, Operands operands) {
  Instruction* instruction = Make(node.op->name, std::move(operands));
  instruction->node = std::move(node);
  instruction->value = {.type = std::move(type)};
  return instruction;
}

Instruction* Computation::AddTuple(Node node, std::vector<Type> element_types, Operands operands) {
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
    instructions_[instruction->id] = nullptr;
  }
}

bool DependsOn(const Instruction* instruction, const Instruction* other) {
  absl::flat_hash_set<int> seen;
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
