#include "dialects/mir/opaque_text.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace rwfuzz::mir {
namespace {

using Words = std::initializer_list<absl::string_view>;

bool HasAny(absl::string_view text, Words parts) {
  return std::ranges::any_of(parts,
                             [&](absl::string_view part) { return absl::StrContains(text, part); });
}

bool StartsWithAny(absl::string_view text, Words starts) {
  return std::ranges::any_of(
      starts, [&](absl::string_view start) { return absl::StartsWith(text, start); });
}

}  // namespace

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
  const auto has = [&](Words parts) { return HasAny(opcode, parts); };
  if (opcode == "COPY") {
    return !instruction.operands.empty() && instruction.operands[0].defines &&
           !instruction.operands[0].is_virtual();
  }
  // A narrow store leaves a rewriter free to change the other bits.
  if (has({"_STORE_", "DS_WRITE"})) return !has({"BYTE", "SHORT", "B8", "B16", "D16", "FORMAT"});
  return has({"S_ENDPGM", "S_CBRANCH", "S_SETPC", "S_SWAPPC", "SI_RETURN", "SI_CALL", "SI_TCRETURN",
              "SI_IF"});
}

bool IsTerminator(absl::string_view opcode) {
  return IsBarrier(opcode) || opcode == "SI_IF" || absl::EndsWith(opcode, "_term") ||
         absl::EndsWith(opcode, "_TERMINATOR") ||
         StartsWithAny(opcode, {"S_CBRANCH", "SI_ELSE", "SI_LOOP", "SI_WATERFALL_LOOP", "G_BR",
                                "SI_NON_UNIFORM_BRCOND", "SI_BR_UNDEF"});
}

bool IsBarrier(absl::string_view opcode) {
  return opcode == "G_BR" ||
         StartsWithAny(opcode, {"S_ENDPGM", "S_BRANCH", "S_SETPC", "SI_RETURN", "SI_TCRETURN"});
}

bool MayStore(absl::string_view line) {
  return HasAny(line, {"STORE", "store", "ATOMIC", "DS_", "_LDS", "CALL", "SWAPPC", "INLINEASM"});
}

bool ChangesMode(absl::string_view line) { return absl::StrContains(line, "def $mode"); }

}  // namespace rwfuzz::mir
