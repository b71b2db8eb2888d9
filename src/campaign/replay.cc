#include "campaign/replay.h"

#include "absl/strings/str_join.h"
#include "campaign/minimize.h"
#include "targets/compilers.h"
#include "targets/registry.h"

namespace rwfuzz {
namespace {

// Whether a stray read crashes depends on the heap.
constexpr int kCrashAttempts = 5;

absl::StatusOr<Graph> LoadReproducer(const Target& target, const Path& folder,
                                     const Finding& finding) {
  std::optional<int> version = target.chosen_version();
  if (!finding.cpu.empty()) {
    RWFUZZ_ASSIGN_OR_RETURN(version, target.dialect().VersionNamed(finding.cpu));
  }
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> functions,
                          target.dialect().Load(folder / finding.program, version));
  return std::move(functions.front());
}

absl::StatusOr<bool> StillFails(Target& target, const Graph& graph, FaultKind kind) {
  for (int attempt = 0; attempt <= (kind == FaultKind::kCrash ? kCrashAttempts : 1); ++attempt) {
    RWFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                            target.Test(graph, attempt == 0 ? Effort::kReduce : Effort::kConfirm));
    if (trial.verdict.is_finding()) return true;
  }
  return false;
}

// Debian's updates change the last part of a version.
std::string ReleaseOf(const std::string& version) { return version.substr(0, version.rfind('.')); }

std::string Described(const Verdict& verdict) {
  if (!verdict.is_finding()) return std::string(Name(verdict.ruling));
  return DescribeFault(verdict.kind, verdict.culprit, verdict.detail);
}

bool IsSameFault(const Verdict& verdict, const Finding& finding) {
  // Which pass trips over damaged memory varies with the heap's layout.
  return verdict.is_finding() && verdict.kind == finding.kind &&
         (finding.kind == FaultKind::kCrash || verdict.culprit == finding.culprit);
}

}  // namespace

bool Concerns(const Finding& finding, const Target& target) {
  return finding.passes == target.passes() &&
         Path(finding.program).extension().native() == target.dialect().extension();
}

absl::StatusOr<bool> Recheck(Target& target, const FindingRecord& record, Store& store,
                             const Warning& warn) {
  bool fails = false;
  bool ran_all = true;
  for (size_t index = 0; index < record.outlines.size() && !fails; ++index) {
    const Path folder = store.folder() / record.VariantFolder(index);
    RWFUZZ_ASSIGN_OR_RETURN(const Finding finding, ReadFinding(folder));
    const absl::StatusOr<Graph> graph = LoadReproducer(target, folder, finding);
    if (!graph.ok()) warn(absl::StrCat("skipping ", graph.status().message()));
    if (!graph.ok() || !target.vocabulary().CheckLimits(*graph).ok()) {
      ran_all = false;
      continue;
    }
    RWFUZZ_ASSIGN_OR_RETURN(fails, StillFails(target, *graph, finding.kind));
  }
  if (!fails && !ran_all) return false;
  store.UpdateRecord(record.finding.Id(),
                     [&](FindingRecord& stored) { stored.reproduces = fails; });
  return true;
}

absl::StatusOr<Target*> Replayer::TargetFor(const Finding& finding, const std::string& defect) {
  TargetOptions options = options_;
  options.defect = defect;
  options.passes = finding.passes;
  // Debian installs LLVM's releases side by side.
  const std::string versioned = absl::StrCat(
      finding.target, "-", finding.tool_version.substr(0, finding.tool_version.find('.')));
  if (options.tool.empty() && !finding.passes.empty() && FindCommand(versioned).ok())
    options.tool = versioned;
  const auto [entry, added] =
      targets_.try_emplace(absl::StrCat(finding.target, " ", absl::StrJoin(FlagsOf(options), " ")));
  if (added) entry->second = OpenTarget(finding.target, options);
  RWFUZZ_RETURN_IF_ERROR(entry->second.status());
  return entry->second->get();
}

absl::StatusOr<ReplayOutcome> Replayer::Replay(const Path& folder) {
  using Result = ReplayOutcome::Result;
  RWFUZZ_ASSIGN_OR_RETURN(const Finding finding, ReadFinding(folder));
  const absl::StatusOr<const TargetEntry*> entry = FindTarget(finding.target);
  if (!entry.ok() || (*entry)->dialect == kAnyDialect)
    return ReplayOutcome{Result::kSkipped, "it is of your own rewriter, so use check"};
  const auto examine = [&](Target& target) -> absl::StatusOr<Verdict> {
    RWFUZZ_ASSIGN_OR_RETURN(const Graph graph, LoadReproducer(target, folder, finding));
    return Examine(target, graph);
  };
  const bool is_reference = (*entry)->is_reference();
  if (is_reference) {
    RWFUZZ_ASSIGN_OR_RETURN(Target * correct, TargetFor(finding, ""));
    RWFUZZ_ASSIGN_OR_RETURN(const Verdict verdict, examine(*correct));
    // Only a wrong result needs values to show that it is gone.
    const bool gone = verdict.ruling == Ruling::kPass || (verdict.ruling == Ruling::kInconclusive &&
                                                          finding.kind != FaultKind::kWrongResult);
    if (!gone)
      return ReplayOutcome{Result::kUnexpected,
                           "it should pass with no defect, but gives " + Described(verdict)};
    if (finding.defect.empty()) return ReplayOutcome();
  }
  const absl::StatusOr<Target*> target = TargetFor(finding, finding.defect);
  if (!target.ok() && is_reference) return target.status();
  if (!target.ok()) return ReplayOutcome{Result::kSkipped, std::string(target.status().message())};
  if (!is_reference && ReleaseOf((*target)->version()) != ReleaseOf(finding.tool_version)) {
    return ReplayOutcome{Result::kSkipped,
                         absl::StrCat("it needs ", finding.target, " ", finding.tool_version)};
  }
  RWFUZZ_ASSIGN_OR_RETURN(const Verdict verdict, examine(**target));
  if (IsSameFault(verdict, finding)) return ReplayOutcome();
  return ReplayOutcome{Result::kUnexpected,
                       absl::StrCat("it should give ", Name(finding.kind), " as stored, but gives ",
                                    Described(verdict))};
}

}  // namespace rwfuzz
