#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

// Feeds any bytes to a dialect's reader. What it accepts must print, run, and survive a round trip.
absl::Status CheckReader(const Dialect& dialect, absl::string_view bytes);

}  // namespace rwfuzz
