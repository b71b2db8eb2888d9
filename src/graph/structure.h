// Questions about a graph's wiring, and the edits that keep it in SSA form.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "graph/graph.h"

namespace rwfuzz {

inline constexpr int kNoNode = -1;

// What a value was in some run, or null.
using ValueSource = absl::FunctionRef<SharedTensor(ValueId)>;

// By value: the index of the node that defines it, or kNoNode.
std::vector<int> Producers(const Graph& graph);
// By value: how often nodes read it.
std::vector<int> UseCounts(const Graph& graph);
// The values that a node at `position` may read, less the constants of regions. Given `first`, only
// those that the nodes from there on define or read.
std::vector<ValueId> ValuesBefore(const Graph& graph, size_t position, size_t first = 0);
bool IsOutput(const Graph& graph, ValueId value);
// The outputs that are not hidden.
std::vector<ValueId> ObservedOutputs(const Graph& graph);
// Whether a file can declare it as an input or an output.
bool IsDeclarable(const Value& value);
// The length of the longest chain of nodes.
int Depth(const Graph& graph);

// Makes the nodes from `position` on read `to` in place of `from`.
void ReplaceOperands(Graph& graph, ValueId from, ValueId to, size_t position = 0);
// The same for all nodes and the outputs. An output is dropped unless `to` is a node's result
// and no output yet.
void ReplaceUses(Graph& graph, ValueId from, ValueId to);

// Turns a value into an input. The caller removes the node that defined it, if any.
void MakeInput(Graph& graph, ValueId value, SharedTensor stored);
void MakeConstant(Graph& graph, ValueId value, SharedTensor data);
// Makes an output of the first result of each node outside the regions that has no used result.
void ExposeUnusedNodes(Graph& graph);

// Removes the nodes and values that no output needs, and renumbers the values.
void Prune(Graph& graph, bool keep_inputs = false);
// Gives the values short names in order of definition, unless opaque nodes depend on names.
void RenameValues(Graph& graph);

// Gives the inputs and outputs the names of those at the same places in `original`, for a dialect
// that tells them by position.
void NameByPosition(const Graph& original, Graph& graph);
// What computes `outputs`. It has `inputs`, and after them any others that it reads.
Graph Excerpt(const Graph& graph, absl::Span<const ValueId> inputs,
              absl::Span<const ValueId> outputs);
// A graph of one node of `graph`, whose operands become constants, and inputs that store what
// `value_of` gives. Its regions keep nothing but their yields.
Graph Isolate(const Graph& graph, size_t index, ValueSource value_of);

}  // namespace rwfuzz
