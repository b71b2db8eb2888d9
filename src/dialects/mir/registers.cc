#include "dialects/mir/registers.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"

namespace rwfuzz::mir {
namespace {

enum class State : uint8_t { kUndefined, kLive, kKilled };

bool IsRealUse(const InstructionText& instruction, const OperandText& operand) {
  return !operand.defines && !operand.unusual && !operand.undefined &&
         instruction.opcode != "PHI" && !absl::StartsWith(instruction.opcode, "DBG_");
}

// Empty for a register whose life is not followed.
absl::string_view Followed(const OperandText& operand) {
  if (operand.is_virtual() || operand.name == "$scc") return operand.name;
  return operand.name == "$vcc" || operand.name == "$vcc_lo" ? "$vcc" : "";
}

}  // namespace

absl::StatusOr<Registers> Registers::Survey(const FunctionText& function) {
  Registers registers;
  registers.entries_.reserve(function.instructions.size());
  for (const auto& [number, name] : function.classes) {
    const auto [entry, is_new] = registers.entries_.try_emplace(absl::StrCat("%", number));
    if (!is_new) return Invalid("'", entry->first, "' is declared twice");
    entry->second.register_class = name;
  }
  for (const InstructionText& instruction : function.instructions) {
    for (const OperandText& operand : instruction.operands) {
      if (!operand.is_virtual()) continue;
      Entry& entry = registers.entries_[operand.name];
      if (entry.register_class.empty()) entry.register_class = operand.register_class;
      if (!operand.register_class.empty() && operand.register_class != entry.register_class) {
        return Invalid("'", operand.name, "' has two classes, ", entry.register_class, " and ",
                       operand.register_class);
      }
      if (operand.defines) entry.definitions += operand.subregister.empty() ? 1 : 2;
    }
  }
  for (const BlockText& block : function.blocks) {
    RWFUZZ_RETURN_IF_ERROR(
        registers.CheckUses(function.InstructionsOf(block), &block == function.blocks.data()));
  }
  return registers;
}

absl::Status Registers::CheckUses(absl::Span<const InstructionText> block, bool is_first) const {
  absl::flat_hash_map<absl::string_view, State> states;
  states.reserve(block.size());
  for (const InstructionText& instruction : block) {
    if (instruction.bundled) break;
    for (const OperandText& operand : instruction.operands) {
      if (Followed(operand).empty() || !IsRealUse(instruction, operand)) continue;
      const State state = states[Followed(operand)];
      if (state == State::kKilled)
        return Invalid("'", instruction.line, "' uses '", operand.name,
                       "' after a killed or dead flag");
      if (state == State::kUndefined && operand.is_virtual() &&
          entries_.at(operand.name).definitions < (is_first ? 2 : 1)) {
        return Invalid("'", instruction.line, "' uses '", operand.name,
                       "', which has no definition before it");
      }
    }
    for (const OperandText& operand : instruction.operands) {
      if (operand.killed && IsRealUse(instruction, operand))
        states[Followed(operand)] = State::kKilled;
    }
    for (const OperandText& operand : instruction.operands) {
      if (!operand.defines) continue;
      if (operand.is_virtual() && ClassOf(operand.name).empty())
        return Invalid("'", operand.name, "' has no register class");
      const bool gone = operand.dead && operand.subregister.empty();
      states[operand.name == "$vcc_hi" ? "$vcc" : Followed(operand)] =
          gone ? State::kKilled : State::kLive;
    }
  }
  return absl::OkStatus();
}

absl::string_view Registers::ClassOf(absl::string_view name) const {
  const auto entry = entries_.find(name);
  return entry != entries_.end() ? entry->second.register_class : "";
}

Type Registers::TypeOf(absl::string_view name) const {
  const auto entry = entries_.find(name);
  if (entry == entries_.end() || entry->second.definitions > 1) return {};
  return TypeOfClass(entry->second.register_class);
}

}  // namespace rwfuzz::mir
