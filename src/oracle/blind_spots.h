// Why a value cannot be judged, and what the user can do about it.
#pragma once

#include <string>

#include "graph/dialect.h"
#include "graph/interpreter.h"

namespace rwfuzz {

// For an input that DrawInputs gave no value.
std::string WhyNotDrawn(const Dialect& dialect, const Value& input);

// "its type is sequence, which rwfuzz cannot compare". Empty if the value is a tensor of numbers,
// or may be one.
std::string WhyNotNumbers(const Dialect& dialect, const Value& value);

// Follows a value that `execution` does not know, or bounds too loosely, back to where that began.
std::string WhyUnknown(const Dialect& dialect, const Graph& graph, const Execution& execution,
                       ValueId value);

}  // namespace rwfuzz
