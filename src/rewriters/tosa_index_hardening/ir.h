// The pass's own view of a function: a list of operations, and values that know where they come
// from.
#pragma once

#include <deque>
#include <list>

#include "absl/container/flat_hash_map.h"
#include "dialects/mlir/files.h"
#include "dialects/mlir/types.h"

namespace rwfuzz::index_hardening {

struct Range {
  absl::int128 low = 0;
  absl::int128 high = 0;
};

struct Operation;

struct Definition {
  std::string name;
  std::optional<mlir::SpelledType> type;
  // Empty for an argument.
  std::optional<std::list<Operation>::iterator> operation;
  // What an integer's elements can be, where more is known than its type says.
  std::optional<Range> range;
  // The range of some indices depends on it.
  bool reaches_indices = false;
};

struct Operation {
  // Null for one that the pass made.
  const mlir::OperationText* source = nullptr;
  // Empty while it is the source's.
  std::string text;
  absl::InlinedVector<Definition*, 3> operands;
};

class Block {
 public:
  explicit Block(const mlir::FunctionText& function);

  std::list<Operation>& operations() { return operations_; }
  // Null for an unknown name.
  Definition* Find(absl::string_view name);

  // Where an operation goes to stand right after the value's definition.
  std::list<Operation>::iterator After(const Definition& value);
  // Adds "%name = `text`" before `place`, under a new name.
  Definition& Insert(std::list<Operation>::iterator place, absl::string_view text,
                     const mlir::SpelledType& type);
  // At most once for each operation.
  static void SetOperand(Operation& operation, size_t index, Definition& value);

  // `program` with this block's operations in place of those that it was made from.
  std::string Print(absl::string_view program) const;

 private:
  Definition& Define(Definition definition);

  const mlir::FunctionText& function_;
  std::list<Operation> operations_;
  std::deque<Definition> definitions_;
  absl::flat_hash_map<absl::string_view, Definition*> values_;
  int next_number_ = 0;
};

}  // namespace rwfuzz::index_hardening
