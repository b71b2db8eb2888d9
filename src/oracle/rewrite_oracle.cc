#include "oracle/rewrite_oracle.h"

#include "absl/container/flat_hash_map.h"
#include "graph/fingerprint.h"
#include "graph/interpreter.h"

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
    if (before[original->second].source == Source::kConstant)
      return Invalid("input '", input.name, "' has lost its default value");
    const Type& type = before[original->second].type;
    if (type.known() && type != input.type)
      return Invalid("input '", input.name, "' has another type");
  }
  return absl::OkStatus();
}

// A fingerprint does not tell two inputs of one type apart.
std::vector<absl::string_view> InputsAsRead(const Graph& graph) {
  std::vector<absl::string_view> names;
  const auto add = [&](ValueId id) {
    if (graph[id].source == Source::kInput || graph[id].overridable)
      names.push_back(graph[id].name);
  };
  for (const Node& node : graph.nodes) ForEachOperand(node, add);
  std::ranges::for_each(graph.outputs, add);
  return names;
}

// Fresh names may differ from run to run without harm.
std::optional<Verdict> CheckSameAgain(const Dialect& dialect, const Graph& first,
                                      const std::string& again, FaultKind kind,
                                      absl::string_view message) {
  if (again.empty()) return std::nullopt;
  const absl::StatusOr<Graph> second = dialect.Read(again, {.original = &first});
  if (second.ok() && Fingerprint(*second) == Fingerprint(first) &&
      InputsAsRead(*second) == InputsAsRead(first))
    return std::nullopt;
  Verdict verdict = Fault(kind, message);
  absl::StrAppend(&verdict.evidence, "\nfirst:\n", dialect.Print(first), "\nsecond:\n",
                  second.ok() ? dialect.Print(*second) : second.status().message());
  return verdict;
}

std::optional<Verdict> CheckPromises(const Dialect& dialect, const Graph& before,
                                     const Graph& after, const RewriteRun& run,
                                     const Contract* contract) {
  if (auto stateful = CheckSameAgain(dialect, after, run.repeated, FaultKind::kStateful,
                                     "the same program gave two outputs in one process")) {
    return stateful;
  }
  if (!run.violation.empty()) return Fault(FaultKind::kPostcondition, run.violation);
  if (const absl::Status kept =
          contract != nullptr ? contract->postcondition(before, after) : absl::OkStatus();
      !kept.ok())
    return Fault(FaultKind::kPostcondition, kept.message());
  return CheckSameAgain(dialect, after, run.reapplied, FaultKind::kNotIdempotent,
                        "rewriting the output changes it again");
}

// Empty if the rewriter gave an output, and was free to.
std::optional<Verdict> CheckRefusal(const Dialect& dialect, const Graph& before,
                                    absl::string_view program, const RewriteRun& run,
                                    Promises promises) {
  std::string reason = run.must_refuse;
  if (const Contract* contract = promises.contract;
      reason.empty() && contract != nullptr && contract->why_it_must_refuse != nullptr)
    reason = program.empty() ? contract->why_it_must_refuse(*dialect.BytesToCompile(before))
                             : contract->why_it_must_refuse(program);
  if (!reason.empty()) {
    return run.refusal.empty()
               ? Fault(FaultKind::kPostcondition, "it does not refuse, though " + reason)
               : Verdict{.detail = "it refuses the program, as it must"};
  }
  if (run.refusal.empty()) return std::nullopt;
  return promises.may_refuse ? Undecided(Ruling::kUnsupported, run.refusal)
                             : Fault(FaultKind::kRejected, run.refusal);
}

Verdict CheckOutput(const Dialect& dialect, const Graph& before, const Graph& after,
                    const RewriteRun& run, Promises promises, int input_sets) {
  Verdict verdict = CompareResults(dialect, before, after, promises, input_sets);
  if (!verdict.is_finding()) {
    if (auto broken = CheckPromises(dialect, before, after, run, promises.contract))
      verdict = *std::move(broken);
  }
  if (verdict.ruling != Ruling::kPass) verdict.rewritten = run.output;
  return verdict;
}

}  // namespace

Judgement JudgeRewrite(const Dialect& dialect, const Graph& before, const RewriteRun& run,
                       Promises promises, int input_sets, absl::string_view program) {
  if (auto verdict = CheckRefusal(dialect, before, program, run, promises))
    return {*std::move(verdict)};
  // Any other verdict is given on the program as it reads, which may have other nodes.
  if (!program.empty() && run.output == program) {
    Verdict verdict = CheckOutput(dialect, before, before, run, promises, input_sets);
    if (verdict.ruling == Ruling::kPass) return {std::move(verdict)};
  }
  absl::StatusOr<Graph> after = dialect.Read(run.output, {.original = &before});
  const absl::Status validity = after.ok() ? CheckInputs(before, *after) : after.status();
  // Folding a constant can show the verifier an index that was out of range all along.
  if (absl::IsOutOfRange(validity) && AlwaysMayTrap(before, input_sets)) {
    return {Undecided(Ruling::kInconclusive,
                      absl::StrCat("the original may trap on every input tried, and its rewrite "
                                   "does not verify: ",
                                   validity.message())),
            true};
  }
  if (!validity.ok()) {
    Verdict verdict = Fault(FaultKind::kInvalidOutput, validity.message());
    verdict.rewritten = run.output;
    return {std::move(verdict), true};
  }
  return {CheckOutput(dialect, before, *after, run, promises, input_sets),
          Fingerprint(before) != Fingerprint(*after), *std::move(after)};
}

}  // namespace rwfuzz
