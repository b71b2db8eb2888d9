#include "graph/dialect.h"

#include <algorithm>

namespace rwfuzz {

Dialect::Dialect(std::vector<Operator> operators, Traits traits)
    : operators_(std::move(operators)), traits_(traits) {
  std::ranges::sort(operators_, {},
                    [](const Operator& op) { return std::pair(op.name, op.since); });
}

const Operator* Dialect::FindOperator(absl::string_view op_name, int version) const {
  auto row = std::ranges::lower_bound(operators_, op_name, {}, &Operator::name);
  if (row == operators_.end() || row->name != op_name) return nullptr;
  while (row->until < version && row + 1 != operators_.end() && row[1].name == op_name) ++row;
  return &*row;
}

const Operator* Dialect::FindOperator(Role role) const {
  const auto row = std::ranges::find(operators_, role, &Operator::role);
  return row != operators_.end() ? &*row : nullptr;
}

absl::StatusOr<std::vector<Graph>> Dialect::Load(const Path& file,
                                                 std::optional<int> version) const {
  RWFUZZ_ASSIGN_OR_RETURN(std::string contents, ReadFile(file));
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  RWFUZZ_ASSIGN_OR_RETURN(const NamedTensors inputs, ReadInputs(folder));
  std::error_code ignored;
  const Path real_folder = std::filesystem::canonical(file, ignored).parent_path();
  std::vector<Graph> graphs;
  for (std::string& part : Split(std::move(contents))) {
    const Native program = std::make_shared<std::string>(std::move(part));
    absl::StatusOr<Graph> graph = Read(*program, {.inputs = &inputs,
                                                  .folder = folder,
                                                  .real_folder = real_folder,
                                                  .version = version,
                                                  .source = program});
    RWFUZZ_RETURN_IF_ERROR(Within(file.string(), graph.status()));
    graphs.push_back(*std::move(graph));
  }
  return graphs;
}

absl::StatusOr<std::vector<Path>> Dialect::ListPrograms(const Path& folder) const {
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Path> files, ListFiles(folder));
  std::erase_if(files, [this](const Path& file) {
    // libFuzzer names its files by their hash alone.
    const std::string own = file.extension();
    if (own.empty() || own == extension()) return false;
    return !IsTextProgram(file) || IsFile(Path(file).replace_extension(std::string(extension())));
  });
  return files;
}

absl::StatusOr<std::vector<Graph>> Dialect::LoadFolder(const Path& folder,
                                                       std::optional<int> version,
                                                       const Warning& warn) const {
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Path> files, ListPrograms(folder));
  std::vector<Graph> programs;
  for (const Path& file : files) {
    absl::StatusOr<std::vector<Graph>> functions = Load(file, version);
    if (functions.ok()) std::ranges::move(*functions, std::back_inserter(programs));
    if (!functions.ok() && warn) warn(absl::StrCat("skipping ", functions.status().message()));
  }
  return programs;
}

}  // namespace rwfuzz
