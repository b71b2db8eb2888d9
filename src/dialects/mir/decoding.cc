#include "dialects/mir/decoding.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace rwfuzz::mir {
namespace {

constexpr absl::string_view kHalves[] = {"%subreg.sub0", "%subreg.sub1"};

bool IsOrdinary(const OperandText& operand) {
  const absl::string_view half = operand.subregister;
  if (operand.unusual || (operand.name.empty() && !operand.immediate)) return false;
  return half.empty() ||
         (!operand.defines && operand.is_virtual() && (half == "sub0" || half == "sub1"));
}

// Hands out an instruction's operands, each once.
class Operands {
 public:
  explicit Operands(const InstructionText& instruction) {
    for (const OperandText& operand : instruction.operands) left_.push_back(&operand);
  }

  bool empty() const { return left_.empty(); }

  const OperandText* Explicit(bool defines) {
    return Take([&](const OperandText& operand) {
      return !operand.implicit && operand.defines == defines;
    });
  }

  // On a CPU of 32 lanes, llc prints $vcc_lo for $vcc.
  const OperandText* Implicit(absl::string_view name, bool defines) {
    return Take([&](const OperandText& operand) {
      return operand.implicit && operand.defines == defines &&
             absl::StripSuffix(operand.name, "_lo") == name;
    });
  }

  const OperandText* For(Field field, bool defines) {
    if (!IsImplicit(field)) return Explicit(defines);
    return Implicit(field == Field::kImplicitScc ? "$scc" : "$vcc", defines);
  }

 private:
  const OperandText* Take(absl::FunctionRef<bool(const OperandText&)> fits) {
    const auto* found =
        std::ranges::find_if(left_, [&](const OperandText* operand) { return fits(*operand); });
    if (found == left_.end()) return nullptr;
    const OperandText* taken = *found;
    left_.erase(found);
    return taken;
  }

  absl::InlinedVector<const OperandText*, 8> left_;
};

bool DecodeSources(Operands& operands, Decoded& decoded) {
  const bool is_sequence = decoded.opcode->name == kRegSequence;
  for (const Field field : decoded.opcode->layout) {
    const OperandText* operand = operands.For(field, false);
    if (operand == nullptr || !IsOrdinary(*operand)) return false;
    if (field == Field::kModifiers || field == Field::kClamp) {
      if (field == Field::kClamp && operand->immediate == 1) {
        decoded.clamp = true;
      } else if (operand->immediate != 0) {
        return false;
      }
      continue;
    }
    if (is_sequence) {
      const OperandText* half = operands.Explicit(false);
      if (half == nullptr) return false;
      if (decoded.sources.empty()) decoded.high_first = half->text == kHalves[1];
      if (half->text != kHalves[decoded.sources.empty() == decoded.high_first ? 1 : 0])
        return false;
    }
    decoded.sources.push_back(operand);
  }
  if (decoded.high_first) std::swap(decoded.sources[0], decoded.sources[1]);
  return true;
}

// Separates what is appended with commas.
class List {
 public:
  List(std::string& text, absl::string_view lead) : text_(text), separator_(lead) {}
  template <typename... Parts>
  void Add(const Parts&... parts) {
    absl::StrAppend(&text_, std::exchange(separator_, ", "), parts...);
  }

 private:
  std::string& text_;
  absl::string_view separator_;
};

void AddExplicitSources(const Spelling& spelling, List& list) {
  if (spelling.opcode->name == kRegSequence) {
    for (const int position : {0, 1}) {
      const int half = spelling.high_first ? 1 - position : position;
      list.Add(spelling.sources[half], ", ", kHalves[half]);
    }
    return;
  }
  size_t source = 0;
  for (const Field field : spelling.opcode->layout) {
    if (field == Field::kModifiers || field == Field::kClamp) {
      list.Add(field == Field::kClamp && spelling.clamp ? "1" : "0");
    } else if (!IsImplicit(field)) {
      list.Add(spelling.sources[source++]);
    }
  }
  if (spelling.opcode->name == kDebugValue) list.Add("$noreg");
}

}  // namespace

std::optional<Decoded> Decode(const InstructionText& instruction) {
  Decoded decoded = {FindOpcode(instruction.opcode)};
  if (decoded.opcode == nullptr || instruction.unusual) return std::nullopt;
  Operands operands(instruction);
  for (const Field field : decoded.opcode->results) {
    if (field == Field::kNoResult) continue;
    const OperandText* result = operands.For(field, true);
    if (result == nullptr || result->name.empty() || !IsOrdinary(*result)) return std::nullopt;
    decoded.results.push_back(result);
  }
  if (!DecodeSources(operands, decoded)) return std::nullopt;
  if (decoded.opcode->name == kDebugValue) {
    const OperandText* offset = operands.Explicit(false);
    if (offset == nullptr || offset->name != "$noreg") return std::nullopt;
  }
  // Passes leave $exec on a COPY, and sometimes twice on others.
  while (operands.Implicit("$exec", false) != nullptr) {
  }
  return operands.empty() ? std::optional(decoded) : std::nullopt;
}

void AppendInstruction(const Spelling& spelling, std::string& text) {
  const Opcode& opcode = *spelling.opcode;
  text += "    ";
  List results(text, "");
  for (size_t i = 0; i < spelling.results.size(); ++i) {
    if (!IsImplicit(opcode.results[i])) results.Add(spelling.results[i]);
  }
  absl::StrAppend(&text, text.back() == ' ' ? "" : " = ", opcode.name);
  List operands(text, " ");
  AddExplicitSources(spelling, operands);
  if (!spelling.results.empty() && IsImplicit(opcode.results.back()))
    operands.Add("implicit-def ", spelling.results.back());
  if (!opcode.sources.empty() && IsImplicit(opcode.sources.back()))
    operands.Add("implicit ", spelling.sources.back());
  if (opcode.reads_exec()) operands.Add("implicit $exec");
  text += '\n';
}

}  // namespace rwfuzz::mir
