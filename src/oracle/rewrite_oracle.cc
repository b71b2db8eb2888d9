#include "oracle/rewrite_oracle.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "oracle/comparison.h"

namespace rwfuzz {
namespace {

using IdsByName = absl::flat_hash_map<absl::string_view, ValueId>;

IdsByName ByName(const Graph& graph, absl::Span<const ValueId> ids) {
  IdsByName named;
  for (const ValueId id : ids) named[graph[id].name] = id;
  return named;
}

absl::Status CheckInputs(const Graph& before, const Graph& after) {
  const IdsByName given = ByName(before, before.inputs);
  for (const ValueId id : after.inputs) {
    const Value& input = after[id];
    if (input.source != Source::kInput) continue;
    const auto original = given.find(input.name);
    if (original == given.end()) return Invalid("it needs the new input '", input.name, "'");
    const Type& type = before[original->second].type;
    if (type.known() && type != input.type)
      return Invalid("input '", input.name, "' has another type");
  }
  return absl::OkStatus();
}

// A rewriter may work inside a sub-graph, or rename what it captures. The node then has a meaning
// that the original lacks, and tokens prove nothing.
bool KeepsRegions(const Graph& before, const Graph& after) {
  absl::flat_hash_set<uint64_t> regions;
  for (const Node& node : before.nodes) {
    if (node.opaque && node.opaque->has_regions) regions.insert(Meaning(node));
  }
  return std::ranges::all_of(after.nodes, [&](const Node& node) {
    return !node.opaque || !node.opaque->has_regions || regions.contains(Meaning(node));
  });
}

// Other known operators on the same unknown values may well give the same result.
bool DifferOnlyInOpaqueNodes(const Outcome& a, const Outcome& b) {
  return a.known_part == b.known_part && a.opaque_part != b.opaque_part;
}

Verdict CompareResults(const Graph& before, const Graph& after, bool exact, int input_sets) {
  const IdsByName outputs = ByName(after, ObservedOutputs(after));
  const std::vector<ValueId> observed = ObservedOutputs(before);
  const bool tokens_decide = exact && KeepsRegions(before, after);
  Comparison comparison(exact ? Tolerance::kBitForBit : Tolerance::kWithinBounds);
  // Indices in range, say, take values of one style.
  const int most_sets =
      input_sets > 1 && !observed.empty() && IsPortable(before) ? kSetsOfEveryStyle : 0;
  for (int set = 0; set < input_sets ||
                    (set < most_sets && comparison.Conclude().ruling == Ruling::kInconclusive);
       ++set) {
    const NamedTensors inputs = DrawInputs(before, set);
    comparison.BeginRun(inputs);
    const Execution expected = Interpret(before, inputs, {.bounded = !exact});
    const Execution actual = Interpret(after, inputs);
    for (const ValueId id : observed) {
      const Value& output = before[id];
      const auto found = outputs.find(output.name);
      if (found == outputs.end()) {
        comparison.Missing(output.name);
        continue;
      }
      const Outcome& wanted = expected.values[id];
      const Outcome& got = actual.values[found->second];
      if (output.type.known() && after[found->second].type.known()) {
        comparison.CompareTypes(output.name, output.type, after[found->second].type);
      }
      if (wanted.tensor && got.tensor) {
        comparison.Compare(output.name, *wanted.tensor, *got.tensor);
      } else if (!wanted.tensor && !got.tensor &&
                 (wanted.token == got.token ||
                  (tokens_decide && DifferOnlyInOpaqueNodes(wanted, got)))) {
        comparison.CompareTokens(output.name, wanted.token, got.token);
      } else {
        comparison.Skip(output.name);
      }
    }
  }
  return comparison.Conclude();
}

// Fresh names may differ from run to run without harm.
std::optional<Verdict> CheckSameAgain(const Dialect& dialect, const Graph& first,
                                      const std::string& again, FaultKind kind,
                                      absl::string_view message) {
  if (again.empty()) return std::nullopt;
  const absl::StatusOr<Graph> second = dialect.Read(again, {.original = &first});
  if (second.ok() && Fingerprint(*second) == Fingerprint(first)) return std::nullopt;
  Verdict verdict = Fault(kind, message);
  absl::StrAppend(&verdict.evidence, "\nfirst:\n", dialect.Print(first), "\nsecond:\n",
                  second.ok() ? dialect.Print(*second) : second.status().message());
  return verdict;
}

std::optional<Verdict> CheckPromises(const Dialect& dialect, const Graph& after,
                                     const RewriteRun& run) {
  if (auto stateful = CheckSameAgain(dialect, after, run.repeated, FaultKind::kStateful,
                                     "the same program gave two outputs in one process")) {
    return stateful;
  }
  if (!run.violation.empty()) return Fault(FaultKind::kPostcondition, run.violation);
  return CheckSameAgain(dialect, after, run.reapplied, FaultKind::kNotIdempotent,
                        "rewriting the output changes it again");
}

}  // namespace

Judgement JudgeRewrite(const Dialect& dialect, const Graph& before, const RewriteRun& run,
                       Promises promises, int input_sets) {
  if (run.refused_rightly) return {{.detail = "it refuses the program, as it must"}};
  if (!run.refusal.empty())
    return {promises.may_refuse ? Undecided(Ruling::kUnsupported, run.refusal)
                                : Fault(FaultKind::kRejected, run.refusal)};
  absl::StatusOr<Graph> after = dialect.Read(run.output, {.original = &before});
  const absl::Status validity = after.ok() ? CheckInputs(before, *after) : after.status();
  if (!validity.ok()) {
    Verdict verdict = Fault(FaultKind::kInvalidOutput, validity.message());
    verdict.rewritten = run.output;
    return {std::move(verdict), true};
  }
  const bool fired = Fingerprint(before) != Fingerprint(*after);
  // If an exact rewriter changed only names, one set shows whether they were mixed up.
  Judgement judgement = {
      CompareResults(before, *after, promises.exact, fired || !promises.exact ? input_sets : 1),
      fired};
  if (!judgement.verdict.is_finding()) {
    if (auto broken = CheckPromises(dialect, *after, run)) judgement.verdict = *std::move(broken);
  }
  if (judgement.verdict.is_finding()) judgement.verdict.rewritten = run.output;
  judgement.output = *std::move(after);
  return judgement;
}

}  // namespace rwfuzz
