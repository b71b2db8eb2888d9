// The one judge behind every target. It owns the inputs, the expected values, the baseline, the
// watchdog, batching, confirmation and blame, and knows a compiler only by its runner.
#pragma once

#include <functional>
#include <memory>

#include "judge/batching.h"
#include "judge/refusals.h"
#include "judge/trials.h"

namespace rwfuzz {

enum class Effort : uint8_t {
  kSearch,   // A few input sets, and a short watchdog.
  kReduce,   // The stored inputs, and a short watchdog.
  kConfirm,  // Many input sets, the full timeout, a fresh process, and a stack with symbols.
};

// A search's other batches take the compiler's quick way, which leaves out some of its code.
inline constexpr int kBatchesForEachFullOne = 4;

struct BatchOptions {
  // Asks for as many input sets as a confirmation has.
  bool every_input_set = false;
  std::function<bool()> should_stop;
};

// Not thread-safe: each job has its own. An error means that the compiler itself is unusable.
class Judge {
 public:
  // Fails if the compiler has a name and gets through no trivial program.
  static absl::StatusOr<std::unique_ptr<Judge>> Open(std::unique_ptr<Runner> runner,
                                                     double timeout_seconds);

  // Takes the compiler's quick way from now on, or stops. A confirmation never takes it.
  void Hurry(bool on) { trials_.Hurry(on && description().has_quick_way); }
  // Takes it only if the fault shows that way too.
  absl::Status HurryIfItShows(const Graph& graph, const Verdict& fault);
  void WatchClosely(bool on) { trials_.WatchClosely(on); }

  Runner& runner() const { return *runner_; }
  const Description& description() const { return runner_->description(); }
  const Dialect& dialect() const { return *description().dialect; }
  // What the compiler says that it takes, less what it has been seen to refuse.
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Configuration& configuration() const { return description().configuration; }
  // Those of its pipeline.
  const std::vector<std::string>& passes() const { return configuration().passes; }
  // Without passes, the pipeline stays as it is.
  void Choose(const Configuration& configuration);
  // How `check` runs a user's file: with the passes that it asks for, unless the user named some.
  absl::StatusOr<Configuration> ConfigurationFor(const Graph& graph) const;

  // The other passes then still run.
  bool is_aimed_among_switches() const {
    return !description().aim.empty() && description().pass_control == PassControl::kSwitches;
  }
  // Whether the user wants to hear of these passes' faults.
  bool Minds(const Culprit& culprit) const;

  // Asks the compiler which operators it has, and what to take turns among.
  absl::Status PrepareSearch();
  // At least one.
  const std::vector<Configuration>& turns() const { return turns_; }

  // Hears what the judge is about to do, if that may take long.
  void set_on_progress(std::function<void(absl::string_view)> hear) {
    on_progress_ = std::move(hear);
  }

  // A finding here has no culprit yet.
  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort);

  // How many programs the next TestBatch should get.
  size_t batch_size() const { return batcher_->size(); }
  // A search's trial of each, and none of those that were left when it had to stop.
  absl::StatusOr<std::vector<std::optional<Trial>>> TestBatch(absl::Span<const Graph> graphs,
                                                              const BatchOptions& options = {});

  // For these three, `graph` stores the inputs of `fault`. The first two ask the compiler once,
  // under the short watchdog, since a program may hang once a pass is off.
  absl::StatusOr<Culprit> Blame(const Graph& graph, const Verdict& fault);
  absl::StatusOr<bool> Cures(const Graph& graph, const Verdict& fault, const Culprit& passes);
  // See steadiness.h.
  absl::StatusOr<Verdict> Settle(const Graph& graph, Verdict fault);

  // The full verdict on one program: confirmed, and if it is a finding, settled.
  absl::StatusOr<Verdict> Examine(const Graph& graph);

  // The program on its stored inputs, with the values that it should give. A pipeline has none.
  absl::StatusOr<Case> CaseOf(const Graph& graph);
  // Among passes that have switches: whether one that the search is aimed at changes the program.
  absl::StatusOr<bool> EngagesAim(const Graph& graph);
  // Every result of a runtime's run without passes.
  NamedTensors Observe(const Graph& graph);
  // The seconds that the compiler takes for these, ready-made. Zero if it is no program of its own.
  absl::StatusOr<double> TimeAlone(absl::Span<const Graph> graphs);

 private:
  Judge(std::unique_ptr<Runner> runner, double timeout_seconds);

  absl::StatusOr<Trial> TestOn(const Graph& graph, Effort effort, int input_sets);
  // For a rewriter whose verdict takes one run.
  absl::StatusOr<std::vector<std::optional<Trial>>> TestInPhases(const Batcher::Request& request);
  absl::StatusOr<Case> CaseOfFault(const Graph& graph, const Verdict& fault, bool patient);
  absl::StatusOr<Verdict> AgainstBaseline(const Case& subject, Settings settings, Verdict fault);
  absl::StatusOr<std::optional<Verdict>> Excuse(const Case& subject, const Verdict& plain_fault);
  void Tell(absl::string_view step) const;

  const std::unique_ptr<Runner> runner_;
  Vocabulary vocabulary_;
  Trials trials_;
  // As the user set it up.
  const Configuration given_ = configuration();
  std::vector<Configuration> turns_ = {given_};
  // By pipeline, since some fail far more often than others.
  std::map<std::vector<std::string>, Batcher> batchers_;
  Batcher* batcher_ = &batchers_.try_emplace(passes(), *runner_, trials_).first->second;
  Refusals refusals_;
  std::function<void(absl::string_view)> on_progress_;
  bool saw_fault_ = false;
};

}  // namespace rwfuzz
