#pragma once

#include "campaign/summary.h"

namespace rwfuzz::report {

// The page's section on how well the search went: its shares, its curves, and what never fired.
std::string HealthSection(const Summary& summary);

}  // namespace rwfuzz::report
