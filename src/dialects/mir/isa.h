// The instructions that rwfuzz knows: their operands, and what they compute.
//
// A program runs with one active lane, the first. So a vector register is one word, and a vector
// comparison or carry sets no more than bit 0 of its mask.
#pragma once

#include <string>

#include "dialects/mir/machine.h"
#include "graph/operator.h"

namespace rwfuzz::mir {

enum class Encoding : uint8_t { kPseudo, kScalar, kE32, kE64 };

// A place in an instruction. The letters spell signatures in the table.
enum class Field : char {
  kScalar = 's',  // As a source, also an immediate.
  kScalarPair = 'S',
  kVector = 'v',
  kVectorPair = 'V',
  kAny = 'a',  // A source of either bank, or an immediate.
  kAnyPair = 'A',
  kScalarRegister = 'g',
  kRegister = 'r',  // 32 bits of either bank.
  kFree = '*',      // A register whose class the program chooses.
  kMask = 'm',
  kImplicitScc = 'c',
  kImplicitVcc = 'k',
  kSigned16 = 'i',  // These three are immediates.
  kUnsigned16 = 'u',
  kImmediate64 = 'I',
  kNoResult = '-',
  kModifiers = '0',  // These two are no operands in a Graph.
  kClamp = 'C',
};

bool IsImplicit(Field field);
bool IsWide(Field field, const Cpu& cpu);
bool TakesImmediate(Field field);
bool TakesRegister(Field field);
// The register types that a source may have. A pair stands for one of its halves in a 32-bit field.
TypeSet TypesOf(Field field);

// The sources in order, zero-extended.
struct Arguments {
  uint64_t a = 0;
  uint64_t b = 0;
  uint64_t c = 0;
  bool clamp = false;
};

// `flag` goes to $scc or to a mask, and `value` to any other result.
struct Answer {
  uint64_t value = 0;
  bool flag = false;
};

using Fields = absl::InlinedVector<Field, 6>;

struct Opcode {
  std::string name;
  std::string family;
  Encoding encoding = Encoding::kPseudo;
  Fields results;
  // The sources and the modifiers, as they are written.
  Fields layout;
  Fields sources;
  // Null for an undefined result.
  Answer (*compute)(const Arguments&) = nullptr;
  // What gives the same results with the first two sources swapped, if anything does.
  const Opcode* commuted = nullptr;
  bool is_move = false;

  bool reads_exec() const { return name.starts_with("V_"); }
};

absl::Span<const Opcode> AllOpcodes();
// Null for an unknown one.
const Opcode* FindOpcode(absl::string_view name);
inline const Opcode& OpcodeOf(const Operator& row) { return AllOpcodes()[row.index]; }

inline constexpr char kCopy[] = "COPY";
inline constexpr char kRegSequence[] = "REG_SEQUENCE";
inline constexpr char kDebugValue[] = "DBG_VALUE";
// `opcode`, or its longer encoding where the processor has only that.
const Opcode& EncodableOn(const Cpu& cpu, const Opcode& opcode);
// The instruction that puts `number` into a register of this type.
const Opcode& MoveFor(DType type, int64_t number);

}  // namespace rwfuzz::mir
