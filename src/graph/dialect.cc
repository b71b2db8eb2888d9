#include "graph/dialect.h"

#include <algorithm>

namespace rwfuzz {

Dialect::Dialect(std::vector<Operator> operators) : operators_(std::move(operators)) {
  std::ranges::sort(operators_, {}, &Operator::name);
}

const Operator* Dialect::FindOperator(absl::string_view op_name) const {
  const auto found = std::ranges::lower_bound(operators_, op_name, {}, &Operator::name);
  return found != operators_.end() && found->name == op_name ? &*found : nullptr;
}

absl::StatusOr<Graph> Dialect::Load(const Path& file) const {
  RWFUZZ_ASSIGN_OR_RETURN(const std::string program, ReadFile(file));
  const Path folder = file.has_parent_path() ? file.parent_path() : ".";
  RWFUZZ_ASSIGN_OR_RETURN(const NamedTensors inputs, ReadInputs(folder));
  absl::StatusOr<Graph> graph = Read(program, {.inputs = &inputs, .folder = folder});
  RWFUZZ_RETURN_IF_ERROR(Within(file.string(), graph.status()));
  return graph;
}

}  // namespace rwfuzz
