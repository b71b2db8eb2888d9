#include "rewriters/mir_operand_folding/ir.h"

#include <sanitizer/asan_interface.h>

namespace rwfuzz::mir_folding {

void Use::Set(Content new_content) {
  if (Register* old = content.reg) {
    (previous != nullptr ? previous->next : old->first_use) = next;
    (next != nullptr ? next->previous : old->last_use) = previous;
  }
  content = new_content;
  previous = next = nullptr;
  if (Register* reg = content.reg) {
    previous = std::exchange(reg->last_use, this);
    (previous != nullptr ? previous->next : reg->first_use) = this;
  }
}

void ExtendLife(const Register& reg) {
  for (Use* use = reg.first_use; use != nullptr; use = use->next) use->killed = false;
}

size_t Use::index() const { return this - parent->sources.data(); }

Instruction* Pool::Take() {
  if (free_.empty()) return slots_.emplace_back(std::make_unique<Instruction>()).get();
  Instruction* instruction = free_.back();
  free_.pop_back();
  ASAN_UNPOISON_MEMORY_REGION(instruction, sizeof(Instruction));
  return instruction;
}

// A slot that is still poisoned could not be destroyed.
Pool::~Pool() {
  for (Instruction* instruction : free_)
    ASAN_UNPOISON_MEMORY_REGION(instruction, sizeof(Instruction));
}

void Pool::Give(Instruction* instruction) {
  std::destroy_at(instruction);
  std::construct_at(instruction);
  ASAN_POISON_MEMORY_REGION(instruction, sizeof(Instruction));
  free_.push_back(instruction);
}

Function::~Function() {
  while (last_ != nullptr) pool_.Give(std::exchange(last_, last_->previous));
}

Register& Function::RegisterNamed(absl::string_view name) {
  Register& reg = registers_[name];
  if (reg.name.empty()) reg.name = std::string(name);
  return reg;
}

Instruction& Function::Append() {
  Instruction* instruction = pool_.Take();
  for (Use& use : instruction->sources) use.parent = instruction;
  instruction->previous = std::exchange(last_, instruction);
  (instruction->previous != nullptr ? instruction->previous->next : first_) = instruction;
  return *instruction;
}

void Function::Erase(Instruction* instruction) {
  for (Use& use : instruction->sources) use.Set({});
  for (const Result& result : instruction->results) {
    if (result.reg != nullptr) result.reg->definition = nullptr;
  }
  (instruction->previous != nullptr ? instruction->previous->next : first_) = instruction->next;
  (instruction->next != nullptr ? instruction->next->previous : last_) = instruction->previous;
  pool_.Give(instruction);
}

}  // namespace rwfuzz::mir_folding
