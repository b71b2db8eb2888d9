#include "graph/graph.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "graph/operator.h"

namespace rwfuzz {
namespace {

ValueId AddValue(Graph& graph, absl::string_view prefix, Source source, Type type) {
  graph.values.push_back(
      {.name = graph.FreshName(prefix), .source = source, .type = std::move(type)});
  return graph.value_count() - 1;
}

}  // namespace

absl::string_view Node::op_name() const { return op != nullptr ? op->name : opaque->name; }

const Control* Node::control() const { return op != nullptr ? op->control : nullptr; }

bool Node::opens_region() const { return op != nullptr && op->role == Role::kOpen; }

bool Node::closes_region() const { return op != nullptr && op->role == Role::kClose; }

size_t Node::region_count() const {
  if (control() == nullptr) return 0;
  return std::ranges::count(operands, true, &Operand::implicit);
}

ValueId Node::first_result() const {
  for (const ValueId result : results) {
    if (result != kAbsent) return result;
  }
  return kAbsent;
}

absl::string_view Node::family() const {
  if (op == nullptr) return opaque->name;
  const bool plumbing =
      op->role == Role::kConstant || op->role == Role::kIdentity || op->role == Role::kMove;
  if (plumbing || opens_region() || closes_region()) return "";
  return op->family.empty() ? op->name : op->family;
}

const Attribute* Node::Find(absl::string_view attribute) const {
  for (const Attribute& candidate : attributes) {
    if (candidate.name == attribute) return &candidate;
  }
  return nullptr;
}

void Node::Set(absl::string_view attribute, AttributeValue value) {
  for (Attribute& candidate : attributes) {
    if (candidate.name != attribute) continue;
    candidate.value = std::move(value);
    return;
  }
  attributes.push_back({.name = std::string(attribute), .value = std::move(value)});
}

void Node::Erase(absl::string_view attribute) {
  if (Find(attribute) == nullptr) return;
  std::erase_if(attributes, [name = std::string(attribute)](const Attribute& candidate) {
    return candidate.name == name;
  });
}

std::string Graph::FreshName(absl::string_view prefix) {
  return absl::StrCat(prefix, next_number++);
}

ValueId Graph::AddInput(Type type) {
  inputs.push_back(AddValue(*this, "x", Source::kInput, std::move(type)));
  return inputs.back();
}

ValueId Graph::AddConstant(Tensor tensor) {
  const ValueId id = AddValue(*this, "c", Source::kConstant, tensor.type());
  values[id].data.tensor = Share(std::move(tensor));
  return id;
}

ValueId Graph::AddResult() { return AddValue(*this, "v", Source::kResult, {}); }

void Graph::Reserve(absl::string_view name) {
  const auto last_other = std::find_if_not(name.rbegin(), name.rend(), absl::ascii_isdigit);
  const absl::string_view digits = name.substr(name.rend() - last_other);
  int64_t number = 0;
  // The counter never gets near a longer number.
  if (digits.size() <= 15 && absl::SimpleAtoi(digits, &number)) {
    next_number = std::max(next_number, number + 1);
  }
}

}  // namespace rwfuzz
