// The rules of the machine: which operand may hold what, and that a physical register holds one
// value at a time.
#pragma once

#include "dialects/mir/operands.h"

namespace rwfuzz::mir {

// What stands in one source field.
struct Occupant {
  enum class Kind : uint8_t { kImmediate, kScalar, kVector, kAccumulator, kStackSlot, kOther };
  Kind kind = Kind::kImmediate;
  // The immediate, or a number that tells registers and their parts apart.
  int64_t number = 0;
};
using Occupants = absl::InlinedVector<Occupant, 4>;

// What a value would be as an operand.
Occupant::Kind KindOfType(const Type& type);
Occupant::Kind KindOfResult(const Graph& graph, const Node& node, size_t result);
// By value.
using OccupantKinds = std::vector<Occupant::Kind>;
OccupantKinds KindsOf(const Graph& graph);
// The number of a virtual register's part.
constexpr int64_t NumberOfPart(ValueId id, Part part) {
  return (int64_t{id} * kMostWords + part.first) * kMostWords + part.words;
}
// `homes` may be empty, and leaves two reads of one physical register apart if it is.
Occupants OccupantsOf(const Graph& graph, const Node& node, const OccupantKinds& kinds,
                      const Homes& homes = {});

struct Violation {
  size_t source = 0;
  absl::string_view reason;
};

// The last source that breaks a rule, if any does. `cautious` also refuses what LLVM's versions or
// the processors disagree on, such as one literal twice.
std::optional<Violation> FindViolation(const Opcode& opcode, const Cpu& cpu,
                                       const Occupants& sources, bool cautious);

// Follows what the physical registers hold along a block.
class Holders {
 public:
  // kAbsent unless one value has just this register.
  ValueId In(PhysicalRegister physical) const;
  void Define(const Graph& graph, const Node& node);
  void Clear() { held_.clear(); }

 private:
  void Overwrite(PhysicalRegister physical);

  absl::InlinedVector<std::pair<PhysicalRegister, ValueId>, 4> held_;
};

// For a verified graph: whether it can be written as a valid function.
absl::Status CheckLegality(const Graph& graph);

}  // namespace rwfuzz::mir
