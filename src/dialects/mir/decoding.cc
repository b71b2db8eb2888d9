#include "dialects/mir/decoding.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace rwfuzz::mir {
namespace {

bool IsOrdinary(const OperandText& operand, Field field) {
  if (operand.unusual || operand.block.has_value() != (field.holds == Holds::kLabel)) return false;
  if (operand.name.empty()) return operand.immediate || operand.block || operand.slot;
  return operand.subregister.empty() ||
         (!operand.defines && operand.is_virtual() && Part::Parse(operand.subregister));
}

// Hands out an instruction's operands, each once.
class Operands {
 public:
  explicit Operands(const InstructionText& instruction) {
    for (const OperandText& operand : instruction.operands) left_.push_back(&operand);
  }

  bool empty() const { return left_.empty(); }

  const OperandText* Take(absl::FunctionRef<bool(const OperandText&)> fits) {
    const auto* found =
        std::ranges::find_if(left_, [&](const OperandText* operand) { return fits(*operand); });
    if (found == left_.end()) return nullptr;
    const OperandText* taken = *found;
    left_.erase(found);
    return taken;
  }

  const OperandText* Explicit(bool defines = false) {
    return Take([&](const OperandText& operand) {
      return !operand.implicit && operand.defines == defines;
    });
  }

  // On a CPU of 32 lanes, llc prints $vcc_lo for $vcc.
  const OperandText* Implicit(absl::string_view name, bool defines = false) {
    return Take([&](const OperandText& operand) {
      return operand.implicit && operand.defines == defines &&
             absl::StripSuffix(operand.name, "_lo") == name;
    });
  }

  const OperandText* For(Field field, bool defines) {
    if (!field.is_implicit()) return Explicit(defines);
    return Implicit(field.holds == Holds::kImplicitScc ? "$scc" : "$vcc", defines);
  }

 private:
  absl::InlinedVector<const OperandText*, 12> left_;
};

class Decoder {
 public:
  Decoder(const InstructionText& instruction, const Opcode& opcode)
      : opcode_(opcode),
        operands_(instruction),
        decoded_{.opcode = &opcode,
                 .details = {.controls = opcode.DefaultControls(),
                             .flags = std::string(instruction.flags),
                             .memory = std::string(instruction.memory)}} {}

  std::optional<Decoded> Run() && {
    for (const Field field : opcode_.results) {
      if (field.holds == Holds::kNoResult) continue;
      const OperandText* result = operands_.For(field, true);
      if (result == nullptr || result->name.empty() || !IsOrdinary(*result, field))
        return std::nullopt;
      decoded_.results.push_back(result);
    }
    // Passes leave $exec on a COPY, and sometimes twice on others.
    for (const absl::string_view name : {"$exec", "$mode", "$flat_scr"}) {
      while (operands_.Implicit(name) != nullptr) {
      }
    }
    if (opcode_.Is(kWritesExec)) operands_.Implicit("$exec", true);
    return TakeSources() && operands_.empty() ? std::optional(std::move(decoded_)) : std::nullopt;
  }

 private:
  bool Add(const OperandText* source, Field field) {
    decoded_.sources.push_back(source);
    return source != nullptr && IsOrdinary(*source, field);
  }

  bool TakeSources() {
    if (opcode_.kind == Kind::kSequence) return TakeParts();
    if (opcode_.kind == Kind::kPhi) {
      while (!operands_.empty()) {
        if (!Add(operands_.Explicit(), {}) || !Add(operands_.Explicit(), {Holds::kLabel}))
          return false;
      }
      return true;
    }
    if (!std::ranges::all_of(opcode_.layout, [&](Control item) { return TakeItem(item); }))
      return false;
    if (decoded_.sources.size() < opcode_.sources.size() &&
        !Add(operands_.For(opcode_.sources.back(), false), {}))
      return false;
    return TakeRest();
  }

  bool TakeItem(Control item) {
    const OperandText* operand = operands_.Explicit();
    if (item == kSource) return Add(operand, opcode_.sources[decoded_.sources.size()]);
    // Versions of LLVM differ in the zeros at the end.
    if (operand == nullptr) return item == kZero || item == kIgnored;
    if (!operand->immediate || item > kControlCount)
      return operand->immediate && (item == kIgnored || operand->immediate == 0);
    const int64_t number = item == kClamp && operand->immediate != 0 ? 1 : *operand->immediate;
    decoded_.details.controls[item] = number;
    return opcode_.Allows(item, number);
  }

  bool TakeRest() {
    const auto is_use = [](const OperandText& operand) { return !operand.defines; };
    if (opcode_.kind == Kind::kDebug) {
      while (operands_.Explicit() != nullptr) {
      }
    } else if (opcode_.kind == Kind::kObserve) {
      while (const OperandText* operand = operands_.Take(is_use)) {
        if (operand->name.empty() || !operand->implicit || !Add(operand, {})) return false;
      }
    }
    while (opcode_.is_vector() && operands_.Take([](const OperandText& operand) {
      return operand.immediate == 0;
    }) != nullptr) {
    }
    return decoded_.details.controls[kResultRest] != kPreserve || Add(operands_.Take(is_use), {});
  }

