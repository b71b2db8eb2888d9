#include "campaign/ledger.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "campaign/stored_json.h"

namespace rwfuzz {
namespace {

constexpr char kLedgerFile[] = "runs.json";
constexpr int kLedgerFormat = 1;
// Sums of times taken in another order differ by less.
constexpr double kRoundingError = 1e-6;

// Calls `visit` with the name of each summed number, and the number.
template <typename Visit>
void ForEachSum(Summary& summary, Visit visit) {
  for (TargetStats& stats : summary.targets) {
    const std::string target = absl::StrCat("targets/", stats.name, "/");
    for (const auto& [name, count] : kSummedCounts) visit(target + name, stats.*count);
    for (const auto& [name, time] : kSummedTimes) visit(target + name, stats.*time);
    for (auto& [rule, count] : stats.rules) visit(absl::StrCat(target, "rules/", rule), count);
  }
  for (FindingRecord& record : summary.findings) visit("hits/" + record.finding.Id(), record.hits);
}

void Subtract(const std::map<std::string, double>& run, Summary& summary) {
  ForEachSum(summary, [&]<typename Number>(const std::string& name, Number& sum) {
    if (const auto part = run.find(name); part != run.end())
      sum -= std::min(sum, static_cast<Number>(part->second));
  });
}

}  // namespace

absl::StatusOr<Ledger> Ledger::Read(const Path& campaign, Summary summary) {
  Ledger ledger;
  // Without summary.json the runs' counts are lost, and a merge may bring them back.
  if (const Path file = campaign / kLedgerFile; IsFile(file) && !summary.targets.empty()) {
    RWFUZZ_ASSIGN_OR_RETURN(
        ledger.runs_, ReadStoredJson<decltype(runs_)>(file, kLedgerFormat, [](const Json& json) {
          return json.at("runs").get<decltype(runs_)>();
        }));
  }
  for (const auto& [id, run] : ledger.runs_) Subtract(run, summary);
  Counts latest;
  ForEachSum(summary, [&](const std::string& name, auto rest) {
    if (rest > kRoundingError) latest[name] = static_cast<double>(rest);
  });
  if (!latest.empty()) ledger.runs_[absl::StrCat(absl::Hex(StableHash(Dump(latest))))] = latest;
  return ledger;
}

absl::Status Ledger::Write(const Path& campaign) const {
  if (runs_.empty() && !IsFile(campaign / kLedgerFile)) return absl::OkStatus();
  return WriteFile(campaign / kLedgerFile, Dump({{"format", kLedgerFormat}, {"runs", runs_}}));
}

absl::Status Ledger::Admit(const Path& campaign, Summary& summary) {
  RWFUZZ_ASSIGN_OR_RETURN(const Ledger other, Read(campaign, summary));
  for (const auto& [id, run] : other.runs_) {
    if (!runs_.emplace(id, run).second) Subtract(run, summary);
  }
  return absl::OkStatus();
}

absl::Status CloseEarlierRuns(const Path& campaign, const Summary& summary) {
  RWFUZZ_ASSIGN_OR_RETURN(const Ledger ledger, Ledger::Read(campaign, summary));
  return ledger.Write(campaign);
}

}  // namespace rwfuzz
