// The targets, by name.
#pragma once

#include "rewriters/rewriter.h"
#include "targets/target.h"

namespace rwfuzz {

struct TargetEntry {
  absl::string_view name;
  absl::string_view dialect;
  absl::string_view summary;
  // For a reference rewriter: its fuzzer, beside the rwfuzz program.
  absl::string_view fuzzer;
  // For a real compiler.
  absl::StatusOr<std::unique_ptr<Target>> (*open)(const TargetOptions&) = nullptr;
  absl::StatusOr<Path> (*find_tool)(const TargetOptions&) = nullptr;

  bool takes_passes = false;

  bool is_reference() const { return !fuzzer.empty(); }
};

absl::Span<const TargetEntry> AllTargets();
absl::StatusOr<const TargetEntry*> FindTarget(absl::string_view name);
absl::StatusOr<std::unique_ptr<Target>> OpenTarget(absl::string_view name,
                                                   const TargetOptions& options);
absl::StatusOr<std::vector<Defect>> DefectsOf(const TargetEntry& entry,
                                              const TargetOptions& options);

}  // namespace rwfuzz
