// A campaign's folder. Safe to share between jobs; every file and finding appears whole or not at
// all.
#pragma once

#include <memory>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "campaign/summary.h"

namespace rwfuzz {

inline constexpr size_t kMaxReproducers = 5;

class Store {
 public:
  // Resumes the campaign in `folder`, if there is one.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const Path& folder);

  const Path& folder() const { return folder_; }
  Path CorpusFolder(absl::string_view target) const {
    return folder_ / "corpus" / std::string(target);
  }

  Summary Snapshot() const;
  absl::Status Save() const;
  void UpdateStats(const std::string& target, absl::FunctionRef<void(TargetStats&)> update);

  // The finding in the generation that it would be filed in. Nothing stored is ever replaced: once
  // a fault is mended, the next one with its signature gets a folder of its own.
  Finding Placed(Finding finding) const;
  // Whether this is a new signature, or a new variant of one that has room for it.
  bool Wants(const Finding& finding) const;
  // One that still reproduces, of the same target and kind and with this symptom.
  std::optional<Finding> Alike(const Finding& finding, absl::string_view symptom) const;
  // Files them if they are wanted, and places their finding. Returns whether it is new.
  absl::StatusOr<bool> Add(FindingFiles& files);

  struct Imported {
    std::string id;
    // If not, it joined one that was here.
    bool added = false;
  };
  // Copies the reproducers of another campaign's finding that are wanted.
  absl::StatusOr<Imported> Import(const Path& campaign, const FindingRecord& record);
  // Marks an earlier campaign's finding as known, and copies it if it is missing here. One that was
  // fixed there is left out, so that it is new if it comes back.
  absl::Status Remember(const Path& campaign, const FindingRecord& record);
  // Does nothing for a finding that is not stored.
  void UpdateRecord(const std::string& id, absl::FunctionRef<void(FindingRecord&)> update);
  void CountHit(const std::string& id);

 private:
  Store(Path folder, FolderLock lock) : folder_(std::move(folder)), lock_(std::move(lock)) {}
  // With `mended_too`, the latest generation if none reproduces. Otherwise the next.
  Finding PlacedLocked(Finding finding, bool mended_too = false) const;
  bool WantsLocked(const Finding& finding) const;
  // `write` fills a folder, which becomes the finding's next reproducer.
  absl::Status FileLocked(const Finding& finding,
                          absl::FunctionRef<absl::Status(const Path&)> write);

  const Path folder_;
  FolderLock lock_;
  mutable std::mutex mutex_;
  std::map<std::string, TargetStats> stats_;
  std::map<std::string, FindingRecord> records_;  // By Finding::Id.
};

}  // namespace rwfuzz
