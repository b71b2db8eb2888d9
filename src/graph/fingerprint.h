// Hashes of what a node or a graph computes, whatever its names and spelling.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// The operator, the attributes in any order, and which results are present.
uint64_t Meaning(const Node& node);

uint64_t Digest(const Literal& literal);

// By value: equal for values of two graphs that the same nodes compute from the same inputs.
std::vector<uint64_t> Derivations(const Graph& graph);

// Equal for graphs that differ only in names, encodings and input values.
uint64_t Fingerprint(const Graph& graph);

// Equal for graphs that also differ in their constants' values and in sizes other than 0 and 1.
uint64_t Outline(const Graph& graph);

}  // namespace rwfuzz
