// Runs one program in one way, and says what that run alone shows.
#pragma once

#include "runners/runner.h"

namespace rwfuzz {

struct Trial {
  Verdict verdict;
  bool fired = false;
  // A rewriter gave back what rows do not wholly describe.
  bool has_opaque_output = false;
  // What the target did. A program with a new feature joins the corpus.
  std::vector<uint32_t> features;
  // The passes, rules and guards that acted, each once.
  std::vector<std::string> rules;
  // Spent in the target's own code, less hangs.
  double target_seconds = 0;
  // The refusal says that an operator has no kernel for its types.
  bool lacks_kernel = false;
  std::vector<NamePattern> made_up_names;
};

// A program, ready to run any number of times.
struct Case {
  Job job;
  int input_sets = 1;
  // It gets the whole timeout, not the search's short watchdog.
  bool patient = false;

  // The rest is for a runtime. By input set: an output is null where nothing says what it is.
  std::vector<NamedTensors> expected;
  // Why it has no input set, so that it is only compiled.
  std::string obstacle;
  // Every input set tried may stop the program, so that no run of it proves anything.
  bool always_traps = false;
};

class Trials {
 public:
  Trials(Runner& runner, double timeout_seconds)
      : runner_(runner), timeout_seconds_(timeout_seconds) {}

  Runner& runner() const { return runner_; }
  const Description& description() const { return runner_.description(); }
  // The search's watchdog for a program of no size.
  double LeastSeconds() const;
  // Whether all runs but fresh ones take the compiler's quick way.
  bool hurried() const { return hurried_; }
  void Hurry(bool on) { hurried_ = on; }
  // For the runs that take a hang apart, half of which end by the short watchdog. That then follows
  // the slowest of them that has finished.
  void WatchClosely(bool on) { slowest_seconds_ = on ? std::optional(0.0) : std::nullopt; }
  // How many runs of a trivial program fit into the search's watchdog.
  double RunsInAHang() const;

  // `graph` must outlive the case. In a batch it needs no bytes of its own.
  absl::StatusOr<Case> Prepare(const Graph& graph, int input_sets, bool patient,
                               bool in_batch = false);
  // Sets the watchdog. A run that something killed from outside is made again.
  absl::StatusOr<Outcome> Run(const Job& job, Settings settings, bool patient);
  // With time for cold caches and lazy imports. The watchdog learns from it.
  absl::StatusOr<Outcome> RunFirst(const Job& job);
  // The names of a pipeline's first passes.
  Culprit FirstPasses(size_t count = SIZE_MAX) const;
  Trial Assess(const Case& subject, Outcome outcome) const;
  absl::StatusOr<Trial> Try(const Case& subject, const Settings& settings);

 private:
  double Watchdog(const Job& job, bool patient) const;
  // `program` is a spelling of `graph`, whose inputs it gets.
  Graph AsWritten(absl::string_view program, const Graph& graph) const;
  Trial AssessRewrite(const Case& subject, const Graph& before, const Outcome& outcome) const;
  absl::StatusOr<Trial> AgainstOwnSpelling(const Case& subject, const Outcome& outcome,
                                           Trial trial);

  Runner& runner_;
  const double timeout_seconds_;
  double first_run_seconds_ = 0;
  bool hurried_ = false;
  std::optional<double> slowest_seconds_;
};

}  // namespace rwfuzz
