// The processors, and their registers. A Graph's version is a processor's place in the table, and
// a type stands for a register's bank and width.
#pragma once

#include <optional>

#include "graph/graph.h"

namespace rwfuzz::mir {

// The lanes that a run has. A vector register's first axis is theirs.
inline constexpr int kLanes = 4;
inline constexpr uint64_t kAllLanes = (1 << kLanes) - 1;
inline constexpr int kMostWords = 32;
// The widths for which LLVM has a register class, and those for which it has a sub-register index.
constexpr bool IsWidthOfAClass(int64_t words) {
  return (words >= 1 && words <= 12) || words == 16 || words == kMostWords;
}
constexpr bool IsWidthOfAPart(int words) {
  return (words >= 1 && words <= 6) || words == 8 || words == 16;
}

// A tuple of three words or more has 32-bit elements, and a last axis for them.
inline constexpr DType kScalar32 = DType::kI32;
inline constexpr DType kScalar64 = DType::kI64;
inline constexpr DType kVector32 = DType::kU32;
inline constexpr DType kVector64 = DType::kU64;
inline constexpr DType kScc = DType::kBool;
// A label, or the hidden result of an instruction that has none.
inline constexpr DType kNothing = DType::kU8;

inline constexpr TypeSet kScalars = {kScalar32, kScalar64};
inline constexpr TypeSet kVectors = {kVector32, kVector64};
inline constexpr TypeSet kWide = {kScalar64, kVector64};
inline constexpr TypeSet kRegisters = kScalars | kVectors;

Type RegisterType(bool vector, int words);
inline bool IsVector(const Type& type) { return kVectors.contains(type.dtype); }
// Zero if no register has this type.
int WordsOf(const Type& type);

// What only some processors have.
enum Feature : uint16_t {
  kEverywhere = 0,
  kGfx9 = 1 << 0,
  kSinceGfx10 = 1 << 1,
  kUpToGfx10 = 1 << 2,
  kSinceGfx11 = 1 << 3,
  kUpToGfx11 = 1 << 4,
  kGfx12 = 1 << 5,
  kUnfusedMad = 1 << 6,
  kFusedMac = 1 << 7,
  kFusedLiterals = 1 << 8,
  kAccumulators = 1 << 9,
  // Also asks that vector tuples start at even registers.
  kPackedPairs = 1 << 10,
  kWideMoves = 1 << 11,
  kWave32 = 1 << 12,
  kWave64 = 1 << 13,
  // No processor has it: the opcode is only read.
  kNowhere = 1 << 14,
};

struct Cpu {
  // With this suffix where the waves are wider than the processor's default.
  static constexpr absl::string_view kWideWaves = "-wave64";

  absl::string_view name;
  unsigned features = 0;

  bool Has(unsigned wanted) const { return (features & wanted) == wanted; }
  // How many scalar registers and literals one vector instruction may read.
  int bus_limit() const { return Has(kSinceGfx10) ? 2 : 1; }
  // A mask has one bit for each lane.
  int mask_words() const { return Has(kWave32) ? 1 : 2; }
  Type mask() const { return RegisterType(false, mask_words()); }
  // What tells llc this processor.
  std::vector<std::string> Flags() const;
};

inline constexpr int kDefaultCpu = 0;
absl::Span<const Cpu> AllCpus();
inline const Cpu& CpuAt(int version) { return AllCpus()[version]; }
absl::StatusOr<int> FindCpu(absl::string_view name);

// Unknown for a class that rwfuzz does not model.
Type TypeOfClass(absl::string_view name);
bool IsAccumulatorClass(absl::string_view name);

// What a scalar register's class must leave out. Each leaves out more than the one before.
enum class Restriction : uint8_t { kNone, kNoExec, kOnlyNumbered };
std::string DefaultClass(const Type& type, Restriction restriction, const Cpu& cpu);
std::string AccumulatorClass(int words, const Cpu& cpu);

// Some words of a register: "sub1", or "sub2_sub3".
struct Part {
  int first = 0;
  int words = 1;

  static std::optional<Part> Parse(absl::string_view name);
  std::string Name() const;
  bool operator==(const Part&) const = default;
};

// A run of registers such as $vgpr3 or $sgpr4_sgpr5, or a named one such as $vcc.
struct PhysicalRegister {
  // Each bank has so many units. The named registers are in the scalar one, where the hardware
  // encodes them.
  static constexpr int kBank = 256;
  enum : uint16_t {
    kVcc = 106,
    kFirstTemporary = 108,
    kM0 = 124,
    kExec = 126,
    kNull = 128,
    kSccUnit = 253,
    kFirstVector = kBank,
    kFirstAccumulator = 2 * kBank,
    kUnits = 3 * kBank,
  };

  int first = 0;
  int words = 1;

  static std::optional<PhysicalRegister> Parse(absl::string_view name);
  std::string Name() const;
  Type type() const;
  bool is_numbered() const { return first < kVcc || first >= kFirstVector; }
  bool Overlaps(PhysicalRegister other) const {
    return first < other.first + other.words && other.first < first + words;
  }
  bool operator==(const PhysicalRegister&) const = default;
};

inline constexpr PhysicalRegister kSccRegister = {PhysicalRegister::kSccUnit};
inline PhysicalRegister VccOf(const Cpu& cpu) { return {PhysicalRegister::kVcc, cpu.mask_words()}; }
inline PhysicalRegister ExecOf(const Cpu& cpu) {
  return {PhysicalRegister::kExec, cpu.mask_words()};
}

}  // namespace rwfuzz::mir
