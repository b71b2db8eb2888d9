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
  // Records a rule that fired or a guard that refused. `rule` must outlive the context.
  void Note(absl::string_view rule) {
    if (std::ranges::find(notes_, rule) == notes_.end()) notes_.push_back(rule);
  }
  absl::Span<const absl::string_view> notes() const { return notes_; }

 private:
  absl::string_view defect_;
  std::vector<absl::string_view> notes_;
};

struct Rewriter {
  std::string name;
  const Dialect* dialect = nullptr;
  // Optional: the versions to generate, in place of the dialect's usual ones.
  std::optional<VersionRange> versions;
  Promises promises;
  std::vector<Defect> defects;
  // Everything that it may note.
  std::vector<std::string> rules;
  std::function<absl::StatusOr<std::string>(absl::string_view program, RewriteContext&)> rewrite;
  // Optional. What must hold of a valid output.
  std::function<absl::Status(const Graph& output)> postcondition;
  // Optional, and in its place: the same, for a rule that needs the input too.
  std::function<absl::Status(const Graph& input, const Graph& output)> relation;
  // Optional. Why it must refuse this program, or nothing if it must take it.
  std::function<std::string(const Graph& input)> why_refuse;

  VersionRange Versions() const { return versions.value_or(dialect->versions()); }
};

}  // namespace rwfuzz
