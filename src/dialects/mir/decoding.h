// Between an instruction's text and the fields of its opcode.
#pragma once

#include "dialects/mir/details.h"
#include "dialects/mir/syntax.h"

namespace rwfuzz::mir {

struct Decoded {
  const Opcode* opcode = nullptr;
  // One for each of the opcode's fields, implicit ones too, and none for kNoResult. A PHI's sources
  // are its values and its blocks in turn.
  absl::InlinedVector<const OperandText*, 2> results;
  absl::InlinedVector<const OperandText*, 4> sources;
  Details details;
};

// Empty unless the table describes the whole instruction.
std::optional<Decoded> Decode(const InstructionText& instruction);

// An instruction's operands as they are to be written, without the word "implicit".
struct Spelling {
  const Opcode* opcode = nullptr;
  absl::InlinedVector<std::string, 2> results;
  absl::InlinedVector<std::string, 4> sources;
  Details details;
};

// Appends one indented line.
void AppendInstruction(const Spelling& spelling, std::string& text);

// The memory operand that says no more than the opcode does.
std::string PlainAccess(const Opcode& opcode, bool invariant);

}  // namespace rwfuzz::mir
