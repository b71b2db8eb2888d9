#include "judge/probe.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "generate/builder.h"
#include "generate/generator.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

// A rewriter may know only a few operators.
constexpr int kMostPrograms = 300;
constexpr double kMostSeconds = 5;
constexpr size_t kShownOutputBytes = 1200;

// Empty if the compiler got through. A wrong result is for the search to report.
absl::StatusOr<std::optional<Verdict>> Obstacle(const Graph& graph, Trials& trials) {
  const Description& description = trials.description();
  RWFUZZ_ASSIGN_OR_RETURN(const Case subject, trials.Prepare(graph, 1, true));
  if (subject.always_traps) return Verdict();
  RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, trials.RunFirst(subject.job));
  if (outcome.failure) return outcome.failure;
  if (description.gives == Gives::kValues) return outcome.evaluations.at(0).refusal;
  const absl::Status readable =
      description.dialect->Read(outcome.rewrite.output, {.original = &graph}).status();
  if (readable.ok()) return std::nullopt;
  return Fault(FaultKind::kInvalidOutput,
               absl::StrCat("its output is invalid: ", readable.message()));
}

absl::Status CannotWork(const Description& description, const Verdict& failure) {
  const std::string& log = failure.evidence;
  const std::string last_words =
      OneLine(log.substr(log.size() - std::min(log.size(), kShownOutputBytes)), kShownOutputBytes);
  return Invalid(
      description.name, " fails on every trivial ", description.dialect->name(),
      " program: ", failure.detail,
      description.advice.empty() ? "" : absl::StrCat(" (", description.advice, ")"),
      last_words.empty() || last_words == failure.detail ? "" : "; it printed: " + last_words);
}

// One for each operator that can be drawn, with its key in a vocabulary.
std::vector<std::pair<Graph, uint64_t>> Samples(const Dialect& dialect, const Vocabulary& vocabulary) {
  std::vector<std::pair<Graph, uint64_t>> samples;
  Random random(1);
  const Scope scope = {dialect, vocabulary, random};
  for (const Operator& op : dialect.operators()) {
    Graph graph = {.traits = &dialect.traits(), .version = vocabulary.versions().newest};
    if (Builder(graph, scope).Add(op, 0) == kAbsent) continue;
    const uint64_t key = Vocabulary::KeysOf(graph, graph.nodes.back()).op;
    ExposeUnusedNodes(graph);
    if (dialect.Legalize(graph, random).ok()) samples.emplace_back(std::move(graph), key);
  }
  return samples;
}

}  // namespace

absl::Status AskForOperators(Runner& runner, Vocabulary& vocabulary) {
  // A refusal wastes the work on those after it.
  constexpr size_t kAskedAtOnce = 200;
  vocabulary.AllowExtensions();
  const auto samples = Samples(*runner.description().dialect, vocabulary);
  for (size_t first = 0; first < samples.size();) {
    std::vector<Job> jobs;
    for (const auto& [graph, key] : absl::MakeSpan(samples).subspan(first, kAskedAtOnce))
      jobs.push_back({&graph});
    std::vector<const Job*> batch(jobs.size());
    std::iota(batch.begin(), batch.end(), jobs.data());
    RWFUZZ_ASSIGN_OR_RETURN(
        const BatchOutcome outcome,
        runner.RunTogether(batch, {.optimize = false, .cpu_seconds = kMostSeconds}));
    const size_t refused = outcome.suspects.empty() ? jobs.size() : outcome.suspects[0];
    if (refused < jobs.size()) vocabulary.Refuse(samples[first + refused].second, kLastVersion);
    first += std::min(refused + 1, jobs.size());
  }
  return absl::OkStatus();
}

absl::Status Probe(Trials& trials, Vocabulary& vocabulary) {
  const Description& description = trials.description();
  const Dialect& dialect = *description.dialect;
  const VersionRange versions = vocabulary.versions();

  Random random(1);
  Generator generator({dialect, vocabulary, random}, {});
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, dialect.Read(dialect.trivial_program(), {}));
  std::optional<Verdict> first_failure;
  Stopwatch since_first;
  for (int tried = 0; tried < kMostPrograms && since_first.Seconds() < kMostSeconds; ++tried) {
    // Asking in every version is worth it only for the trivial program, or one that works in some.
    std::optional<Verdict> as_made;
    if (tried > 0) {
      RWFUZZ_ASSIGN_OR_RETURN(as_made, Obstacle(graph, trials));
    }
    for (int version = versions.newest; !as_made && version >= versions.oldest; --version) {
      dialect.Convert(graph, version);
      if (!Verify(graph).ok() || !vocabulary.CheckLimits(graph).ok()) break;
      RWFUZZ_ASSIGN_OR_RETURN(const std::optional<Verdict> failure, Obstacle(graph, trials));
      if (!failure) {
        vocabulary.DropVersionsAfter(version);
        return absl::OkStatus();
      }
      if (!first_failure && failure->is_finding()) {
        first_failure = failure;
        since_first = {};
      }
      if (failure->kind != FaultKind::kRejected) break;
    }
    graph = generator.Generate(1);
  }
  return CannotWork(description, first_failure.value_or(Verdict()));
}

}  // namespace rwfuzz
