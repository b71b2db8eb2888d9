// What a node's operands and results stand for on the machine.
#pragma once

#include "dialects/mir/details.h"

namespace rwfuzz::mir {

// An operand's modifier is the word at which it starts to read. Its encoding is one of these.
enum UseFlag : uint8_t { kUnmarked, kKilledIfLast, kMarkedIfUndefined };

// Where the generator wants a constant. Only the first is left after legalizing.
enum Placement : uint8_t {
  kInPlace,
  kInScalarMove,
  kInVectorMove,
  kAlsoInScalarMove,
  kPlacementCount
};

// The words of an operand that the node reads.
Part ReadPart(const Graph& graph, const Node& node, size_t operand);
// The number that an immediate operand stands for, sign-extended.
int64_t ImmediateOf(const Graph& graph, const Node& node, size_t operand);
Tensor ImmediateTensor(int64_t number, int words);

// The physical register that a result goes to, or that a PHYSICAL node stands for.
std::optional<PhysicalRegister> HomeOf(const Graph& graph, const Node& node, size_t result);
using Homes = std::vector<std::optional<PhysicalRegister>>;
// The same by value, and for the inputs too. One that is named as a register keeps that.
Homes HomesOf(const Graph& graph);

// By value.
std::vector<Restriction> RestrictionsOf(const Graph& graph);

bool IsTerminator(const Node& node);
// Whether the next block does not follow it.
bool IsBarrier(const Node& node);
// Whether its place among the nodes matters, beyond its operands being defined.
bool IsOrdered(const Graph& graph, const Node& node);

}  // namespace rwfuzz::mir
