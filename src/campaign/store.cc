#include "campaign/store.h"

#include <algorithm>

namespace rwfuzz {

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const Path& folder) {
  RWFUZZ_RETURN_IF_ERROR(MakeFolder(folder));
  RWFUZZ_ASSIGN_OR_RETURN(FolderLock lock, FolderLock::Acquire(folder));
  RWFUZZ_ASSIGN_OR_RETURN(Summary summary, ReadCampaign(folder));
  std::unique_ptr<Store> store(new Store(folder, std::move(lock)));
  for (const TargetStats& stats : summary.targets) store->stats_[stats.name] = stats;
  for (const FindingRecord& record : summary.findings)
    store->records_[record.finding.Id()] = record;
  return store;
}

Summary Store::Snapshot() const {
  const std::lock_guard lock(mutex_);
  Summary summary;
  for (const auto& [name, stats] : stats_) summary.targets.push_back(stats);
  for (const auto& [id, record] : records_) summary.findings.push_back(record);
  std::ranges::sort(summary.findings, {}, [](const FindingRecord& record) {
    return std::tie(record.finding.target, record.finding.culprit, record.finding.seconds_to_find);
  });
  return summary;
}

absl::Status Store::Save() const {
  return WriteFile(folder_ / "summary.json", ToJsonText(Snapshot()));
}

void Store::UpdateStats(const std::string& target, absl::FunctionRef<void(TargetStats&)> update) {
  const std::lock_guard lock(mutex_);
  TargetStats& stats = stats_[target];
  stats.name = target;
  update(stats);
}

bool Store::WantsLocked(const Finding& finding) const {
  const auto record = records_.find(finding.Id());
  if (record == records_.end()) return true;
  // Each variant of a hang would cost the whole timeout to confirm.
  if (finding.kind == FaultKind::kHang) return false;
  const std::vector<std::string>& outlines = record->second.outlines;
  return outlines.size() < kMaxReproducers && std::ranges::count(outlines, finding.outline) == 0;
}

bool Store::Wants(const Finding& finding) const {
  const std::lock_guard lock(mutex_);
  return WantsLocked(finding);
}

absl::StatusOr<bool> Store::Add(const Dossier& dossier) {
  const std::lock_guard lock(mutex_);
  if (!WantsLocked(dossier.finding)) return false;
  const std::string id = dossier.finding.Id();
  const bool is_new = !records_.contains(id);
  FindingRecord record = is_new ? FindingRecord{dossier.finding, "findings/" + id} : records_[id];
  const Path staging = folder_ / ".staging";
  std::error_code ignored;
  std::filesystem::remove_all(staging, ignored);
  RWFUZZ_RETURN_IF_ERROR(WriteDossier(dossier, staging));
  RWFUZZ_RETURN_IF_ERROR(
      ReplaceFolder(staging, folder_ / record.VariantFolder(record.outlines.size())));
  record.outlines.push_back(dossier.finding.outline);
  records_[id] = std::move(record);
  return is_new;
}

void Store::CountHit(const std::string& id) {
  const std::lock_guard lock(mutex_);
  if (const auto record = records_.find(id); record != records_.end()) ++record->second.hits;
}

}  // namespace rwfuzz
