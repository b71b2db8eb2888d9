#include "rewriters/mir_operand_folding/text.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dialects/mir/registers.h"

namespace rwfuzz::mir_folding {
namespace {

class Builder {
 public:
  Builder(const mir::Registers& registers, Function& function)
      : registers_(registers), function_(function) {}

  void Add(const mir::InstructionText& text, int block) {
    Instruction& instruction = function_.Append();
    instruction.line = text.line;
    instruction.block = block;
    const std::optional<mir::Decoded> decoded = mir::Decode(text);
    if (!decoded || !IsUnderstood(text, *decoded)) {
      mir::ForEachVirtualRegister(
          text.line, [&](absl::string_view name) { RegisterNamed(name).pinned = true; });
      return;
    }
    instruction.opcode = decoded->opcode;
    instruction.details = decoded->details;
    for (size_t i = 0; i < decoded->results.size(); ++i) {
      instruction.results[i] = {&RegisterNamed(decoded->results[i]->name),
                                decoded->results[i]->dead};
      instruction.results[i].reg->definition = &instruction;
    }
    for (const mir::OperandText* source : decoded->sources) {
      Use& use = instruction.sources[instruction.source_count++];
      use.Set(ContentOf(*source));
      use.killed = source->killed;
    }
  }

 private:
  Content ContentOf(const mir::OperandText& source) {
    if (source.immediate) return {.immediate = *source.immediate};
    if (source.name.empty()) return {.text = source.text};
    return {&RegisterNamed(source.name), mir::Part::Parse(source.subregister)};
  }

  // PHIs, branches and what else steers the lanes stay as they are.
  bool IsUnderstood(const mir::InstructionText& text, const mir::Decoded& decoded) const {
    const auto is_plain = [&](const mir::OperandText& operand) {
      if (operand.undefined) return false;
      if (!operand.is_virtual())
        return !operand.defines || operand.implicit || operand.name.substr(0, 4) == "$vcc";
      return registers_.TypeOf(operand.name).known() &&
             !mir::IsAccumulatorClass(registers_.ClassOf(operand.name));
    };
    return !decoded.opcode->Is(mir::kSteers) && decoded.sources.size() <= kMostSources &&
           decoded.opcode->name != mir::kInsertSubregister &&
           decoded.details.controls[mir::kResultRest] != mir::kPreserve &&
           std::ranges::all_of(text.operands, is_plain);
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
  if (content.is_immediate()) return absl::StrCat(content.immediate);
  if (content.reg == nullptr) return std::string(content.text);
  return absl::StrCat(use.killed ? "killed " : "", content.reg->name,
                      content.part ? "." + content.part->Name() : "");
}

void Append(Instruction& instruction, std::string& text) {
  // A fold may have given a later use to a register that the line kills.
  if (instruction.opcode == nullptr)
    return absl::StrAppend(&text, "    ",
                           absl::StrReplaceAll(instruction.line, {{"killed %", "%"}}), "\n");
  mir::Spelling spelling = {.opcode = instruction.opcode, .details = instruction.details};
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
  for (int block = 0; block < std::ssize(text.blocks); ++block) {
    for (const mir::InstructionText& instruction : text.InstructionsOf(text.blocks[block]))
      builder.Add(instruction, block);
  }
  return absl::OkStatus();
}

std::string Print(absl::string_view program, const mir::FunctionText& text,
                  const Function& function) {
  const absl::string_view before =
      program.substr(0, text.blocks.front().lines.front().data() - program.data());
  std::string printed(before.substr(0, before.rfind('\n') + 1));
  printed.reserve(program.size());
  Instruction* instruction = function.first();
  for (int block = 0; block < std::ssize(text.blocks); ++block) {
    absl::StrAppend(&printed, "  ", absl::StrJoin(text.blocks[block].lines, "\n    "), "\n");
    for (; instruction != nullptr && instruction->block == block; instruction = instruction->next)
      Append(*instruction, printed);
  }
  printed += "...\n";
  return printed;
}

}  // namespace rwfuzz::mir_folding
