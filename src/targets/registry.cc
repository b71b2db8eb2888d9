#include "targets/registry.h"

#include "absl/strings/str_join.h"
#include "dialects/registry.h"
#include "targets/in_process/exercise.h"
#include "targets/in_process/fuzzer_target.h"
#include "targets/llc/target.h"
#include "targets/mlir_opt/target.h"
#include "targets/ort/discovery.h"
#include "targets/ort/target.h"
#include "targets/xla/client.h"
#include "targets/xla/target.h"

namespace rwfuzz {
namespace {

Path FuzzerOf(const TargetEntry& entry, const TargetOptions& options) {
  return options.program_folder / std::string(entry.fuzzer);
}

}  // namespace

absl::Span<const TargetEntry> AllTargets() {
  static constexpr TargetEntry kTargets[] = {
      {"onnx-cse", "onnx", "reference common-subexpression elimination", "onnx_cse_fuzzer"},
      {"onnx-topk-folding", "onnx", "reference TopK folding by radix select",
       "onnx_topk_folding_fuzzer"},
      {"hlo-norm-fusion", "hlo", "reference layer-norm fusion", "hlo_norm_fusion_fuzzer"},
      {"mir-operand-folding", "mir", "reference operand folding", "mir_operand_folding_fuzzer"},
      {"tosa-index-hardening", "tosa", "reference bounding of gather and scatter indices",
       "tosa_index_hardening_fuzzer"},
      {"ort", "onnx", "ONNX Runtime's graph optimizer, on the CPU", "", ort::Open,
       ort::FindLibrary},
      {"xla", "hlo", "XLA's compiler for the CPU, in jaxlib", "", xla::Open, xla::FindPython},
      {"llc", "mir", "LLVM's machine passes for AMDGPU", "", llc::Open, llc::FindProgram, true},
      {"mlir-opt", "tosa", "MLIR's passes on TOSA", "", mlir_opt::Open, mlir_opt::FindProgram,
       true},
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
  if (!options.passes.empty() && !entry->takes_passes)
    return Invalid("--passes does not apply to ", name);
  if (entry->is_reference()) return OpenFuzzer(FuzzerOf(*entry, options), options);
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(name, {}, options.defect));
  RWFUZZ_ASSIGN_OR_RETURN(const Dialect* dialect, FindDialect(entry->dialect));
  RWFUZZ_RETURN_IF_ERROR(ChosenVersion(*dialect, options).status());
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
