#include "dialects/mir/isa.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "dialects/mir/opcodes/table.h"

namespace rwfuzz::mir {
namespace {

bool IsAmong(Holds holds, absl::string_view letters) {
  return absl::StrContains(letters, static_cast<char>(holds));
}

bool IsInlineReal(uint64_t bits, DType type, uint64_t inverse_of_two_pi) {
  const double size = std::abs(FromStorage(type, bits).real());
  return bits == inverse_of_two_pi || size == 0.5 || size == 1 || size == 2 || size == 4;
}

bool IsInlineInteger(int64_t number) { return number >= -16 && number <= 64; }

}  // namespace

bool Field::takes_immediate() const { return IsAmong(holds, "saiul"); }
bool Field::takes_register() const { return !IsAmong(holds, "iulb"); }
bool Field::takes_vectors() const { return IsAmong(holds, "vax*"); }

bool Opcode::Has(Control control) const { return absl::c_linear_search(layout, control); }

Field Opcode::SourceAt(size_t index) const {
  if (index < sources.size()) return sources[index];
  return {encoding == Encoding::kSdwa ? Holds::kVector : Holds::kFree};
}

Controls Opcode::DefaultControls() const {
  Controls controls = {};
  controls[kResultSelect] = controls[kSelect0] = controls[kSelect1] = kWholeWord;
  if (encoding == Encoding::kPacked) std::fill_n(controls.begin(), 3, kHighFromHigh);
  return controls;
}

int64_t Opcode::ModifiersOf(size_t source) const {
  const Field field = sources[source];
  const int64_t signs = field.is_real() || family == "CNDMASK_B32" ? kNegate | kAbsolute : 0;
  if (encoding == Encoding::kSdwa) return signs != 0 ? signs : kNegate | kSignExtend;
  if (encoding == Encoding::kPacked || Is(kMixed)) return signs | kLowFromHigh | kHighFromHigh;
  if (!Is(kHasOpSel)) return signs;
  return signs | (field.has_16_bits() ? kLowFromHigh : 0) |
         (source == 0 && results[0].has_16_bits() ? kHighFromHigh : 0);
}

bool Opcode::Allows(Control control, int64_t number) const {
  if (control <= kModifiers2) return (number & ~ModifiersOf(control)) == 0;
  if (control == kOffset) return true;
  constexpr int64_t kLargest[] = {1, 3, kWholeWord, kPreserve, kWholeWord, kWholeWord, 0, 255};
  return number >= 0 && number <= kLargest[control - kClamp];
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

const Opcode* EncodableOn(const Cpu& cpu, const Opcode& opcode) {
  if (cpu.Has(opcode.needs)) return &opcode;
  const auto is_alike = [](Field a, Field b) { return a.words == b.words && a.format == b.format; };
  for (const Opcode& other : AllOpcodes()) {
    if (other.compute == opcode.compute && other.family == opcode.family && cpu.Has(other.needs) &&
        other.encoding == Encoding::kE64 && opcode.encoding <= Encoding::kE64 &&
        !other.Is(kVersioned) && std::ranges::equal(other.sources, opcode.sources, is_alike)) {
      return &other;
    }
  }
  return nullptr;
}

const Opcode& MoveFor(const Type& type, int64_t number) {
  if (WordsOf(type) == 1) return *FindOpcode(IsVector(type) ? "V_MOV_B32_e32" : "S_MOV_B32");
  if (IsVector(type)) return *FindOpcode("V_MOV_B64_PSEUDO");
  const bool fits = IsInlineConstant(number, {.words = 2}) || (number >= 0 && number <= INT32_MAX);
  return *FindOpcode(fits ? "S_MOV_B64" : "S_MOV_B64_IMM_PSEUDO");
}

// The bits of some floats are inline for integer operands too.
bool IsInlineConstant(int64_t number, Field field, bool cautious) {
  const bool as_single = IsInlineInteger(static_cast<int32_t>(number)) ||
                         IsInlineReal(static_cast<uint32_t>(number), DType::kF32, 0x3e22f983);
  if (field.words == 2) {
    // A packed pair has the constants of its halves.
    if (field.format == Format::kSingle) return cautious ? number == 0 : as_single;
    return IsInlineInteger(number) || IsInlineReal(number, DType::kF64, 0x3fc45f306dc9c882);
  }
  if (!field.has_16_bits()) return as_single;
  const bool as_half = IsInlineReal(static_cast<uint16_t>(number), DType::kF16, 0x3118);
  if (!cautious) return as_single || as_half || IsInlineInteger(static_cast<int16_t>(number));
  return IsInlineInteger(number) || (field.format == Format::kHalf && as_half && number >> 16 == 0);
}

}  // namespace rwfuzz::mir
