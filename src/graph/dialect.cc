#include "graph/dialect.h"

#include <algorithm>

namespace rwfuzz {

Dialect::Dialect(std::vector<Operator> operators, Traits traits)
    : operators_(std::move(operators)), traits_(traits) {
  std::ranges::sort(operators_, {}, &Operator::name);
}

const Operator* Dialect::FindOperator(absl::string_view op_name) const {
  const auto found = std::ranges::lower_bound(operators_, op_name, {}, &Operator::name);
  return found != operators_.end() && found->name == op_name ? &*found : nullptr;
}

absl::StatusOr<std::vector<Graph>> Dialect::Load(const Path& file,
                                                 std::optional<int> version) const {
  RWFUZZ_ASSIGN_OR_RETURN(const std::string contents, ReadFile(file));
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  RWFUZZ_ASSIGN_OR_RETURN(const NamedTensors inputs, ReadInputs(folder));
  std::vector<Graph> graphs;
  for (const std::string& program : Split(contents)) {
    absl::StatusOr<Graph> graph =
        Read(program, {.inputs = &inputs, .folder = folder, .version = version});
    RWFUZZ_RETURN_IF_ERROR(Within(file.string(), graph.status()));
    graphs.push_back(*std::move(graph));
  }
  return graphs;
}

}  // namespace rwfuzz
