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
  std::ranges::sort(summary.findings, {}, &FindingRecord::Order);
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
  if (record == records_.end() || !record->second.reproduces) return true;
  // Each variant of a hang would cost the whole timeout to confirm.
  if (finding.kind == FaultKind::kHang) return false;
  const std::vector<std::string>& outlines = record->second.outlines;
  return outlines.size() < kMaxReproducers && std::ranges::count(outlines, finding.outline) == 0;
}

bool Store::Wants(const Finding& finding) const {
  const std::lock_guard lock(mutex_);
  return WantsLocked(finding);
}

absl::Status Store::FileLocked(const Finding& finding,
                               absl::FunctionRef<absl::Status(const Path&)> write) {
  const std::string id = finding.Id();
  FindingRecord record = {finding, "findings/" + id};
  if (const auto stored = records_.find(id); stored != records_.end()) record = stored->second;
  // Reproducers that no longer fail give way.
  if (!record.reproduces) record = {finding, record.folder, record.hits, {}, record.known};
  const Path staging = folder_ / ".staging";
  std::error_code ignored;
  std::filesystem::remove_all(staging, ignored);
  RWFUZZ_RETURN_IF_ERROR(write(staging));
  RWFUZZ_RETURN_IF_ERROR(
      ReplaceFolder(staging, folder_ / record.VariantFolder(record.outlines.size())));
  record.outlines.push_back(finding.outline);
  records_[id] = std::move(record);
  return absl::OkStatus();
}

absl::StatusOr<bool> Store::Add(const Dossier& dossier) {
  const std::lock_guard lock(mutex_);
  if (!WantsLocked(dossier.finding)) return false;
  RWFUZZ_RETURN_IF_ERROR(FileLocked(
      dossier.finding, [&](const Path& folder) { return WriteDossier(dossier, folder); }));
  const FindingRecord& record = records_[dossier.finding.Id()];
  return record.outlines.size() == 1 && !record.known;
}

absl::StatusOr<bool> Store::Import(const Path& campaign, const FindingRecord& record) {
  const std::lock_guard lock(mutex_);
  const bool missing = !records_.contains(record.finding.Id());
  for (size_t index = 0; index < record.outlines.size() && (missing || record.reproduces);
       ++index) {
    const Path from = campaign / record.VariantFolder(index);
    RWFUZZ_ASSIGN_OR_RETURN(const Finding finding, ReadFinding(from));
    if (!WantsLocked(finding)) continue;
    RWFUZZ_RETURN_IF_ERROR(FileLocked(finding, [&](const Path& folder) {
      const absl::Status status = CopyFolder(from, folder);
      std::error_code ignored;
      std::filesystem::remove_all(folder / "variants", ignored);
      return status;
    }));
  }
  return missing;
}

absl::Status Store::Remember(const Path& campaign, const FindingRecord& record) {
  if (!record.reproduces) return absl::OkStatus();
  bool stored = false;
  UpdateRecord(record.finding.Id(), [&](FindingRecord& /*own*/) { stored = true; });
  if (!stored) RWFUZZ_RETURN_IF_ERROR(Import(campaign, record).status());
  UpdateRecord(record.finding.Id(), [](FindingRecord& own) { own.known = true; });
  return absl::OkStatus();
}

void Store::UpdateRecord(const std::string& id, absl::FunctionRef<void(FindingRecord&)> update) {
  const std::lock_guard lock(mutex_);
  if (const auto record = records_.find(id); record != records_.end()) update(record->second);
}

void Store::CountHit(const std::string& id) {
  UpdateRecord(id, [](FindingRecord& record) { ++record.hits; });
}

}  // namespace rwfuzz
