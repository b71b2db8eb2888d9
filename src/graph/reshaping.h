// Edits that change types throughout a graph. Each is a guess: the caller verifies the result.
#pragma once

#include "graph/graph.h"

namespace rwfuzz {

// An attribute of this name holds sizes, and changes along with the shapes.
inline constexpr char kShapeAttribute[] = "shape";

// Changes the type of an input or a constant, and keeps as much of its value as it can.
void SetLeafType(Value& value, const Type& type);

// Every input, constant and attribute of element type `from` gets `to`. Constants that hold shapes
// and axes are left alone.
void ReplaceElementType(Graph& graph, DType from, DType to);

// Every dimension of size `from` becomes `to`, in inputs and constants. With `in_lists`, so does
// every `from` in the constants that hold shapes and axes.
void ReplaceSize(Graph& graph, int64_t from, int64_t to, bool in_lists);

// Drops the first axis of every input and constant of rank `rank`.
void DropLeadingAxis(Graph& graph, int64_t rank);
void AddLeadingAxis(Graph& graph, int64_t rank, int64_t size);

// By value: whether some node reads it as a shape, an axis, an index or another parameter.
std::vector<bool> ParameterValues(const Graph& graph);

// Drops the declared types that the verifier can infer. An edit makes them stale.
void ForgetDeclarations(Graph& graph);

}  // namespace rwfuzz
