// Between an instruction's text and the fields of its opcode.
#pragma once

#include "dialects/mir/isa.h"
#include "dialects/mir/syntax.h"

namespace rwfuzz::mir {

struct Decoded {
  const Opcode* opcode = nullptr;
  // One for each of the opcode's fields, implicit ones too. A DBG_VALUE has no result here.
  absl::InlinedVector<const OperandText*, 2> results;
  absl::InlinedVector<const OperandText*, 4> sources;
  bool clamp = false;
  bool high_first = false;
};

// Empty unless the table describes the whole instruction.
std::optional<Decoded> Decode(const InstructionText& instruction);

// An instruction's operands as they are to be written, without the word "implicit".
struct Spelling {
  const Opcode* opcode = nullptr;
  absl::InlinedVector<std::string, 2> results;
  absl::InlinedVector<std::string, 4> sources;
  bool clamp = false;
  bool high_first = false;
};

// Appends one indented line.
void AppendInstruction(const Spelling& spelling, std::string& text);

}  // namespace rwfuzz::mir
