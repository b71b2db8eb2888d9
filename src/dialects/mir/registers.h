// What a function's text says of its virtual registers.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "dialects/mir/machine.h"
#include "dialects/mir/syntax.h"

namespace rwfuzz::mir {

class Registers {
 public:
  // Refuses a use that has no definition, and a killed or dead flag that a later use belies.
  static absl::StatusOr<Registers> Survey(const FunctionText& function);

  absl::string_view ClassOf(absl::string_view name) const;
  // Unknown unless the class is modelled, and at most one instruction defines the whole register.
  Type TypeOf(absl::string_view name) const;

 private:
  struct Entry {
    absl::string_view register_class;
    int definitions = 0;
  };

  absl::Status CheckUses(absl::Span<const InstructionText> block, bool is_first) const;

  absl::flat_hash_map<std::string, Entry> entries_;
};

}  // namespace rwfuzz::mir