  // The first operand of an INSERT_SUBREG fills its result, whose width the caller knows.
  bool TakeParts() {
    if (opcode_.name == kInsertSubregister) {
      if (!Add(operands_.Explicit(), {})) return false;
      decoded_.details.parts.push_back({});
    }
    while (!operands_.empty()) {
      if (!Add(operands_.Explicit(), {})) return false;
      const OperandText* index = operands_.Explicit();
      const std::optional<Part> part =
          index != nullptr ? Part::Parse(absl::StripPrefix(index->text, "%subreg.")) : std::nullopt;
      if (!part) return false;
      decoded_.details.parts.push_back(*part);
    }
    return !decoded_.sources.empty();
  }

  const Opcode& opcode_;
  Operands operands_;
  Decoded decoded_;
};

// Separates what is appended with commas.
class List {
 public:
  List(std::string& text, absl::string_view lead) : text_(text), separator_(lead) {}
  template <typename... Pieces>
  void Add(const Pieces&... pieces) {
    absl::StrAppend(&text_, std::exchange(separator_, ", "), pieces...);
  }

 private:
  std::string& text_;
  absl::string_view separator_;
};

void AddExplicitSources(const Spelling& spelling, List& list) {
  const Opcode& opcode = *spelling.opcode;
  if (opcode.kind == Kind::kSequence || opcode.kind == Kind::kPhi) {
    for (size_t i = 0; i < spelling.sources.size(); ++i) {
      list.Add(spelling.sources[i]);
      if (opcode.kind == Kind::kSequence && (i > 0 || opcode.name != kInsertSubregister))
        list.Add("%subreg.", spelling.details.parts[i].Name());
    }
    return;
  }
  size_t source = 0;
  for (const Control item : opcode.layout) {
    if (item == kSource) list.Add(spelling.sources[source++]);
    if (item != kSource) list.Add(item < kControlCount ? spelling.details.controls[item] : 0);
  }
  if (opcode.kind == Kind::kDebug) list.Add("$noreg");
}

void AddImplicitOperands(const Spelling& spelling, List& list) {
  const Opcode& opcode = *spelling.opcode;
  if (opcode.Is(kWritesExec)) list.Add("implicit-def $exec");
  if (opcode.results.back().is_implicit()) list.Add("implicit-def ", spelling.results.back());
  if (opcode.Is(kReadsMode)) list.Add("implicit $mode");
  if (!opcode.sources.empty() && opcode.sources.back().is_implicit())
    list.Add("implicit ", spelling.sources[opcode.sources.size() - 1]);
  if (opcode.Is(kReadsExec)) list.Add("implicit $exec");
  if (opcode.Is(kReadsFlatScratch)) list.Add("implicit $flat_scr");
  if (spelling.details.controls[kResultRest] == kPreserve)
    list.Add("implicit ", spelling.sources.back(), "(tied-def 0)");
  for (size_t i = 0; opcode.kind == Kind::kObserve && i < spelling.sources.size(); ++i)
    list.Add("implicit ", spelling.sources[i]);
}

}  // namespace

std::optional<Decoded> Decode(const InstructionText& instruction) {
  const Opcode* opcode = FindOpcode(instruction.opcode);
  if (opcode == nullptr || instruction.bundled || opcode->name == kCopyToScalar ||
      (opcode->kind >= Kind::kBlock && opcode->kind != Kind::kPhi))
    return std::nullopt;
  return Decoder(instruction, *opcode).Run();
}

void AppendInstruction(const Spelling& spelling, std::string& text) {
  const Opcode& opcode = *spelling.opcode;
  const Details& details = spelling.details;
  text += "    ";
  List results(text, "");
  for (size_t i = 0; i < spelling.results.size(); ++i) {
    if (!opcode.results[i].is_implicit()) results.Add(spelling.results[i]);
  }
  absl::StrAppend(&text, text.back() == ' ' ? "" : " = ", details.flags,
                  details.flags.empty() ? "" : " ",
                  opcode.name == kCopyToScalar ? absl::string_view(kCopy) : opcode.name);
  List operands(text, " ");
  AddExplicitSources(spelling, operands);
  AddImplicitOperands(spelling, operands);
  absl::StrAppend(&text, details.memory.empty() ? "" : " :: ", details.memory, "\n");
}

std::string PlainAccess(const Opcode& opcode, bool invariant) {
  constexpr absl::string_view kSpaces[] = {", addrspace 1", ", addrspace 5", ", addrspace 3",
                                           ", addrspace 8"};
  absl::string_view space = kSpaces[static_cast<int>(opcode.access.space)];
  if (!opcode.Is(kReadsExec)) space = ", addrspace 4";
  if (opcode.name.starts_with("FLAT")) space = "";
  return absl::StrCat("(", invariant ? "dereferenceable invariant " : "",
                      opcode.kind == Kind::kLoad ? "load" : "store", " (s", 8 * opcode.access.bytes,
                      ")", opcode.access.bytes == 12 ? ", align 16" : "", space, ")");
}

}  // namespace rwfuzz::mir
