#include "runners/registry.h"

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "dialects/registry.h"
#include "runners/compilers.h"
#include "runners/selection.h"

namespace rwfuzz {
namespace {

absl::Status CheckFlagsApply(absl::string_view target, const TargetOptions& options) {
  const absl::StatusOr<const TargetEntry*> entry = FindTarget(target);
  const bool is_command = target == kCommandTarget;
  const bool is_users = entry.ok() && (*entry)->is_users();
  // A fuzzer declares its own.
  const bool takes_limits = entry.ok() && !(*entry)->is_reference();
  const bool is_compiler = entry.ok() && (*entry)->find_tool != nullptr;
  const auto takes = [&](absl::string_view flag) {
    return entry.ok() && std::ranges::count((*entry)->own_flags, flag) > 0;
  };
  const Limits& limits = options.limits;
  const std::pair<const char*, bool> misplaced[] = {
      {"--passes", !options.passes.empty() && !takes("--passes")},
      {"--pipeline", !options.pipeline.empty() && !takes("--pipeline")},
      {"--only", !options.only.empty() && !is_compiler},
      {"--ignore", !options.ignored.empty() && !is_compiler},
      {"--option", !options.options.empty() && !is_compiler},
      {"--level", !options.level.empty() && !takes("--level")},
      {"--mlir-version", !options.mlir_version.empty() && is_compiler},
      {"--dialect", !options.dialect.empty() && !is_command},
      {"--command", !options.command.empty() && !is_command},
      {"--python", !options.python.empty() && !is_users},
      {"--operators", !limits.operators.empty() && !takes_limits},
      {"--types", !limits.types.empty() && !takes_limits},
      {"--opsets", limits.min_opset != 0 && !takes_limits}};
  for (const auto& [flag, wrong] : misplaced) {
    if (wrong) return Invalid(flag, " does not apply to ", target);
  }
  return absl::OkStatus();
}

absl::StatusOr<Path> FindLlc(const TargetOptions& options) {
  return FindVersionedProgram(options.tool, "llc");
}

absl::StatusOr<Path> FindMlirOpt(const TargetOptions& options) {
  return FindVersionedProgram(options.tool, "mlir-opt");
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
      {"ort",
       "onnx",
       "ONNX Runtime's graph optimizer, on the CPU",
       "",
       OpenOrt,
       FindOrtLibrary,
       {"--level"}},
      {"xla",
       "hlo",
       "XLA's compiler for the CPU, in jaxlib",
       "",
       OpenXla,
       FindXlaPython,
       {"--passes"}},
      {"llc", "mir", "LLVM's machine passes for AMDGPU", "", OpenLlc, FindLlc, {"--passes"}},
      {"mlir-opt",
       "mlir",
       "MLIR's passes and lowerings",
       "",
       OpenMlirOpt,
       FindMlirOpt,
       {"--passes", "--pipeline"}},
      {"runtime", "onnx", "a runtime of yours, through Python", "", OpenRuntime},
      {kCommandTarget, kAnyDialect, "a program or a Python function of yours", "", OpenCommand},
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
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored);
}

OpenedRunner OpenRunner(absl::string_view target, const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options));
  RWFUZZ_RETURN_IF_ERROR(CheckFlagsApply(target, options));
  if (!fuzzer.empty()) return OpenFuzzer(fuzzer, options);
  RWFUZZ_RETURN_IF_ERROR(CheckDefectName(target, {}, options.defect));
  RWFUZZ_ASSIGN_OR_RETURN(const TargetEntry* entry, FindTarget(target));
  RWFUZZ_ASSIGN_OR_RETURN(std::unique_ptr<Runner> runner, entry->open(options));
  RWFUZZ_RETURN_IF_ERROR(Configure(*runner, options));
  return runner;
}

absl::StatusOr<Rewriter> DescribeTarget(absl::string_view target, const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options));
  return fuzzer.empty() ? Rewriter{.name = std::string(target)} : DescribeFuzzer(fuzzer, options);
}

absl::StatusOr<std::vector<Graph>> LoadFor(Runner& runner, const Path& file) {
  const Description& target = runner.description();
  if (target.imported_extensions.empty())
    return LoadAs(*target.dialect, file, target.chosen_version);
  RWFUZZ_ASSIGN_OR_RETURN(const std::string contents, ReadFile(file));
  const absl::StatusOr<std::string> program = runner.Import(file, contents);
  RWFUZZ_RETURN_IF_ERROR(Within(file.string(), program.status()));
  if (program->empty()) return LoadAs(*target.dialect, file, target.chosen_version);
  absl::StatusOr<Graph> graph =
      target.dialect->Read(*program, {.source = std::make_shared<std::string>(*program)});
  RWFUZZ_RETURN_IF_ERROR(Within(file.string(), graph.status()));
  return std::vector<Graph>{*std::move(graph)};
}

absl::StatusOr<const Dialect*> DialectOfFile(const Path& file) {
  for (const Dialect* dialect : AllDialects()) {
    if (file.extension().native() == dialect->extension()) return dialect;
  }
  return Invalid(file.string(), ": no dialect has this extension");
}

}  // namespace rwfuzz
