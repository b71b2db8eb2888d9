#pragma once

#include "graph/dialect.h"

namespace rwfuzz {

namespace hlo {
// Of the file that --xla_dump_to writes before any pass has run.
inline constexpr char kEndOfDumpedSource[] = ".before_optimizations.txt";
}  // namespace hlo

// XLA's HLO, as text.
const Dialect& HloDialect();

}  // namespace rwfuzz
