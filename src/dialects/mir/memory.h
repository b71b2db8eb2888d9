// The memory of one run. What nothing has stored follows from its address.
#pragma once

#include <map>

#include "dialects/mir/lanes.h"
#include "graph/interpreter.h"

namespace rwfuzz::mir {

// Words that the outside sees, as a value to compare.
Computed Listed(absl::Span<const Bits> words, DType dtype = kVector32);

class Memory {
 public:
  struct Address {
    Space space = Space::kGlobal;
    uint64_t byte = 0;
    int lane = 0;
  };

  // These two take up to four bytes. `as_at_start` reads past the stores.
  Bits Load(Address address, int bytes, bool as_at_start) const;
  void Store(Address address, int bytes, Bits data);

  // For each space that was stored to: where, and what it holds there now.
  void Report(Execution& execution) const;

 private:
  using Key = std::pair<Space, uint64_t>;

  static Key KeyOf(Address address);
  Bits WordAt(Key key, bool as_at_start) const;

  std::map<Key, Bits> words_;
};

}  // namespace rwfuzz::mir
