#pragma once

#include "campaign/summary.h"

namespace rwfuzz::report {

// SARIF 2.1.0, with a result for each finding that reproduces.
std::string Sarif(const Summary& summary, const Path& campaign);

}  // namespace rwfuzz::report
