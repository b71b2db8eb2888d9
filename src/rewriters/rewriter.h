// A rewriter that runs in the fuzzer's own process.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "oracle/rewrite_oracle.h"

namespace rwfuzz {

// A mistake that can be switched on, to prove that the fuzzer finds its kind.
struct Defect {
  std::string name;
  std::string description;
};

// What a rewriter may ask and tell during one rewrite.
class RewriteContext {
 public:
  explicit RewriteContext(absl::string_view defect) : defect_(defect) {}

  bool Has(absl::string_view defect) const { return defect == defect_; }
  // Counts a rule that fired or a guard that refused. `rule` must outlive the context.
  void Note(absl::string_view rule) { notes_.push_back(rule); }
  absl::Span<const absl::string_view> notes() const { return notes_; }

 private:
  absl::string_view defect_;
  std::vector<absl::string_view> notes_;
};

struct Rewriter {
  std::string name;
  const Dialect* dialect = nullptr;
  Promises promises;
  std::vector<Defect> defects;
  // Everything that it may note.
  std::vector<std::string> rules;
  std::function<absl::StatusOr<std::string>(absl::string_view program, RewriteContext&)> rewrite;
  // Optional. What must hold of a valid output.
  std::function<absl::Status(const Graph& output)> postcondition;
};

}  // namespace rwfuzz
