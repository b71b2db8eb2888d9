// The processors, and their registers. A Graph's version is a processor's place in the table, and
// an element type stands for a register's bank and width.
#pragma once

#include <optional>

#include "graph/graph.h"

namespace rwfuzz::mir {

inline constexpr DType kScalar32 = DType::kI32;
inline constexpr DType kScalar64 = DType::kI64;
inline constexpr DType kVector32 = DType::kU32;
inline constexpr DType kVector64 = DType::kU64;
inline constexpr DType kScc = DType::kBool;
// The hidden result of an instruction that has none.
inline constexpr DType kNothing = DType::kU8;

inline constexpr TypeSet kScalars = {kScalar32, kScalar64};
inline constexpr TypeSet kVectors = {kVector32, kVector64};
inline constexpr TypeSet kWide = {kScalar64, kVector64};
inline constexpr TypeSet kRegisters = kScalars | kVectors;

constexpr DType RegisterType(bool vector, bool wide) {
  if (vector) return wide ? kVector64 : kVector32;
  return wide ? kScalar64 : kScalar32;
}

struct Cpu {
  absl::string_view name;
  // How many scalar registers and literals one vector instruction may read.
  int bus_limit = 1;
  bool literals_in_e64 = false;
  // A mask has one bit for each lane.
  DType mask = kScalar64;
  bool aligns_vector_pairs = false;
  // Whether V_ADD_CO_U32, V_SUB_CO_U32 and V_SUBREV_CO_U32 have an encoding of 32 bits.
  bool carries_out_in_e32 = true;

  absl::string_view vcc() const { return mask == kScalar64 ? "$vcc" : "$vcc_lo"; }
};

inline constexpr int kDefaultCpu = 0;
const Cpu& CpuAt(int version);
absl::StatusOr<int> FindCpu(absl::string_view name);

// kUnknown for a class that rwfuzz does not model.
DType TypeOfClass(absl::string_view name);
// A mask's class leaves out $exec.
absl::string_view DefaultClass(DType type, bool is_mask, const Cpu& cpu);

// A numbered register such as $vgpr3, or a pair such as $sgpr4_sgpr5.
struct PhysicalRegister {
  DType type = kVector32;
  int number = 0;

  static std::optional<PhysicalRegister> Parse(absl::string_view name);
  std::string Name() const;
};

// Whether the encoding has a code of its own for this number. Any other is a literal.
bool IsInlineConstant(int64_t number, bool wide);

}  // namespace rwfuzz::mir
