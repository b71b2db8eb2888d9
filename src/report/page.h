#pragma once

#include "report/finding_view.h"

namespace rwfuzz::report {

// One HTML page that loads nothing and runs nothing. It shows the findings in the summary's order.
std::string Page(const Summary& summary, absl::Span<const FindingView> views);

}  // namespace rwfuzz::report
