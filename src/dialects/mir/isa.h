// The instructions that rwfuzz knows: their operands, and what they compute in one lane.
#pragma once

#include <array>
#include <string>

#include "dialects/mir/machine.h"
#include "graph/operator.h"

namespace rwfuzz::mir {

enum class Encoding : uint8_t { kPseudo, kScalar, kE32, kE64, kSdwa, kPacked, kMemory };

// What a place in an instruction holds. The letters spell signatures in the table.
enum class Holds : char {
  kScalar = 's',  // As a source, also an immediate.
  kVector = 'v',
  kAny = 'a',  // A source of either bank, or an immediate.
  kScalarRegister = 'g',
  kBase = 'p',  // A numbered scalar register, as addresses need.
  kAccumulator = 'x',
  kFree = '*',  // A register whose class the program chooses.
  kMask = 'm',
  kImplicitScc = 'c',
  kImplicitVcc = 'k',
  kSigned16 = 'i',  // These three are immediates.
  kUnsigned16 = 'u',
  kLiteral = 'l',
  kLabel = 'b',
  kNoResult = '-',
};

// How an operand's bits are read. Of a packed one, how each half is.
enum class Format : char { kBits = '.', kShort = 'w', kHalf = 'h', kSingle = 'f', kDouble = 'd' };

struct Field {
  Holds holds = Holds::kAny;
  uint8_t words = 1;
  Format format = Format::kBits;

  bool is_implicit() const { return holds == Holds::kImplicitScc || holds == Holds::kImplicitVcc; }
  bool is_mask() const { return holds == Holds::kMask || holds == Holds::kImplicitVcc; }
  bool is_real() const { return format != Format::kBits && format != Format::kShort; }
  bool has_16_bits() const { return format == Format::kShort || format == Format::kHalf; }
  bool takes_immediate() const;
  bool takes_register() const;
  // Whether a vector register may stand here, or a copy into one would mend the operand.
  bool takes_vectors() const;
  int WordsOn(const Cpu& cpu) const { return is_mask() ? cpu.mask_words() : words; }
};

// The numbers among an instruction's operands that say how it works.
enum Control : uint8_t {
  kModifiers0,
  kModifiers1,
  kModifiers2,
  kClamp,
  kOutputModifier,
  kResultSelect,
  kResultRest,
  kSelect0,
  kSelect1,
  kOffset,
  kCachePolicy,
  kControlCount,
  // The other things in a layout.
  kSource = kControlCount,
  kZero,
  kIgnored,
};
using Controls = std::array<int64_t, kControlCount>;

// The bits of a source's modifiers. In a packed instruction, kAbsolute negates for the high half.
enum Modifier : uint8_t {
  kNegate = 1,
  kAbsolute = 2,
  kLowFromHigh = 4,
  // In any other, it sends the result to the high half.
  kHighFromHigh = 8,
  // Of an integer in SDWA. LLVM 19 has kNegate's bit for it.
  kSignExtend = 16,
};
enum Select : uint8_t { kByte0, kWord0 = 4, kWord1, kWholeWord };
enum Rest : uint8_t { kPad, kExtend, kPreserve };

// The sources in order, zero-extended, and as numbers where they are floats.
struct Arguments {
  uint64_t a = 0;
  uint64_t b = 0;
  uint64_t c = 0;
  uint64_t d = 0;
  double x = 0;
  double y = 0;
  double z = 0;
  uint64_t exec = 0;
  int lane = 0;
  bool clamp = false;
  // A source is a signalling NaN, in a mode that cares.
  bool signals = false;
};

struct Answer {
  uint64_t value = 0;
  // It goes to $scc, or to the lane's bit of a mask.
  bool flag = false;
  // In place of `value`, for a float.
  double real = 0;
  uint64_t exec = 0;
  bool jumps = false;
};

enum class Kind : uint8_t {
  kCompute,
  kCopy,
  kSequence,  // Puts its operands into parts of its result, in order.
  kUndefined,
  kOneLane,  // The one that its second source names, or the first that is active.
  kLoad,
  kStore,
  kObserve,  // Any number of operands, which the outside sees.
  kDebug,
  // The rest are no instructions, or not written as they stand in the graph.
  kBlock,
  kPhi,
  kIncoming,  // What the block that it ends gives to a PHI.
  kMode,
  kPhysical,  // As an operand, a physical register whose definition is not at hand.
  kStackSlot,
};

enum class Space : uint8_t { kGlobal, kScratch, kLocal, kBuffer };

// The address is the sum of the offset and of all sources but the data.
struct Access {
  Space space = Space::kGlobal;
  int bytes = 4;
  bool sign_extends = false;
  size_t data = 0;
};

enum Trait : uint16_t {
  kReadsExec = 1 << 0,
  kWritesExec = 1 << 1,
  kReadsMode = 1 << 2,
  kReadsFlatScratch = 1 << 3,
  kTerminator = 1 << 4,
  kBarrier = 1 << 5,  // The next block does not follow it.
  kMove = 1 << 6,
  kFlushes = 1 << 7,    // Denormals, in any mode.
  kKeepsHigh = 1 << 8,  // The other half of a 16-bit result is not zero, even on gfx9.
  kHasOpSel = 1 << 9,
  kNarrowBus = 1 << 10,  // One scalar source on every processor.
  // It is only generated once an llc has said that it has it.
  kVersioned = 1 << 11,
  // The generator puts it in along with the blocks that it steers.
  kSteers = 1 << 12,
  // No bit of its result depends on a higher bit of a source.
  kCarriesUp = 1 << 13,
  // A source with kHighFromHigh is a half, which kLowFromHigh chooses.
  kMixed = 1 << 14,
};

using Fields = absl::InlinedVector<Field, 4>;

struct Opcode {
  std::string name;
  std::string family;
  Encoding encoding = Encoding::kPseudo;
  Kind kind = Kind::kCompute;
  Fields results;
  Fields sources;
  // The explicit sources and the controls, as they are written.
  absl::InlinedVector<Control, 12> layout;
  Answer (*compute)(const Arguments&) = nullptr;
  // What gives the same results with the first two sources swapped, if anything does.
  const Opcode* commuted = nullptr;
  // One bit for each source whose bits it only moves or combines one by one.
  uint8_t bitwise = 0;
  unsigned traits = 0;
  unsigned needs = kEverywhere;
  Access access;

