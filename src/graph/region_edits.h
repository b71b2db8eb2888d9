// Edits to regions that the generator and the reducer share. Each is a guess: the caller applies
// CloseOver, and verifies the result.
#pragma once

#include "graph/dialect.h"
#include "graph/regions.h"
#include "graph/structure.h"

namespace rwfuzz {

// Mends what an edit leaves behind. Where values have names, a region then yields only its own. A
// callee gets as arguments or constant nodes what it read from outside, and a region that is
// applied to elements gets constants.
void CloseOver(const Dialect& dialect, Graph& graph);

// Puts a node with one new result at `position`, and gives that result.
ValueId InsertNode(Graph& graph, size_t position, const Operator& op,
                   absl::Span<const ValueId> operands, std::vector<Attribute> attributes = {});
// The nodes of a region, brackets included, that computes what a verified graph does. They are not
// yet in `graph`, which gets their values.
std::vector<Node> RegionOf(const Graph& body, Graph& graph);
// Makes the region's nodes read `to` in place of `from`.
void ReplaceWithin(Graph& graph, const Region& region, ValueId from, ValueId to);

// How many values a loop carries. Zero for any other owner.
size_t CarriedCount(const Graph& graph, const Nesting& nesting, size_t owner);
// Makes a loop carry one more value, as its first. Gives the argument, which the region yields as
// it is, and adds the result.
ValueId AddCarried(Graph& graph, const Region& region, ValueId initial);

// Puts the region's nodes in place of their owner: the branch is taken, the loop makes one trip,
// the call is inlined. An argument that no operand stands for, or with `as_last_run` each, becomes
// an input that stores what `value_of` gives.
void Unwrap(Graph& graph, Region region, ValueSource value_of, bool as_last_run = false);

}  // namespace rwfuzz
