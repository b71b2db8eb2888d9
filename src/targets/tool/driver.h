// What differs between the compilers that read a file of many functions and print it rewritten.
#pragma once

#include "graph/dialect.h"
#include "oracle/death.h"
#include "oracle/verdict.h"
#include "targets/tool/program.h"

namespace rwfuzz {

class Driver {
 public:
  virtual ~Driver() = default;

  virtual const Dialect& dialect() const = 0;
  // As a RUN line names the program.
  virtual absl::string_view name() const = 0;
  // With no passes, the program only verifies. It reads its standard input.
  virtual std::vector<std::string> Arguments(int version,
                                             absl::Span<const std::string> passes) const = 0;

  // Whether the function can share a file with others of its version.
  virtual bool CanShare(const Graph& graph) const = 0;
  // Names the functions f0, f1 and so on, unless there is only one, which cannot share.
  virtual std::string Join(absl::Span<const Graph* const> graphs) const = 0;
  // The rewritten form of each. Empty for one that is missing.
  virtual std::vector<std::string> Separate(absl::string_view output,
                                            absl::Span<const Graph* const> graphs) const = 0;

  // Further arguments that make it work through a batch in parts. Separate then gives the functions
  // of the finished parts from a failed run too.
  virtual std::vector<std::string> ArgumentsForParts() const { return {}; }

  // The numbers of the functions that a failed run points to.
  virtual std::vector<size_t> Suspects(const Launch& launch, absl::string_view input) const = 0;
  // The program's complaint about invalid code, whether the input's or a pass's. Empty if it has
  // none.
  virtual std::optional<Verdict> Complaint(absl::string_view log) const = 0;
  // A file for the compiler's own test folder.
  virtual std::string Reproducer(const Graph& graph,
                                 absl::Span<const std::string> passes) const = 0;
};

// The rest of the line after the first `marker`.
absl::string_view LineAfter(absl::string_view log, absl::string_view marker);

}  // namespace rwfuzz