  bool Is(Trait trait) const { return (traits & trait) != 0; }
  bool Has(Control control) const;
  bool is_vector() const { return encoding >= Encoding::kE32 && encoding <= Encoding::kPacked; }
  bool is_variadic() const { return kind == Kind::kSequence || kind == Kind::kObserve; }
  // Past its sources, an SDWA instruction has the register whose rest it preserves.
  Field SourceAt(size_t index) const;
  Controls DefaultControls() const;
  // The bits that rwfuzz knows the meaning of.
  int64_t ModifiersOf(size_t source) const;
  bool Allows(Control control, int64_t number) const;
};

absl::Span<const Opcode> AllOpcodes();
// Null for an unknown one.
const Opcode* FindOpcode(absl::string_view name);
inline const Opcode& OpcodeOf(const Operator& row) {
  static const Opcode* const kFirst = AllOpcodes().data();
  return kFirst[row.index];
}
inline bool IsKind(const Node& node, Kind kind) {
  return node.op != nullptr && OpcodeOf(*node.op).kind == kind;
}

inline constexpr char kCopy[] = "COPY";
// It is written as a COPY. Selection leaves such copies for a later pass to mend.
inline constexpr char kCopyToScalar[] = "COPY_TO_SCALAR";
inline constexpr char kRegSequence[] = "REG_SEQUENCE";
inline constexpr char kInsertSubregister[] = "INSERT_SUBREG";
inline constexpr char kImplicitDefinition[] = "IMPLICIT_DEF";
inline constexpr char kDebugValue[] = "DBG_VALUE";
inline constexpr char kBlock[] = "BLOCK";
inline constexpr char kPhi[] = "PHI";
inline constexpr char kIncoming[] = "INCOMING";
inline constexpr char kMode[] = "MODE";
inline constexpr char kPhysical[] = "PHYSICAL";
inline constexpr char kStackSlot[] = "STACK_SLOT";
inline constexpr char kBranch[] = "S_BRANCH";
inline constexpr char kEnd[] = "S_ENDPGM";
inline constexpr char kIf[] = "SI_IF";
inline constexpr char kElse[] = "SI_ELSE";
inline constexpr char kEndIf[] = "SI_END_CF";

// `opcode`, or the nearest that the processor has. Null if it has none.
const Opcode* EncodableOn(const Cpu& cpu, const Opcode& opcode);
// The instruction that puts `number` into a register of this type, which has one or two words.
const Opcode& MoveFor(const Type& type, int64_t number);
// Whether the encoding has a code of its own for this number. Any other is a literal. `cautious`
// leaves out those that LLVM's versions disagree on.
bool IsInlineConstant(int64_t number, Field field, bool cautious = true);

}  // namespace rwfuzz::mir
