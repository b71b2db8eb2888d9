#include "dialects/hlo/operators/rows.h"

#include "dialects/hlo/dialect.h"

namespace rwfuzz::hlo {

const Operator& Row(absl::string_view name) { return *HloDialect().FindOperator(name); }

Inferred AllOf(const NodeView& view, ResultTypes types) {
  for (size_t i = 0; i < types.size(); ++i) {
    if (!view.wants(i)) return Invalid("it gives ", types.size(), " results");
  }
  return types;
}

Ints SomeAxes(Draft& draft, int64_t rank) {
  Ints axes;
  const int64_t sure = rank > 0 && draft.Percent(90) ? draft.random().Between(0, rank - 1) : -1;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (axis == sure || draft.Percent(30)) axes.push_back(axis);
  }
  return axes;
}

}  // namespace rwfuzz::hlo
