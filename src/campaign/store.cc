#include "campaign/store.h"

#include <algorithm>

#include "absl/strings/match.h"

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

Finding Store::PlacedLocked(Finding finding, bool mended_too) const {
  for (finding.generation = 1;; ++finding.generation) {
    const auto record = records_.find(finding.Id());
    if (record != records_.end() && !record->second.reproduces) continue;
    if (record == records_.end() && mended_too && finding.generation > 1) --finding.generation;
    return finding;
  }
}

Finding Store::Placed(Finding finding) const {
  const std::lock_guard lock(mutex_);
  return PlacedLocked(std::move(finding));
}

std::optional<Finding> Store::Alike(const Finding& finding, absl::string_view symptom) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [id, record] : records_) {
    const Finding& stored = record.finding;
    if (record.reproduces && stored.target == finding.target && stored.defect == finding.defect &&
        stored.kind == finding.kind && absl::StrContains(stored.signature, symptom)) {
      return stored;
    }
  }
  return std::nullopt;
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
  return WantsLocked(PlacedLocked(finding));
}

absl::Status Store::FileLocked(const Finding& finding,
                               absl::FunctionRef<absl::Status(const Path&)> write) {
  const std::string id = finding.Id();
  FindingRecord record = {finding, "findings/" + id};
  if (const auto stored = records_.find(id); stored != records_.end()) record = stored->second;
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

absl::StatusOr<bool> Store::Add(FindingFiles& files) {
  const std::lock_guard lock(mutex_);
  files.finding = PlacedLocked(files.finding);
  if (!WantsLocked(files.finding)) return false;
  RWFUZZ_RETURN_IF_ERROR(FileLocked(
      files.finding, [&](const Path& folder) { return WriteFindingFiles(files, folder); }));
  const FindingRecord& record = records_[files.finding.Id()];
  return record.outlines.size() == 1 && !record.known;
}

absl::StatusOr<Store::Imported> Store::Import(const Path& campaign, const FindingRecord& record) {
  const std::lock_guard lock(mutex_);
  const Finding placed = PlacedLocked(record.finding, !record.reproduces);
  const bool missing = !records_.contains(placed.Id());
  for (size_t index = 0; index < record.outlines.size() && (missing || record.reproduces);
       ++index) {
    const Path from = campaign / record.VariantFolder(index);
    RWFUZZ_ASSIGN_OR_RETURN(Finding finding, ReadFinding(from));
    finding.generation = placed.generation;
    if (!WantsLocked(finding)) continue;
    RWFUZZ_RETURN_IF_ERROR(FileLocked(finding, [&](const Path& folder) {
      const absl::Status status = CopyFolder(from, folder);
      std::error_code ignored;
      std::filesystem::remove_all(folder / "variants", ignored);
      return status;
    }));
  }
  return Imported{placed.Id(), missing};
}

absl::Status Store::Remember(const Path& campaign, const FindingRecord& record) {
  if (!record.reproduces) return absl::OkStatus();
  std::string id;
  {
    const std::lock_guard lock(mutex_);
    id = PlacedLocked(record.finding, true).Id();
    if (!records_.contains(id)) id.clear();
  }
  if (id.empty()) {
    RWFUZZ_ASSIGN_OR_RETURN(const Imported imported, Import(campaign, record));
    id = imported.id;
  }
  UpdateRecord(id, [](FindingRecord& own) { own.known = true; });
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
