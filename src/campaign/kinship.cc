#include "campaign/kinship.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace rwfuzz {
namespace {

// A value inside the pattern is read from outside it. Whether by a node or as an output, the pass
// lacks one check.
constexpr char kSharedInside[] = "shared-inside";
constexpr char kSharedOperand[] = "shared-operand";
// Operators with this much of their names in common are of one family, with one kernel.
constexpr ptrdiff_t kFamilyLetters = 6;
// Where so many operators can stand in one place of a pattern, none of them is the point.
constexpr size_t kLeastStandIns = 3;

// The C library's complaints. They come wherever the damage is next met, whichever pass is off.
bool IsHeapDamage(absl::string_view symptom) {
  const auto says = [&](const char* words) { return absl::StrContains(symptom, words); };
  return absl::StartsWith(symptom, "killed by SIGABRT") &&
         std::ranges::any_of(std::array{"malloc", "free", "corrupt", "munmap_chunk"}, says);
}

// Of a finding that was reduced.
struct Evidence {
  explicit Evidence(const Finding& its_finding)
      : finding(its_finding),
        symptom(finding.Symptom()),
        words(absl::StrSplit(symptom, ' ')),
        damages_heap(IsHeapDamage(symptom)) {
    for (const Need& need : *finding.needs) {
      if (need.kind == kNeedsOutput || need.kind == kNeedsSecondUser) {
        needs.emplace(
            std::ranges::count(finding.pattern, need.subject) > 0 ? kSharedInside : kSharedOperand,
            "");
      } else if (need.kind == kNeedsRegion) {
        regions.insert(need.subject);
      } else if (need.kind != kNeedsEncoding && need.kind != kNeedsSymbol &&
                 need.kind != kNeedsDeclaration) {
        needs.emplace(need.kind, need.subject);
      }
    }
  }

  bool Needs(absl::string_view kind) const {
    return std::ranges::count(needs, kind, &Condition::first) > 0;
  }

  // With the passes off too, a crash has the kind `baseline`.
  bool IsCrash() const {
    return finding.kind == FaultKind::kCrash || absl::StartsWith(symptom, "killed by SIG");
  }

  using Condition = std::pair<std::string, std::string>;

