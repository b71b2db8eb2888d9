#include "rewriters/mir_operand_folding/text.h"

#include "dialects/mir/registers.h"

namespace rwfuzz::mir_folding {
namespace {

class Builder {
 public:
  Builder(const mir::Registers& registers, Function& function)
      : registers_(registers), function_(function) {}

  void Add(const mir::InstructionText& text, bool in_tail) {
    Instruction& instruction = function_.Append();
    instruction.line = text.line;
    const std::optional<mir::Decoded> decoded = in_tail ? std::nullopt : mir::Decode(text);
    if (!decoded || !IsUnderstood(text)) {
      mir::ForEachVirtualRegister(
          text.line, [&](absl::string_view name) { RegisterNamed(name).pinned = true; });
      return;
    }
    instruction.opcode = decoded->opcode;
    instruction.clamp = decoded->clamp;
    instruction.high_first = decoded->high_first;
    for (size_t i = 0; i < decoded->results.size(); ++i) {
      instruction.results[i] = {&RegisterNamed(decoded->results[i]->name),
                                decoded->results[i]->dead};
      instruction.results[i].reg->definition = &instruction;
    }
    for (size_t i = 0; i < decoded->sources.size(); ++i) {
      const mir::OperandText& source = *decoded->sources[i];
      const int half = source.subregister.empty() ? kWhole : source.subregister.back() - '0';
      instruction.sources[i].Set(source.immediate ? Content{.immediate = *source.immediate}
                                                  : Content{&RegisterNamed(source.name), half});
      instruction.sources[i].killed = source.killed;
    }
  }

 private:
  bool IsUnderstood(const mir::InstructionText& text) const {
    return std::ranges::all_of(text.operands, [&](const mir::OperandText& operand) {
      if (operand.is_virtual()) return registers_.TypeOf(operand.name) != DType::kUnknown;
      return !operand.defines || operand.implicit || operand.name.substr(0, 4) == "$vcc";
    });
  }

  Register& RegisterNamed(absl::string_view name) {
    Register& reg = function_.RegisterNamed(name);
    if (reg.register_class.empty() && reg.is_virtual()) {
      reg.register_class = std::string(registers_.ClassOf(name));
      reg.type = registers_.TypeOf(name);
    }
    return reg;
  }

  const mir::Registers& registers_;
  Function& function_;
};

std::string Spell(const Use& use) {
  const Content& content = use.content;
  if (content.reg == nullptr) return absl::StrCat(content.immediate);
  return absl::StrCat(use.killed ? "killed " : "", content.reg->name,
                      content.half == kWhole ? ""
                      : content.half == 0    ? ".sub0"
                                             : ".sub1");
}

void Append(Instruction& instruction, std::string& text) {
  if (instruction.opcode == nullptr) return absl::StrAppend(&text, "    ", instruction.line, "\n");
  mir::Spelling spelling = {.opcode = instruction.opcode,
                            .clamp = instruction.clamp,
                            .high_first = instruction.high_first};
  for (const auto& [reg, dead] : instruction.results) {
    if (reg != nullptr)
      spelling.results.push_back(absl::StrCat(dead ? "dead " : "", reg->name,
                                              reg->is_virtual() ? ":" : "", reg->register_class));
  }
  for (const Use& use : instruction.uses()) spelling.sources.push_back(Spell(use));
  mir::AppendInstruction(spelling, text);
}

}  // namespace

absl::Status Build(const mir::FunctionText& text, Function& function) {
  RWFUZZ_ASSIGN_OR_RETURN(const mir::Registers registers, mir::Registers::Survey(text));
  Builder builder(registers, function);
  for (size_t i = 0; i < text.instructions.size(); ++i)
    builder.Add(text.instructions[i], i >= text.tail);
  return absl::OkStatus();
}

std::string Print(absl::string_view program, const mir::FunctionText& text,
                  const Function& function) {
  if (text.instructions.empty()) return std::string(program);
  const absl::string_view before =
      program.substr(0, text.instructions.front().line.data() - program.data());
  std::string printed(before.substr(0, before.rfind('\n') + 1));
  for (Instruction* instruction = function.first(); instruction != nullptr;
       instruction = instruction->next)
    Append(*instruction, printed);
  return printed + "...\n";
}

}  // namespace rwfuzz::mir_folding
