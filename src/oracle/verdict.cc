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

constexpr absl::string_view kHeadlines[] = {"trips a sanitizer",
                                            "crashes",
                                            "never finishes",
                                            "makes a valid program fail",
                                            "writes an invalid program",
                                            "changes a program's result",
                                            "changes its own output again",
                                            "depends on what it saw before",
                                            "breaks its postcondition",
                                            "goes wrong even without optimization"};
static_assert(std::size(kHeadlines) == std::size(kKindNames));

// A reason ends with what to do, which must not be cut off.
constexpr size_t kLongestReason = 800;

std::string OperatorsOf(const Graph& graph) {
  std::set<absl::string_view> names;
  for (const Node& node : graph.nodes) names.insert(node.family());
  names.erase("");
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
  return {.ruling = ruling, .detail = OneLine(detail, kLongestReason)};
}

Verdict Fault(FaultKind kind, absl::string_view message) {
  return {.ruling = Ruling::kFinding,
          .detail = OneLine(message),
          .kind = kind,
          .symptom = NormalizeMessage(message),
          .evidence = absl::StrCat(message, "\n")};
}

std::string DescribeFault(FaultKind kind, const Culprit& culprit, absl::string_view detail) {
  return absl::StrCat(Name(kind), culprit.empty() ? "" : " in ", absl::StrJoin(culprit, " + "),
                      ": ", detail);
}

std::string DescribeUnsteadiness(const Repeats& repeats) {
  if (!repeats.unsteady()) return "";
  return absl::StrCat(" (unsteady: it failed in ", repeats.failed, " of ", repeats.runs,
                      " further runs)");
}

int Repeats::AttemptsNeeded() const {
  constexpr double kMissed = 0.002;
  constexpr double kMostAttempts = 100;
  if (!unsteady()) return 1;
  const double passes = 1 - std::max(failed, 1) / (runs + 1.0);
  return static_cast<int>(std::min(std::ceil(std::log(kMissed) / std::log(passes)), kMostAttempts));
}

absl::string_view Headline(FaultKind kind) { return kHeadlines[static_cast<int>(kind)]; }

bool IsToldByOperators(FaultKind kind) {
  return kind == FaultKind::kWrongResult || kind == FaultKind::kBaseline ||
         kind == FaultKind::kHang;
}

bool Verdict::Resembles(const Verdict& other) const {
  if (!is_finding() || !other.is_finding() || kind != other.kind) return false;
  // What ASan calls a stray access depends on what happens to lie there.
  const auto is_stray = [](const Verdict& verdict) {
    return verdict.kind == FaultKind::kSanitizer && verdict.symptom.starts_with("AddressSanitizer");
  };
  return symptom == other.symptom ||
         (is_stray(*this) && is_stray(other) && !place.empty() && place == other.place);
}

std::string Signature(const Verdict& verdict, const Graph& reduced) {
  std::vector<std::string> parts = {
      std::string(Name(verdict.kind)), absl::StrJoin(verdict.culprit, "+"), verdict.symptom,
      IsToldByOperators(verdict.kind) ? OperatorsOf(reduced) : verdict.place};
  std::erase(parts, "");
  return absl::StrJoin(parts, " | ");
}

}  // namespace rwfuzz
