#include "judge/probe.h"

#include <algorithm>

#include "base/status.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "generate/generator.h"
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

}  // namespace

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
