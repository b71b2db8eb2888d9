// A rewriter under test, behind one interface whether it is ours or a real compiler.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "generate/vocabulary.h"
#include "oracle/verdict.h"

namespace rwfuzz {

struct TargetOptions {
  std::string defect;
  Path tool;
  // How long one program may take before it counts as a hang.
  double timeout_seconds = 10;
  // Where the fuzzers and workers lie.
  Path program_folder = ThisProgram().parent_path();
};

enum class Effort : uint8_t {
  kSearch,   // Two input sets, and a short watchdog.
  kReduce,   // The stored inputs, and a short watchdog.
  kConfirm,  // Many input sets, the full timeout, a fresh process, and a stack with symbols.
};

constexpr int InputSets(Effort effort) {
  return effort == Effort::kConfirm ? 12 : effort == Effort::kSearch ? 2 : 1;
}

struct Trial {
  Verdict verdict;
  bool fired = false;
  // What the target did. A program with a new feature joins the corpus.
  std::vector<uint32_t> features;
  // The passes, rules and guards that acted, each once.
  std::vector<std::string> rules;
  // Spent in the target's own code, less hangs.
  double target_seconds = 0;
};

// Not thread-safe: each job has its own. An error means that the target itself is unusable.
class Target {
 public:
  virtual ~Target() = default;

  virtual const Dialect& dialect() const = 0;
  virtual const Vocabulary& vocabulary() const = 0;
  virtual std::string version() const = 0;
  // Everything that may appear in Trial::rules.
  virtual std::vector<std::string> rules() const = 0;
  virtual absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) = 0;

  // The rest is for targets with several passes. `graph` stores the inputs that show the fault.

  // The fewest passes whose disabling cures the fault.
  virtual absl::StatusOr<Culprit> Blame(const Graph& /*graph*/, const Verdict& /*fault*/) {
    return Culprit();
  }
  // Whether the fault is gone without these passes.
  virtual absl::StatusOr<bool> Cures(const Graph& /*graph*/, const Verdict& /*fault*/,
                                     const Culprit& /*passes*/) {
    return true;
  }
  // The values of the opaque results in a run without passes.
  virtual NamedTensors Observe(const Graph& /*graph*/) { return {}; }
  // More files for a finding's folder, by name.
  virtual std::map<std::string, std::string> Explain(const Graph& /*graph*/,
                                                     const Verdict& /*fault*/) {
    return {};
  }
};

}  // namespace rwfuzz
