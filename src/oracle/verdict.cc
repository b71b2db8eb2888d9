#include "oracle/verdict.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "graph/operator.h"

namespace rwfuzz {
namespace {

constexpr absl::string_view kRulingNames[] = {"pass", "finding", "inconclusive", "unsupported",
                                              "invalid"};
constexpr absl::string_view kKindNames[] = {
    "sanitizer",    "crash",          "hang",     "rejected",      "invalid-output",
    "wrong-result", "not-idempotent", "stateful", "postcondition", "baseline",
};

std::string OperatorsOf(const Graph& graph) {
  std::set<absl::string_view> names;
  for (const Node& node : graph.nodes) {
    const Role role = node.op != nullptr ? node.op->role : Role::kCompute;
    if (role != Role::kConstant && role != Role::kIdentity) names.insert(node.op_name());
  }
  return absl::StrJoin(names, " ");
}

}  // namespace

absl::string_view Name(Ruling ruling) { return kRulingNames[static_cast<int>(ruling)]; }

absl::string_view Name(FaultKind kind) { return kKindNames[static_cast<int>(kind)]; }

std::optional<FaultKind> FaultKindNamed(absl::string_view name) {
  const auto* found = std::ranges::find(kKindNames, name);
  if (found == std::end(kKindNames)) return std::nullopt;
  return static_cast<FaultKind>(found - std::begin(kKindNames));
}

Verdict Undecided(Ruling ruling, absl::string_view detail) {
  return {.ruling = ruling, .detail = OneLine(detail)};
}

Verdict Fault(FaultKind kind, absl::string_view message) {
  return {.ruling = Ruling::kFinding,
          .detail = OneLine(message),
          .kind = kind,
          .symptom = NormalizeMessage(message),
          .evidence = absl::StrCat(message, "\n")};
}

std::string Signature(const Verdict& verdict, const Graph& reduced) {
  // These kinds have neither a stack nor a message that tells two faults apart.
  const bool anonymous = verdict.kind == FaultKind::kWrongResult ||
                         verdict.kind == FaultKind::kBaseline || verdict.kind == FaultKind::kHang;
  std::vector<std::string> parts = {std::string(Name(verdict.kind)),
                                    absl::StrJoin(verdict.culprit, "+"), verdict.symptom,
                                    anonymous ? OperatorsOf(reduced) : verdict.place};
  std::erase(parts, "");
  return absl::StrJoin(parts, " | ");
}

}  // namespace rwfuzz
