#include "targets/tool/driver.h"

namespace rwfuzz {

absl::string_view LineAfter(absl::string_view log, absl::string_view marker) {
  const size_t at = log.find(marker);
  if (at == absl::string_view::npos) return "";
  log.remove_prefix(at + marker.size());
  return log.substr(0, log.find('\n'));
}

}  // namespace rwfuzz
