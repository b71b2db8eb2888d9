#include "dialects/registry.h"

#include "absl/strings/str_join.h"
#include "dialects/hlo/dialect.h"
#include "dialects/mir/dialect.h"
#include "dialects/onnx/dialect.h"
#include "dialects/tosa/dialect.h"

namespace rwfuzz {

absl::Span<const Dialect* const> AllDialects() {
  static const Dialect* const kDialects[] = {&OnnxDialect(), &HloDialect(), &MirDialect(),
                                             &TosaDialect()};
  return kDialects;
}

absl::StatusOr<const Dialect*> FindDialect(absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Dialect* dialect : AllDialects()) {
    if (dialect->name() == name) return dialect;
    names.push_back(dialect->name());
  }
  return Invalid("unknown dialect '", name, "'; the dialects are ", absl::StrJoin(names, ", "));
}

}  // namespace rwfuzz
