#include "dialects/mir/isa.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "dialects/mir/opcodes.h"

namespace rwfuzz::mir {
namespace {

bool IsAmong(Field field, absl::string_view letters) {
  return absl::StrContains(letters, static_cast<char>(field));
}

}  // namespace

bool IsImplicit(Field field) {
  return field == Field::kImplicitScc || field == Field::kImplicitVcc;
}

bool IsWide(Field field, const Cpu& cpu) {
  return IsAmong(field, "SVAI") || (IsAmong(field, "mk") && cpu.mask == kScalar64);
}

bool TakesImmediate(Field field) { return IsAmong(field, "sSaAiuI"); }
bool TakesRegister(Field field) { return !IsAmong(field, "iuI"); }

TypeSet TypesOf(Field field) {
  switch (field) {
    case Field::kScalar:
    case Field::kScalarRegister:
    case Field::kMask:
    case Field::kImplicitVcc:
      return kScalars;
    case Field::kScalarPair:
    case Field::kImmediate64:
      return kScalar64;
    case Field::kSigned16:
    case Field::kUnsigned16:
      return kScalar32;
    case Field::kAnyPair:
      return kWide;
    case Field::kImplicitScc:
      return kScc;
    default:
      // A field for vector registers alone is the verifier's business, and a COPY mends it.
      return kRegisters;
  }
}

absl::Span<const Opcode> AllOpcodes() {
  static const auto* const kAll = new std::vector<Opcode>(MakeOpcodes());
  return *kAll;
}

const Opcode* FindOpcode(absl::string_view name) {
  static const auto* const kByName = [] {
    auto* by_name = new absl::flat_hash_map<absl::string_view, const Opcode*>;
    for (const Opcode& opcode : AllOpcodes()) by_name->emplace(opcode.name, &opcode);
    return by_name;
  }();
  const auto found = kByName->find(name);
  return found != kByName->end() ? found->second : nullptr;
}

const Opcode& EncodableOn(const Cpu& cpu, const Opcode& opcode) {
  if (cpu.carries_out_in_e32 || !opcode.name.ends_with("_CO_U32_e32")) return opcode;
  return *FindOpcode(absl::StrCat(absl::StripSuffix(opcode.name, "_e32"), "_e64"));
}

const Opcode& MoveFor(DType type, int64_t number) {
  if (type == kScalar32) return *FindOpcode("S_MOV_B32");
  if (type == kVector32) return *FindOpcode("V_MOV_B32_e32");
  if (type == kVector64) return *FindOpcode("V_MOV_B64_PSEUDO");
  const bool fits = IsInlineConstant(number, true) || (number >= 0 && number <= INT32_MAX);
  return *FindOpcode(fits ? "S_MOV_B64" : "S_MOV_B64_IMM_PSEUDO");
}

}  // namespace rwfuzz::mir
