// A rewriter under test, behind one interface whether it is ours or a real compiler.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "generate/vocabulary.h"
#include "oracle/verdict.h"
#include "targets/options.h"

namespace rwfuzz {

// The file in a finding's folder that holds what the target made of the program.
inline constexpr char kRewrittenStem[] = "rewritten";
inline std::string RewrittenFile(const Dialect& dialect) {
  return absl::StrCat(kRewrittenStem, dialect.extension());
}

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
  // The version to read files in, where the user chose one.
  virtual std::optional<int> chosen_version() const { return std::nullopt; }
  // The passes that it runs, where a user can choose them.
  virtual std::vector<std::string> passes() const { return {}; }

  // Whether each run may take a second, so that none should go into preparing the search.
  virtual bool is_slow() const { return false; }

  virtual absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) = 0;
  // How many programs the next TestBatch should get.
  virtual size_t batch_size() const { return 1; }
  // A search's trial of each. A compiler that is slow to start takes them all at once.
  virtual absl::StatusOr<std::vector<Trial>> TestBatch(absl::Span<const Graph> graphs) {
    std::vector<Trial> trials;
    for (const Graph& graph : graphs) {
      RWFUZZ_ASSIGN_OR_RETURN(trials.emplace_back(), Test(graph, Effort::kSearch));
    }
    return trials;
  }
  // The seconds that a real compiler takes for these, ready-made. They must not stop it. Zero for
  // any other target.
  virtual absl::StatusOr<double> TimeAlone(absl::Span<const Graph> /*graphs*/) { return 0; }
  // The file that a finding keeps.
  virtual std::string Reproducer(const Graph& graph) const {
    return dialect().Write(graph, StoredInputs::kAll);
  }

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
