// An operator row for each opcode. A row checks widths, and that no vector goes into a scalar
// instruction. What a COPY or a move could mend is left to legality.h.
//
// An input is a physical register, and a constant is an immediate operand.
#pragma once

#include "dialects/mir/isa.h"
#include "graph/draft.h"
#include "graph/operator.h"

namespace rwfuzz::mir {

// The type of a result that the opcode leaves free.
inline constexpr char kTypeAttribute[] = "type";
// A result's register class, or kInVcc, where it is not the default. One for each result.
inline constexpr const char* kClassAttributes[] = {"class", "second_class"};
inline constexpr char kInVcc[] = "$vcc";
inline constexpr char kClampAttribute[] = "clamp";
// A REG_SEQUENCE that names sub1 first.
inline constexpr char kHighFirstAttribute[] = "high_first";

// An operand's modifier: the sub-register that a 32-bit operand reads of a pair.
enum Half : uint8_t { kLowHalf, kHighHalf };
// An operand's encoding: whether the writer marks it as the value's last use, if it is.
enum UseFlag : uint8_t { kUnmarked, kKilledIfLast };

// Where the generator wants a constant. Only the first is left after legalizing.
enum Placement : uint8_t {
  kInPlace,
  kInScalarMove,
  kInVectorMove,
  kAlsoInScalarMove,
  kPlacementCount
};

std::vector<Operator> AllRows();
const Operator& RowOf(const Opcode& opcode);
void DrawCopy(Draft& draft);

// Empty where the node has no such attribute.
absl::string_view ClassOf(const Node& node, size_t result);
bool FlagOf(const Node& node, absl::string_view attribute);
// Whether the operand is read as 64 bits.
bool IsWideSource(const Graph& graph, const Node& node, size_t operand);
// The number that an immediate operand stands for, sign-extended.
int64_t ImmediateOf(const Graph& graph, const Node& node, size_t operand);

}  // namespace rwfuzz::mir
