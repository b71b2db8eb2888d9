#pragma once

#include "campaign/summary.h"

namespace rwfuzz::report {

// SARIF 2.1.0, with a result for each finding that reproduces. Paths are relative to the repository
// that holds the campaign, or else to the campaign.
std::string Sarif(const Summary& summary, const Path& campaign);

}  // namespace rwfuzz::report
