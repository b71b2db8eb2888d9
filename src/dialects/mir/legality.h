// The rules of the machine: which operand may hold what, and that $scc and $vcc hold one value
// each.
#pragma once

#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

// What stands in one source field.
struct Occupant {
  enum class Kind : uint8_t { kImmediate, kScalar, kVector, kScc };
  Kind kind = Kind::kImmediate;
  // The immediate, or a number that tells registers and their halves apart.
  int64_t number = 0;
};
using Occupants = absl::InlinedVector<Occupant, 4>;

// The number of a half, from that of its pair.
constexpr int64_t HalfOf(int64_t pair, int half) { return pair + 1 + half; }
Occupant OccupantOf(const Graph& graph, const Node& node, size_t operand);
Occupants OccupantsOf(const Graph& graph, const Node& node);

struct Violation {
  size_t source = 0;
  absl::string_view reason;
};

// The last source that breaks a rule, if any does. `cautious` also refuses what LLVM's versions
// disagree on: one literal twice, and a literal whose extension to 64 bits depends on its sign.
std::optional<Violation> FindViolation(const Opcode& opcode, const Cpu& cpu,
                                       const Occupants& sources, bool cautious);

// By value: whether it lives in $vcc.
std::vector<bool> ValuesInVcc(const Graph& graph);
// By value: whether its class must leave out $exec and $m0.
std::vector<bool> MaskValues(const Graph& graph);

// Fewer than there are registers for pairs.
inline constexpr int kMaxInputsPerBank = 44;

// For a verified graph: whether it can be written as a valid function.
absl::Status CheckLegality(const Graph& graph);

}  // namespace rwfuzz::mir
