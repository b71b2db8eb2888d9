#pragma once

#include "base/files.h"

namespace rwfuzz {

// Writes report.html and report.sarif into a campaign's folder. `helpers` is the folder of rwfuzz's
// own programs.
absl::Status WriteReport(const Path& campaign, const Path& helpers);

}  // namespace rwfuzz
