// Judges a rewriter that gives back a program.
//
// It proves that the output is valid, has the same outputs on the input sets tried, and keeps the
// rewriter's promises. It cannot see a fault that only other input values show.
#pragma once

#include "graph/dialect.h"
#include "oracle/equivalence.h"
#include "oracle/verdict.h"

namespace rwfuzz {

// What happened to one program.
struct RewriteRun {
  // Empty if the rewriter gave an output.
  std::string refusal;
  std::string output;
  // What came of rewriting the program once more, and of rewriting the output. Each is empty if it
  // was `output` again.
  std::string repeated;
  std::string reapplied;
  // Empty if the target's own postcondition holds.
  std::string violation;
  // Why the target itself says that it must refuse the program. Empty if it need not.
  std::string must_refuse;
};

struct Judgement {
  Verdict verdict;
  // Whether the rewriter changed more than names.
  bool fired = false;
  // The rewritten program, if it is valid and was read.
  std::optional<Graph> output;
};

// `program` is `before` as the rewriter got it, if that is known.
Judgement JudgeRewrite(const Dialect& dialect, const Graph& before, const RewriteRun& run,
                       Promises promises, int input_sets, absl::string_view program = "");

}  // namespace rwfuzz
