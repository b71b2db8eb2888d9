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

// A program with one operator, and that operator's key in a vocabulary.
using Sample = std::pair<Graph, uint64_t>;

std::vector<Sample> Samples(const Dialect& dialect, const Vocabulary& vocabulary, bool extensions) {
  std::vector<Sample> samples;
  Random random(1);
  const Scope scope = {dialect, vocabulary, random};
  for (const Operator& op : dialect.operators()) {
    Graph graph = {.traits = &dialect.traits(), .version = vocabulary.versions().newest};
    if (op.extension != extensions || Builder(graph, scope).Add(op, 0) == kAbsent) continue;
    const uint64_t key = Vocabulary::KeysOf(graph, graph.nodes.back()).op;
    ExposeUnusedNodes(graph);
    if (dialect.Legalize(graph, random).ok()) samples.emplace_back(std::move(graph), key);
  }
  return samples;
}

absl::StatusOr<BatchOutcome> Show(absl::Span<const Sample> samples, Runner& runner) {
  std::vector<Job> jobs;
  for (const auto& [graph, key] : samples) jobs.push_back({&graph});
  std::vector<const Job*> batch(jobs.size());
  std::iota(batch.begin(), batch.end(), jobs.data());
  return runner.RunTogether(batch, {.optimize = false, .cpu_seconds = kMostSeconds});
}

// A failure that names no sample is only traced for extensions. With the others, the compiler more
// likely does not work at all, which the search reports.
absl::Status Ask(Runner& runner, Vocabulary& vocabulary, bool extensions) {
  // A refusal wastes the work on those after it.
  constexpr size_t kMostAtOnce = 200;
  const std::vector<Sample> samples =
      Samples(*runner.description().dialect, vocabulary, extensions);
  for (size_t first = 0, count = kMostAtOnce; first < samples.size();) {
    const absl::Span<const Sample> asked = absl::MakeSpan(samples).subspan(first, count);
    RWFUZZ_ASSIGN_OR_RETURN(const BatchOutcome outcome, Show(asked, runner));
    size_t refused = outcome.suspects.empty() ? asked.size() : outcome.suspects[0];
    if (outcome.failure && outcome.suspects.empty() && extensions) {
      count = 1;
      if (asked.size() > 1) continue;
      refused = 0;
    }
    if (refused < asked.size()) vocabulary.Refuse(asked[refused].second, kLastVersion);
    first += std::min(refused + 1, asked.size());
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AskForOperators(Runner& runner, Vocabulary& vocabulary) {
  vocabulary.AllowExtensions();
  RWFUZZ_RETURN_IF_ERROR(Ask(runner, vocabulary, false));
  return Ask(runner, vocabulary, true);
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
