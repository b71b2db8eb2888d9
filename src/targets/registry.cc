#include "targets/registry.h"

#include "absl/strings/str_join.h"
#include "dialects/registry.h"
#include "targets/command/target.h"
#include "targets/fuzzer_target.h"
#include "targets/llc/target.h"
#include "targets/mlir_opt/target.h"
#include "targets/ort/discovery.h"
#include "targets/ort/target.h"
#include "targets/xla/client.h"
#include "targets/xla/target.h"

namespace rwfuzz {
namespace {

absl::Status CheckFlagsApply(absl::string_view target, const TargetOptions& options) {
  const absl::StatusOr<const TargetEntry*> entry = FindTarget(target);
  const bool is_command = target == command::kName;
  const bool is_compiler = entry.ok() && (*entry)->find_tool != nullptr;
  const Limits& limits = options.limits;
  const std::pair<const char*, bool> misplaced[] = {
      {"--passes", !options.passes.empty() && !(entry.ok() && (*entry)->takes_passes)},
      {"--mlir-version", !options.mlir_version.empty() && is_compiler},
      {"--dialect", !options.dialect.empty() && !is_command},
      {"--command", !options.command.empty() && !is_command},
      {"--python", !options.python.empty() && !is_command},
      {"--operators", !limits.operators.empty() && !is_command},
      {"--types", !limits.types.empty() && !is_command},
      {"--opsets", limits.min_opset != 0 && !is_command}};
  for (const auto& [flag, wrong] : misplaced) {
    if (wrong) return Invalid(flag, " does not apply to ", target);
  }
  return absl::OkStatus();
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
      {command::kName, kAnyDialect, "a program or a Python function of yours", "", command::Open},
  };
  return kTargets;
}

absl::StatusOr<const TargetEntry*> FindTarget(absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const TargetEntry& entry : AllTargets()) {
    if (entry.name == name) return &entry;
    names.push_back(entry.name);
  }
  return Invalid("unknown target '", name, "'; the targets are ", absl::StrJoin(names, ", "),
                 ", or the path of a fuzzer");
}

absl::StatusOr<Path> FuzzerOf(absl::string_view target, const TargetOptions& options) {
  const absl::StatusOr<const TargetEntry*> entry = FindTarget(target);
  if (entry.ok())
    return (*entry)->is_reference() ? options.program_folder / std::string((*entry)->fuzzer)
                                    : Path();
  const Path path = std::string(target);
  if (!path.has_parent_path() && !IsFile(path)) return entry.status();
  RWFUZZ_RETURN_IF_ERROR(CheckIsFuzzer(path));
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored);
}

absl::StatusOr<std::unique_ptr<Target>> OpenTarget(absl::string_view target,
                                                   const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options));
  RWFUZZ_RETURN_IF_ERROR(CheckFlagsApply(target, options));
  if (!fuzzer.empty()) return OpenFuzzer(fuzzer, options);
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(target, {}, options.defect));
  RWFUZZ_ASSIGN_OR_RETURN(const TargetEntry* entry, FindTarget(target));
  if (const absl::StatusOr<const Dialect*> dialect = FindDialect(entry->dialect); dialect.ok()) {
    RWFUZZ_RETURN_IF_ERROR(ChosenVersion(**dialect, options).status());
  }
  return entry->open(options);
}

absl::StatusOr<Rewriter> DescribeTarget(absl::string_view target, const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options));
  return fuzzer.empty() ? Rewriter{.name = std::string(target)} : DescribeFuzzer(fuzzer);
}

absl::StatusOr<std::vector<Graph>> LoadFor(const Target& target, const Path& file) {
  return LoadAs(target.dialect(), file, target.chosen_version());
}

absl::StatusOr<const Dialect*> DialectOfFile(const Path& file) {
  for (const Dialect* dialect : AllDialects()) {
    if (file.extension().native() == dialect->extension()) return dialect;
  }
  return Invalid(file.string(), ": no dialect has this extension");
}

}  // namespace rwfuzz
