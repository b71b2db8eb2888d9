#include "dialects/mir/opaque_text.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace rwfuzz::mir {

void OpaqueText::Add(const InstructionText& instruction,
                     absl::FunctionRef<bool(absl::string_view)> is_followed, Hasher& hasher) {
  std::string text;
  absl::string_view rest = instruction.line;
  ForEachVirtualRegister(instruction.line, [&](absl::string_view name) {
    absl::StrAppend(&text, rest.substr(0, name.data() - rest.data()), "%");
    rest.remove_prefix(name.data() + name.size() - rest.data());
    if (!is_followed(name))
      absl::StrAppend(&text, numbers_.try_emplace(name, numbers_.size()).first->second);
  });
  absl::StrAppend(&text, rest);
  for (const OperandText& operand : instruction.operands) {
    if (!operand.register_class.empty())
      absl::StrReplaceAll({{absl::StrCat(":", operand.register_class), ""}}, &text);
  }
  hasher.Add(absl::StrReplaceAll(text, {{"killed ", ""}, {"dead ", ""}, {" ", ""}, {"\t", ""}}));
}

bool ShowsItsOperands(const InstructionText& instruction) {
  const absl::string_view opcode = instruction.opcode;
  const auto has = [&](std::initializer_list<absl::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](absl::string_view part) { return absl::StrContains(opcode, part); });
  };
  if (opcode == "COPY") {
    return !instruction.operands.empty() && instruction.operands[0].defines &&
           !instruction.operands[0].is_virtual();
  }
  // A narrow store leaves a rewriter free to change the other bits.
  if (has({"_STORE_", "DS_WRITE"})) return !has({"BYTE", "SHORT", "B8", "B16", "D16", "FORMAT"});
  return has({"S_ENDPGM", "S_CBRANCH", "S_SETPC", "S_SWAPPC", "SI_RETURN", "SI_CALL", "SI_TCRETURN",
              "SI_IF"});
}

}  // namespace rwfuzz::mir