  const Finding& finding;
  std::string symptom;
  std::set<std::string> words;
  bool damages_heap;
  // Less those that programs of any kind happen to keep.
  std::set<Condition> needs;
  // The owners of those that it needs.
  std::set<std::string> regions;
  // Each is its pattern less an operator that several others have been seen to stand in for.
  std::set<std::vector<std::string>> cores;
};

// A message may start with the regions around its node.
bool HaveOneSymptom(const Evidence& a, const Evidence& b) {
  return a.symptom == b.symptom || absl::EndsWith(a.symptom, ": " + b.symptom) ||
         absl::EndsWith(b.symptom, ": " + a.symptom);
}

bool ShareMostWords(const Evidence& a, const Evidence& b) {
  const auto shared = std::ranges::count_if(
      a.words, [&](const std::string& word) { return b.words.contains(word); });
  return 3 * shared >= 2 * std::max(std::ssize(a.words), std::ssize(b.words));
}

bool HasPatternWithin(const Evidence& a, const Evidence& b) {
  return !a.finding.pattern.empty() && std::ranges::includes(b.finding.pattern, a.finding.pattern);
}

// Not of a crash or a wrong result, which say the same of any fault.
bool HasOwnMessage(const Evidence& evidence) {
  constexpr size_t kLeastWords = 6;
  return !evidence.IsCrash() && evidence.words.size() >= kLeastWords;
}

bool AreBoth(FaultKind kind, const Evidence& a, const Evidence& b) {
  return a.finding.kind == kind && b.finding.kind == kind;
}

bool HaveOnePattern(const Evidence& a, const Evidence& b) {
  return a.finding.pattern == b.finding.pattern && !a.finding.pattern.empty() && a.needs == b.needs;
}

// The rules. Each gets two findings with one culprit, in both orders.

bool DifferInBystanders(const Evidence& a, const Evidence& b) {
  return HaveOnePattern(a, b) && HaveOneSymptom(a, b);
}

bool LoseASharedValue(const Evidence& a, const Evidence& b) {
  return !a.finding.culprit.empty() && a.Needs(kSharedInside) && b.Needs(kSharedInside);
}

bool CrashInOnePlace(const Evidence& a, const Evidence& b) {
  return a.IsCrash() && b.IsCrash() && !a.finding.site.empty() && a.finding.site == b.finding.site;
}

// A kernel checks each of its operands with a message of its own.
bool AreRefusedAlike(const Evidence& a, const Evidence& b) {
  const bool by_one_kernel = !a.finding.site.empty() && a.finding.site == b.finding.site;
  return AreBoth(FaultKind::kRejected, a, b) && a.needs == b.needs &&
         (by_one_kernel || (a.finding.pattern == b.finding.pattern && ShareMostWords(a, b)));
}

// Faults of all kinds need an empty tensor, a type or a shared operand, so those say less.
bool HaveOneCure(const Evidence& a, const Evidence& b) {
  if (a.needs.empty() || a.needs != b.needs) return false;
  const auto is_common = [](const Evidence::Condition& need) {
    return need.first == kNeedsType || need.first == kSharedOperand;
  };
  if (std::ranges::all_of(a.needs, is_common)) return false;
  // With no pass to share, two kernels may fail alike.
  if (a.finding.culprit.empty()) return HaveOnePattern(a, b) && !(a.IsCrash() && b.IsCrash());
  // Many operators have an attribute of one name, each with a rule of its own.
  if (AreBoth(FaultKind::kWrongResult, a, b) && a.Needs(kNeedsAttribute) &&
      absl::c_find_first_of(a.finding.pattern, b.finding.pattern) == a.finding.pattern.end()) {
    return false;
  }
  if (HaveOneSymptom(a, b)) return true;
  if (AreBoth(FaultKind::kRejected, a, b)) return !a.Needs(kNeedsEmptyTensor);
  return HaveOnePattern(a, b) && !a.Needs(kNeedsNoScalar);
}

// Where an attribute leads to an ill-typed value, the verifier complains of whichever node reads
// it.
bool AddsAReader(const Evidence& a, const Evidence& b) {
  return AreBoth(FaultKind::kInvalidOutput, a, b) && a.finding.nodes < b.finding.nodes &&
         HasPatternWithin(a, b) && std::ranges::includes(a.needs, b.needs) && a.regions.empty() &&
         a.Needs(kNeedsAttribute);
}

bool AreOfOneFamily(const Evidence& a, const Evidence& b) {
  const std::vector<std::string>& ours = a.finding.pattern;
  const std::vector<std::string>& theirs = b.finding.pattern;
  return a.Needs(kNeedsEmptyTensor) && b.Needs(kNeedsEmptyTensor) && HaveOneSymptom(a, b) &&
         ours.size() == 1 && theirs.size() == 1 && !absl::StrContains(ours[0], '.') &&
         std::ranges::mismatch(ours[0], theirs[0]).in1 - ours[0].begin() >= kFamilyLetters;
}

// A wrong shape makes a reader fail, and a reader can make a shape of a wrong value. A wrong value
// in a larger pattern is often a fault of its own.
bool PassesOnAWrongResult(const Evidence& a, const Evidence& b) {
  const auto telling = [](std::set<Evidence::Condition> needs) {
    needs.erase({kSharedOperand, ""});
    return needs;
  };
  return !a.finding.culprit.empty() && a.regions.empty() &&
         (a.symptom == kWrongShape ? b.symptom != kWrongValue
                                   : a.symptom == kWrongValue && b.symptom == kWrongShape) &&
         a.finding.pattern != b.finding.pattern && HasPatternWithin(a, b) &&
         telling(a.needs) == telling(b.needs);
}

// What a faulty region holds is mostly there to fill it.
bool AreRefusedForARegion(const Evidence& a, const Evidence& b) {
  return !a.regions.empty() && !b.regions.empty() && HasOwnMessage(a) && HasOwnMessage(b) &&
         ShareMostWords(a, b);
}

bool DifferInAStandIn(const Evidence& a, const Evidence& b) {
  return a.symptom == b.symptom && a.needs == b.needs &&
         std::ranges::any_of(a.cores, [&](const auto& core) { return b.cores.contains(core); });
}

// These two hold whatever the culprits are.

bool DamageTheHeapAlike(const Evidence& a, const Evidence& b) {
  if (!a.damages_heap || !b.IsCrash() || a.regions != b.regions) return false;
  if (!b.damages_heap) return a.finding.culprit == b.finding.culprit && HaveOnePattern(a, b);
  return HasPatternWithin(a, b) ||
         (!a.finding.culprit.empty() && a.finding.culprit == b.finding.culprit);
}

// One helper's check fails in each pass that calls it. A kernel's may follow from anything.
bool FailOneAssertionInARegion(const Evidence& a, const Evidence& b) {
  return !a.regions.empty() && !b.regions.empty() && a.symptom == b.symptom &&
         a.finding.site.empty() && absl::StrContains(a.symptom, " was false");
}

constexpr bool (*kRules[])(const Evidence&, const Evidence&) = {
    DifferInBystanders,   LoseASharedValue, CrashInOnePlace, AreRefusedAlike,
    HaveOneCure,          AddsAReader,      AreOfOneFamily,  PassesOnAWrongResult,
    AreRefusedForARegion, DifferInAStandIn};
constexpr bool (*kRulesAcrossPasses[])(const Evidence&, const Evidence&) = {
    DamageTheHeapAlike, FailOneAssertionInARegion};

bool AreKin(const Evidence& a, const Evidence& b) {
  const auto holds = [&](auto rule) { return rule(a, b) || rule(b, a); };
  return std::ranges::any_of(kRulesAcrossPasses, holds) ||
         (a.finding.culprit == b.finding.culprit && std::ranges::any_of(kRules, holds));
}

void FindCores(std::vector<Evidence>& all) {
  using Core = std::vector<std::string>;
  std::map<std::tuple<Culprit, std::string, std::set<Evidence::Condition>, Core>,
           std::map<std::string, Evidence*>>
      stand_ins;
  for (Evidence& evidence : all) {
    const Finding& finding = evidence.finding;
    if (finding.culprit.empty() || finding.pattern.size() < 2) continue;
    for (const std::string& left_out : finding.pattern) {
      Core core = finding.pattern;
      std::erase(core, left_out);
      stand_ins[{finding.culprit, evidence.symptom, evidence.needs, core}][left_out] = &evidence;
    }
  }
  for (const auto& [key, by_operator] : stand_ins) {
    if (by_operator.size() < kLeastStandIns) continue;
    for (const auto& [name, evidence] : by_operator) evidence->cores.insert(std::get<3>(key));
  }
}

using Kin = std::vector<const FindingRecord*>;

std::vector<Kin> GroupReduced(const Kin& candidates) {
  std::vector<Evidence> evidence;
  for (const FindingRecord* record : candidates) evidence.emplace_back(record->finding);
  FindCores(evidence);
  // By candidate: the first of its group.
  std::vector<size_t> firsts(candidates.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  for (size_t later = 0; later < firsts.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      const auto [kept, joined] = std::minmax({firsts[earlier], firsts[later]});
      if (kept != joined && AreKin(evidence[earlier], evidence[later]))
        std::ranges::replace(firsts, joined, kept);
    }
  }
  std::vector<Kin> groups(candidates.size());
  for (size_t i = 0; i < firsts.size(); ++i) groups[firsts[i]].push_back(candidates[i]);
  std::erase(groups, Kin());
  return groups;
}

// Damage that an earlier program did never repeats, so only its message tells where it belongs.
void AddUnreduced(const FindingRecord& record, std::vector<Kin>& groups) {
  const std::string symptom = record.finding.Symptom();
  const auto has_it = [&](const Kin& kin) {
    return std::ranges::any_of(
        kin, [&](const FindingRecord* other) { return other->finding.Symptom() == symptom; });
  };
  const auto alike = IsHeapDamage(symptom) ? std::ranges::find_if(groups, has_it) : groups.end();
  (alike != groups.end() ? *alike : groups.emplace_back()).push_back(&record);
}

}  // namespace

std::vector<Kin> GroupByKinship(absl::Span<const FindingRecord> records) {
  struct Candidates {
    Kin reduced;
    Kin unreduced;
  };
  std::map<std::tuple<std::string, std::string, bool>, Candidates> by_target;
  for (const FindingRecord& record : records) {
    const Finding& finding = record.finding;
    Candidates& candidates = by_target[{finding.target, finding.defect, record.reproduces}];
    (finding.needs ? candidates.reduced : candidates.unreduced).push_back(&record);
  }
  std::vector<Kin> all;
  for (const auto& [key, candidates] : by_target) {
    std::vector<Kin> groups = GroupReduced(candidates.reduced);
    for (const FindingRecord* record : candidates.unreduced) AddUnreduced(*record, groups);
    std::ranges::move(groups, std::back_inserter(all));
  }
  return all;
}

}  // namespace rwfuzz
