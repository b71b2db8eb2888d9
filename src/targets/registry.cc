#include "targets/registry.h"

#include "absl/strings/str_join.h"
#include "targets/in_process/exercise.h"
#include "targets/in_process/fuzzer_target.h"
#include "targets/ort/discovery.h"
#include "targets/ort/target.h"

namespace rwfuzz {
namespace {

Path FuzzerOf(const TargetEntry& entry, const TargetOptions& options) {
  return options.program_folder / std::string(entry.fuzzer);
}

}  // namespace

absl::Span<const TargetEntry> AllTargets() {
  static constexpr TargetEntry kTargets[] = {
      {"onnx-cse", "onnx", "reference common-subexpression elimination", "onnx_cse_fuzzer"},
      {"ort", "onnx", "ONNX Runtime's graph optimizer, on the CPU", "", ort::Open,
       ort::FindLibrary},
  };
  return kTargets;
}

absl::StatusOr<const TargetEntry*> FindTarget(absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const TargetEntry& entry : AllTargets()) {
    if (entry.name == name) return &entry;
    names.push_back(entry.name);
  }
  return Invalid("unknown target '", name, "'; the targets are ", absl::StrJoin(names, ", "));
}

absl::StatusOr<std::unique_ptr<Target>> OpenTarget(absl::string_view name,
                                                   const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const TargetEntry* entry, FindTarget(name));
  if (entry->is_reference()) return OpenFuzzer(FuzzerOf(*entry, options), options);
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(name, {}, options.defect));
  return entry->open(options);
}

absl::StatusOr<std::vector<Defect>> DefectsOf(const TargetEntry& entry,
                                              const TargetOptions& options) {
  if (!entry.is_reference()) return std::vector<Defect>();
  RWFUZZ_ASSIGN_OR_RETURN(RewriterDescription description,
                          DescribeFuzzer(FuzzerOf(entry, options)));
  return description.defects;
}

}  // namespace rwfuzz
