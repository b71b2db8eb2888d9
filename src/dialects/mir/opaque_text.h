// What can be said of instructions that no row describes, from their text alone.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "base/hash.h"
#include "dialects/mir/syntax.h"

namespace rwfuzz::mir {

// Hashes the opaque instructions of one function, in their order.
class OpaqueText {
 public:
  // Adds all that the instruction says, less the names and classes of its registers and the flags
  // on their lives. A register that the graph follows is an operand, and leaves only its place.
  // Any other counts by its first mention in the function.
  void Add(const InstructionText& instruction,
           absl::FunctionRef<bool(absl::string_view)> is_followed, Hasher& hasher);

 private:
  absl::flat_hash_map<absl::string_view, size_t> numbers_;
};

// Whether every bit of the registers that it reads can be seen from outside the function: it is a
// store, a call, a branch, a return, or a copy into a physical register.
bool ShowsItsOperands(const InstructionText& instruction);

// These two go by the opcode's name, and so hold for those that have a row too.
bool IsTerminator(absl::string_view opcode);
// Whether the next block does not follow it.
bool IsBarrier(absl::string_view opcode);

bool MayStore(absl::string_view line);
bool ChangesMode(absl::string_view line);

}  // namespace rwfuzz::mir
