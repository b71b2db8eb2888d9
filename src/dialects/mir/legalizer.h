#pragma once

#include "base/random.h"
#include "dialects/mir/machine.h"

namespace rwfuzz::mir {

// Adds the moves and copies that a verified graph needs to be legal, as instruction selection
// would. It also sets kill flags, and gives each program one spelling, that of the reader.
absl::Status Legalize(Graph& graph, Random& random);

}  // namespace rwfuzz::mir
